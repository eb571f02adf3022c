"""Makes many speakers of one, since the recipe has few and a family has every kind."""

import random

import numpy as np
import soxr
from scipy import fft, ndimage, signal

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import Samples
from sleighbell.voice.audio.spectrum import Tensor

WINDOW, HOP = 512, 128
# This many terms of the cepstrum hold the shape of the mouth, and none of the pitch.
MOUTH_TERMS = 32
# In hertz. Each moves on its own, so that a vowel shifts as it does between accents.
FORMANTS = (350, 750, 1400, 2400, 3800)
MOST_SHIFT = 0.13
# In the natural log of the amplitude.
MOST_CHANGE = 2.0


def in_another_voice(samples: Samples, draw: random.Random) -> Samples:
    """Played faster, a voice is a smaller person's."""
    speed = draw.uniform(1.15, 1.4) if draw.random() < 0.12 else draw.uniform(0.84, 1.16)
    samples = at_speed(samples, speed)
    # Half of the time the mouth goes part of the way back to its size, and the pitch stays.
    size = speed ** draw.choice((0, draw.random()))
    return _with_another_mouth(samples, draw, size) if draw.random() < 0.65 else samples


def at_another_pace(mel: Tensor, draw: random.Random) -> Tensor:
    """Some stretches are hurried and some drawn out, by dropping and doubling frames."""
    frames, pace = mel.shape[1], draw.uniform(0.85, 1.25)
    paces = [pace * draw.uniform(0.8, 1.25) for _ in range(frames // 20 + 2)]
    steps = np.interp(np.arange(2 * frames), np.linspace(0, frames, len(paces)), paces)
    taken = np.cumsum(steps).astype(int)
    return mel[:, taken[taken < frames]]


def at_speed(samples: Samples, speed: float) -> Samples:
    return np.asarray(soxr.resample(samples, AUDIO_RATE * speed, AUDIO_RATE, "LQ"))


def _with_another_mouth(samples: Samples, draw: random.Random, size: float) -> Samples:
    framing = {"nperseg": WINDOW, "noverlap": WINDOW - HOP}
    pitches, _, spectrum = signal.stft(np.pad(samples, (0, WINDOW)), AUDIO_RATE, **framing)
    cepstrum = fft.irfft(np.log(np.abs(spectrum) + 1e-4 * np.abs(spectrum).max()), axis=0)
    cepstrum[MOUTH_TERMS : 1 - MOUTH_TERMS] = 0
    mouth = fft.rfft(cepstrum, axis=0).real
    moved = [x * size * (1 + draw.uniform(-MOST_SHIFT, MOST_SHIFT)) for x in FORMANTS]
    sources = np.interp(pitches, [0, *FORMANTS, pitches[-1]], [0, *moved, pitches[-1]])
    other = mouth[np.round(sources / pitches[1]).astype(int)]
    if draw.random() < 0.3:
        # A mumbler's sounds run into each other.
        other = ndimage.gaussian_filter(other, (draw.uniform(0, 3), draw.uniform(0, 2.5)))
    changed = spectrum * np.exp(np.clip(other - mouth, -MOST_CHANGE, MOST_CHANGE))
    return np.asarray(signal.istft(changed, AUDIO_RATE, **framing)[1][: len(samples)], np.float32)
