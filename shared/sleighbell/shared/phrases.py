"""Matches the set phrases: those that the host teaches, and a recogniser listens for."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from sleighbell.shared import words
from sleighbell.shared.pattern_reader import MOST_REPEATS as MOST_REPEATS
from sleighbell.shared.pattern_reader import MOST_TEXT_WORDS as MOST_TEXT_WORDS
from sleighbell.shared.pattern_reader import Lists as Lists
from sleighbell.shared.pattern_reader import Reader
from sleighbell.shared.patterns import NUMBER, Pattern, first_words, parse
from sleighbell.shared.words import Words, normalise, spell

# The intents that are open now, each with the values that some of its slots are held to.
Expected = Mapping[str, Mapping[str, tuple[str, ...]]]
# What acting on a mishearing would cost: nothing, an undo, or an interruption of the game.
Cost = Literal["free", "move", "high"]


class Saying(Struct, frozen=True, omit_defaults=True):
    """The ways to say one thing. A pattern's first reading is the one to teach."""

    intent: str
    patterns: tuple[str, ...]
    cost: Cost = "move"


class Vocabulary(Struct, frozen=True):
    """Everything that a table understands, whether or not it is legal now."""

    sayings: tuple[Saying, ...] = ()
    lists: Lists = {}
    # Everyday words that sound like a command's. A recogniser must be able to write them instead.
    sound_alikes: tuple[str, ...] = ()


class Move(Struct, frozen=True):
    """What a phrase means: an intent, and the value of each slot that it filled."""

    intent: str
    values: dict[str, str] = {}

    def number(self, slot: str) -> int:
        return int(self.values[slot])


class Reading(NamedTuple):
    move: Move
    # None for a phrase that is taken word for word.
    saying: Saying | None


def _numbers() -> Iterator[tuple[str, int]]:
    for number in range(200):
        yield spell(number), number
    for lead in ("one hundred", "a hundred"):
        yield lead, 100
        for rest in range(1, 100):
            yield f"{lead} {spell(rest)}", 100 + rest
            yield f"{lead} and {spell(rest)}", 100 + rest


NUMBERS: dict[Words, tuple[str, ...]] = {tuple(said.split()): (str(n),) for said, n in _numbers()}


class Grammar:
    """Matches whole phrases: all of a vocabulary, or only what is expected now.

    `fixed` gives phrases that are taken word for word and win over any pattern, by their intent.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        expected: Expected | None = None,
        fixed: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        self.sayings = [s for s in vocabulary.sayings if expected is None or s.intent in expected]
        self.expected: Expected = expected or {}
        self.fixed: dict[Words, str] = {}
        self._spelt: dict[Words, list[tuple[str, str]]] = {}
        for intent, phrases in (fixed or {}).items():
            for phrase in phrases:
                self.fixed.setdefault(normalise(phrase), intent)
                self._spelt.setdefault(normalise(phrase), []).append((phrase, intent))
        self._lists = vocabulary.lists
        self._entries = {NUMBER: NUMBERS}

    @classmethod
    def of_phrases(cls, phrases: Iterable[str]) -> "Grammar":
        """A grammar of plain phrases, each its own intent."""
        return cls(Vocabulary(), fixed={phrase: [phrase] for phrase in phrases})

    def match(self, text: str) -> Move | None:
        reading = self.read(text)
        return reading.move if reading else None

    def read(self, text: str) -> Reading | None:
        text = unicodedata.normalize("NFC", text)
        found = words.split(text)
        plain = tuple(word.text for word in found)
        for start, end in words.trimmings(plain):
            if intent := self.fixed_intent(plain[start:end], text):
                return Reading(Move(intent), None)
            reader = Reader(text, found[start:end], self._lists, self.entries)
            for saying, pattern in self._opening_with(plain[start]):
                reader.held = self.expected.get(saying.intent, {})
                for position, values in reader.read(pattern, 0):
                    if position == end - start:
                        return Reading(Move(saying.intent, dict(values)), saying)
        return None

    def fixed_intent(self, said: Words, written: str) -> str | None:
        """That of a phrase which is taken word for word."""
        spellings = self._spelt.get(said)
        return next(iter(words.meant_by(written, spellings)), None) if spellings else None

    def entries(self, kind: str) -> Mapping[Words, tuple[str, ...]]:
        """Each way to say an entry of a list, with the values that it can mean."""
        if kind not in self._entries:
            listed = self._lists.get(kind, {}).items()
            self._entries[kind] = _entries(tuple([(value, tuple(ways)) for value, ways in listed]))
        return self._entries[kind]

    def _opening_with(self, word: str) -> Iterator[tuple[Saying, Pattern]]:
        for saying in self.sayings:
            for source in saying.patterns:
                if (first := first_words(source)) is None or word in first:
                    yield saying, parse(source)


@lru_cache(maxsize=256)
def _entries(listed: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[Words, tuple[str, ...]]:
    entries: dict[Words, tuple[str, ...]] = {}
    for value, aliases in listed:
        for said in filter(None, map(normalise, aliases)):
            entries[said] = (*entries.get(said, ()), value)
    return entries
