"""Lays trials into noise that never stops."""

import random

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import loudest
from tests.harness.audio import reverberate

NEARBY = AUDIO_RATE // 2
AFTER_SECONDS = 2.0
LEAST_GAP, MOST_GAP = 1.5, 20.0
SPEECH_LEVEL = 0.1
QUIET = 30
REVERBERATION_SECONDS = 0.45


class Room:
    def __init__(self, noise, ratio, *, far=False, most_gap=MOST_GAP):
        """`noise` has loud frames of about 1. `ratio` is in decibels. `far` is across the room."""
        self._gain = 10 ** (ratio / 20)
        self._noise = noise * np.float32(SPEECH_LEVEL / self._gain)
        self._far, self._most_gap = far, most_gap
        self._draw = random.Random(len(noise))
        self._at = 0

    def stage(self, speech):
        """The next stretch of noise with the speech in it, and its start and end in seconds."""
        # Most gaps are a few seconds, and one in seven is over ten.
        gap = LEAST_GAP + (self._most_gap - LEAST_GAP) * self._draw.random() ** 5
        first, seconds = round(gap * AUDIO_RATE), len(speech) / AUDIO_RATE
        mixed = self.noise(gap + seconds + AFTER_SECONDS)
        around = loudest(mixed[first - NEARBY : first + len(speech) + NEARBY])
        # A recording holds some of its own room at each end.
        said = np.flatnonzero(np.abs(speech) > loudest(speech) / 3)[[0, -1]] / AUDIO_RATE
        if self._far:
            speech = reverberate(speech, 0, REVERBERATION_SECONDS, self._draw.getrandbits(32))
        mixed[first : first + len(speech)] += speech * (self._gain * around / loudest(speech))
        return mixed, *(gap + said)

    def noise(self, seconds):
        places = np.arange(self._at, self._at + round(seconds * AUDIO_RATE))
        self._at += len(places)
        return self._noise.take(places, mode="wrap")
