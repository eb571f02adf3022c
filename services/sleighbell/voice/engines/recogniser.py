"""What every engine does, and a way to run one apart from the service."""

import contextlib
import importlib
import logging
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from sleighbell.shared.errors import CannotStart
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.phrases.sayable import Sayable
from sleighbell.voice.processes.child import Child, ChildFailed

log = logging.getLogger(__name__)

HUNG_SECONDS = 30
THREADS = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class Guess:
    # A phrase that is legal now, or failing that one that the table knows, or failing that any.
    text: str
    # The evidence that this was said and nothing else, in about the units of log odds.
    # Zero is just enough for an ordinary move.
    odds: float
    # What was said, command or not, or at least how it began. It is empty for noise.
    transcript: str = ""
    # The odds that it would have if talk were ruled out, and only other moves were left.
    most_odds: float = math.inf

    def likelier_by(self, odds: float) -> "Guess":
        """When a command is expected. That says nothing of which."""
        return replace(self, odds=min(self.odds + odds, self.most_odds))


NOTHING = Guess("", -math.inf)


class Recogniser(Protocol):
    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess:
        """The likeliest phrase in one whole utterance."""


def load_engine(engine: str, folder: Path, threads: int = THREADS) -> Any:
    """In this process. Only the chosen engine's libraries are imported."""
    module = importlib.import_module(f"sleighbell.voice.engines.{engine}.engine")
    return getattr(module, f"{engine.title()}Engine")(folder, threads)


class Isolated:
    """An engine in a child process, so that a native crash costs one utterance."""

    def __init__(self, engine: str, folder: Path, caution: float = 0) -> None:
        """`caution` is taken off the odds of every guess."""
        self.caution = caution
        try:
            self._child = Child(f"{__name__}:load_engine", engine, folder)
        except ChildFailed as failure:
            raise CannotStart(
                f"{engine.title()} could not load the model in {folder} ({failure}). "
                "Check that folder, or choose the other --engine."
            ) from None

    def expect(self, sayable: Sayable) -> None:
        """Get ready while nobody is waiting."""
        with contextlib.suppress(ChildFailed):
            self._child.call("expect", sayable, seconds=HUNG_SECONDS)

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess:
        try:
            guess: Guess = self._child.call("recognise", utterance, sayable, seconds=HUNG_SECONDS)
        except ChildFailed as failure:
            log.warning("The recogniser was restarted (%s). Say that again.", failure)
            return NOTHING
        return replace(guess, odds=guess.odds - self.caution)

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        """The names that it could never hear."""
        try:
            return list(self._child.call("unknown_names", names, seconds=HUNG_SECONDS))
        except ChildFailed:
            return []

    def close(self) -> None:
        self._child.close()
