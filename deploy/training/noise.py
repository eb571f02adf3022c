"""Noise to train in: recordings, and made-up clatter and music where recordings are few."""

import random

import numpy as np

from deploy.training.sources import fetched
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import Samples, read_recording
from tests.bench.hearing.parts import RECORDINGS, stretch_of

MOODIST = {
    "kitchen": (
        *("things/boiling-water", "things/ceiling-fan", "things/dryer", "things/keyboard"),
        *("things/paper", "things/washing-machine", "things/wind-chimes", "nature/campfire"),
        *("nature/droplets", "places/laundry-room", "animals/dog-barking"),
    ),
    "babble": ("places/restaurant", "places/restaurant", "places/crowded-bar", "urban/crowd"),
    "music": ("places/carousel",),
}
SUGAR_PLUM = "audio/Kevin_MacLeod_-_P_I_Tchaikovsky_Dance_of_the_Sugar_Plum_Fairy.ogg"
KINDS = {"dishes": "kitchen", "kitchen": "kitchen", "cafe": "babble", "music": "music"}
MADE_UP_SECONDS = 20


def noises(draw: random.Random) -> dict[str, list[Samples]]:
    """By kind. One that is listed twice is drawn twice as often."""
    found = {
        kind: [read_recording(fetched("remvze/moodist", f"public/sounds/{x}.mp3")) for x in names]
        for kind, names in MOODIST.items()
    }
    for path in sorted((RECORDINGS / "noise").iterdir()):
        kind = KINDS[path.stem.split("_")[0]]
        found[kind] += [stretch_of(read_recording(path), "train")] * (5 if kind == "kitchen" else 1)
    song = read_recording(fetched("f90/jamendolyrics", "mp3/Fantasma_-_Los_Rombos.mp3"))
    found["music"] += [song] * 3 + [read_recording(fetched("librosa/data", SUGAR_PLUM))]
    found["music"] += [np.concatenate([_tune(draw) for _ in range(8)]) for _ in range(3)]
    found["kitchen"] += [np.concatenate([_clatter(draw) for _ in range(3)]) for _ in range(8)]
    return found


def rush(draw: random.Random, length: int) -> Samples:
    """Steady noise, from a fan's rumble to a tap's hiss."""
    white = np.fft.rfft(np.random.default_rng(draw.getrandbits(32)).normal(size=length))
    slope = np.linspace(0.01, 1, len(white)) ** draw.uniform(-1.2, 0.3)
    samples = np.fft.irfft(white * slope, length)
    return np.asarray(samples / samples.std(), np.float32)


def _clatter(draw: random.Random) -> Samples:
    """Plates, glasses, cutlery and dice."""
    sound = rush(draw, MADE_UP_SECONDS * AUDIO_RATE) * np.float32(draw.uniform(0.005, 0.1))
    for _ in range(draw.randint(20, 140)):
        ring, lowest = draw.uniform(0.004, 0.1), draw.choice((100, 400, 1200))
        times = np.arange(round(6 * ring * AUDIO_RATE)) / AUDIO_RATE
        pitches = [lowest * (7000 / lowest) ** draw.random() for _ in range(draw.randint(2, 9))]
        knock = sum(np.sin(2 * np.pi * pitch * times) * draw.random() for pitch in pitches)
        knock += rush(draw, len(times)) * np.exp(-times / draw.uniform(0.002, 0.05))
        at = draw.randrange(len(sound) - len(times))
        sound[at : at + len(times)] += knock * np.exp(-times / ring) * draw.random() ** 2 / 2
    return sound


def _tune(draw: random.Random) -> Samples:
    """Three instruments, each wandering over a scale."""
    sound = np.zeros(MADE_UP_SECONDS * AUDIO_RATE // 2, np.float32)
    beat, key = round(draw.uniform(0.15, 0.4) * AUDIO_RATE), draw.uniform(55, 110)
    for octave in (0, draw.choice((1, 2)), draw.choice((2, 3))):
        overtones = [draw.random() / n ** draw.uniform(0.5, 1.5) for n in range(1, 9)]
        fade, wobble, at = draw.choice((0.1, 0.4, 3)), draw.choice((0, 0.0005)), 0
        while (length := beat * draw.choice((1, 1, 2, 4))) < len(sound) - at:
            times = np.arange(length, dtype=np.float32) / AUDIO_RATE
            pitch = key * 2 ** (octave + draw.choice((0, 2, 4, 5, 7, 9, 11)) / 12)
            phase = 2 * np.pi * pitch * (times + wobble * np.sin(35 * times))
            note = sum(x * np.sin(n * phase) for n, x in enumerate(overtones, 1) if n * pitch < 7e3)
            edges = np.minimum(np.minimum(times, times[::-1]) / (0.02 * fade), 1)
            sound[at : at + length] += note * np.exp(-times / fade) * edges
            at += length
    return sound / np.float32(sound.std())
