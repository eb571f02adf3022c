"""Whisper on ONNX Runtime: given a sound and some text, how likely each next token is."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.tokens import Tokens
from sleighbell.voice.models.session import open_session
from sleighbell.voice.sound import Samples

Tensor = NDArray[np.float32]
# The keys and values of each layer of the decoder, for a sound or for some text.
Encoded = dict[str, Tensor]

MELS = 80
FFT = 400
HOP = 160


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = open_session(folder / "encoder.onnx", threads)
        self._decoder = open_session(folder / "decoder.onnx", threads)
        self.tokens = Tokens(folder / "tokens.json")
        self._embeddings = folder / "embeddings.bin"

    def encode(self, samples: Samples, seconds: float) -> Encoded:
        """Encode a sound, padded to a window that may be far shorter than the usual 30 s."""
        mel = _log_mel(samples, seconds)
        inputs = {"mel": mel[None], "positions": np.arange((mel.shape[1] + 1) // 2)}
        names = [output.name for output in self._encoder.get_outputs()]
        return dict(zip(names, self._encoder.run(names, inputs), strict=True))

    def decode(
        self, tokens: list[int], inputs: Mapping[str, NDArray[Any]], memory: Encoded
    ) -> tuple[Tensor, Encoded]:
        """One pass: what follows the wanted tokens, and the memory with all of the tokens added."""
        outputs = ["following", *(f"all_{name}" for name in memory)]
        following, *longer = self._decoder.run(outputs, {**self._embed(tokens), **inputs, **memory})
        return following, dict(zip(memory, longer, strict=True))

    def _embed(self, tokens: list[int]) -> dict[str, NDArray[Any]]:
        """Rows are read one by one: mapped into memory, the whole table would soon be resident."""
        # A folder may also hold a decoder that has the table inside it.
        if self._decoder.get_inputs()[0].name == "tokens":
            return {"tokens": np.array(tokens)}
        size = self._embeddings.stat().st_size // len(self.tokens)
        with self._embeddings.open("rb", buffering=0) as table:
            rows = b"".join(os.pread(table.fileno(), size, token * size) for token in tokens)
        return {"embedded": np.frombuffer(rows, "<f2").reshape(len(tokens), -1).astype(np.float32)}


@cache
def _mel_filters() -> NDArray[np.float32]:
    """Slaney's scale: linear up to 1 kHz, which is 15 mels, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(AUDIO_RATE / 2000) / step, MELS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    bins = np.fft.rfftfreq(FFT, 1 / AUDIO_RATE)
    slopes = np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle))
    return np.asarray(np.maximum(slopes, 0) * 2 / (high - low), np.float32)


def _log_mel(samples: Samples, seconds: float) -> NDArray[np.float32]:
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, FFT // 2), FFT)[::HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(FFT + 1)[:-1])) ** 2
    mel = np.zeros((MELS, max(round(seconds * AUDIO_RATE / HOP), len(frames))), np.float32)
    # einsum, unlike a matrix product, wakes no pool of threads to compete with the model's.
    mel[:, : len(frames)] = np.einsum("mb,fb->mf", _mel_filters(), power.astype(np.float32))
    levels = np.log10(np.maximum(mel, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)
