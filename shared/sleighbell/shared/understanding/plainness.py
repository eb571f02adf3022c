"""How plainly a command that stands among other words is meant for the host."""

import re
from collections.abc import Iterable

from sleighbell.shared.patterns import NUMBER
from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.clauses import (
    PADDING,
    clause_around,
    framed_from,
    is_clause,
    is_last_clause,
)
from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.leanings import chances, log_odds
from sleighbell.shared.understanding.moment import PLAYER
from sleighbell.shared.understanding.sentence import Phrase, Sentence

# Log odds, rounded from a logistic regression of commands against talk. See docs/understanding.md.
WEIGHTS = {
    "the leaning": 0.5,
    "words": 0.3,
    "a whole clause": 0.9,
    "the last clause": 0.4,
    "a wish or a courtesy": 0.3,
    "names a player": 0.2,
    "answers the host": 1.0,
    "changes nothing": -0.3,
    "a move with a question mark": -0.6,
    "a veto": -0.3,
    "others, or the past": -0.6,
    "a name that may only be called": -0.3,
    "a name after a remark": -1.5,
    "free text": -0.3,
    "half of a pair": -3.0,
    "another sentence": -1.8,
    "another name": -2.2,
    "another number": -1.0,
    "unknown words beside it": -0.9,
    "unknown words elsewhere": -0.4,
}
NEEDED = {Certainty.SURE: 1.0, Certainty.LIKELY: -0.3}
# In log odds, for a leaning that was never learnt.
UNLEARNT = -1.0
MOST_WORDS_COUNTED, MOST_UNKNOWN_COUNTED = 5, 2

_ANOTHER_SENTENCE = re.compile(r"\w[.!?]\W*\w")


def plainness(sentence: Sentence, move: Move, phrases: list[Phrase]) -> Certainty:
    odds = sum(WEIGHTS[sign] * size for sign, size in signs(sentence, move, phrases).items())
    return next((it for it, needed in NEEDED.items() if odds >= needed), Certainty.ADDRESSED)


def signs(sentence: Sentence, move: Move, phrases: list[Phrase]) -> dict[str, float]:
    best = max(phrases, key=lambda phrase: (phrase.certainty or 0, phrase.end - phrase.start))
    own = {at for phrase in phrases for at in range(phrase.start, phrase.end)}
    rest, clause = left_over(sentence, phrases), clause_around(sentence, best.start)
    near, is_free = rest.intersection(clause), sentence.moment.cost(move) == "free"
    gaps = 0 if best.free_words else _unknown(sentence, own)
    is_named = _lists(sentence, own, PLAYER)
    vetoes = (range(*span) for span in sentence.spans_of("veto") if span[0] in clause)
    chance = chances(sentence).of(move.intent)
    return {
        "the leaning": UNLEARNT if chance is None else log_odds(chance),
        "words": min(len(own) - best.free_words - gaps, MOST_WORDS_COUNTED),
        "a whole clause": best.certainty == Certainty.SURE and is_clause(sentence, best),
        "the last clause": is_last_clause(sentence, best),
        "a wish or a courtesy": bool(sentence.spans_of("wish") or sentence.spans_of("courtesy")),
        "names a player": is_named,
        "answers the host": sentence.moment.is_answer(move),
        "changes nothing": is_free,
        "a move with a question mark": sentence.text.rstrip().endswith("?") and not is_free,
        "a veto": any(not rest.isdisjoint(veto) for veto in vetoes),
        "others, or the past": _holds(sentence, near, "of others and the past"),
        "a name that may only be called": best.is_bare and is_named and best.end < len(sentence),
        "a name after a remark": best.is_bare and is_named and _holds(sentence, rest, "of you"),
        "free text": best.free_words > 0,
        "half of a pair": _is_half_of_a_pair(sentence, best, rest),
        "another sentence": bool(_ANOTHER_SENTENCE.search(sentence.text)),
        "another name": _lists(sentence, rest, PLAYER),
        "another number": _lists(sentence, rest, NUMBER),
        "unknown words beside it": min(gaps + _unknown(sentence, near), MOST_UNKNOWN_COUNTED),
        "unknown words elsewhere": min(_unknown(sentence, rest - near), MOST_UNKNOWN_COUNTED),
    }


def left_over(sentence: Sentence, phrases: list[Phrase]) -> set[int]:
    """The positions of the words that neither the phrases nor their frames account for."""
    spans = [(min(framed_from(sentence, phrase)), phrase.end) for phrase in phrases]
    spans += [span for frame in PADDING for span in sentence.spans_of(frame)]
    return set(range(len(sentence))).difference(*(range(*span) for span in spans))


def _is_half_of_a_pair(sentence: Sentence, phrase: Phrase, rest: set[int]) -> bool:
    """As in "twist and roll", where the other half would not be done."""
    before = phrase.start - 1
    is_joined = before > 0 and sentence.words[before] == "and" and before not in sentence.pauses
    return is_joined and phrase.end - phrase.start == 1 and before - 1 in rest


def _unknown(sentence: Sentence, places: Iterable[int]) -> int:
    return sum(not sentence.knows(at) for at in places)


def _holds(sentence: Sentence, places: Iterable[int], kind: str) -> bool:
    return any(sentence.words[at] in words_called(kind) for at in places)


def _lists(sentence: Sentence, places: Iterable[int], kind: str) -> bool:
    return any((sentence.words[at],) in sentence.entries(kind) for at in places)
