"""Turns what was typed or transcribed into plain words: "Keep the 4s." is `keep fours`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

T = TypeVar("T")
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
    "we're": ("we", "are"),
    "weve": ("we", "have"),
    "whats": ("what", "is"),
    "whos": ("who", "is"),
    "its": ("it", "is"),
    "thats": ("that", "is"),
    "lets": ("lets",),
}
_EMOJI_JOINER = "\u200d"
_APOSTROPHES = "'’‘`´ʼ"  # noqa: RUF001
# A negative number, a decimal or a fraction is one word, so that no part of it passes for a number.
_NOT_WHOLE = re.compile(r"(?<![\w./])(?:[-−–]?\d*[./]\d+(?![./]?\d)|[-−–]\d+)")  # noqa: RUF001
_WORD = re.compile(rf"&|{_NOT_WHOLE.pattern}|[^\W_]+(?:[{_APOSTROPHES}][^\W_]+)*")
# Unicode does not count a stroke as a mark.
_STROKED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}  # noqa: RUF001
)
# In other scripts a mark is a vowel, or makes another letter.
_ACCENTED_SCRIPTS = ("LATIN", "GREEK")
_DIGITS = re.compile(r"(\d+)(s|es)?|(\D+)")


class Word(NamedTuple):
    """A plain word, and where in the text it came from."""

    text: str
    start: int
    end: int


def split(text: str) -> list[Word]:
    """Split NFC text into plain words. One written word can give none or several."""
    # To a regular expression a mark is no letter, and would end its word.
    letters = text if text.isascii() else "".join("a" if _is_mark(c) else c for c in text)
    return [
        Word(plain, *written.span())
        for written in _WORD.finditer(letters)
        for plain in _plain(text[written.start() : written.end()])
    ]


@lru_cache(maxsize=4096)
def normalise(text: str) -> Words:
    return tuple(word.text for word in split(unicodedata.normalize("NFC", text)))


def accents(text: str) -> str:
    """The letters that `normalise` would take the marks off."""
    letters = unicodedata.normalize("NFC", text).casefold()
    return "".join(c for c in letters if c.isalpha() and c not in _APOSTROPHES and _folded(c) != c)


def meant_by(written: str, spellings: Iterable[tuple[str, T]]) -> list[T]:
    """Of spellings with the same plain words, those meant. "Hung" is Hùng, unless Hưng is here."""
    marks, marked = accents(written), [(accents(text), it) for text, it in spellings]
    if same := [it for theirs, it in marked if theirs == marks]:
        return same
    near = [(theirs, it) for theirs, it in marked if not (marks and theirs)]
    return [it for _, it in near] if len({theirs for theirs, _ in near}) == 1 else []


def has_wake_word(text: str) -> bool:
    said = normalise(text)
    return any(said[at : at + len(wake)] == wake for wake in WAKE_WORDS for at in range(len(said)))


def ends_in_courtesy(words: Words) -> bool:
    return any(words[-len(closer) :] == closer and words != closer for closer in _CLOSERS)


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
    if _NOT_WHOLE.fullmatch(written) or any(unicodedata.category(c) == "No" for c in written):
        return (written,)
    word = _folded(re.sub(f"[{_APOSTROPHES}]", "'", written))
    bare = word.replace("'", "")
    spelling = _SPELLINGS.get(word, _SPELLINGS.get(bare))
    if spelling is not None and not accents(written):
        return spelling
    owner = word.removesuffix("'s")
    # "Bob's" is Bob, but "4's" are fours.
    if owner != word and not (owner.isdecimal() or owner in UNITS):
        bare = owner.replace("'", "")
    return tuple(part for run in _DIGITS.finditer(bare) for part in _spelled(*run.groups()))


@lru_cache(maxsize=4096)
def _folded(written: str) -> str:
    kept, keeps_marks = [], False
    for c in unicodedata.normalize("NFKD", written).casefold().translate(_STROKED):
        if not _is_mark(c):
            keeps_marks = c.isalpha() and not unicodedata.name(c, "").startswith(_ACCENTED_SCRIPTS)
        if c.isalnum() or c in "'&" or (keeps_marks and _is_mark(c)):
            kept.append(c)
    return unicodedata.normalize("NFC", "".join(kept))


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _spelled(digits: str | None, many: str | None, letters: str | None) -> list[str]:
    if digits is None:
        return [letters] if letters else []
    words = spell(int(digits)).split() if len(digits) < 3 else [UNITS[int(d)] for d in digits]
    return [*words[:-1], plural(words[-1])] if many else words
