"""Finds how late a clip comes back in the microphone's sound, to a fraction of a sample."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sleighbell.voice.audio.sound import FRAME, Samples

# How far the match of two sounds must stand out from chance, in standard deviations.
CLEAR_MATCH = 9.0
# And from the delays beside it. A player's voice in a silent room raises all those that reach it.
SHARP_MATCH, BESIDE = 7.0, FRAME
# The share of a chime's expected echo that must be found in the sound.
CLEAR_FIT = 0.5


def _faded(samples: Samples) -> Samples:
    """The cut ends of two sounds would match each other."""
    places = np.arange(len(samples), dtype=np.float32)
    return samples * np.minimum(np.minimum(places, places[::-1]) / FRAME, 1)


def find_delay(played: Samples, heard: Samples, most: int, response: Samples) -> float | None:
    """How many samples into `heard` a sound begins, if it is there at all."""
    size = 1 << (len(heard) + len(response) + most).bit_length()
    expected = np.fft.rfft(_faded(played[: len(heard)]), size) * np.fft.rfft(response, size)
    cross = np.fft.rfft(_faded(heard), size) * expected.conj()
    # Whitening sharpens the peak. Speech has little above a quarter of the rate.
    cross[size // 4 :] = 0
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9), size))
    span = min(most, len(heard) - 1)
    lag = int(match[1:span].argmax()) + 1
    chance, nearby = (
        np.sqrt(np.mean(part**2))
        for part in (match[:span], match[max(lag - BESIDE, 0) : lag + BESIDE])
    )
    if match[lag] <= max(CLEAR_MATCH * chance, SHARP_MATCH * nearby):
        return None
    return _between_samples(match, lag)


def fit_delay(
    played: Samples, heard: Samples, least: int, most: int, response: Samples
) -> float | None:
    """The delay at which subtracting its echo takes the most out of `heard`.

    It is for a chime, whose few notes are lost in the whitening, and match at every period.
    """
    size = 1 << (len(heard) + len(response) + most).bit_length()
    spectrum = np.fft.rfft(played[: len(heard)], size) * np.fft.rfft(response, size)
    echo = np.fft.irfft(spectrum, size)[: len(heard)]
    shared = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(echo, size).conj(), size)
    # The later it begins, the less of it has been heard.
    energies = np.cumsum(echo**2)[::-1]
    taken_out = 2 * shared[: len(heard)] - energies
    first = max(least, 1)
    if (last := min(most, len(heard) - FRAME)) <= first:
        return None
    lag = first + int(taken_out[first:last].argmax())
    is_there = taken_out[lag] > CLEAR_FIT * max(energies[lag], energies[0] / 4)
    return _between_samples(taken_out, lag) if is_there else None


def _between_samples(values: NDArray[np.floating[Any]], at: int) -> float:
    before, peak, after = values[at - 1 : at + 2]
    return at + float(np.clip((before - after) / (2 * (before + after - 2 * peak)), -0.5, 0.5))


def frame_at(samples: Samples, start: float) -> Samples:
    """A frame that may begin between two samples, or outside them."""
    reach = 12
    first = round(start) - reach
    part = samples[max(first, 0) : max(first + FRAME + 2 * reach, 0)]
    before = min(max(-first, 0), FRAME + 2 * reach)
    part = np.pad(part, (before, FRAME + 2 * reach - before - len(part)))
    taps = np.arange(-reach, reach + 1) + start - round(start)
    kernel = np.sinc(taps) * np.cos(np.pi * taps / (2 * reach + 2)) ** 2
    return np.convolve(part, kernel, "valid").astype(np.float32)
