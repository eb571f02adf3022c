"""Cuts a microphone's sound into whole frames, and takes out its DC offset."""

import numpy as np

from sleighbell.voice.audio.sound import FRAME, Samples, silence

# How far the offset moves towards each frame's mean. Speech hardly stirs it.
FOLLOWING = 0.1

_RAMP = np.linspace(0, 1, FRAME, dtype=np.float32)


class Framer:
    def __init__(self) -> None:
        self._spare = silence(0)
        self._offset: float | None = None

    def __call__(self, samples: Samples) -> list[Samples]:
        sound = np.concatenate([self._spare, samples])
        whole = len(sound) - len(sound) % FRAME
        self._spare = sound[whole:].copy()
        return [self._centred(frame) for frame in sound[:whole].reshape(-1, FRAME)]

    def _centred(self, frame: Samples) -> Samples:
        mean = float(frame.sum()) / FRAME
        before = mean if self._offset is None else self._offset
        self._offset = before + FOLLOWING * (mean - before)
        return frame - (before + (self._offset - before) * _RAMP)
