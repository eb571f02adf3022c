"""Which kind of command a sentence's words lean towards, by weights learnt from examples."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from sleighbell.shared.patterns import NUMBER
from sleighbell.shared.understanding.book import Leaning
from sleighbell.shared.understanding.moment import PLAYER, UP
from sleighbell.shared.understanding.sentence import PLURALS, Sentence

# The weights are tenths of log odds.
SCALE = 10
# In log odds, against a kind of command that cannot be given now.
CLOSED = 3.0
MOST_ODDS = 5.0
# So many letters of a word stand for all its forms.
STEM = 4


class Chances:
    """For one sentence. They add up to one, with that of talk."""

    def __init__(self, sentence: Sentence) -> None:
        marks, moment = set(features(sentence)), sentence.moment
        open_now = {*moment.expected, *moment.fixed}
        odds: dict[tuple[str, ...], float] = {}
        for leaning in (each for book in moment.books for each in book.leanings):
            is_closed = bool(leaning.intents) and open_now.isdisjoint(leaning.intents)
            odds[leaning.intents] = math.exp(_score(leaning, marks) - CLOSED * is_closed)
        total = sum(odds.values())
        self._of_kinds = {kind: each / total for kind, each in odds.items()}
        self.of_talk = self._of_kinds.pop((), 1.0)

    def of(self, intent: str) -> float | None:
        """None if nothing was learnt about it, as for a household's own game."""
        # A button is named for its intent and its value, as in "keep:6".
        name = intent.partition(":")[0]
        return next((it for kind, it in self._of_kinds.items() if name in kind), None)

    def if_addressed(self, intent: str) -> float | None:
        """Given that the sentence is no talk."""
        chance = self.of(intent)
        return chance and chance / sum(self._of_kinds.values())

    def likeliest(self, count: int) -> list[tuple[str, ...]]:
        return heapq.nlargest(count, self._of_kinds, key=self._of_kinds.__getitem__)


chances = lru_cache(maxsize=2)(Chances)


def log_odds(chance: float) -> float:
    least = math.exp(-MOST_ODDS)
    return math.log(max(chance, least) / max(1 - chance, least))


def features(sentence: Sentence) -> Iterator[str]:
    """Its words, their stems and pairs, and the frames and lists that it holds something of."""
    said = [_in_general(sentence, at) for at in range(len(sentence))]
    yield from ("", *said)
    yield from (f"{word[:STEM]}-" for word in said if len(word) >= STEM and word.isalpha())
    yield from (f"{first} {then}" for first, then in pairwise(("^", *said, "$")))
    yield from (f"<{frame}>" for at in range(len(said)) for frame, _ in sentence.frames(at))
    pairs = {*pairwise(sentence.words), *((word,) for word in sentence.words)}
    lists = sentence.moment.lists
    yield from (f"[{kind}]" for kind in lists if not pairs.isdisjoint(sentence.entries(kind)))
    if sentence.text.rstrip().endswith("?"):
        yield "?"


def _in_general(sentence: Sentence, at: int) -> str:
    word = sentence.words[at]
    if word in PLURALS:
        return "{numbers}"
    kinds = (UP, PLAYER) if word == "one" else (UP, PLAYER, NUMBER)
    return next((f"{{{kind}}}" for kind in kinds if (word,) in sentence.entries(kind)), word)


def _score(leaning: Leaning, marks: set[str]) -> float:
    return sum(leaning.weights.get(mark, 0) for mark in marks) / SCALE
