"""Makes out a command among words that no pattern knows."""

from collections.abc import Iterator

from sleighbell.shared.patterns import NUMBER
from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.moment import PLAYER
from sleighbell.shared.understanding.sentence import Phrase, Sentence

# A denial reaches so many words ahead, within its clause.
DENIAL_REACH = 3
# Of two readings, one is taken only if it accounts for so many words more.
CLEAR_LEAD = 2
# Overheard, a command can have a remark of so many words beside it.
MOST_REMARK_WORDS = 8


def read_gist(sentence: Sentence) -> list[tuple[Move, Certainty]]:
    """The one reading, or else those between which only the speaker can choose."""
    moment, spotted = sentence.moment, _spot(sentence)
    if _is_about_a_move(sentence, spotted):
        spotted = [phrase for phrase in spotted if moment.cost(phrase.move) == "free"]
    groups = _grouped(sentence, [*_undenied(sentence, spotted)])
    legal = [(move, phrases) for move, phrases in groups if moment.is_open(move)]
    ranked = sorted(legal or groups, key=lambda group: -_weight(group[1]))
    ranked = [group for group in ranked if not _leaves_a_number(sentence, *group)]
    if not ranked:
        return []
    most = _weight(ranked[0][1])
    close = [move for move, phrases in ranked if most - _weight(phrases) < CLEAR_LEAD]
    if len(close) > 1:
        return [(move, Certainty.ADDRESSED) for move in close]
    return [(close[0], _overheard(sentence, ranked[0][1]) if len(ranked) == 1 else Certainty(0))]


def _spot(sentence: Sentence) -> list[Phrase]:
    """Cues, and phrases that are a clause or too long to be chance. None is inside another."""
    found = [
        phrase
        for at in range(len(sentence))
        for phrase in sentence.phrases(at)
        if _stands_out(sentence, phrase)
    ]
    is_open = sentence.moment.is_open
    spans = {(phrase.start, phrase.end, is_open(phrase.move)) for phrase in found}
    best: dict[tuple[int, int], Phrase] = {}
    for phrase in sorted(found, key=lambda x: (not is_open(x.move), x.free_words, -_grade(x))):
        if not any(_hides(span, phrase) for span in spans):
            best.setdefault((phrase.start, phrase.end), phrase)
    return [best[span] for span in sorted(best)]


def _hides(span: tuple[int, int, bool], phrase: Phrase) -> bool:
    start, end, _ = span
    return start <= phrase.start and phrase.end <= end and end - start > phrase.end - phrase.start


def _grade(phrase: Phrase) -> int:
    return -1 if phrase.certainty is None else phrase.certainty


def _stands_out(sentence: Sentence, phrase: Phrase) -> bool:
    if phrase.ends_freely and not _ends_clause(sentence, phrase.end):
        return False
    if phrase.certainty is None:
        return True
    if _is_clause(sentence, phrase):
        return phrase.certainty > Certainty.ADDRESSED
    is_long = phrase.end - phrase.start - phrase.free_words > 1 and not phrase.is_bare
    return is_long and phrase.certainty == Certainty.SURE and _ends_clause(sentence, phrase.end)


def _is_clause(sentence: Sentence, phrase: Phrase) -> bool:
    return _ends_clause(sentence, phrase.end) and _clause_start(sentence, phrase) is not None


def _ends_clause(sentence: Sentence, at: int) -> bool:
    if at in sentence.pauses or sentence.words[at] in words_called("clause openers"):
        return True
    fillers = (end for frame, end in sentence.frames(at) if frame in ("filler", "courtesy", "also"))
    return any(_ends_clause(sentence, end) for end in fillers)


def _clause_start(sentence: Sentence, phrase: Phrase) -> int | None:
    """Where its clause starts, if only "I'll" and the like come before it there."""
    frames = ("filler", "courtesy") if phrase.is_bare else ("filler", "courtesy", "lead", "doing")
    starts = {phrase.start}
    for at in range(phrase.start - 1, -1, -1):
        if any(frame in frames and end in starts for frame, end in sentence.frames(at)):
            starts.add(at)
    opens = (at for at in starts if at in sentence.pauses or sentence.words[at] in ("i", "so"))
    return min(opens, default=None)


def _is_about_a_move(sentence: Sentence, spotted: list[Phrase]) -> bool:
    """Advice, a question to a player, a condition or the past, outside any phrase."""
    inside = {at for phrase in spotted for at in range(phrase.start, phrase.end)}
    for start, end in sentence.spans_of("veto"):
        if not inside.issuperset(range(start, end)):
            clause = _clause_around(sentence, start)
            if not inside.isdisjoint(clause):
                return True
    return False


def _clause_around(sentence: Sentence, at: int) -> range:
    pauses = sentence.pauses
    return range(max(x for x in pauses if x <= at), min(x for x in pauses if x > at))


def _undenied(sentence: Sentence, spotted: list[Phrase]) -> Iterator[Phrase]:
    inside = {at for phrase in spotted for at in range(phrase.start, phrase.end)}
    for phrase in spotted:
        first = max(_clause_around(sentence, phrase.start).start, phrase.start - DENIAL_REACH)
        before = {sentence.words[at] for at in range(first, phrase.start) if at not in inside}
        if before.isdisjoint(words_called("denials")):
            yield phrase
        elif any(first <= end <= phrase.start for _, end in sentence.spans_of("refusal")) and (
            move := sentence.moment.instead_of(phrase.move)
        ):
            yield phrase._replace(move=move, certainty=None)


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


def _weight(phrases: list[Phrase]) -> int:
    """A whole phrase says more than a cue, and free text says nothing."""
    return sum(x.end - x.start - x.free_words + max(_grade(x), 0) for x in phrases)


def _leaves_a_number(sentence: Sentence, move: Move, phrases: list[Phrase]) -> bool:
    """Then the number that was read may be only a part of the one that was meant."""
    if not any(value[:1].isdecimal() for value in move.values.values()):
        return False
    beside = {at for x in phrases for at in (x.start - 1, x.end) if 0 <= at < len(sentence)}
    beside -= {at for phrase in phrases for at in range(phrase.start, phrase.end)}
    beside = {at for at in beside if at + 1 not in sentence.pauses or at > phrases[0].start}
    return any(
        (word,) in sentence.entries(NUMBER) or word in words_called("sums") or not word.isalpha()
        for word in (sentence.words[at] for at in beside)
    )


def _overheard(sentence: Sentence, phrases: list[Phrase]) -> Certainty:
    """A whole command holds beside a remark, unless that speaks to someone or of another time."""
    clauses = [x for x in phrases if x.certainty == Certainty.SURE and _is_clause(sentence, x)]
    if not clauses or sentence.spans_of("veto"):
        return Certainty.ADDRESSED
    inside = {at for x in clauses for at in range(_clause_start(sentence, x) or 0, x.end)}
    remark = [word for at, word in enumerate(sentence.words) if at not in inside]
    is_to_someone = "you" in remark or any((x,) in sentence.entries(PLAYER) for x in remark)
    if is_to_someone or len(remark) > MOST_REMARK_WORDS:
        return Certainty.ADDRESSED
    telling = [x for at in inside if (x := sentence.words[at]) not in words_called("padding")]
    if len(telling) > 1 and not all(phrase.is_bare for phrase in clauses):
        return Certainty.SURE
    return Certainty.ADDRESSED if clauses[0].is_bare else Certainty.LIKELY
