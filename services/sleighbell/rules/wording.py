"""What the host says, before the table picks a variant and gives it a number."""

import string
from collections.abc import Mapping
from enum import IntEnum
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
    return _ENGLISH.vformat(text, (), values) if ":" in text else text.format_map(values)


class _English(string.Formatter):
    def format_field(self, value: Any, form: str) -> Any:
        match form:
            case "words":
                return spell(value)
            case "plural":
                return plural(spell(value))
            case "capital":
                return _capital(value)
            case "and" | "or":
                return listed([str(item) for item in value], form)
        one, slash, many = form.partition("/")
        if one and slash:
            return one if (value if isinstance(value, int) else len(value)) == 1 else many
        return format(value, form)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


_ENGLISH = _English()
