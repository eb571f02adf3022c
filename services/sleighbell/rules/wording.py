"""What the host says, before the table picks a variant and gives it a number."""

from enum import IntEnum
from typing import NamedTuple

from sleighbell.shared.view import Cue


class Weight(IntEnum):
    """How much a line matters. A less chatty host leaves out the lighter ones."""

    COLOUR = 0
    DETAIL = 1
    NEWS = 2
    # Someone has to move a present.
    VITAL = 3


class Say(NamedTuple):
    variants: tuple[str, ...]
    cue: Cue | None = None
    weight: Weight = Weight.NEWS
    # A line with a lesson's name is said only the first time in a game.
    lesson: str = ""

    def __call__(self, **values: object) -> "Say":
        """Fill in the blanks."""
        return self._replace(variants=tuple(text.format(**values) for text in self.variants))


def say(*variants: str, cue: Cue | None = None, weight: Weight = Weight.NEWS) -> Say:
    return Say(variants, cue, weight)


def teach(lesson: str, text: str) -> Say:
    return Say((text,), weight=Weight.DETAIL, lesson=lesson)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
