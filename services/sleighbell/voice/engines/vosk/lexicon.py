"""The words that Vosk listens for: one spelling for each sound, and all that each can mean.

A word's confidence is its share among its rivals, so "no" beside "know" could never pass a half.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from sleighbell.shared.phrases import Expected
from sleighbell.shared.words import Words, normalise
from sleighbell.voice.phrases.phrasebook import Place, all_words, is_whole, walk
from sleighbell.voice.phrases.sayable import Sayable
from sleighbell.voice.phrases.spellings import Spellings

# Without somewhere else to go, talk is forced onto the nearest command. A game adds its own.
DECOYS = """
    a about after all also am an and any are as at back be because been but by can come could day
    did do don't down even first from get give go going good got had has have he her here him his
    how i if in into is it just know like little look make me more my new not now of oh on only or
    other our out over people really said say see she so some than that the their them then there
    these they think this time up us very want was way we well were what when where which who will
    with would yeah year you your
""".split()  # noqa: SIM905
# A word that the model lacks may be two that it has: "re gift". The second is at least this long.
LEAST_LETTERS = 4

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_FIGURE = re.compile(r"\d")


class Lexicon:
    """It holds the words of every command, legal now or not, so that the host can say why not."""

    def __init__(self, sayable: Sayable, has_word: Callable[[str], bool]) -> None:
        self._has_word = has_word
        everything: Expected = {saying.intent: {} for saying in sayable.vocabulary.sayings}
        self._legal = sayable.phrasebook.start
        self._known = replace(sayable, expected=everything).phrasebook.start
        spellings = Spellings(sayable)
        wanted = [
            (form, meant)
            for word in sorted(all_words(self._known))
            for spelling, meant in spellings.starting(word)
            if (form := self.form_of(spelling))
        ]
        wanted += [(("the",), ())] if has_word("the") else []
        needed = {word for form, _ in wanted for word in form}
        decoys = (*DECOYS, *sayable.vocabulary.sound_alikes)
        self._heard_as = _one_for_each_sound(needed, filter(has_word, decoys))
        self._meanings: dict[Words, list[Words]] = defaultdict(list)
        for form, meant in wanted:
            for heard in self._hearings(form):
                self._meanings[heard].append(meant)
        self.words = sorted({word for words in self._heard_as.values() for word in words})
        # Vosk learns from these which word is likely to follow which.
        listed = (self.form_of(phrase) for ways in sayable.fixed.values() for phrase in ways)
        usable = [form for form in (*listed, *(x for x, _ in wanted)) if needed.issuperset(form)]
        self.phrases = sorted({" ".join(next(self._hearings(x))) for x in usable if len(x) > 1})

    def form_of(self, text: str) -> Words:
        """A text in the model's own words. It is empty if one of them cannot be had."""
        forms = [self._word_form(word) for word in _written_words(text)]
        return tuple(word for form in forms for word in form) if all(forms) else ()

    def read(self, heard: Words) -> str | None:
        """The phrase that some words sound like: a legal one, or else one that the table knows."""
        readings = (self._read(heard, start) for start in (self._legal, self._known))
        return next((" ".join(words) for each in readings for words in each), None)

    def plainly(self, heard: Words) -> str:
        """With each word read in its first meaning."""
        return " ".join(" ".join(self._meanings.get((word,), [(word,)])[0]) for word in heard)

    def respell(self, words: Iterable[str]) -> Words:
        """Any words, each as the one that stands for its sound here."""
        return tuple(
            next((x for x in (word, *sound_alikes(word)) if x in self._heard_as.get(x, ())), word)
            for word in words
        )

    def _read(self, heard: Words, place: Place) -> Iterator[Words]:
        if not heard and is_whole(place):
            yield ()
        for size in range(len(heard), 0, -1):
            for meant in dict.fromkeys(self._meanings.get(heard[:size], ())):
                if onward := walk(place, meant):
                    yield from ((*meant, *rest) for rest in self._read(heard[size:], onward))

    def _hearings(self, form: Words) -> Iterator[Words]:
        if not form:
            yield ()
            return
        for word in self._heard_as[form[0]]:
            yield from ((word, *rest) for rest in self._hearings(form[1:]))

    def _word_form(self, word: str) -> Words:
        word, is_initials = word.lower(), word.isupper()
        for spelling in (word, "".join(normalise(word)), *sound_alikes(word)):
            if spelling and self._has_word(spelling):
                return (spelling,)
        if is_initials and all(map(self._has_word, word)):
            return tuple(word)
        halves = ((word[:at], word[at:]) for at in range(2, len(word) - LEAST_LETTERS + 1))
        return next((pair for pair in halves if all(map(self._has_word, pair))), ())


def sound_alikes(word: str) -> list[str]:
    """The other words that can be said exactly as this one can."""
    groups = _groups().get(word, ())
    return list(dict.fromkeys(other for group in groups for other in group if other != word))


def _one_for_each_sound(needed: set[str], decoys: Iterable[str]) -> dict[str, list[str]]:
    """For each word, those that Vosk may write for it. No two of all those share a sound."""
    # "For" can be said as "four" is, and also unstressed, so it serves for both.
    ranked = sorted(needed, key=lambda word: (-len(_groups().get(word, ())), word))
    kept: set[str] = set()
    for word in (*ranked, *decoys):
        if kept.isdisjoint(sound_alikes(word)):
            kept.add(word)
    words = (*ranked, *sorted(kept - needed))
    return {word: [x for x in (word, *sound_alikes(word)) if x in kept] for word in words}


def _written_words(text: str) -> list[str]:
    """With their apostrophes, and with figures spelt out."""
    written = _WORD.findall(unicodedata.normalize("NFC", text).replace("’", "'"))
    return [x for word in written for x in (normalise(word) if _FIGURE.search(word) else (word,))]


@cache
def _groups() -> dict[str, list[list[str]]]:
    """For each word that has a homophone: for each way to say it, all that are said that way."""
    groups = defaultdict(list)
    for line in Path(__file__).with_name("homophones.txt").read_text().splitlines():
        for word in (group := [] if line.startswith("#") else line.split()):
            groups[word].append(group)
    return dict(groups)
