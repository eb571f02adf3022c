"""The ways that a recogniser may write the matcher's plain words: `i will` as "I'll"."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from sleighbell.shared.words import Words, normalise, split
from sleighbell.voice.phrases.sayable import Sayable

# The matcher's words lose their apostrophes, and have one spelling where English has two.
_WRITTEN = (
    *("I'll", "I'm", "I've", "I'd", "we'll", "we've", "what's", "who's", "it's", "that's"),
    *("let's", "don't", "ok"),
)


class Spellings:
    def __init__(self, sayable: Sayable) -> None:
        self._owners = {word for name in sayable.names for word in normalise(name)}
        self._known: dict[str, dict[str, Words]] = {
            "sleighbell": {"sleigh bell": ("sleighbell",)},
            "whose": {"who's": ("whose",)},
        }
        lists = [sayable.fixed, *sayable.vocabulary.lists.values()]
        listed = (text for entries in lists for ways in entries.values() for text in ways)
        # Names and phrases show how their own words are written: José, O'Brien, Christmas.
        for text in {*_WRITTEN, *sayable.names, *listed}:
            for written, words in _written_words(text):
                self._known.setdefault(words[0], {})[written] = words

    def starting(self, word: str) -> Iterator[tuple[str, Words]]:
        """Spellings of a word, or of several that start with it, each with the words it means."""
        found = {word: (word,)} | self._known.get(word, {})
        yield from sorted(found.items())
        if word in self._owners:
            yield from ((f"{name}'s", (word,)) for name in sorted(found) if name[-2:] != "'s")


@lru_cache(maxsize=2048)
def _written_words(text: str) -> list[tuple[str, Words]]:
    """Neither engine writes figures."""
    text = unicodedata.normalize("NFC", text)
    written = {text[word.start : word.end].replace("’", "'") for word in split(text)}
    return [(word, normalise(word)) for word in written if not any(map(str.isdecimal, word))]
