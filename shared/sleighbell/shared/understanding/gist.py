"""Makes out a command among words that no pattern knows."""

from collections.abc import Iterator

from sleighbell.shared.patterns import NUMBER
from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.clauses import (
    clause_around,
    ends_clause,
    has_a_verb,
    is_clause,
    is_last_clause,
    is_own_wish,
    is_permitted,
    is_turned_down,
    opens_clause,
)
from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.moment import ANSWERS, CALLED, FACES
from sleighbell.shared.understanding.plainness import left_over, plainness
from sleighbell.shared.understanding.sentence import PLURALS, Phrase, Sentence
from sleighbell.shared.understanding.turns import filled_in, later_versions, turning_points

# A denial reaches so many words ahead, within its clause.
DENIAL_REACH = 3
# Of two readings, one is taken only if it accounts for so many words more.
CLEAR_LEAD = 2
# A phrase that is the last clause counts as so many words longer.
LAST_WORD = 5


def read_gist(sentence: Sentence) -> list[tuple[Move, Certainty]]:
    """The one reading, or else those between which only the speaker can choose."""
    moment, spotted = sentence.moment, _spot(sentence)
    inside = {at for x in spotted if moment.is_open(x.move) for at in range(x.start, x.end)}
    meant = [phrase for phrase in spotted if not _is_talked_about(sentence, phrase, inside)]
    groups = _grouped(sentence, [*_undenied(sentence, meant, inside)])
    legal = [(move, phrases) for move, phrases in groups if moment.is_open(move)]
    # One word is too little to be refused for.
    closed = [group for group in groups if any(x.certainty for x in group[1])]
    answers = [group for group in legal if moment.is_answer(group[0])]
    ranked = sorted(answers or legal or closed, key=lambda group: -_weight(sentence, group[1]))
    ranked = [group for group in ranked if not leaves_a_number(sentence, *group)]
    ranked = [group for group in ranked if not _leaves_a_name(sentence, *group)]
    if not ranked:
        return []
    most = _weight(sentence, ranked[0][1])
    close = [move for move, phrases in ranked if most - _weight(sentence, phrases) < CLEAR_LEAD]
    if len(close) > 1:
        return [(move, Certainty.ADDRESSED) for move in close]
    return _unless_changed(sentence, *ranked[0])


def _unless_changed(
    sentence: Sentence, move: Move, phrases: list[Phrase]
) -> list[tuple[Move, Certainty]]:
    """Another name or number after it is meant if the speaker has turned to it, and else may be."""
    certainty = plainness(sentence, move, phrases)
    if fuller := filled_in(sentence, move, phrases):
        return [(fuller, min(certainty, Certainty.LIKELY))]
    if not (later := later_versions(sentence, move, phrases)):
        return [(move, certainty)]
    if any(phrases[-1].end < at <= later[-1].start for at in turning_points(sentence)):
        return [(later[-1].move, min(certainty, Certainty.LIKELY))]
    is_paired = sentence.words[phrases[-1].end : later[0].start] in (("and",), ("or",))
    if certainty == Certainty.SURE and not (is_paired or all(x.is_bare for x in phrases)):
        return [(move, certainty)]
    return [(move, Certainty.ADDRESSED), (later[-1].move, Certainty.ADDRESSED)]


def _spot(sentence: Sentence) -> list[Phrase]:
    """Cues, and phrases that are a clause or too long to be chance. None is inside another."""
    is_open = sentence.moment.is_open
    found = [
        phrase
        for phrase in sentence.all_phrases()
        if _stands_out(sentence, phrase)
        and (is_open(phrase.move) or not (phrase.free_words or phrase.move.intent in ANSWERS))
    ]
    spans = {(phrase.start, phrase.end, is_open(phrase.move)) for phrase in found}
    best: dict[tuple[int, int], Phrase] = {}
    for phrase in sorted(found, key=lambda x: (not is_open(x.move), x.free_words, -_grade(x))):
        # What is not legal now hides only a cue.
        hiding = (x for x in spans if x[2] or not (phrase.certainty and is_open(phrase.move)))
        if not any(_is_within(phrase, start, end) for start, end, _ in hiding):
            best.setdefault((phrase.start, phrase.end), phrase)
    return [best[span] for span in sorted(best)]


def _is_within(phrase: Phrase, start: int, end: int) -> bool:
    return start <= phrase.start and phrase.end <= end and end - start > phrase.end - phrase.start


def _grade(phrase: Phrase) -> int:
    return -1 if phrase.certainty is None else phrase.certainty


def _stands_out(sentence: Sentence, phrase: Phrase) -> bool:
    if phrase.ends_freely and not ends_clause(sentence, phrase.end):
        return False
    if phrase.opens_freely and not opens_clause(sentence, phrase):
        return False
    if _ends_in_a_count(sentence, phrase):
        return False
    if phrase.certainty is None:
        return True
    if is_clause(sentence, phrase):
        return phrase.certainty > Certainty.ADDRESSED
    if phrase.certainty < Certainty.SURE:
        return False
    length = phrase.end - phrase.start - phrase.free_words
    is_held = ends_clause(sentence, phrase.end) or opens_clause(sentence, phrase)
    return length > 2 or (length == 2 and is_held and has_a_verb(sentence, phrase))


