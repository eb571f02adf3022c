"""Decides whether a guess is acted on, asked about, or taken for talk."""

from sleighbell.shared.phrases import Cost
from sleighbell.shared.understanding.overhearing import Response, respond
from sleighbell.shared.words import has_wake_word, normalise
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.phrases.sayable import Sayable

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


def decide(
    guess: Guess, utterance: Utterance, sayable: Sayable, *, invited: bool
) -> Response | None:
    addressed = invited or has_wake_word(guess.text)
    if sayable.needs_waking and not addressed:
        return None
    odds = guess.odds + (ADDRESSED if addressed else -doubt(guess.text, utterance))
    text = guess.text if odds >= min(NEEDED.values()) - NEAR_MISS else guess.transcript
    response = respond(text, sayable.understand(text), addressed=addressed) if text else None
    if response in (None, "miss"):
        return response
    if odds < min(NEEDED.values()) - NEAR_MISS:
        return "miss" if addressed else None
    cost = sayable.cost(text)
    if response == "explain":
        return "explain" if odds >= NEEDED_TO_EXPLAIN and (addressed or cost != "high") else None
    if response == "ask":
        return "ask" if odds >= NEEDED[cost] else None
    if odds >= NEEDED[cost]:
        return "act"
    return "ask" if odds >= NEEDED[cost] - NEAR_MISS else None


def doubt(text: str, utterance: Utterance) -> float:
    closeness = max(1 - utterance.pause_before / CLEAR_PAUSE_SECONDS, 0)
    mid_sentence = MID_SENTENCE * closeness if len(normalise(text)) <= FEW_WORDS else 0
    return mid_sentence + PER_FAINT_DECIBEL * max(STANDS_OUT - utterance.above_room, 0)
