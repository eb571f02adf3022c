"""The way from the speaker to the microphone, learnt as the host speaks, and kept between lines.

It is a Kalman filter for each frequency and each frame of the room's echo. That knows how unsure it
is, so it learns quickly at first, and hardly at all while a player speaks.
"""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sleighbell.voice.audio.sound import FRAME, Samples

Spectrum = NDArray[np.complex128]
Powers = NDArray[np.floating[Any]]

# The echo is followed for this many frames. Its first arrival is this many samples into them.
FRAMES = 12
EARLY = 96
# At first, each frame of the echo is expected to have this share of the power of the one before.
FADE = 0.45
# The share of the room that may change in a frame, while the filter fits it.
CHANGE = 0.0004
# The share of an echo that no filter takes out, and the share that shows something to have moved.
LEAST_LEAK, POOR_FIT = 0.01, 0.1
# The leak is judged over this many frames of echo, which is longer than a command.
LEAK_FRAMES = 50
# Power is a player's if it is more than this many times what the echo and the room would leave.
SAFETY = 4.0
# Two clocks never agree. A slip is trusted once its evidence passes the first of these. The others
# are the shares of it that are made good at once, and that are expected again in every frame.
SLIP_EVIDENCE, SLIP_GAIN, DRIFT_GAIN = 100, 0.5, 0.03
MOST_DRIFT = 0.3

_ANGLES = np.linspace(0, np.pi, FRAME + 1)
_VOICE = slice(10, 256)


class Cancelled(NamedTuple):
    samples: Samples
    # Whether the frame held nothing but echo and the room's noise.
    is_echo: bool
    # How many samples later the next frame of the played sound should be taken.
    slip: float
    # In the band of the voice, the magnitudes of what is left and of the echo.
    left: Powers
    echo: Powers


class EchoPath:
    def __init__(self, gain: float) -> None:
        """`gain` is roughly the echo's power over that of the sound played."""
        self._filter = np.zeros((FRAMES, FRAME + 1), complex)
        self._at_first = gain * FADE ** np.arange(FRAMES)[:, None] * np.ones(FRAME + 1)
        self._doubt = self._at_first.copy()
        self._played = np.zeros_like(self._filter)
        self._before = np.zeros(FRAME, np.float32)
        self._power = np.zeros(FRAME + 1)
        self._room = np.full(FRAME + 1, np.inf)
        self._leaks: deque[float] = deque([0.0], maxlen=LEAK_FRAMES)
        self._drift = 0.0

    def response(self) -> Samples:
        return np.fft.irfft(self._filter)[:, :FRAME].ravel().astype(np.float32)

    def cancel(self, played: Samples, heard: Samples) -> Cancelled:
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0], self._before = np.fft.rfft(np.concatenate([self._before, played])), played
        echo = np.fft.irfft((self._filter * self._played).sum(axis=0))[FRAME:]
        samples = (heard - echo).astype(np.float32)
        error, expected = (np.fft.rfft(np.pad(x, (FRAME, 0))) for x in (samples, echo))
        left, size = abs(error), abs(expected)
        self._power = (self._power + left**2) / 2 + 1e-12
        # The room's level follows a fall at once, and a rise slowly.
        self._room = np.minimum(self._room * 1.05, 3 * _smoothed(self._power))
        unsure = (self._doubt * abs(self._played) ** 2).sum(axis=0)
        leak = self._leak(left**2, size**2)
        residue = _smoothed(unsure / 2 + leak * size**2)
        player = np.maximum(_smoothed(left**2) - SAFETY * (residue + self._room), 0)
        self._learn(error, unsure, CHANGE + max(leak - POOR_FIT, 0) / 10)
        is_echo = bool(player[_VOICE].sum() < residue[_VOICE].sum())
        return Cancelled(samples, is_echo, self._slip(error, expected), left[_VOICE], size[_VOICE])

    def _leak(self, left: Powers, echo: Powers) -> float:
        """The share of the echo that is left in the better frames, in which no player speaks."""
        room, loudness = self._room[_VOICE].sum(), echo[_VOICE].sum()
        if loudness > SAFETY * room:
            self._leaks.append((left[_VOICE].sum() - room) / loudness)
        return min(max(sorted(self._leaks)[len(self._leaks) // 3], LEAST_LEAK), 1)

    def _learn(self, error: Spectrum, unsure: Powers, change: float) -> None:
        steps = self._doubt / (unsure + 2 * self._power)
        correction = np.fft.irfft(steps * self._played.conj() * error)[:, :FRAME]
        self._filter += np.fft.rfft(correction, 2 * FRAME)
        self._doubt *= 1 - steps * abs(self._played) ** 2 / 2
        self._doubt += change * (abs(self._filter) ** 2 + self._at_first / 10)
        self._doubt = np.minimum(self._doubt, self._at_first + abs(self._filter) ** 2)

    def _slip(self, error: Spectrum, expected: Spectrum) -> float:
        """An echo that comes a little late leaves an error shaped like its own slope."""
        slope = -1j * _ANGLES * expected
        weighted = slope / self._power
        late = np.vdot(weighted, error).real / (np.vdot(weighted, slope).real + SLIP_EVIDENCE)
        self._drift = float(np.clip(self._drift + DRIFT_GAIN * late, -MOST_DRIFT, MOST_DRIFT))
        return float(SLIP_GAIN * late + self._drift)


def _smoothed(power: Powers) -> Powers:
    return np.convolve(power, np.ones(5) / 5, "same")