def _ends_in_a_count(sentence: Sentence, phrase: Phrase) -> bool:
    """ "Only two" is no part of "only two sixes"."""
    if phrase.end in sentence.pauses or FACES in phrase.move.values:
        return False
    last, following = sentence.words[phrase.end - 1 : phrase.end + 1]
    return last in words_called("counts") and following in PLURALS


def _is_talked_about(sentence: Sentence, phrase: Phrase, inside: set[int]) -> bool:
    """As in advice, a question, a condition or the past."""
    moment = sentence.moment
    if moment.cost(phrase.move) == "free" or (
        moment.is_answer(phrase.move) and not phrase.certainty
    ):
        return False
    if moment.is_hosts_job(phrase.move) and not phrase.move.values:
        return False
    if phrase.certainty and is_own_wish(sentence, phrase):
        return False
    if phrase.certainty and is_permitted(sentence, phrase):
        return False
    clause = clause_around(sentence, phrase.start)
    asking = [span for span in sentence.spans_of("question") if span[0] < phrase.start]
    return any(
        start in clause and not inside.issuperset(range(start, end))
        for start, end in sentence.spans_of("veto")
    ) or any(start in clause for start, _ in asking)


def _undenied(sentence: Sentence, spotted: list[Phrase], inside: set[int]) -> Iterator[Phrase]:
    for phrase in spotted:
        if sentence.moment.cost(phrase.move) != "free" and is_turned_down(sentence, phrase):
            continue
        first = max(clause_around(sentence, phrase.start).start, phrase.start - DENIAL_REACH)
        asking = {at for start, end in sentence.spans_of("permission") for at in range(start, end)}
        before = {sentence.words[at] for at in {*range(first, phrase.start)} - inside - asking}
        if any(first < end <= phrase.start for _, end in sentence.spans_of("refusal")):
            if move := sentence.moment.instead_of(phrase.move):
                yield phrase._replace(move=move, certainty=None)
        elif before.isdisjoint(words_called("denials") | words_called("comparing")) or (
            is_own_wish(sentence, phrase) and sentence.words[phrase.start - 1] != "not"
        ):
            yield phrase


def _grouped(sentence: Sentence, spotted: list[Phrase]) -> list[tuple[Move, list[Phrase]]]:
    groups: list[tuple[Move, list[Phrase]]] = []
    for phrase in spotted:
        for at, (move, phrases) in enumerate(groups):
            if joined := sentence.moment.joined(move, phrase.move):
                groups[at] = joined, [*phrases, phrase]
                break
        else:
            groups.append((phrase.move, [phrase]))
    return groups


def _weight(sentence: Sentence, phrases: list[Phrase]) -> int:
    """A whole phrase says more than a cue, and free text says nothing."""
    last = phrases[-1]
    # People lead up to what they want: "is it me? Roll, then."
    is_last_word = last.certainty and is_last_clause(sentence, last)
    words = sum(x.end - x.start - x.free_words + max(_grade(x), 0) for x in phrases)
    return words + (LAST_WORD if is_last_word else 0)


def _leaves_a_name(sentence: Sentence, move: Move, phrases: list[Phrase]) -> bool:
    """Then it is about that person, as "what is Mary's score" is not "what's the score"."""
    clause = clause_around(sentence, phrases[0].start)
    beside = (rest := left_over(sentence, phrases)).intersection(clause)
    # Half of a list of new players must not be seated alone.
    if any(phrase.free_words for phrase in phrases) and "name" in move.values:
        return any(sentence.is_name(x) and not sentence.knows(x) for x in rest)
    is_whole = any(phrase.certainty for phrase in phrases)
    return not (is_whole and sentence.moment.is_hosts_job(move)) and any(
        map(sentence.is_name, beside)
    )


def leaves_a_number(sentence: Sentence, move: Move, phrases: list[Phrase]) -> bool:
    """Then the number that was read may be only a part of the one that was meant."""
    if not any(value[:1].isdecimal() for value in move.values.values()):
        return False
    rest = [sentence.words[at] for at in left_over(sentence, phrases)]
    if not words_called("fractions").isdisjoint(rest):
        return True
    slips = (end for start, end in sentence.spans_of("slip") if start >= phrases[-1].end)
    if any(sentence.words[end : end + 1] in sentence.entries(NUMBER) for end in slips):
        return True
    if FACES in move.values and any((word,) in sentence.entries(CALLED) for word in rest):
        return True
    beside = {at for x in phrases for at in (x.start - 1, x.end) if 0 <= at < len(sentence)}
    beside -= {at for phrase in phrases for at in range(phrase.start, phrase.end)}
    beside = {at for at in beside if at + 1 not in sentence.pauses or at > phrases[0].start}
    return any(
        (word,) in sentence.entries(NUMBER) or word in words_called("sums") or not word.isalpha()
        for word in (sentence.words[at] for at in beside)
    )
