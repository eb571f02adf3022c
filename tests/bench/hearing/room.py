"""Lays trials into noise that never stops."""

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from tests.harness.audio import loudest

BEFORE = round(1.5 * AUDIO_RATE)
AFTER = round(1.25 * AUDIO_RATE)
NEARBY = AUDIO_RATE // 2
SPEECH_LEVEL = 0.1
QUIET = 30


class Room:
    def __init__(self, noise, ratio, offset=0):
        """`noise` has loud frames of about 1, and `ratio` is in decibels."""
        self._gain = 10 ** (ratio / 20)
        self._noise = noise * np.float32(SPEECH_LEVEL / self._gain)
        self._at = offset

    def stage(self, speech):
        """The next stretch of noise with the speech in it, from BEFORE until AFTER from its end."""
        length = BEFORE + len(speech) + AFTER
        mixed = self._noise.take(np.arange(self._at, self._at + length), mode="wrap")
        self._at += length
        around = mixed[BEFORE - NEARBY : BEFORE + len(speech) + NEARBY]
        mixed[BEFORE:-AFTER] += speech * (self._gain * loudest(around) / loudest(speech))
        return mixed
