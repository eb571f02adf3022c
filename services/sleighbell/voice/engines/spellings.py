"""The ways that a recogniser may write a plain word: `fours` as "Fours", "4s" or "force"."""

from collections.abc import Iterable, Iterator
from functools import cache

from sleighbell.shared.words import UNITS, Words, normalise, plural, spell, split

_SAME_SOUND = {
    "one": ("won",),
    "two": ("too", "to"),
    "four": ("for",),
    "eight": ("ate",),
    "ones": ("one's", "1s"),
    "twos": ("two's", "2s"),
    "threes": ("three's", "3s"),
    "fours": ("four's", "4s", "force"),
    "fives": ("five's", "5s"),
    "sixes": ("6s",),
    "roll": ("role",),
    "right": ("write",),
    "no": ("know",),
    "centre": ("center",),
    "okay": ("OK",),
    "sleigh": ("slay",),
    "sleighbell": ("sleigh bell", "slay bell", "slaybell"),
    "wrapped": ("rapped",),
    "steal": ("steel",),
    "pause": ("paws",),
    "whose": ("who's",),
    "lets": ("let's",),
}
_CONTRACTIONS = ("I'll", "I'm", "I've", "I'd", "we've", "what's", "who's", "it's", "that's")


class Spellings:
    def __init__(self, written: Iterable[str], names: Iterable[str]) -> None:
        """`written` is text that shows how some words are usually spelt, such as José or don't."""
        self._owners = {word for name in names for word in normalise(name)}
        self._usual: dict[str, set[str]] = {}
        for text in written:
            for word in split(text):
                spelt = text[word.start : word.end].replace("’", "'")
                if normalise(spelt) == (word.text,):
                    self._usual.setdefault(word.text, set()).add(spelt)

    def starting(self, word: str) -> Iterator[tuple[str, Words]]:
        """Spellings of a word, or of several that start with it, each with the words it means."""
        for spelling in sorted({word, *_SAME_SOUND.get(word, ()), *self._usual.get(word, ())}):
            yield spelling, (word,)
        if word in self._owners:
            yield f"{word}'s", (word,)
        yield from _shorthands().get(word, ())


@cache
def _shorthands() -> dict[str, list[tuple[str, Words]]]:
    written = [(text, normalise(text)) for text in (*_CONTRACTIONS, *map(str, range(100)))]
    written += [(str(n), (UNITS[n // 10], UNITS[n % 10])) for n in range(11, 100)]
    written += [(str(n), ("one", "hundred", *spell(n % 100).split())) for n in range(101, 200)]
    written += [(f"{n}'s", (plural(spell(n)),)) for n in range(1, 7)]
    by_first_word: dict[str, list[tuple[str, Words]]] = {}
    for text, words in written:
        by_first_word.setdefault(words[0], []).append((text, words))
    return by_first_word
