"""Puts clean speech into a room: another voice, reverberation, noise and a cheap microphone."""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import fft, signal

from deploy.training.clips import Clip
from deploy.training.material import Material
from deploy.training.noise import rush
from deploy.training.voices import at_speed, in_another_voice
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import Samples, loudest, silence

NOTHING_SHARE = 0.09
STREAM_SECONDS = 12


class Stream(NamedTuple):
    samples: Samples
    # Where the nearest voices start and end, in samples.
    spans: list[tuple[int, int]]
    has_far_talker: bool


def utterance(material: Material, draw: random.Random) -> Clip:
    """As the listener would cut it out. Noise alone has no text."""
    if draw.random() < NOTHING_SHARE:
        noise = _noise(material, draw, _samples(draw.uniform(0.5, 1.8)))
        return Clip(_through_microphone(noise, draw), "")
    clip = material.speech(draw)
    # In noise, the finder may be early by a long way.
    lead = draw.uniform(0.4, 1.2) if draw.random() < 0.1 else draw.uniform(0.05, 0.35)
    tail = draw.uniform(0.3, 0.8) if draw.random() < 0.08 else draw.uniform(0.02, 0.25)
    dry = np.pad(in_another_voice(clip.samples, draw), (_samples(lead), _samples(tail)))
    sound = _at_level(_in_room(dry, draw), 0)
    if has_far_talker := draw.random() < 0.14:
        sound += _at_level(_talk(material, draw, len(sound)), -draw.uniform(7, 20))
    is_quiet = draw.random() < (0.6 if has_far_talker else 0.16)
    ratio = draw.uniform(20, 55) if is_quiet else draw.triangular(1, 22, 6)
    sound += _at_level(_noise(material, draw, len(sound)), -ratio)
    return clip._replace(samples=_through_microphone(sound, draw))


