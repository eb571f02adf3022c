"""A book of everyday ways to say things, beyond the set phrases. docs/words.md describes one."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.phrases import Cost

_Patterns = tuple[str, ...]


class Certainty(IntEnum):
    """How plainly some words are meant for the host."""

    # Only if they are addressed to it. Overheard, they are talk.
    ADDRESSED = 0
    # Overheard, they are asked about.
    LIKELY = 1
    SURE = 2


class Ways(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The ways to say one intent."""

    # How the host says it back: one for each set of slots. They are understood too.
    means: _Patterns = ()
    sure: _Patterns = ()
    likely: _Patterns = ()
    addressed: _Patterns = ()
    # Words that give it away, wherever they stand in a sentence that is addressed to the host.
    cues: _Patterns = ()
    # Pairs of intents that make this one, when they are said in one breath.
    joins: tuple[tuple[str, str], ...] = ()
    # A player who will not do that means this.
    instead_of: str = ""
    # Nobody would tell a player to do it, so "you can …" is no advice.
    hosts_job: bool = False
    # These are more ways to say that intent, but only while one of `needs` is open.
    stands_for: str = ""
    needs: tuple[str, ...] = ()
    # What a mistake would cost, if it has no set phrase to say so.
    cost: Cost | None = None


class Leaning(Struct, frozen=True):
    """What was learnt about one kind of command, or about talk if it has no intents."""

    intents: tuple[str, ...]
    weights: dict[str, int]


class Book(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    parts: dict[str, str] = {}
    lists: dict[str, dict[str, tuple[str, ...]]] = {}
    intents: dict[str, Ways] = {}
    leanings: tuple[Leaning, ...] = ()


def bound(books: Iterable[Book], leanings: Iterable[Leaning] = ()) -> Book:
    """One book of several. An intent that two have gets the ways of both. Raises CannotStart."""
    whole = Book(leanings=tuple(leanings))
    for book in books:
        if twice := sorted(whole.parts.keys() & book.parts.keys()):
            raise CannotStart(f"Two files of everyday ways have a part <{twice[0]}>. Rename one.")
        whole.parts.update(book.parts)
        for name, entries in book.lists.items():
            whole.lists[name] = whole.lists.get(name, {}) | entries
        for intent, ways in book.intents.items():
            both = zip(astuple(whole.intents.get(intent, Ways())), astuple(ways), strict=True)
            merged: list[Any] = [
                tuple(dict.fromkeys(a + b)) if isinstance(a, tuple) else a or b for a, b in both
            ]
            whole.intents[intent] = Ways(*merged)
    return whole
