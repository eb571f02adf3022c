"""Sound as levels in mel bands, which is how both the finder and Whisper take it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import Samples

Tensor = NDArray[np.float32]


def mel_levels(samples: Samples, bands: int, size: int, hop: int) -> Tensor:
    """The logarithm of the power in each band, with a row for each window of `size` samples."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, size)[::hop]
    spectra = np.fft.rfft(windows * _taper(size))
    power = (spectra.real**2 + spectra.imag**2).astype(np.float32)
    return np.asarray(np.log10(np.maximum(power @ _filters(bands, size), 1e-10)))


@cache
def _taper(size: int) -> Tensor:
    return np.hanning(size + 1)[:-1].astype(np.float32)


@cache
def _filters(bands: int, size: int) -> Tensor:
    """Slaney's scale: linear up to 1 kHz, which is 15 mels, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(AUDIO_RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    bins = np.fft.rfftfreq(size, 1 / AUDIO_RATE)[:, None]
    slopes = np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle))
    return np.asarray(np.maximum(slopes, 0) * 2 / (high - low), np.float32)
