"""A game's options, and how each is read from a form or a house-rules file."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from sleighbell.shared.errors import Refused
from sleighbell.shared.view import Field, Pick
from sleighbell.shared.words import tidy

Word = TypeVar("Word", bound=str)

_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


class GameOptions(Struct, frozen=True):
    """The options that every game has."""

    dice: Literal["virtual", "real"] = "virtual"
    strict_undo: bool = False


class Option(NamedTuple):
    key: str
    # Takes the key to blame and what was written, and gives the value or raises Refused.
    read: Callable[[str, Any], Any]
    # Without a field it is not shown among the plain inputs of the set-up page.
    field: Field | None = None
    show: Callable[[Any], str | int | bool] = lambda value: value
    # It is not taken from outside a rules file's sections.
    is_own: bool = False
    # Gives its value in some options as a rules file has it, and a comment on how that is written.
    write: Callable[[Any], tuple[Any, str]] | None = None


def mistake(key: str, cause: str, nearest: object) -> Refused:
    return Refused(f"{key}: {cause}. The nearest valid value is {nearest}.", "invalid")


def quoted(written: object) -> str:
    return f"“{tidy(str(written))[:40]}”"


def slug(written: object) -> str:
    """A key or keyword without the differences that people do not mean."""
    return _slug(str(written))


# The lobby reads every game's options with every turn.
@lru_cache(maxsize=512)
def _slug(written: str) -> str:
    plain = unicodedata.normalize("NFKC", written).casefold().strip().rstrip(".")
    return re.sub(r"[\s_,-]+", "-", re.sub("['’]", "", plain))


def nearest(written: object, valid: Iterable[str]) -> str:
    return difflib.get_close_matches(slug(written)[:60], list(valid), n=1, cutoff=0)[0]


def read_keyword(key: str, written: object, valid: Iterable[Word]) -> Word:
    by_slug = {slug(word): word for word in valid}
    if slug(written) not in by_slug:
        cause = f"{quoted(written)} is not one of {', '.join(by_slug.values())}"
        raise mistake(key, cause, by_slug[nearest(written, by_slug)])
    return by_slug[slug(written)]


def read_table(key: str, written: object, valid: Iterable[str]) -> dict[str, Any]:
    """A table whose keys are all known, and each given once."""
    if not isinstance(written, Mapping):
        raise Refused(f"{key}: this must be a table of keys and values.", "invalid")
    by_slug = {slug(name): name for name in valid}
    table: dict[str, Any] = {}
    for name, value in written.items():
        where = f"{key}.{tidy(str(name))[:40]}"
        if slug(name) not in by_slug:
            closest = by_slug[nearest(name, by_slug)]
            raise Refused(f"{where}: no such key. The nearest valid key is {closest}.", "invalid")
        if by_slug[slug(name)] in table:
            raise Refused(f"{where}: this is given twice. Remove one.", "invalid")
        table[by_slug[slug(name)]] = value
    return table


def read_number(key: str, written: object, least: int, most: int) -> int:
    try:
        value = float(str(written))
        closest = round(min(max(value, least), most))
    except ValueError:
        raise mistake(key, f"{quoted(written)} is not a number", least) from None
    if closest != value:
        raise mistake(key, f"{quoted(written)} is not a whole number {least} to {most}", closest)
    return closest


def read_words(key: str, written: object, longest: int) -> str:
    if isinstance(written, bool) or not isinstance(written, str | int | float):
        raise Refused(f"{key}: this must be text. Put it in quotes.", "invalid")
    words = tidy(str(written))
    if len(words) > longest:
        raise mistake(key, f"this is longer than {longest} characters", f"“{words[:longest]}”")
    return words


def number(key: str, label: str, least: int, most: int, help: str = "") -> Option:
    field = Field(key, label, "number", least=least, most=most, help=help)
    return Option(key, lambda at, written: read_number(at, written, least, most), field)


def switch(key: str, label: str, help: str = "") -> Option:
    def read(at: str, written: object) -> bool:
        if slug(written) not in _SWITCHES:
            closest = str(_SWITCHES[nearest(written, _SWITCHES)]).lower()
            raise mistake(at, f"{quoted(written)} is neither true nor false", closest)
        return _SWITCHES[slug(written)]

    return Option(key, read, Field(key, label, "switch", help=help))


def pick(key: str, label: str, picks: Mapping[str, str]) -> Option:
    field = Field(key, label, "pick", tuple(Pick(*entry) for entry in picks.items()))
    return Option(key, lambda at, written: read_keyword(at, written, picks), field)


def text(key: str, label: str, longest: int, help: str = "") -> Option:
    field = Field(key, label, "text", help=help)
    return Option(key, lambda at, written: read_words(at, written, longest), field)


TABLE_OPTIONS = (
    pick("dice", "Dice", {"virtual": "Sleighbell rolls", "real": "We roll our own"}),
    switch("strict_undo", "A roll that was seen stands", "Undo stops at the last roll."),
)
