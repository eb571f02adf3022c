"""Whisper on ONNX Runtime: given a sound and some text, how likely each next token is."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sleighbell.voice.audio.sound import Samples
from sleighbell.voice.audio.spectrum import Tensor
from sleighbell.voice.engines.whisper.features import log_mel
from sleighbell.voice.engines.whisper.tokens import Tokens
from sleighbell.voice.models.session import open_session

# The keys and values of each layer of the decoder, for a sound or for some text.
Encoded = dict[str, Tensor]


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = open_session(folder / "encoder.onnx", threads)
        self._decoder = open_session(folder / "decoder.onnx", threads)
        self.tokens = Tokens(json.loads((folder / "tokens.json").read_bytes()))
        self._embeddings = folder / "embeddings.bin"

    def encode(self, samples: Samples) -> Encoded:
        mel = log_mel(samples)
        inputs = {"mel": mel[None], "positions": np.arange((mel.shape[1] + 1) // 2)}
        names = [output.name for output in self._encoder.get_outputs()]
        return dict(zip(names, self._encoder.run(names, inputs), strict=True))

    def decode(
        self, tokens: list[int], inputs: Mapping[str, NDArray[Any]], memory: Encoded
    ) -> tuple[Tensor, Encoded]:
        """One pass: what follows the wanted tokens, and the memory with all of the tokens added."""
        outputs = ["following", *(f"all_{name}" for name in memory)]
        given = {"embedded": self._embed(tokens), **inputs, **memory}
        following, *longer = self._decoder.run(outputs, given)
        return following, dict(zip(memory, longer, strict=True))

    def _embed(self, tokens: list[int]) -> Tensor:
        """Rows are read one by one: mapped into memory, the whole table would soon be resident."""
        size = self._embeddings.stat().st_size // len(self.tokens)
        with self._embeddings.open("rb", buffering=0) as table:
            rows = b"".join(os.pread(table.fileno(), size, token * size) for token in tokens)
        return np.frombuffer(rows, "<f2").reshape(len(tokens), -1).astype(np.float32)
