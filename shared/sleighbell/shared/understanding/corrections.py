"""Hears that the last move is to be replaced: "not that, I said fives", "the fives instead"."""

from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.clauses import follows_only_padding, framed_from, is_only
from sleighbell.shared.understanding.moment import ANSWERS
from sleighbell.shared.understanding.sentence import Sentence
from sleighbell.shared.understanding.whole import read_whole

# To take back the last move, and make the one in its `phrase`.
INSTEAD = "instead"
COMPLAINT = "no, I meant {}"
# After the "not" of "fives, not those sixes".
MOST_WORDS_REPLACED = 2

_Span = tuple[int, int]


def read_complaint(sentence: Sentence) -> Move | None:
    """The speaker says that the last move was wrong, so it goes even if the new one is legal."""
    if INSTEAD not in sentence.moment.expected:
        return None
    undos = [x for x in sentence.all_phrases() if x.move.intent == "undo" and x.certainty]
    # Any way to say "undo" can open one, as in "put those back, I want the one".
    openings = [(0, x.end) for x in undos if 0 in framed_from(sentence, x)]
    # The "one" of "go back one" is no new move.
    last = min((x.start for x in undos if x.end == len(sentence)), default=len(sentence))
    spans = [span for span in (*sentence.spans_of("complaint"), *openings) if span[1] <= last]
    within = {at for x in undos for at in range(x.start + 1, x.end)} - sentence.pauses
    return _after(sentence, [x for x in spans if x[1] not in within], even_if_open=True)


def read_second_thought(sentence: Sentence) -> Move | None:
    """The new move cannot be made as things stand. The table knows if it could be before."""
    thoughts = sentence.spans_of("second thoughts")
    return _after(sentence, thoughts, even_if_open=False) or _in_place_of(sentence)


def _after(sentence: Sentence, spans: list[_Span], *, even_if_open: bool) -> Move | None:
    spans = [(start, end) for start, end in spans if end < len(sentence)]
    for start, end in sorted(spans, key=lambda span: -span[1]):
        rest = sentence.text[sentence.found[end].start :]
        follows_on = end - start == 1 or sentence.words[start - 1] == "and"
        stands_apart = start == 0 or (not follows_on and all(map(sentence.knows, range(start))))
        if stands_apart and _is_a_move(sentence, rest, even_if_open=even_if_open):
            return Move(INSTEAD, {"phrase": rest})
    return None


def _in_place_of(sentence: Sentence) -> Move | None:
    """As in "fives, not sixes" and "not sixes, fives"."""
    text, found, parts = sentence.text, sentence.found, []
    if sentence.words[:1] == ("not",):
        pause = min(sentence.pauses - {0})
        if pause <= 1 + MOST_WORDS_REPLACED and pause < len(sentence):
            parts.append(text[found[pause].start :])
    for start, end in sentence.spans_of("in place of"):
        is_word = start and found[start].start != found[start - 1].start
        replaced = range(end, len(sentence))
        if is_word and len(replaced) <= MOST_WORDS_REPLACED and all(map(sentence.knows, replaced)):
            parts.append(text[: found[start].start].rstrip(", "))
    part = next((x for x in parts if _is_a_move(sentence, x, even_if_open=False)), None)
    return Move(INSTEAD, {"phrase": part}) if part else None


def _is_a_move(sentence: Sentence, text: str, *, even_if_open: bool) -> bool:
    moment, part = sentence.moment, Sentence(text, sentence.moment)
    if INSTEAD not in moment.expected:
        return False
    moves = [move for move, certainty in read_whole(part) if certainty == Certainty.SURE]
    if not moves or moment.cost(moves[0]) == "free" or moves[0].intent in (*ANSWERS, "undo"):
        return False
    return even_if_open or not (any(map(moment.is_open, moves)) or part.took_free_text(moves[0]))


def as_complaint(sentence: Sentence) -> str | None:
    """The words as a correction, if they open as "no, six" does. Only timing can show them one."""
    if not 0 < (rest := end_of_opening_slip(sentence)) < len(sentence):
        return None
    text = COMPLAINT.format(sentence.text[sentence.found[rest].start :])
    return text if read_complaint(Sentence(text, sentence.moment)) else None


def end_of_opening_slip(sentence: Sentence) -> int:
    """The position after "oh no, wait", or 0."""
    if is_only(sentence, "no correction"):
        return 0
    reached = {0}
    for start, end in sentence.spans_of("slip"):
        if start in reached or follows_only_padding(sentence, start):
            reached.add(end)
    return max(reached)
