"""Whether the room is too loud for the voices in it."""

from collections import deque
from statistics import median

from sleighbell.voice.audio.sound import FRAME_SECONDS
from sleighbell.voice.listening.segmenter import loudest_level

# The room's level is that of its loud moments, in most of the last few stretches between speech.
STRETCH_FRAMES = round(2 / FRAME_SECONDS)
STRETCHES = 5
VOICES = 6
# Decibels. A room is too loud when voices stand less than the first above it, until the second.
TOO_CLOSE, CLEAR = 8.0, 11.0
# Until someone has been heard, the level of a voice across a table at a usual microphone.
USUAL_VOICE = -22.0


class NoiseLevel:
    def __init__(self) -> None:
        self.is_too_loud = False
        self._stretch: list[float] = []
        self._room: deque[float] = deque(maxlen=STRETCHES)
        self._voices: deque[float] = deque(maxlen=VOICES)

    def hear_room(self, level: float) -> None:
        """Take the level of a frame that has neither a near voice nor the host in it."""
        self._stretch.append(level)
        if len(self._stretch) == STRETCH_FRAMES:
            self._room.append(loudest_level(self._stretch))
            self._stretch.clear()
            self._compare()

    def hear_voice(self, level: float) -> None:
        self._voices.append(level)

    def forget(self) -> None:
        """The microphone is off."""
        self._room.clear()
        self.is_too_loud = False

    def _compare(self) -> None:
        if len(self._room) == STRETCHES:
            # Words are also made out in the noise itself, so only the louder voices count.
            voice = sorted(self._voices)[-2:][0] if self._voices else USUAL_VOICE
            self.is_too_loud = voice - median(self._room) < (
                CLEAR if self.is_too_loud else TOO_CLOSE
            )
