"""Synthesised players who speak into a virtual microphone, in real time."""

import contextlib
import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sleighbell.rules.pipeline.language import language
from sleighbell.shared.messages import AUDIO_RATE, Heard, Turn
from sleighbell.voice.phrases.sayable import Sayable
from tests.harness.audio import speak
from tests.harness.audio_table import Onlooker
from tests.harness.waiting import until

MOST_TRIES = 6
# What was heard is told within this time of the turn that it led to.
TELLING_SECONDS = 0.3


class Try(NamedTuple):
    phrase: str
    voice: str
    turn: Turn
    seconds: float
    # What `overhear` gave while it was said and answered.
    log: str
    is_done: bool


@dataclass
class Players:
    """They repeat a command that is missed, and take back one that is misheard, as people do."""

    server: object
    table: Onlooker
    voices: tuple[str, ...]
    # How long to wait for the host's reaction before saying it again.
    patience: float = 10
    # A voice's sound for a phrase, or None if another player must say it.
    recite: Callable = lambda phrase, voice: speak(f"{phrase}.", voice)
    # What the microphone gets of a player's voice.
    acoustics: Callable = lambda sound: sound * 0.5
    # How long to let the host speak before speaking over it.
    courtesy: float = 0
    # Gives all that the product has printed.
    overhear: Callable = str
    tries: list[Try] = field(default_factory=list)
    missed: int = 0
    misheard: int = 0
    # What was acted on while nobody spoke.
    strays: list[str] = field(default_factory=list)
    # How many of the things that the host has heard are accounted for.
    _known: int = 0

    def command(self, phrase):
        """Say it until it has been done."""
        until(lambda: not self.table.turn.busy, "the host's own moves")
        # The first clip is made while the host speaks, so that making it adds no courtesy.
        free, takes = time.monotonic(), self._takes(phrase)
        takes = itertools.chain([next(takes)], takes)
        with contextlib.suppress(TimeoutError):
            left = self.courtesy - (time.monotonic() - free)
            until(self.table.host_has_finished, "the host to finish", max(left, 0))
        self._take_back_a_stray()
        before, count = self.table.turn, len(self.table.timed[Heard])
        for voice, sound in itertools.islice(takes, MOST_TRIES):
            printed = len(self.overhear())
            heard = self._say(sound, count)
            self._known = len(self.table.timed[Heard])
            meaning = Sayable.of_turn(before, language()).meaning
            is_done = bool(heard) and (
                meaning(heard.phrase) == meaning(phrase)
                or self._was_done_in_halves(phrase, before, count)
            )
            log = self.overhear()[printed:]
            self.tries.append(Try(phrase, voice, before, len(sound) / AUDIO_RATE, log, is_done))
            if is_done:
                return
            self.missed += heard is None
            if heard:
                self.misheard += 1
                self._put_right(before)
                before, count = self.table.turn, len(self.table.timed[Heard])
        raise AssertionError(f"{phrase!r} was never heard. {self.table.all(Heard)[-MOST_TRIES:]}")

    def _takes(self, phrase):
        first = len(self.tries)
        for turn in range(first, first + MOST_TRIES * len(self.voices)):
            voice = self.voices[turn % len(self.voices)]
            if (sound := self.recite(phrase, voice)) is not None:
                yield voice, sound

    def _was_done_in_halves(self, phrase, before, count):
        """At a long breath, the host may take "keep the fives" and then "and roll"."""

        def done():
            return [it.phrase for it in self.table.all(Heard)[count:] if it.outcome == "acted"]

        if " and " in phrase:
            with contextlib.suppress(TimeoutError):
                until(lambda: done()[1:], "the second half", self.patience)
        self._known = len(self.table.timed[Heard])
        meaning = Sayable.of_turn(before, language()).meaning
        return meaning(" ".join(done())) == meaning(phrase)

    def _take_back_a_stray(self):
        """The host may act on noise or on its own voice while nobody speaks."""
        news = self.table.timed[Heard][self._known :]
        self._known += len(news)
        for at, heard in [(at, heard) for at, heard in news if heard.outcome == "acted"][:1]:
            self.misheard += 1
            self.strays.append(heard.phrase)
            earlier = [turn for when, turn in self.table.timed[Turn] if when < at - TELLING_SECONDS]
            self._put_right(earlier[-1])

    def _say(self, sound, count):
        """Gives what has been acted on since the first try, which may be late on a busy machine."""
        tried = len(self.table.timed[Heard])
        self.server.say(self.acoustics(sound))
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
