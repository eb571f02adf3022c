"""The arithmetic of taking a known sound out of a recording of the room that it played in."""

import numpy as np
from numpy.typing import NDArray

from sleighbell.voice.sound import Samples

Spectra = NDArray[np.complex64]
Powers = NDArray[np.float32]

HOP = 256
SIZE = 3 * HOP
# The room is modelled in each band by this many hops of the played sound: a third of a second.
TAPS = 20
EARLY_TAPS = 2
# The bands are fitted a group at a time, because all at once would take 30 MB.
BAND_GROUPS = 16
# How far the match of two sounds must stand out from chance, in standard deviations.
CLEAR_MATCH = 9.0
# What is left of the echo is suppressed as if it were this many times its usual strength.
SAFETY = 6.0
# A hop holds a player's voice if this share of its power survives the suppression.
SURVIVES = 0.4

_WINDOW = np.sqrt(np.hanning(SIZE + 1)[:-1] * 2 / 3).astype(np.float32)
_FADE_PER_HOP = 0.75


def find_delay(played: Samples, heard: Samples, most: int) -> float | None:
    """How many samples into `heard` the played sound begins, if it is there at all."""
    size = 1 << (len(heard) + most).bit_length()
    cross = np.fft.rfft(heard, size) * np.fft.rfft(played[: len(heard)], size).conj()
    # Whitening sharpens the peak. Speech has little above a quarter of the rate.
    cross[size // 4 :] = 0
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9), size))
    span = min(most, len(heard) - 1)
    lag = int(match[1:span].argmax()) + 1
    before, peak, after = match[lag - 1 : lag + 2]
    if peak <= CLEAR_MATCH * np.sqrt(np.mean(match[:span] ** 2)):
        return None
    return lag + float(np.clip((before - after) / (2 * (before + after - 2 * peak)), -0.5, 0.5))


def delayed(samples: Samples, fraction: float) -> Samples:
    """Later by a fraction of a sample."""
    taps = np.arange(-8, 9) - fraction
    kernel = np.sinc(taps) * np.cos(np.pi * taps / 18) ** 2
    return np.convolve(samples, kernel, "same").astype(np.float32)


def cancel(played: Samples, heard: Samples) -> tuple[Samples, NDArray[np.bool_]]:
    """What was heard without the echo, and for each hop whether nothing else was in it.

    The room is fitted afresh each time, so a moved speaker or a drifting clock is soon forgotten.
    """
    source, mixed = _spectra(played), _spectra(heard)
    padded = np.pad(source, ((0, 0), (TAPS - 1 - EARLY_TAPS, EARLY_TAPS)))
    history = np.lib.stride_tricks.sliding_window_view(padded, TAPS, axis=1)
    left = mixed
    for _ in range(2):
        # Hops in which a player speaks leave a lot, and so count for little in the next fit.
        power = _power(left)
        weights = 1 / (power + power.mean(axis=0) * 0.3 + np.median(power) + 1e-9)
        parts = (np.array_split(each, BAND_GROUPS) for each in (history, mixed, weights))
        left = mixed - np.concatenate(list(map(_fit, *parts)))
    echo = _lingering(np.maximum(_power(mixed - left), 0))
    power = _power(left)
    loudness = echo.sum(axis=0)
    playing = loudness > loudness.max() / 100
    if not playing.any():
        return heard, np.zeros(len(heard) // HOP, bool)
    leak = np.median(power[:, playing] / (echo[:, playing] + 1e-9), axis=1, keepdims=True)
    residue = SAFETY * np.minimum(leak, 0.3) * echo
    gain = power / (power + residue + 1e-12)
    survives = (gain**2 * power).sum(axis=0) / (power.sum(axis=0) + 1e-12)
    return _sound(left * gain), (survives < SURVIVES)[1:-1]


def _fit(history: Spectra, mixed: Spectra, weights: Powers) -> Spectra:
    history = np.ascontiguousarray(history)
    weighted = (history.conj() * weights[..., None]).transpose(0, 2, 1)
    normal = weighted @ history
    # Late echoes are expected to be weak, which steadies a fit on little sound.
    scale = np.trace(normal, axis1=1, axis2=2).real[:, None, None] / TAPS + 1e-9
    normal += scale * np.diag(np.geomspace(3e-2, 1e-3, TAPS)).astype(np.float32)
    return np.asarray((history @ np.linalg.solve(normal, weighted @ mixed[..., None]))[..., 0])


def _lingering(power: Powers) -> Powers:
    for hop in range(1, power.shape[1]):
        np.maximum(power[:, hop], power[:, hop - 1] * _FADE_PER_HOP, out=power[:, hop])
    return power


def _power(spectra: Spectra) -> Powers:
    return np.asarray(spectra.real**2 + spectra.imag**2, np.float32)


def _spectra(samples: Samples) -> Spectra:
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, SIZE - HOP), SIZE)[::HOP]
    return np.ascontiguousarray(np.fft.rfft(frames * _WINDOW).T, np.complex64)


def _sound(spectra: Spectra) -> Samples:
    thirds = (np.fft.irfft(spectra.T) * _WINDOW).reshape(-1, 3, HOP)
    return np.asarray(thirds[2:, 0] + thirds[1:-1, 1] + thirds[:-2, 2], np.float32).ravel()