def stream(material: Material, draw: random.Random) -> Stream:
    """Some seconds of a room, in which people speak now and then."""
    dry, spans = silence(STREAM_SECONDS), []
    at, longest_gap = _samples(6 * draw.random() ** 1.5), draw.choice((1, 3, 3, 9))
    has_far_talker = draw.random() < 0.2
    while at < len(dry):
        said = in_another_voice(material.speech(draw).samples, draw)
        said = _at_level(said, draw.uniform(-1, 2 if has_far_talker else 5))[: len(dry) - at]
        dry[at : at + len(said)] = said
        spans += [(at + first, at + last) for first, last in _spoken(said)]
        at += len(said) + _samples(draw.uniform(0.3, longest_gap))
    sound = _in_room(dry, draw)
    if has_far_talker:
        sound += _at_level(_talk(material, draw, len(sound)), -draw.uniform(8, 20))
    ratio = draw.uniform(20, 80) if draw.random() < 0.25 else draw.triangular(1, 22, 5)
    noise = _noise(material, draw, len(sound))
    usual = np.median([loudest(part) for part in np.array_split(noise, STREAM_SECONDS // 2)])
    if draw.random() < 0.2:
        # A tap is turned on, or the music starts.
        noise[: draw.randrange(len(noise))] *= draw.uniform(0.01, 0.4)
    sound += noise * np.float32(10 ** (-ratio / 20) / (usual + 1e-9))
    gain = np.float32(10 ** (draw.uniform(-40, 0) / 20))
    return Stream(_through_microphone(sound, draw) * gain, spans, has_far_talker)


def _spoken(samples: Samples) -> list[tuple[int, int]]:
    """The stretches within 27 dB of the loudest part, joined across gaps of under 0.2 s."""
    hop = AUDIO_RATE // 100
    power = (np.pad(samples, (0, -len(samples) % hop)).reshape(-1, hop) ** 2).mean(axis=1)
    heard = np.flatnonzero(power >= power.max() / 500)
    runs = np.split(heard, np.flatnonzero(np.diff(heard) > 20) + 1)
    return [(int(run[0]) * hop, int(run[-1] + 1) * hop) for run in runs if len(run) > 4]


def _talk(material: Material, draw: random.Random, length: int) -> Samples:
    return _in_room(_stretch(draw.choice(material.readings).samples, draw, length), draw)


def _noise(material: Material, draw: random.Random, length: int) -> Samples:
    noise = rush(draw, length) * np.float32(10 ** (draw.uniform(-45, -10) / 20))
    for level in (0, -draw.uniform(0, 15))[: draw.choice((1, 1, 2))]:
        (kind,) = draw.choices(("kitchen", "babble", "music", "crowd", "rush"), (36, 20, 26, 10, 8))
        if kind == "rush":
            layer = rush(draw, length)
        elif kind == "crowd":
            readers = draw.sample(material.readings, draw.randint(5, 9))
            voices = [_at_level(_stretch(each.samples, draw, length), 0) for each in readers]
            layer = _in_room(np.sum(voices, axis=0), draw)
        else:
            layer = _stretch(draw.choice(material.noises[kind]), draw, length)
        noise += _at_level(_coloured(layer, draw, 8), level)
    return noise


def _stretch(recording: Samples, draw: random.Random, length: int) -> Samples:
    speed, start = draw.uniform(0.8, 1.25), draw.randrange(len(recording))
    taken = recording.take(np.arange(start, start + round(length * speed) + 9), mode="wrap")
    return at_speed(taken, speed)[:length]


def _in_room(samples: Samples, draw: random.Random) -> Samples:
    if draw.random() < 0.4:
        return samples
    decay = draw.uniform(0.15, 0.8)
    times = np.arange(_samples(decay)) / AUDIO_RATE
    echoes = np.random.default_rng(draw.getrandbits(32)).normal(size=len(times))
    # High sounds die sooner, and the first reflections are distinct.
    dull = signal.lfilter([0.5], [1, -0.8], echoes)
    response = (echoes * 1e-3 ** (times / decay * draw.uniform(1, 2))) + draw.random() * (
        dull * 1e-3 ** (times / decay)
    )
    for _ in range(draw.randint(0, 6)):
        response[draw.randrange(20, 500)] += draw.uniform(-10, 10)
    response[0] = np.linalg.norm(response) * 10 ** (draw.uniform(-5, 10) / 20)
    response = (response / np.linalg.norm(response)).astype(np.float32)
    return np.asarray(signal.fftconvolve(samples, response)[: len(samples)])


def _through_microphone(samples: Samples, draw: random.Random) -> Samples:
    samples = _coloured(samples, draw, 5, is_narrow=draw.random() < 0.25)
    peak = np.abs(samples).max() * (draw.uniform(0.3, 0.8) if draw.random() < 0.05 else 1)
    return np.asarray(np.clip(samples / (peak + 1e-9), -1, 1), np.float32)


def _coloured(
    samples: Samples, draw: random.Random, decibels: float, *, is_narrow: bool = False
) -> Samples:
    size = fft.next_fast_len(len(samples), real=True)
    pitches = fft.rfftfreq(size, 1 / AUDIO_RATE) + 1
    corners = 60, 250, 600, 1200, 2500, 4500, 8000
    gains: NDArray[np.float64] = np.interp(
        pitches, corners, [10 ** (draw.uniform(-decibels, decibels) / 20) for _ in corners]
    )
    if is_narrow:
        gains /= 1 + (draw.uniform(80, 400) / pitches) ** 2
        gains /= 1 + (pitches / draw.uniform(3400, 7500)) ** 8
    return np.asarray(fft.irfft(fft.rfft(samples, size) * gains.astype("f"), size)[: len(samples)])


def _at_level(samples: Samples, decibels: float) -> Samples:
    """By its loudest frame, as the benchmark measures."""
    return samples * np.float32(10 ** (decibels / 20) / (loudest(samples) + 1e-9))


def _samples(seconds: float) -> int:
    return round(seconds * AUDIO_RATE)
