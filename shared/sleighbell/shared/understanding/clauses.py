"""Finds where a phrase's clause begins and ends. A recogniser may write no punctuation."""

from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.sentence import Phrase, Sentence

PADDING = ("filler", "courtesy", "exclamation", "closer")
# As in "lose those silly fives".
MOST_WORDS_BETWEEN = 2


def is_clause(sentence: Sentence, phrase: Phrase) -> bool:
    return ends_clause(sentence, phrase.end) and opens_clause(sentence, phrase)


def is_last_clause(sentence: Sentence, phrase: Phrase) -> bool:
    return _is_all_frames(sentence, phrase.end, PADDING) and opens_clause(sentence, phrase)


def is_only(sentence: Sentence, frame: str) -> bool:
    return bool(sentence.spans_of(frame)) and _is_all_frames(sentence, 0, (*PADDING, frame))


def follows_only_padding(sentence: Sentence, at: int) -> bool:
    return words_called("padding").issuperset(sentence.words[:at])


def is_all_lead(sentence: Sentence) -> bool:
    """Whether it has only such words as come before a command."""
    return len(sentence) > 0 and _is_all_frames(sentence, 0, (*PADDING, "lead", "doubt"))


def _is_all_frames(sentence: Sentence, start: int, frames: tuple[str, ...]) -> bool:
    reached = {start}
    for at in range(start, len(sentence)):
        if at in reached:
            reached.update(end for frame, end in sentence.frames(at) if frame in frames)
    return len(sentence) in reached


def ends_clause(sentence: Sentence, at: int) -> bool:
    if at in sentence.pauses or sentence.words[at] in words_called("clause openers"):
        return True
    fillers = (end for frame, end in sentence.frames(at) if frame in (*PADDING, "also"))
    return any(ends_clause(sentence, end) for end in fillers)


def opens_clause(sentence: Sentence, phrase: Phrase) -> bool:
    """Whether only "I'll" and the like come before it in its clause."""
    openers = words_called("clause starters")
    starts = framed_from(sentence, phrase)
    if any(at in sentence.pauses or sentence.words[at] in openers for at in starts):
        return True
    # As in "I'm chicken bank it", where only the commas that were not written could tell.
    is_unmarked = len(sentence.pauses) == 2 and phrase.end - phrase.start - phrase.free_words > 1
    is_loose = sentence.words[min(starts) - 1] not in words_called("binding")
    return bool(is_unmarked and is_loose and phrase.certainty and has_a_verb(sentence, phrase))


def has_a_verb(sentence: Sentence, phrase: Phrase) -> bool:
    return not (phrase.is_bare or sentence.words[phrase.start] in words_called("prepositions"))


def framed_from(sentence: Sentence, phrase: Phrase) -> set[int]:
    """The positions from which nothing but frames lead up to it."""
    frames = PADDING if phrase.is_bare else (*PADDING, "lead", "doing")
    starts = {phrase.start}
    for at in range(phrase.start - 1, -1, -1):
        if any(frame in frames and end in starts for frame, end in sentence.frames(at)):
            starts.add(at)
    return starts


def is_own_wish(sentence: Sentence, phrase: Phrase) -> bool:
    """Whether it comes with "I'll", "let's" or "can you", and no "if" or "he said" before that."""
    return any(
        at == 0 or sentence.words[at - 1] not in words_called("reported")
        for at in framed_from(sentence, phrase)
        if any(frame == "wish" for frame, _ in sentence.frames(at))
    )


def is_permitted(sentence: Sentence, phrase: Phrase) -> bool:
    """ "You can start" is said to the host, where "you can bank" is said to a player."""
    starts = framed_from(sentence, phrase)
    is_led = any(end in starts for _, end in sentence.spans_of("permission"))
    return is_led and sentence.moment.is_hosts_job(phrase.move)


def is_turned_down(sentence: Sentence, phrase: Phrase) -> bool:
    """As in "get rid of the fives" and "banking isn't for me"."""
    after = () if phrase.end in sentence.pauses else sentence.frames(phrase.end)
    if any(frame == "turned down" for frame, _ in after):
        return True
    around = sentence.spans_of("sending back") if phrase.is_bare else ()
    if any(start < phrase.start and phrase.end < end for start, end in around):
        return True
    clause = clause_around(sentence, phrase.start)
    ends = (end for start, end in sentence.spans_of("turning down") if start in clause)
    reach = MOST_WORDS_BETWEEN if phrase.is_bare else 0
    return bool(phrase.move.values) and any(0 <= phrase.start - end <= reach for end in ends)


def clause_around(sentence: Sentence, at: int) -> range:
    """As far as punctuation shows."""
    pauses = sentence.pauses
    return range(max(x for x in pauses if x <= at), min(x for x in pauses if x > at))
