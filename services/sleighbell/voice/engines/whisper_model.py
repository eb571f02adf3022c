"""Whisper on ONNX Runtime: given a sound and some text, how likely each next token is."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.tokens import Tokens
from sleighbell.voice.sound import Samples

Tensor = NDArray[np.float32]
Encoded = dict[str, Tensor]
# The tokens of a transcript so far.
Said = tuple[int, ...]

MELS = 80
FFT = 400
HOP = 160


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # An arena would keep the memory of the longest utterance for good.
        options.enable_cpu_mem_arena = False
        # Threads that spin would starve the other services on a small machine.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._encoder, self.decoder = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in ("encoder.onnx", "decoder.onnx")
        )
        self.tokens = Tokens(folder / "tokens.json")

    def encode(self, samples: Samples, seconds: float) -> Encoded:
        """Encode a sound, padded to a window that may be far shorter than the usual 30 s."""
        mel = _log_mel(samples, seconds)
        inputs = {"mel": mel[None], "positions": np.arange((mel.shape[1] + 1) // 2)}
        names = [output.name for output in self._encoder.get_outputs()]
        return dict(zip(names, self._encoder.run(names, inputs), strict=True))


def averaged(sound: Encoded) -> Encoded:
    """A sound of the same colour, in which no word can be made out."""
    return {name: tensor.mean(axis=1, keepdims=True) for name, tensor in sound.items()}


class Decoding:
    """The tree of transcripts tried for one sound. No token of it is computed twice."""

    def __init__(self, model: WhisperModel, sound: Encoded, prompt: str) -> None:
        self._decoder = model.decoder
        self._sound = sound
        self._memory = {name.removeprefix("sound_"): x[:, :0] for name, x in sound.items()}
        special = model.tokens.special
        lead = [special("startofprev"), *model.tokens.of(f" {prompt}")] if prompt else []
        lead += map(special, ("startoftranscript", "en", "transcribe", "notimestamps"))
        self._size = 0
        # For each transcript, where its tokens are in the memory.
        self._places: dict[Said, list[int]] = {(): list(range(len(lead)))}
        sights = [list(range(place + 1)) for place in range(len(lead))]
        self._opening = self._run(lead, sights, [len(lead) - 1])[0]

    def following(self, transcripts: Sequence[Said]) -> list[Tensor]:
        """The log probability of every next token. Ask about a transcript after its beginning."""
        rows: dict[Said, Tensor] = {(): self._opening}
        if new := [said for said in dict.fromkeys(transcripts) if said]:
            for place, said in enumerate(new, self._size):
                self._places[said] = [*self._places[said[:-1]], place]
            sights = [self._places[said] for said in new]
            rows |= zip(new, self._run([s[-1] for s in new], sights, range(len(new))), strict=True)
        return [rows[said] for said in transcripts]

    def score(self, transcripts: Sequence[Said]) -> list[float]:
        """The log probability of each of some whole transcripts, in one pass."""
        beginnings = [said[:size] for said in transcripts for size in range(len(said))]
        rows = dict(zip(beginnings, self.following(beginnings), strict=True))
        return [float(sum(rows[s[:at]][token] for at, token in enumerate(s))) for s in transcripts]

    def _run(self, tokens: list[int], sights: list[list[int]], wanted: Sequence[int]) -> Tensor:
        self._size += len(tokens)
        mask = np.full((len(tokens), self._size), -1e9, np.float32)
        for row, places in enumerate(sights):
            mask[row, places] = 0
        inputs = {
            "tokens": np.array(tokens),
            "positions": np.array([len(places) - 1 for places in sights]),
            "mask": mask,
            "wanted": np.array(wanted),
        }
        outputs = ["following", *(f"all_{name}" for name in self._memory)]
        following, *memory = self._decoder.run(outputs, inputs | self._sound | self._memory)
        self._memory = dict(zip(self._memory, memory, strict=True))
        return np.asarray(following)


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
