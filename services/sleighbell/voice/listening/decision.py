"""Decides whether a guess is acted on, asked about, or taken for talk."""

from typing import Literal

from sleighbell.shared.phrases import Cost
from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.phrases.sayable import Sayable, has_wake_word

# To explain is to send a phrase that is not legal now, so that the player is told why.
Decision = Literal["act", "ask", "explain"]

# The odds that a phrase needs, by what a mistake would cost.
NEEDED: dict[Cost, float] = {"free": 0.0, "move": 0.0, "high": 0.5}
NEEDED_TO_EXPLAIN = 2.0
# A guess that falls short by no more than this is a near miss.
NEAR_MISS = 1.0
# The wake word or the talk button says that this is meant for the host.
ADDRESSED = 1.0
# A few words that follow other speech this closely are probably the rest of a sentence.
CLEAR_PAUSE_SECONDS = 1.0
MID_SENTENCE = 3.5
FEW_WORDS = 2
# Words are also made out in clatter and babble, which stand fewer decibels above the room.
STANDS_OUT, PER_FAINT_DECIBEL = 7.0, 0.55
MOST_FREE_WORDS = 5


def decide(
    guess: Guess, utterance: Utterance, sayable: Sayable, *, invited: bool
) -> Decision | None:
    addressed = invited or has_wake_word(guess.text)
    if sayable.needs_waking and not addressed:
        return None
    odds = guess.odds + (ADDRESSED if addressed else -_doubt(guess, utterance))
    if odds < min(NEEDED.values()) - NEAR_MISS:
        return None
    move, cost = sayable.meaning(guess.text), sayable.cost(guess.text)
    if move is None:
        return "explain" if odds >= NEEDED_TO_EXPLAIN and cost != "high" else None
    if not addressed and not all(map(_could_be_meant, sayable.free_text(move))):
        return None
    if odds >= NEEDED[cost]:
        return "act"
    return "ask" if odds >= NEEDED[cost] - NEAR_MISS else None


def _doubt(guess: Guess, utterance: Utterance) -> float:
    closeness = max(1 - utterance.pause_before / CLEAR_PAUSE_SECONDS, 0)
    mid_sentence = MID_SENTENCE * closeness if len(normalise(guess.text)) <= FEW_WORDS else 0
    return mid_sentence + PER_FAINT_DECIBEL * max(STANDS_OUT - utterance.above_room, 0)


def _could_be_meant(free_text: str) -> bool:
    """Free text matches anything, so "add more salt" must be told from "add Grandpa Joe"."""
    words = normalise(free_text)
    return len(words) <= MOST_FREE_WORDS and _EVERYDAY.isdisjoint(words)


_EVERYDAY = frozenset(
    """
    i you he she it we they me him her us them my your his our their this that these those
    is are was were be am have has do does not no to of in on at up with for if but or so
    some more any another little bit lot everyone someone nobody who what there here just
    salt pepper sugar milk water cream butter gravy music radio television tv song dog cat
    day night quits
    """.split()  # noqa: SIM905
)
