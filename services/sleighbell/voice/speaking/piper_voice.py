"""The natural voice. Piper is an extra, so import this only where it is installed."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from sleighbell.voice.audio.sound import SPEECH_RATE, Samples, resample, silence
from sleighbell.voice.models.session import open_session

# The vocoder takes this many frames at a time, and sees so many more on each side, which is about
# as far as it looks. There are 86 in a second.
PIECE = 56
MARGIN = 10


class InPieces:
    """Stands in for the session of a whole voice, and gives the same sound in less memory."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._frames = open_session(folder / "frames.onnx", threads)
        self._vocoder = open_session(folder / "vocoder.onnx", threads)

    def run(self, _outputs: None, inputs: dict[str, Any]) -> list[Samples]:
        (frames,) = self._frames.run(None, inputs)
        pieces = []
        for start in range(0, frames.shape[-1], PIECE):
            before = min(start, MARGIN)
            seen = frames[..., start - before : start + PIECE + MARGIN]
            (sound,) = self._vocoder.run(None, {self._vocoder.get_inputs()[0].name: seen})
            pieces.append(sound.reshape(seen.shape[-1], -1)[before : before + PIECE].ravel())
        return [np.concatenate(pieces)]


def load_piper(folder: Path, threads: int) -> PiperVoice:
    config = PiperConfig.from_dict(json.loads((folder / "voice.onnx.json").read_bytes()))
    return PiperVoice(InPieces(folder, threads), config)


class Piper:
    def __init__(self, folder: Path, steady: bool = False) -> None:
        """A steady voice is flatter, but says a line in just the same way each time."""
        self._voice = load_piper(folder, threads=2)
        self._noise = 0 if steady else None

    def render(self, text: str, speed: float) -> Samples:
        manner = SynthesisConfig(
            length_scale=1 / speed, noise_scale=self._noise, noise_w_scale=self._noise
        )
        chunks = self._voice.synthesize(text, manner)
        samples = np.concatenate([silence(0), *(chunk.audio_float_array for chunk in chunks)])
        return resample(samples, self._voice.config.sample_rate, SPEECH_RATE)
