"""A move that is spoken of, and not asked for: "do I have to bank?", "I'll bank next time"."""

from collections.abc import Iterator

from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.clauses import ends_clause
from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.sentence import Phrase, Sentence

# As in "do I have to just bank".
MOST_WORDS_BETWEEN = 1

_MENTION, _CONDITION, _AFTERWORD = _FRAMES = "mention", "condition", "afterword"


def is_only_mentioned(sentence: Sentence, move: Move) -> bool:
    """Not if another clause asks for it, as in "do I have to bank? Oh well, bank"."""
    if not any(map(sentence.spans_of, _FRAMES)):
        return False
    saying = [phrase for phrase in sentence.all_phrases() if _says(sentence, phrase, move)]
    spoken_of = {at for clause in _clauses(sentence, saying) for at in clause}
    if not saying:
        return len(spoken_of) == len(sentence)
    return all(phrase.start in spoken_of for phrase in saying)


def _says(sentence: Sentence, phrase: Phrase, move: Move) -> bool:
    return phrase.move.intent == move.intent or sentence.moment.joined(move, phrase.move) == move


def _clauses(sentence: Sentence, saying: list[Phrase]) -> Iterator[range]:
    """The stretches in which a move is not meant. With no commas, "but" or "I'll" ends one."""
    breaks = sentence.pauses | {start for start, _ in sentence.spans_of("turn")}
    edges = breaks | {start for start, _ in sentence.spans_of("wish")}
    for start, end in _spans(sentence, _MENTION, saying):
        is_loose = start in breaks or sentence.words[start - 1] not in words_called("binding")
        reach = _reach(sentence, end, MOST_WORDS_BETWEEN)
        is_followed = not saying or any(end <= phrase.start < reach for phrase in saying)
        if is_loose and is_followed and breaks.isdisjoint(range(start + 1, end + 1)):
            yield range(start, min(at for at in edges if at > end))
    for start, end in _spans(sentence, _CONDITION, saying):
        yield range(start, _reach(sentence, end, 0))
    for start, end in _spans(sentence, _AFTERWORD, saying):
        if start and ends_clause(sentence, end):
            yield range(max(at for at in edges if at < start), end)


def _reach(sentence: Sentence, at: int, skipped: int) -> int:
    """The end of the longest phrase that begins here, or so many words on, within the clause."""
    last = min((pause for pause in sentence.pauses if pause > at), default=at)
    starts = range(at, min(at + skipped + 1, last))
    ends = (phrase.end for start in starts for phrase in sentence.phrases(start))
    return min(max(ends, default=at), last)


def _spans(sentence: Sentence, frame: str, saying: list[Phrase]) -> Iterator[tuple[int, int]]:
    """Not those that are words of a way, as in "come back to Maya later"."""
    ways = [phrase for phrase in saying if phrase.certainty and not phrase.free_words]
    for start, end in sentence.spans_of(frame):
        if not any(way.start <= start and end <= way.end for way in ways):
            yield start, end
