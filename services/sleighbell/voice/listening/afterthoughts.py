"""What is said straight after a command belongs to it, though the command has been obeyed."""

from typing import NamedTuple

from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.phrases.sayable import Sayable

# After a longer pause, a new thought begins.
PAUSE_SECONDS = 1.0
JOINING_WORDS = ("and", "then")
# In log odds: how much likelier a move is as the rest of a command than out of the blue.
EXPECTED = 2.0


class Obeyed(NamedTuple):
    text: str
    end: float
    # What could be said before it.
    sayable: Sayable

    def corrected_by(self, text: str, utterance: Utterance, latest: Sayable) -> str | None:
        """As in "two … no, six"."""
        return latest.as_correction(text) if self._goes_on(utterance) else None

    def is_continued_by(self, guess: Guess, utterance: Utterance) -> bool:
        """As in "keep the fives … and roll". A second bare "roll" is someone else's."""
        openings = {text.partition(" ")[0] for text in (guess.text, guess.transcript)}
        return self._goes_on(utterance) and not openings.isdisjoint(JOINING_WORDS)

    def is_restated_by(self, text: str, utterance: Utterance, latest: Sayable) -> bool:
        """In "never mind … cancel that", the second half is no undo."""
        if not self._goes_on(utterance) or latest == self.sayable:
            return False
        is_reworded = normalise(text) != normalise(self.text)
        return is_reworded and self.sayable.meaning(text) == self.sayable.meaning(self.text)

    def _goes_on(self, utterance: Utterance) -> bool:
        return utterance.start - self.end < PAUSE_SECONDS


def as_second_half(guess: Guess, sayable: Sayable) -> Guess:
    """Only a sure move gains, so that "… and pass the gravy" stays talk."""
    return guess.likelier_by(EXPECTED) if sayable.is_sure(guess.text) else guess
