"""All that has gone through the room, in order: what was heard, and what the host played."""

import queue
import threading
import time
from typing import NamedTuple

from sleighbell.shared.messages import Talk
from sleighbell.voice.audio.sound import Samples


class Captured(NamedTuple):
    samples: Samples
    # By the monotonic clock.
    at: float


class Played(NamedTuple):
    """A clip has replaced the one on the speaker."""

    samples: Samples
    text: str
    # How many seconds of that one were played, if the speaker can tell.
    cut_after: float | None = None


class Lowered(NamedTuple):
    """The clip on the speaker is softer from so many seconds into it."""

    after: float


class Invited(NamedTuple):
    """What is said in so many seconds from now is meant for the host."""

    seconds: float


class Phoned(NamedTuple):
    talk: Talk
    at: float


Event = Captured | Played | Lowered | Invited | Phoned


class Intake:
    """The devices fill it and the ear empties it, so the devices need not know the ear."""

    def __init__(self) -> None:
        # Nothing is loaded or downloaded until there may be something to hear.
        self.wanted = threading.Event()
        # Until a recogniser has loaded, the room's sound is dropped.
        self.is_read = False
        self._last_played: Played | None = None
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()

    @property
    def is_empty(self) -> bool:
        return self._events.empty()

    def open(self) -> None:
        """The host may be in the middle of a sentence, which must not pass for a player's."""
        self.is_read = True
        if self._last_played:
            self.put(self._last_played)

    def hear(self, samples: Samples) -> None:
        self.put(Captured(samples, time.monotonic()))

    def put(self, event: Event) -> None:
        # The first press of a phone's button is what starts the recogniser.
        if self.is_read or isinstance(event, Phoned):
            self._events.put(event)
        elif isinstance(event, Played):
            self._last_played = event

    def take(self, seconds: float) -> Event | None:
        try:
            return self._events.get(timeout=seconds)
        except queue.Empty:
            return None
