"""Watches a table's messages, and plays at it by voice."""

import contextlib
import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import (
    Heard,
    Lowering,
    MicLevel,
    RollResult,
    SpeechClip,
    Spoken,
    Status,
    Turn,
)
from sleighbell.shared.settings import Settings
from sleighbell.shared.words import normalise
from sleighbell.voice.phrases.sayable import Sayable
from tests.harness.audio import speak
from tests.harness.waiting import until

KINDS = (Heard, Lowering, MicLevel, RollResult, SpeechClip, Spoken, Status, Turn)
MOST_TRIES = 6


class Onlooker:
    def __init__(self, mqtt):
        self.bus = Bus(Settings(mqtt=mqtt))
        self.timed = {kind: [] for kind in KINDS}
        for kind, log in self.timed.items():
            self.bus.on(kind, lambda message, log=log: log.append((time.monotonic(), message)))

    def __enter__(self):
        self.bus.start()
        until(lambda: self.bus.connected, "the broker")
        return self

    def __exit__(self, *_):
        self.bus.stop()

    def all(self, kind):
        return [message for _, message in self.timed[kind]]

    @property
    def turn(self):
        return until(lambda: self.timed[Turn], "a turn")[-1][1]

    @property
    def voice(self):
        states = (status for status in reversed(self.all(Status)) if status.service == "voice")
        return next(states, Status("voice", up=False))

    def wait_until_listening(self):
        # The first run downloads the model.
        until(lambda: self.voice.listening, lambda: f"voice to listen: {self.voice}", 280)

    def host_has_finished(self):
        spoken, lines = self.all(Spoken), self.turn.lines
        return not self.turn.busy and (not lines or (spoken and spoken[-1].n >= lines[-1].n))


def say_until(say, done, what):
    """Speech can be missed, so a test that is not about accuracy says it again."""
    for _ in range(MOST_TRIES - 1):
        say()
        with contextlib.suppress(TimeoutError):
            return until(done, what, 10)
    say()
    return until(done, what)


def share_heard(text, transcript):
    """The host's voice differs a little each time, and a transcript of it has mistakes."""
    words = set(normalise(text))
    return len(words & set(normalise(transcript))) / len(words)


@dataclass
class Players:
    """They repeat a command that is missed, and take back one that is misheard, as people do."""

    server: object
    table: Onlooker
    voices: tuple[str, ...]
    # How long to wait for the host's reaction before saying it again.
    patience: float = 10
    # What the microphone gets of a player's voice.
    acoustics: Callable = lambda sound: sound * 0.5
    # How long to let the host speak before speaking over it.
    courtesy: float = 0
    given: int = 0
    missed: int = 0
    misheard: int = 0
    mishaps: list = field(default_factory=list)

    def command(self, phrase):
        """Say it until it has been done."""
        until(lambda: not self.table.turn.busy, "the host's own moves")
        with contextlib.suppress(TimeoutError):
            until(self.table.host_has_finished, "the host to finish", self.courtesy)
        voices = itertools.islice(itertools.cycle(self.voices), self.given, None)
        before, count = self.table.turn, len(self.table.timed[Heard])
        for voice in itertools.islice(voices, MOST_TRIES):
            heard = self._say(phrase, voice, count)
            meaning = Sayable.of_turn(before).meaning
            if heard and meaning(heard.phrase) == meaning(phrase):
                return
            self.missed += heard is None
            self.mishaps.append(f"{phrase} [{voice}]: {self.table.all(Heard)[count:]}")
            if heard:
                self.misheard += 1
                self._put_right(before)
                before, count = self.table.turn, len(self.table.timed[Heard])
        raise AssertionError(f"{phrase!r} was never heard. {self.table.all(Heard)[-MOST_TRIES:]}")

    def _say(self, phrase, voice, count):
        """Gives what has been acted on since the first try, which may be late on a busy machine."""
        tried = len(self.table.timed[Heard])
        self.given += 1
        self.server.say(self.acoustics(speak(f"{phrase}.", voice)))
        with contextlib.suppress(TimeoutError):
            until(
                lambda: self.table.all(Heard)[tried:] or self._acted(count),
                "an answer",
                self.patience,
            )
        return self._acted(count)

    def _acted(self, count):
        return next((h for h in self.table.all(Heard)[count:] if h.outcome == "acted"), None)

    def _put_right(self, before):
        now = self.table.turn
        if now.confirming:
            self.command("no")
        elif now.paused:
            self.command("resume")
        elif (now.board, now.choices) != (before.board, before.choices):
            self.command("undo")
