"""The small language that phrases are written in.

(keep|take)      one of these
[again]          optional
(a|an|)          optional, and taken where it can be; for use before a text slot
{face}           one entry of the list called face
{mine:gift}      one entry of the list called gift, reported as mine
{face}+          one or more entries
{points:number}  a number in words
{name:text}      any few words
{name:new-names} names that nobody at the table has yet

Everyday patterns have more: see docs/words.md.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sleighbell.shared.words import normalise

NUMBER = "number"
TEXT = "text"
NEW_NAMES = "new-names"

_TOKEN = re.compile(r"\{[^}]*\}\+?|[()\[\]|]|[^()\[\]|{}]+")
_CLOSING = {"(": ")", "[": "]"}


class Slot(NamedTuple):
    name: str
    kind: str
    repeats: bool

    @property
    def is_free(self) -> bool:
        """It takes words that are in no list."""
        return self.kind in (TEXT, NEW_NAMES)


class Either(NamedTuple):
    options: tuple["Pattern", ...]


Pattern = tuple[str | Slot | Either, ...]


@lru_cache(maxsize=2048)
def parse(source: str) -> Pattern:
    tokens = _TOKEN.findall(source)[::-1]
    options = _options(tokens, closing=None)
    return options[0] if len(options) == 1 else (Either(options),)


@lru_cache(maxsize=2048)
def first_words(source: str) -> frozenset[str] | None:
    """The words that a phrase can begin with. None if it can begin with a slot."""
    firsts = set(starts(parse(source)))
    words = frozenset(first for first in firsts if isinstance(first, str))
    return words if words == firsts else None


def slots(pattern: Pattern) -> Iterator[Slot]:
    for part in pattern:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Either):
            for option in part.options:
                yield from slots(option)


def starts(pattern: Pattern) -> Iterator[str | Slot]:
    for first in pattern[:1]:
        if isinstance(first, Either):
            for option in first.options:
                yield from starts(option + pattern[1:])
        else:
            yield first


def _options(tokens: list[str], closing: str | None) -> tuple[Pattern, ...]:
    options: list[list[str | Slot | Either]] = [[]]
    while (token := tokens.pop() if tokens else None) != closing:
        if token is None or token in _CLOSING.values():
            raise ValueError("a phrase pattern has an unmatched bracket")
        if token == "|":
            options.append([])
        elif token in _CLOSING:
            inner = _options(tokens, _CLOSING[token])
            options[-1].append(Either(((), *inner) if token == "[" else inner))
        elif token.startswith("{"):
            name, _, kind = token.strip("{}+").partition(":")
            options[-1].append(Slot(name, kind or name, repeats=token.endswith("+")))
        else:
            options[-1].extend(normalise(token))
    return tuple(tuple(option) for option in options)
