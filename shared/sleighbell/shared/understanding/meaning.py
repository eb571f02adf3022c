"""What some words mean now. Each layer is tried only if those before it find nothing legal."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from sleighbell.shared.patterns import TEXT, parse, slots
from sleighbell.shared.phrases import Grammar, Move, Reading
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.gist import read_gist
from sleighbell.shared.understanding.moment import Moment
from sleighbell.shared.understanding.sentence import Sentence
from sleighbell.shared.understanding.whole import read_whole

# To take back the last move, and make the one in its `phrase`.
INSTEAD = "instead"
# A speaker who corrects a slip goes back at most so many words, or else starts again.
MOST_WORDS_TAKEN_BACK = 3


class Meaning(NamedTuple):
    move: Move
    certainty: Certainty
    # One that is not legal now is still passed on, so that it is refused with the reason.
    is_legal: bool = True
    is_set_phrase: bool = False
    # Other readings that are as good. The speaker has to be asked which.
    rivals: tuple[Move, ...] = ()
    # It was made out from a few of the words.
    is_gist: bool = False


def understand(text: str, moment: Moment) -> Meaning | None:
    text = unicodedata.normalize("NFC", text)
    reading = moment.grammar.read(text)
    if reading and not _free_kinds(reading):
        return _as_set_phrase(text, reading.move, moment)
    sentence = Sentence(text, moment)
    if taken_back := _take_back(sentence, "complaint", even_if_legal=True):
        return taken_back
    whole = _whole(sentence)
    if whole and whole.is_legal:
        return whole
    if taken_back := _take_back(sentence, "second thoughts", even_if_legal=False):
        return taken_back
    if reading and _free_kinds(reading) == {TEXT}:
        return Meaning(reading.move, Certainty.ADDRESSED, is_set_phrase=True)
    known = Grammar(moment.vocabulary).read(text)
    if known and not _free_kinds(known):
        return Meaning(known.move, Certainty.SURE, is_legal=False, is_set_phrase=True)
    gist = _gist(sentence)
    if whole and (whole.certainty == Certainty.SURE or not (gist and gist.is_legal)):
        return whole
    return gist


def _as_set_phrase(text: str, move: Move, moment: Moment) -> Meaning:
    # "Roll again?" is asked of a player.
    is_asked = text.rstrip().endswith("?") and moment.cost(move) != "free"
    return Meaning(move, Certainty.LIKELY if is_asked else Certainty.SURE, is_set_phrase=True)


def _free_kinds(reading: Reading) -> set[str]:
    patterns = reading.saying.patterns if reading.saying and reading.move.values else ()
    found = (slot for pattern in patterns for slot in slots(parse(pattern)))
    return {slot.kind for slot in found if slot.is_free and slot.name in reading.move.values}


def _whole(sentence: Sentence) -> Meaning | None:
    moment, closed = sentence.moment, None
    for attempt in _attempts(sentence):
        readings = read_whole(attempt)
        for move, certainty in readings:
            if moment.is_open(move):
                return Meaning(move, certainty)
        if readings and readings[0][1] > Certainty.ADDRESSED:
            closed = closed or Meaning(*readings[0], is_legal=False)
    return closed


def _attempts(sentence: Sentence) -> Iterator[Sentence]:
    """The sentence, and then without what its speaker took back: "the fives, no, the sixes"."""
    yield sentence
    slips = [span for span in sentence.spans_of("slip") if span[0] > 0 and span[1] < len(sentence)]
    if not slips:
        return
    start, end = max(slips, key=lambda span: (span[1], -span[0]))
    while earlier := [first for first, last in slips if last == start]:
        start = min(earlier)
    text, found = sentence.text, sentence.found
    rest = text[found[end - 1].end :].lstrip(",.;:!?…—–- ")
    for kept in range(start - 1, max(start - 1 - MOST_WORDS_TAKEN_BACK, 0), -1):
        yield Sentence(f"{text[: found[kept - 1].end]} {rest}", sentence.moment)
    if any(phrase.certainty for at in range(start) for phrase in sentence.phrases(at)):
        yield Sentence(rest, sentence.moment)


def _take_back(sentence: Sentence, frame: str, *, even_if_legal: bool) -> Meaning | None:
    """As in "not that, I said fives". Whether the move was legal before is for the table to say."""
    moment = sentence.moment
    ends = [end for name, end in sentence.frames(0) if name == frame and end < len(sentence)]
    if INSTEAD not in moment.expected:
        return None
    for end in sorted(ends, reverse=True):
        rest = sentence.text[sentence.found[end].start :]
        for move, certainty in read_whole(Sentence(rest, moment)):
            if certainty == Certainty.SURE and moment.cost(move) != "free":
                is_plain = even_if_legal or end > 1
                phrase = {"phrase": rest}
                return Meaning(Move(INSTEAD, phrase), certainty if is_plain else Certainty.LIKELY)
    return None


def _gist(sentence: Sentence) -> Meaning | None:
    if not (readings := read_gist(sentence)):
        return None
    (move, certainty), *others = readings
    rivals = tuple(rival for rival, _ in others)
    return Meaning(move, certainty, sentence.moment.is_open(move), rivals=rivals, is_gist=True)
