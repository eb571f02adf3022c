"""What some words mean now. Each layer is tried only if those before it find nothing legal."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from sleighbell.shared.patterns import NUMBER, TEXT, parse, slots
from sleighbell.shared.phrases import Grammar, Move, Reading
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.corrections import read_complaint, read_second_thought
from sleighbell.shared.understanding.gist import read_gist
from sleighbell.shared.understanding.hunch import certainty_of, read_hunch
from sleighbell.shared.understanding.leanings import chances
from sleighbell.shared.understanding.mentions import is_only_mentioned
from sleighbell.shared.understanding.moment import PLAYER, Moment
from sleighbell.shared.understanding.onlookers import (
    is_a_hope,
    is_for_a_player,
    is_for_another_machine,
    is_never_a_move,
    opens_with,
)
from sleighbell.shared.understanding.sentence import Sentence
from sleighbell.shared.understanding.turns import tails, turning_points
from sleighbell.shared.understanding.whole import read_whole

# A speaker who corrects a slip goes back at most so many words, or else starts again.
MOST_WORDS_TAKEN_BACK = 3
# A gist is given up if the words lean so little towards it.
DOUBTED = 0.2
NEARLY_ALWAYS = 0.97
MOST_TAILS = 2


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
    reading, sentence = moment.grammar.read(text), Sentence(text, moment)
    if reading and not _free_kinds(reading):
        is_legal = not moment.miscounts(reading.move)
        meaning = Meaning(reading.move, Certainty.SURE, is_legal, is_set_phrase=True)
        if is_never_a_move(sentence, reading.move):
            return _only_if_addressed(meaning)
        return _unless_asked(sentence, meaning)
    return _unless_for_others(sentence, _read(sentence, reading))


def _unless_for_others(sentence: Sentence, meaning: Meaning | None) -> Meaning | None:
    if not meaning or meaning.is_set_phrase:
        return meaning
    if is_for_another_machine(sentence, meaning.move):
        return _only_if_addressed(meaning)
    if sentence.moment.cost(meaning.move) == "free":
        return meaning
    if is_a_hope(sentence) or opens_with(sentence, "wondering"):
        return None
    if is_only_mentioned(sentence, meaning.move):
        return None
    if is_for_a_player(sentence, meaning.move) or opens_with(sentence, "coaching"):
        return _only_if_addressed(meaning)
    if opens_with(sentence, "musing"):
        return meaning._replace(certainty=min(meaning.certainty, Certainty.LIKELY))
    return meaning


def _only_if_addressed(meaning: Meaning) -> Meaning:
    is_set_phrase = meaning.is_set_phrase and meaning.is_legal
    return meaning._replace(
        certainty=Certainty.ADDRESSED, is_set_phrase=is_set_phrase, is_gist=False
    )


def _read(sentence: Sentence, reading: Reading | None) -> Meaning | None:
    """`reading` is a set phrase with free text, which any words would fit."""
    text, moment = sentence.text, sentence.moment
    if move := read_complaint(sentence):
        return Meaning(move, Certainty.SURE)
    whole = _whole(sentence)
    if whole and whole.is_legal:
        if answer := _answer_beside(sentence, whole):
            return answer
        return _unless_asked(sentence, _unless_talk(sentence, whole))
    if move := read_second_thought(sentence):
        return Meaning(move, Certainty.SURE)
    if reading and _free_kinds(reading) == {TEXT}:
        return Meaning(reading.move, Certainty.ADDRESSED, is_set_phrase=True)
    known = Grammar(moment.vocabulary).read(text)
    if known and not _free_kinds(known):
        return Meaning(known.move, Certainty.SURE, is_legal=False, is_set_phrase=True)
    return _from_parts(sentence, whole)


def _from_parts(sentence: Sentence, whole: Meaning | None) -> Meaning | None:
    """For a sentence that is nothing legal as a whole."""
    gist = _gist(sentence)
    if not (whole and whole.certainty == Certainty.SURE) and (point := _point(sentence, gist)):
        return point
    is_plain = gist and gist.is_legal and gist.certainty == Certainty.SURE
    if whole and whole.certainty == Certainty.SURE and not is_plain:
        return whole
    if not is_plain and (thinned := _thinned(sentence, gist)):
        return _weighed(sentence, thinned)
    return _weighed(sentence, gist if gist and (gist.is_legal or not whole) else whole)


def _point(sentence: Sentence, gist: Meaning | None) -> Meaning | None:
    """What the sentence's end says alone, if that is other than its gist."""
    starts, moment = turning_points(sentence), sentence.moment
    is_clear = bool(gist and gist.is_legal and not gist.rivals)
    if not is_clear:
        starts = sorted({*starts, *sentence.pauses} - {0, len(sentence)})
    for tail in tails(sentence, starts[-MOST_TAILS:]):
        meaning = _whole(tail) or _gist(tail)
        if meaning and meaning.is_legal and meaning.certainty > Certainty.ADDRESSED:
            if gist and is_clear and moment.joined(gist.move, meaning.move) == gist.move:
                return None
            return Meaning(meaning.move, certainty_of(sentence, meaning.move), is_gist=True)
    return None


