"""A small network that tells, frame by frame, whether the nearest voice is speaking.

It is made of convolutions, so it remembers a few seconds and nothing before them. However long a
noise goes on, it cannot grow deaf, as a recurrent detector does.
"""

from functools import cache

import numpy as np
from safetensors.numpy import load_file

from sleighbell.voice.audio.sound import FRAME, Samples
from sleighbell.voice.audio.spectrum import Tensor, mel_levels
from sleighbell.voice.trained import FINDER

# It gives its verdict on a frame when it has heard this many more.
LAG_FRAMES = 2

# The trained weights depend on these.
BANDS = 64
OVERLAP = 256
ROOM_FRAMES = 96
# How far back each layer looks, in frames. It sees one and two such steps.
STEPS = (1, 2, 4, 8, 16, 24, 1)


class Features:
    """Each frame's bands against those of the room, so that no microphone's gain matters."""

    def __init__(self) -> None:
        self._sound: Samples | None = None
        self._levels: Tensor | None = None

    def __call__(self, frames: Samples) -> Tensor:
        before = frames[OVERLAP:0:-1] if self._sound is None else self._sound
        new = mel_levels(np.concatenate([before, frames]), BANDS, FRAME + OVERLAP, FRAME)
        earlier = new[[0] * (ROOM_FRAMES - 1)] if self._levels is None else self._levels
        levels = np.concatenate([earlier, new])
        self._sound, self._levels = frames[-OVERLAP:], levels[len(new) :]
        sums = np.cumsum(levels, axis=0, dtype=float)
        room = (sums[ROOM_FRAMES - 1 :] - sums[: len(new)] + levels[: len(new)]) / ROOM_FRAMES
        loudness = np.log10((10**levels).sum(axis=1))
        peak = np.lib.stride_tricks.sliding_window_view(loudness, ROOM_FRAMES).max(axis=1)
        parts = np.clip(new - room, -3, 6), np.maximum(new - peak[:, None], -7) + 4
        return np.concatenate(parts, axis=1, dtype=np.float32) / np.float32(1.5)


class Finder:
    def __init__(self) -> None:
        self._features = Features()
        self._weights = _weights()
        width = len(self._weights["in.bias"])
        self._pasts = [np.zeros((2 * step, width), np.float32) for step in STEPS]

    def chances(self, frames: Samples) -> Tensor:
        """For each frame, that the nearest voice is speaking, and that it has only just begun."""
        x = self._linear(self._features(frames), "in")
        for layer, step in enumerate(STEPS):
            seen = np.concatenate([self._pasts[layer], np.maximum(x, 0)])
            self._pasts[layer] = seen[len(x) :]
            taps = seen[: len(x)], seen[step:-step], seen[2 * step :]
            x = x + self._linear(np.concatenate(taps, axis=1), str(layer))
        return np.asarray((1 + np.tanh(self._linear(np.maximum(x, 0), "out") / 2)) / 2)

    def _linear(self, x: Tensor, name: str) -> Tensor:
        return x @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


@cache
def _weights() -> dict[str, Tensor]:
    return {name: half.astype(np.float32) for name, half in load_file(FINDER).items()}
