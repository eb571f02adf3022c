"""Reads a sentence in which every word is accounted for: a command, and frames round it."""

from collections.abc import Iterator
from typing import NamedTuple

from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.moment import PLAYER
from sleighbell.shared.understanding.sentence import Phrase, Sentence

# So many words of numbers are a call of dice, however excited.
LONG_CALL = 3

_DENYING = ("denial", "refusal")
_NEGATED = ("am", "are", "do", "did", "have", "will", "can")
_LEADING = ("lead", "doing", "permission", *_DENYING)


class _Cost(NamedTuple):
    """Less is better."""

    free_words: int = 0
    # Words that say nothing.
    padding: int = 0
    phrases: int = 0
    order: tuple[int, int] = (0, 0)


class _Path(NamedTuple):
    move: Move | None = None
    certainty: Certainty = Certainty.SURE
    # The frame that the next phrase has to complete: "I'll", "I'm", "not", "you can".
    waiting: str = ""
    # It has "ooh" or the like, which makes a bare number or name a remark, unless it has "please".
    is_excited: bool = False
    is_polite: bool = False
    is_bare: bool = False
    ends_freely: bool = False
    # What the speaker has said is not meant.
    denied: str = ""
    # It was a verb alone, which the next words may go with: "don't steal my socks".
    lacks_object: bool = False
    cost: _Cost = _Cost()

    @property
    def worth(self) -> Certainty:
        is_remark = self.is_bare and self.is_excited and not self.is_polite
        return min(self.certainty, Certainty.LIKELY) if is_remark else self.certainty


def read_whole(sentence: Sentence) -> list[tuple[Move, Certainty]]:
    """Its readings, legal or not. The likeliest is first."""
    reached: list[dict[object, _Path]] = [{} for _ in range(len(sentence) + 1)]
    reached[0][None] = _Path()
    for at in range(len(sentence)):
        for path in list(reached[at].values()):
            for end, longer in (*_frame_steps(sentence, path, at), *_steps(sentence, path, at)):
                meant = longer.move and (longer.move.intent, *sorted(longer.move.values.items()))
                key = meant, *longer[1:-1]
                if key not in reached[end] or longer.cost < reached[end][key].cost:
                    reached[end][key] = longer
    ended = (path for path in reached[-1].values() if path.waiting in ("", "lead"))
    ranked = sorted(ended, key=lambda path: (-path.worth, path.cost))
    return [(path.move, path.worth) for path in ranked if path.move]


def _frame_steps(sentence: Sentence, path: _Path, at: int) -> Iterator[tuple[int, _Path]]:
    for frame, end in sorted(sentence.frames(at)):
        # "Honey" is part of a label, unless there is a comma before it. "How nice" never is.
        is_apart = at in sentence.pauses or (frame == "exclamation" and end - at > 1)
        if path.ends_freely and not is_apart and frame not in ("courtesy", "also"):
            continue
        # "I am" is a yes, but not in "I am not sure".
        runs_on = path.move and not (path.waiting or is_apart)
        if frame == "denial" and runs_on and sentence.words[at - 1] in _NEGATED:
            continue
        cost = path.cost._replace(padding=path.cost.padding + end - at)
        longer = path._replace(ends_freely=False, cost=cost)
        match frame:
            case "filler" | "courtesy":
                yield end, longer._replace(is_polite=path.is_polite or frame == "courtesy")
            case "exclamation":
                yield end, longer._replace(is_excited=True)
            case "doubt":
                yield end, longer._replace(certainty=min(path.certainty, Certainty.LIKELY))
            case "reason" if path.move and not path.waiting:
                yield len(sentence), longer._replace(cost=cost._replace(padding=len(sentence)))
            case _ if _adds_nothing(frame, path):
                yield end, longer
            case _ if frame in _LEADING and path.waiting in ("", "lead"):
                yield end, longer._replace(waiting=frame)