def _weighed(sentence: Sentence, meaning: Meaning | None) -> Meaning | None:
    """A reading from a few of the words has to agree with how all of them lean."""
    if meaning and meaning.is_legal and not meaning.rivals:
        chance = chances(sentence).if_addressed(meaning.move.intent)
        if not meaning.is_gist or chance is None or chance >= DOUBTED:
            return meaning
        meaning = None
    if not (moves := read_hunch(sentence)):
        return meaning
    if moves[1:]:
        return meaning or Meaning(moves[0], Certainty.ADDRESSED, rivals=(moves[1],), is_gist=True)
    return Meaning(moves[0], certainty_of(sentence, moves[0]), is_gist=True)


def _unless_talk(sentence: Sentence, whole: Meaning) -> Meaning:
    """A way that is only likely is not asked about if it is nearly always talk."""
    if whole.certainty != Certainty.LIKELY or chances(sentence).of(whole.move.intent) is None:
        return whole
    is_talk = chances(sentence).of_talk > NEARLY_ALWAYS
    return whole._replace(certainty=Certainty.ADDRESSED) if is_talk else whole


def _unless_asked(sentence: Sentence, meaning: Meaning) -> Meaning:
    """A player is asked "roll again?", but the host "can I roll again?"."""
    if not sentence.text.rstrip().endswith("?") or sentence.moment.cost(meaning.move) == "free":
        return meaning
    if any(sentence.spans_of(frame) for frame in ("wish", "courtesy", "proposal")):
        return meaning
    return meaning._replace(certainty=min(meaning.certainty, Certainty.LIKELY))


def _answer_beside(sentence: Sentence, whole: Meaning) -> Meaning | None:
    """After "End the game?", the yes of "yes, pack it in" is no filler."""
    moment, first = sentence.moment, Move(sentence.words[0])
    if moment.is_answer(whole.move) or moment.cost(whole.move) == "free":
        return None
    return Meaning(first, whole.certainty) if moment.is_answer(first) else None


def _thinned(sentence: Sentence, gist: Meaning | None) -> Meaning | None:
    """Without words that only add colour: "a lousy one", "what's the actual aim of the game"."""
    if (thinner := sentence.without_colour()) is None:
        return None
    meaning = _whole(thinner) or (None if gist and gist.is_legal else _gist(thinner))
    if not (meaning and meaning.is_legal) or meaning.rivals or thinner.took_free_text(meaning.move):
        return None
    if not meaning.is_gist and sentence.has_only_soft_colour:
        return _unless_asked(sentence, meaning)
    if gist and gist.move == meaning.move:
        return gist
    return meaning._replace(certainty=certainty_of(sentence, meaning.move), is_gist=True)


def _free_kinds(reading: Reading) -> set[str]:
    patterns = reading.saying.patterns if reading.saying and reading.move.values else ()
    found = (slot for pattern in patterns for slot in slots(parse(pattern)))
    return {slot.kind for slot in found if slot.is_free and slot.name in reading.move.values}


def _whole(sentence: Sentence) -> Meaning | None:
    moment, closed = sentence.moment, None
    for attempt in _attempts(sentence):
        readings = [x for x in read_whole(attempt) if attempt is sentence or x[1]]
        legal = [reading for reading in readings if moment.is_open(reading[0])]
        if legal:
            return Meaning(*max(legal, key=lambda reading: moment.is_answer(reading[0])))
        if readings and readings[0][1] > Certainty.ADDRESSED:
            closed = closed or Meaning(*readings[0], is_legal=False)
    return closed


def _attempts(sentence: Sentence) -> Iterator[Sentence]:
    """The sentence, and then without what its speaker took back: "the fives, no, the sixes"."""
    yield sentence
    slips = [span for span in sentence.spans_of("slip") if span[0] > 0 and span[1] < len(sentence)]
    # Nothing is taken back in "the fives are no good" or "he did not actually roll".
    slips = [span for span in slips if sentence.words[span[0] - 1] not in ("is", "are", "not")]
    if not slips:
        return
    start, end = max(slips, key=lambda span: (span[1], -span[0]))
    while earlier := [first for first, last in slips if last == start]:
        start = min(earlier)
    text, found = sentence.text, sentence.found
    rest = text[found[end - 1].end :].lstrip(",.;:!?…—–- ")
    for kept in range(start - 1, max(start - 1 - MOST_WORDS_TAKEN_BACK, 0), -1):
        yield Sentence(f"{text[: found[kept - 1].end]} {rest}", sentence.moment)
    # As in "five rounds, no, four".
    for kind in (NUMBER, PLAYER):
        alike = [x for x in found[:start] if (x.text,) in sentence.entries(kind)]
        if alike and end == len(sentence) - 1 and sentence.words[end:] in sentence.entries(kind):
            after = text[alike[-1].end : found[start - 1].end]
            yield Sentence(f"{text[: alike[-1].start]}{found[end].text}{after}", sentence.moment)
    if any(phrase.certainty for at in range(start) for phrase in sentence.phrases(at)):
        yield Sentence(rest, sentence.moment)


def _gist(sentence: Sentence) -> Meaning | None:
    if not (readings := read_gist(sentence)):
        return None
    (move, certainty), *others = readings
    rivals = tuple(rival for rival, _ in others)
    return Meaning(move, certainty, sentence.moment.is_open(move), rivals=rivals, is_gist=True)
