"""Turns what was typed or transcribed into plain words: "Keep the 4s." is `keep fours`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

Words = tuple[str, ...]

UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

WAKE_WORDS: tuple[Words, ...] = (
    ("sleighbell",),
    ("sleighbells",),
    ("sleigh", "bell"),
    ("sleigh", "bells"),
)
_OPENERS: tuple[Words, ...] = (
    *WAKE_WORDS,
    *(("hey",), ("okay",), ("alright",), ("all", "right"), ("um",), ("uh",), ("er",)),
    *(("oh",), ("so",), ("now",), ("please",)),
)
_CLOSERS: tuple[Words, ...] = (*WAKE_WORDS, ("please",), ("thanks",), ("thank", "you"), ("then",))

_SPELLINGS: dict[str, Words] = {
    "the": (),
    "&": ("and",),
    "center": ("centre",),
    "ok": ("okay",),
    "slay": ("sleigh",),
    "sixs": ("sixes",),
    "ill": ("i", "will"),
    "im": ("i", "am"),
    "ive": ("i", "have"),
    "id": ("i", "would"),
    "we'll": ("we", "will"),
    "weve": ("we", "have"),
    "whats": ("what", "is"),
    "whos": ("who", "is"),
    "its": ("it", "is"),
    "thats": ("that", "is"),
    "lets": ("lets",),
}
_EMOJI_JOINER = "\u200d"
_APOSTROPHES = "'’‘`´ʼ"  # noqa: RUF001
_WORD = re.compile(rf"&|[^\W_]+(?:[{_APOSTROPHES}][^\W_]+)*")
_DIGITS = re.compile(r"(\d+)(s|es)?|(\D+)")


class Word(NamedTuple):
    """A plain word, and where in the text it came from."""

    text: str
    start: int
    end: int


def split(text: str) -> list[Word]:
    """Split NFC text into plain words. One written word can give none or several."""
    return [
        Word(plain, written.start(), written.end())
        for written in _WORD.finditer(text)
        for plain in _plain(written.group())
    ]


@lru_cache(maxsize=4096)
def normalise(text: str) -> Words:
    return tuple(word.text for word in split(unicodedata.normalize("NFC", text)))


def tidy(text: str) -> str:
    """Text without stray spaces or invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    hidden = ("Cc", "Cf", "Cs")
    visible = (c for c in spaced if c == _EMOJI_JOINER or unicodedata.category(c) not in hidden)
    return " ".join("".join(visible).strip(_EMOJI_JOINER).split())


def trimmings(words: Words) -> Iterator[tuple[int, int]]:
    """The spans left as courtesies ("okay", "please") come off the ends, longest first."""
    starts, ends = [0], [len(words)]
    while opener := next((o for o in _OPENERS if words[starts[-1] :][: len(o)] == o), None):
        starts.append(starts[-1] + len(opener))
    while closer := next((c for c in _CLOSERS if words[: ends[-1]][-len(c) :] == c), None):
        ends.append(ends[-1] - len(closer))
    # Nobody stacks more than a few, and each span costs a pass over the grammar.
    return ((start, end) for start in starts[:4] for end in ends[:3] if start < end)


def spell(number: int) -> str:
    """A number in words. From 100 up it is read digit by digit, as a call of dice would be."""
    if number < 20:
        return UNITS[number]
    if number < 100:
        tens, units = divmod(number, 10)
        return TENS[tens - 2] + (f" {UNITS[units]}" if units else "")
    return " ".join(UNITS[int(digit)] for digit in str(number))


def plural(word: str) -> str:
    return word + ("es" if word.endswith("x") else "s")


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or plural(one)}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """Join as people do: "Ann, Bob and Cy"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


@lru_cache(maxsize=4096)
def _plain(written: str) -> Words:
    marked = re.sub(f"[{_APOSTROPHES}]", "'", written)
    letters = unicodedata.normalize("NFKD", marked).casefold()
    word = "".join(c for c in letters if c.isalnum() or c in "'&")
    bare = word.replace("'", "")
    if (spelling := _SPELLINGS.get(word, _SPELLINGS.get(bare))) is not None:
        return spelling
    owner = word.removesuffix("'s")
    # "Bob's" is Bob, but "4's" are fours.
    if owner != word and not (owner.isdecimal() or owner in UNITS):
        bare = owner.replace("'", "")
    return tuple(part for run in _DIGITS.finditer(bare) for part in _spelled(*run.groups()))


def _spelled(digits: str | None, many: str | None, letters: str | None) -> list[str]:
    if digits is None:
        return [letters] if letters else []
    words = spell(int(digits)).split() if len(digits) < 3 else [UNITS[int(d)] for d in digits]
    return [*words[:-1], plural(words[-1])] if many else words