def _adds_nothing(frame: str, path: _Path) -> bool:
    return (
        (frame == "closer" and path.move is not None)
        or (frame == "also" and path.ends_freely)
        or (frame == "lead" and path.waiting == "permission")
    )


def _steps(sentence: Sentence, path: _Path, at: int) -> Iterator[tuple[int, _Path]]:
    moment = sentence.moment
    for phrase in sentence.phrases(at):
        if phrase.certainty is None or not _completes(sentence, path, phrase):
            continue
        move: Move | None = phrase.move
        so_far = path
        if path.waiting in _DENYING:
            if _goes_on(sentence, phrase):
                continue
            so_far = path._replace(denied=repr(move), lacks_object=not phrase.move.values)
            yield phrase.end, so_far._replace(waiting="")
            move = moment.instead_of(phrase.move) if path.waiting == "refusal" else None
        if move and (joined := moment.joined(path.move, move) if path.move else move):
            is_again = joined in (path.move, move)
            yield phrase.end, _with_phrase(so_far, phrase, joined, is_again=is_again)


def _goes_on(sentence: Sentence, phrase: Phrase) -> bool:
    """All of "play again" is denied in "don't play again", which leaves no "again" to obey."""
    longer = (x for x in sentence.phrases(phrase.start) if x.end > phrase.end)
    is_part = any(x.certainty is not None and not x.free_words for x in longer)
    return is_part and phrase.end not in sentence.pauses


def _completes(sentence: Sentence, path: _Path, phrase: Phrase) -> bool:
    runs_on = path.ends_freely or (path.lacks_object and not path.move and phrase.move.values)
    is_denied_too = path.denied and _is_owned(sentence, phrase)
    is_apart = phrase.start in sentence.pauses or sentence.words[phrase.start] == "and"
    if (runs_on or is_denied_too) and not is_apart:
        return False
    if path.denied == repr(phrase.move):
        return False
    # Only its capital says that a word alone is a name.
    is_all_free = phrase.free_words == phrase.end - phrase.start
    if (
        is_all_free
        and not phrase.certainty
        and sentence.written(phrase.start, phrase.end).islower()
    ):
        return False
    if path.waiting == "permission":
        return sentence.moment.is_hosts_job(phrase.move)
    if path.waiting == "doing":
        return sentence.words[phrase.start].endswith("ing")
    if path.waiting in _DENYING:
        return not phrase.free_words and phrase.start not in sentence.pauses
    return not (path.waiting and phrase.is_bare)


def _is_owned(sentence: Sentence, phrase: Phrase) -> bool:
    """As the candle of "not Pete's candle" is."""
    before, first = ((word,) for word in sentence.words[phrase.start - 1 : phrase.start + 1])
    players = sentence.entries(PLAYER)
    is_possessive = sentence.written(phrase.start - 1, phrase.start).endswith(("'s", "’s"))
    return is_possessive and before in players and first not in players


def _with_phrase(path: _Path, phrase: Phrase, move: Move, *, is_again: bool) -> _Path:
    assert phrase.certainty is not None
    free, padding, count, order = path.cost
    # "Throw" may be anything, but "I'll throw" is a command.
    is_led = path.waiting and phrase.certainty == Certainty.LIKELY and not phrase.free_words
    certainty = min(path.certainty, Certainty.SURE if is_led else phrase.certainty)
    if path.move and is_again and path.move.intent == phrase.move.intent and not move.values:
        certainty = max(path.certainty, phrase.certainty)
    if move == path.move:
        padding += phrase.end - phrase.start
    return path._replace(
        move=move,
        certainty=certainty,
        waiting="",
        is_bare=phrase.is_bare
        and phrase.end - phrase.start < LONG_CALL
        and (path.is_bare or not path.move),
        ends_freely=phrase.ends_freely,
        cost=_Cost(free + phrase.free_words, padding, count + 1, order if count else phrase.order),
    )
