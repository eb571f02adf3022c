"""What every engine does, and a way to run one apart from the service."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sleighbell.shared.errors import CannotStart
from sleighbell.voice.child import Child, ChildFailed
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.sound import Utterance

log = logging.getLogger(__name__)

MAKERS = {
    "vosk": "sleighbell.voice.engines.vosk_engine:VoskEngine",
    "whisper": "sleighbell.voice.engines.whisper_pair:WhisperPair",
}
HUNG_SECONDS = 30


@dataclass(frozen=True)
class Guess:
    # A phrase that is legal now, or failing that one that the table knows.
    text: str
    # The evidence that this was said and nothing else, in about the units of log odds.
    # Zero is just enough for an ordinary move.
    odds: float


class Recogniser(Protocol):
    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess | None:
        """The likeliest phrase in one whole utterance."""

    def reconsider(self, utterance: Utterance, sayable: Sayable, first: Guess, /) -> Guess | None:
        """The last word on a guess, once the utterance is known to be over. It may be slow."""

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        """The names that it could never hear."""


class Isolated:
    """An engine in a child process, so that a native crash costs one utterance."""

    def __init__(self, engine: str, folder: Path) -> None:
        self._engine, self._folder = engine, folder
        try:
            self._child = Child(MAKERS[engine], folder)
        except ChildFailed as failure:
            raise CannotStart(
                f"{engine.title()} could not load the model in {folder} ({failure}). "
                "Check that folder, or choose the other --engine."
            ) from None

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess | None:
        return self._guess("recognise", utterance, sayable)

    def reconsider(self, utterance: Utterance, sayable: Sayable, first: Guess) -> Guess | None:
        return self._guess("reconsider", utterance, sayable, first)

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        try:
            return list(self._child.call("unknown_names", names, seconds=HUNG_SECONDS))
        except ChildFailed:
            return []

    def switch_to(self, folder: Path) -> None:
        """Take another model. The present one stays if that cannot be loaded."""
        if folder == self._folder:
            return
        try:
            child = Child(MAKERS[self._engine], folder)
        except ChildFailed as failure:
            log.warning("The model in %s could not be loaded (%s).", folder, failure)
            return
        self._child.close()
        self._child, self._folder = child, folder
        log.info("The recogniser now uses %s.", folder.name)

    def close(self) -> None:
        self._child.close()

    def _guess(self, method: str, *arguments: object) -> Guess | None:
        try:
            guess: Guess | None = self._child.call(method, *arguments, seconds=HUNG_SECONDS)
        except ChildFailed as failure:
            log.warning("The recogniser was restarted (%s). Say that again.", failure)
            return None
        return guess
