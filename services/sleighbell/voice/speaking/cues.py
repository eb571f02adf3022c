"""The short sounds that go before some lines. They are computed here, so none is a recording."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from sleighbell.shared.view import Cue
from sleighbell.voice.audio.sound import SPEECH_RATE, Samples

PEAK = 0.45


@cache
def cue_sound(cue: Cue | None) -> Samples | None:
    if cue not in _MAKERS:
        return None
    samples = _MAKERS[cue]()
    fade = np.minimum(np.linspace(20, 0, len(samples)), 1)
    return np.asarray(samples * fade * PEAK / np.abs(samples).max(), np.float32)


def _times(seconds: float) -> Samples:
    return np.arange(round(seconds * SPEECH_RATE), dtype=np.float32) / np.float32(SPEECH_RATE)


def _noise(seconds: float, smoothing: int) -> Samples:
    white = np.random.default_rng(12).normal(size=len(_times(seconds)))
    return np.convolve(white, np.hanning(smoothing + 2), "same").astype(np.float32)


def _strikes(seconds: float, notes: Sequence[tuple[float, float]], damping: float) -> Samples:
    """Notes, each a time and a pitch, with the uneven overtones of a struck bar."""
    total = np.zeros_like(_times(seconds))
    for start, pitch in notes:
        since = np.maximum(_times(seconds) - start, 0)
        for overtone, share in ((1, 1), (2.76, 0.3)):
            total += share * np.sin(2 * np.pi * pitch * overtone * since) * np.exp(-damping * since)
    return total


def _dice() -> Samples:
    bounces = ((0, 1900), (0.05, 2600), (0.12, 1500), (0.17, 2300), (0.21, 1750), (0.24, 2900))
    return _strikes(0.3, bounces, 160)


def _blizzard() -> Samples:
    gust = np.sin(np.pi * _times(0.8) / 0.8) ** 2
    return np.asarray(gust * (_noise(0.8, 30) + gust * _noise(0.8, 10)), np.float32)


def _snowball() -> Samples:
    flight = _noise(0.25, 4) * _times(0.25) ** 2 * 8
    return np.concatenate([flight, _noise(0.2, 40) * np.exp(-25 * _times(0.2))])


def _bank() -> Samples:
    return _strikes(0.22, ((0, 1319), (0.06, 1760)), 18)


def _bust() -> Samples:
    return _strikes(0.6, ((0, 311), (0.14, 262), (0.28, 196)), 9)


def _win() -> Samples:
    return _strikes(1.0, ((0, 784), (0.12, 988), (0.24, 1175), (0.4, 1568)), 6)


_MAKERS: dict[Cue, Callable[[], Samples]] = {
    "dice": _dice,
    "blizzard-left": _blizzard,
    "blizzard-right": _blizzard,
    "snowball": _snowball,
    "bank": _bank,
    "bust": _bust,
    "win": _win,
}
