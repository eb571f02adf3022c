"""The one phrase matcher. Typed and spoken words both go through it."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from sleighbell.shared import words
from sleighbell.shared.patterns import NUMBER, TEXT, Either, Pattern, Slot, first_words, parse
from sleighbell.shared.words import Words, normalise, spell

MOST_TEXT_WORDS = 8
MOST_REPEATS = 24

# For each list, the ways to say each of its values: {"face": {"4": ("four", "fours")}}.
Lists = Mapping[str, Mapping[str, tuple[str, ...]]]
# The intents that are open now, each with the values that some of its slots are held to.
Expected = Mapping[str, Mapping[str, tuple[str, ...]]]
# What acting on a mishearing would cost: nothing, an undo, or an interruption of the game.
Cost = Literal["free", "move", "high"]

_Values = tuple[tuple[str, str], ...]
_Held = Mapping[str, tuple[str, ...]]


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
        for intent, phrases in (fixed or {}).items():
            for phrase in phrases:
                self.fixed.setdefault(normalise(phrase), intent)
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
            if intent := self.fixed.get(plain[start:end]):
                return Reading(Move(intent), None)
            for saying, pattern in self._opening_with(plain[start]):
                reader = _Reader(self, self.expected.get(saying.intent, {}), text, found[start:end])
                for position, values in reader.read(pattern, 0, ()):
                    if position == end - start:
                        return Reading(Move(saying.intent, dict(values)), saying)
        return None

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


class _Reader:
    """Walks one text along patterns, yielding every position that it can reach."""

    def __init__(self, grammar: Grammar, held: _Held, text: str, found: list[words.Word]) -> None:
        self._grammar = grammar
        self._held = held
        self._text = text
        self._found = found
        self._words = tuple([word.text for word in found])

    def read(self, pattern: Pattern, at: int, values: _Values) -> Iterator[tuple[int, _Values]]:
        if not pattern:
            yield at, values
            return
        part, rest = pattern[0], pattern[1:]
        word = self._words[at] if at < len(self._words) else None
        if isinstance(part, Either):
            for option in part.options:
                if not option or option[0] == word or not isinstance(option[0], str):
                    yield from self.read(option + rest, at, values)
        elif isinstance(part, Slot):
            for end, value in self._fill(part, at, MOST_REPEATS if part.repeats else 1):
                yield from self.read(rest, end, (*values, (part.name, value)))
        elif word == part:
            yield from self.read(rest, at + 1, values)

    def _fill(self, slot: Slot, at: int, most: int) -> Iterator[tuple[int, str]]:
        for end, value in self._any_text(at) if slot.kind == TEXT else self._entry(slot, at):
            yield end, value
            if most > 1:
                for last, more in self._fill(slot, end, most - 1):
                    yield last, f"{value} {more}"
                # Only the longest entry repeats, so that a long call cannot branch without end.
                return

    def _entry(self, slot: Slot, at: int) -> Iterator[tuple[int, str]]:
        entries, allowed = self._grammar.entries(slot.kind), self._held.get(slot.name)
        said = self._words[at : at + MOST_TEXT_WORDS]
        for length in range(len(said), 0, -1):
            for value in entries.get(said[:length], ()):
                if allowed is None or value in allowed:
                    yield at + length, value
                    break

    def _any_text(self, at: int) -> Iterator[tuple[int, str]]:
        for end in range(at + 1, min(at + MOST_TEXT_WORDS, len(self._found)) + 1):
            yield end, self._text[self._found[at].start : self._found[end - 1].end]
