"""People lead up to what they want: "Pete says roll, but I'm stopping", "six, no, five"."""

from collections.abc import Iterator

from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.clauses import is_turned_down
from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.plainness import left_over
from sleighbell.shared.understanding.sentence import Phrase, Sentence


def turning_points(sentence: Sentence) -> list[int]:
    """The positions after "but", "so" or a slip, at which the speaker may come to the point."""
    reasons = {start for start, _ in sentence.spans_of("reason")}
    # The "but" of "anything but five" turns nothing.
    within = {end - 1 for _, end in sentence.spans_of("denial")}
    turns = [span for span in sentence.spans_of("turn") if span[0] not in reasons | within]
    slips = [span for span in sentence.spans_of("slip") if set(span) <= sentence.pauses]
    return sorted({end for start, end in (*turns, *slips) if start > 0 and end < len(sentence)})


def tails(sentence: Sentence, starts: list[int]) -> Iterator[Sentence]:
    """The sentence from each of these positions on."""
    for start in starts:
        yield Sentence(sentence.text[sentence.found[start].start :], sentence.moment)


def later_versions(sentence: Sentence, move: Move, phrases: list[Phrase]) -> list[Phrase]:
    """The same move with a name or a number that comes after it, in place of its own."""
    last = max(phrase.end for phrase in phrases)
    versions = _versions(sentence, move, phrases, set(move.values))
    return [version for version in versions if version.start >= last]


def filled_in(sentence: Sentence, move: Move, phrases: list[Phrase]) -> Move | None:
    """With what "Maya's is the biggest, I'll have hers" leaves unsaid, if that is one thing."""
    if sentence.moment.cost(move) == "free":
        return None
    forms = ({slot.name for slot in form} for form in sentence.moment.forms_of(move.intent))
    fuller = (x for x in forms if x > move.values.keys() and len(x) == len(move.values) + 1)
    unsaid = set().union(*fuller) - move.values.keys()
    moves = [version.move for version in _versions(sentence, move, phrases, unsaid)]
    is_one_thing = len({frozenset(it.values.values()) for it in moves}) == 1
    return moves[0] if is_one_thing else None


def _versions(
    sentence: Sentence, move: Move, phrases: list[Phrase], names: set[str]
) -> Iterator[Phrase]:
    """The legal moves that each left-over name or number would make, in one of these slots."""
    moment, against = sentence.moment, words_called("denials") | words_called("comparing")
    slots = {slot for form in moment.forms_of(move.intent) for slot in form if not slot.is_free}
    for at in sorted(left_over(sentence, phrases)):
        if not against.isdisjoint(sentence.words[max(at - 2, 0) : at]):
            continue
        for slot in sorted(slot for slot in slots if slot.name in names):
            for end, value in sentence.fill(slot, at):
                other = Move(move.intent, move.values | {slot.name: value})
                found = Phrase(at, end, other, None, is_bare=True)
                is_new = value and value not in move.values.values()
                if is_new and moment.is_open(other) and not is_turned_down(sentence, found):
                    yield found
