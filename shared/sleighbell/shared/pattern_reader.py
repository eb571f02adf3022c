"""Walks a text along patterns."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from sleighbell.shared.patterns import TEXT, Either, Pattern, Slot
from sleighbell.shared.words import Word, Words, ends_in_courtesy, meant_by, normalise

MOST_TEXT_WORDS = 8
MOST_REPEATS = 24
# Enough for a full table.
MOST_NAMES_WORDS = 60

# For each list, the ways to say each of its values: {"face": {"4": ("four", "fours")}}.
Lists = Mapping[str, Mapping[str, tuple[str, ...]]]
# Each way to say an entry of one list, with the values that it can mean.
Entries = Mapping[Words, tuple[str, ...]]
Values = tuple[tuple[str, str], ...]

# What follows a word and is neither a word nor the sentence's own punctuation: an emoji, say.
_ORNAMENT = re.compile(r"""(?:\s*[^\w\s.,;:!?…"“”'‘’(–—-])*""")


class Reader:
    """`held` gives the only values that some slots may take."""

    def __init__(
        self, text: str, found: Sequence[Word], lists: Lists, entries: Callable[[str], Entries]
    ) -> None:
        self.text = text
        self.found = found
        self.words = tuple([word.text for word in found])
        self.held: Mapping[str, tuple[str, ...]] = {}
        # For each position, the words of a pattern that match there. Nothing matches the end.
        self.forms: list[Collection[str]] = [*((word,) for word in self.words), ()]
        self.entries = entries
        self._lists = lists
        self._runs = [self._runs_from(at) for at in range(len(found) + 1)]

    def read(self, pattern: Pattern, at: int, values: Values = ()) -> Iterator[tuple[int, Values]]:
        """Every position that the pattern can reach, with what it has filled on the way."""
        for place, part in enumerate(pattern, 1):
            if isinstance(part, str):
                if part not in self.forms[at]:
                    return
                at += 1
                continue
            rest = pattern[place:]
            if isinstance(part, Either):
                forms = self.forms[at]
                for option in part.options:
                    if not option or not isinstance(option[0], str) or option[0] in forms:
                        yield from self.read(option + rest, at, values)
            else:
                for end, value in self._repeat(part, at, MOST_REPEATS if part.repeats else 1):
                    yield from self.read(rest, end, (*values, (part.name, value)))
            return
        yield at, values

    def fill(self, slot: Slot, at: int) -> Iterator[tuple[int, str]]:
        """Each place where one filling of a slot can end, with its value."""
        if slot.is_free:
            return self.any_text(at, MOST_TEXT_WORDS if slot.kind == TEXT else MOST_NAMES_WORDS)
        return self._entry(slot, at)

    def written(self, at: int, end: int) -> str:
        return self.text[self.found[at].start : self.found[end - 1].end]

    def any_text(self, at: int, most: int) -> Iterator[tuple[int, str]]:
        for end in range(at + 1, min(at + most, len(self.found)) + 1):
            if not ends_in_courtesy(self.words[at:end]):
                ornament = _ORNAMENT.match(self.text, self.found[end - 1].end)
                yield end, self.written(at, end) + (ornament[0] if ornament else "")

    def _repeat(self, slot: Slot, at: int, most: int) -> Iterator[tuple[int, str]]:
        for end, value in self.fill(slot, at):
            yield end, value
            if most > 1:
                for last, more in self._repeat(slot, end, most - 1):
                    yield last, f"{value} {more}"
                # Only the longest entry repeats, so that a long call cannot branch without end.
                return

    def _entry(self, slot: Slot, at: int) -> Iterator[tuple[int, str]]:
        entries, allowed = self.entries(slot.kind), self.held.get(slot.name)
        for end, words in self._runs[at]:
            if (values := entries.get(words)) and not self._joins_figures(at, end):
                for value in self._as_accented(slot.kind, values, at, end):
                    if allowed is None or value in allowed:
                        yield end, value
                        break

    def _runs_from(self, at: int) -> list[tuple[int, Words]]:
        """The words that could be one entry, longest first, each with its end."""
        ends = range(min(at + MOST_TEXT_WORDS, len(self.words)), at, -1)
        return [(end, self.words[at:end]) for end in ends]

    def _joins_figures(self, at: int, end: int) -> bool:
        """Typed, "20 3" is two numbers, though it is said as twenty-three is."""
        return len({w.start for w in self.found[at:end] if self.text[w.start].isdecimal()}) > 1

    def _as_accented(self, kind: str, values: Sequence[str], at: int, end: int) -> Sequence[str]:
        written = self.written(at, end)
        if len(values) == 1 and written.isascii():
            return values
        ways, plain = self._lists.get(kind, {}), self.words[at:end]
        spellings = [(x, it) for it in values for x in ways.get(it, ()) if normalise(x) == plain]
        return meant_by(written, spellings) if spellings else values
