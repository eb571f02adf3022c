"""What the host says, before the table picks a variant and gives it a number."""

import string
from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache, partial
from typing import Any, NamedTuple

from sleighbell.shared.errors import Reason, Refused
from sleighbell.shared.words import listed, plural, spell


class Weight(IntEnum):
    """How much a line matters. A less chatty host leaves out the lighter ones."""

    COLOUR = 0
    DETAIL = 1
    NEWS = 2
    # Someone has to move a present.
    VITAL = 3


class Say(NamedTuple):
    variants: tuple[str, ...]
    cue: str | None = None
    weight: Weight = Weight.NEWS
    # A line with a lesson's name is said only the first time in a game.
    lesson: str = ""

    def __call__(self, /, **values: object) -> "Say":
        """Fill in the blanks."""
        return Say(tuple(fill(text, values) for text in self.variants), *self[1:])

    def text(self, /, **values: object) -> str:
        """The first variant, filled in: for a prompt, or for a part of another line."""
        return fill(self.variants[0], values)

    def refusal(self, reason: Reason = "illegal", /, **values: object) -> Refused:
        return Refused(self.text(**values), reason)


def say(*variants: str, cue: str | None = None, weight: Weight = Weight.NEWS) -> Say:
    return Say(variants, cue, weight)


def teach(lesson: str, text: str) -> Say:
    return Say((text,), weight=Weight.DETAIL, lesson=lesson)


def sentence(text: str) -> str:
    return f"{_capital(text)}."


def fill(text: str, values: Mapping[str, object]) -> str:
    """As `str.format` does, with the forms of English that docs/words.md lists."""
    if (pieces := _pieces(text)) is None:
        return text.format_map(values)
    return "".join([start + form(values[name]) if name else start for start, name, form in pieces])


@lru_cache(maxsize=2048)
def _pieces(text: str) -> list[tuple[str, str | None, Callable[[Any], str]]] | None:
    """Each blank with the text before it. None if `str.format` knows all of their forms."""
    parsed = [(start, name, spec or "") for start, name, spec, _ in string.Formatter().parse(text)]
    if not any(spec in _FORMS or spec.find("/") > 0 for _, _, spec in parsed):
        return None
    return [
        (start, name, _FORMS.get(spec) or partial(_formed, spec)) for start, name, spec in parsed
    ]


def _formed(spec: str, value: Any) -> str:
    one, slash, many = spec.partition("/")
    if not (one and slash):
        return format(value, spec)
    return one if (value if isinstance(value, int) else len(value)) == 1 else many


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


_FORMS: dict[str, Callable[[Any], str]] = {
    "words": spell,
    "plural": lambda number: plural(spell(number)),
    "capital": _capital,
    "and": lambda items: listed([*map(str, items)], "and"),
    "or": lambda items: listed([*map(str, items)], "or"),
}
