"""What is said straight after a command belongs to it, though the command has been obeyed."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sleighbell.shared.understanding.corrections import COMPLAINT, INSTEAD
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
        """As in "two … no, six". After "louder", the move before that must not be taken back."""
        is_replaced = self._goes_on(utterance) and self.sayable.is_a_players_move(self.text)
        return latest.as_correction(text) if is_replaced else None

    def is_being_corrected(self, guess: Guess, utterance: Utterance) -> bool:
        """As in "two … no …", where the rest is still to come."""
        return self._goes_on(utterance) and self.sayable.is_only_a_slip(guess.transcript)

    def mended_by(
        self,
        guess: Guess,
        utterance: Utterance,
        latest: Sayable,
        recognise: Callable[[Sayable], Guess],
    ) -> Guess | None:
        """As in "blizzard right … no, left", where the last words are no command alone."""
        if not (self._goes_on(utterance) and self.sayable.opens_with_slip(guess.transcript)):
            return None
        if guess.odds >= 0 and latest.is_sure(guess.text):
            return None
        going_on = replace(self.sayable, said_before=self.text, needs_waking=False)
        rest = recognise(going_on)
        meaning = going_on.understand(rest.text)
        # A gist would find a six in "actually, it's six o'clock".
        if not meaning or meaning.is_gist or not going_on.is_sure(rest.text):
            return None
        if going_on.meaning(rest.text) == self.sayable.meaning(self.text):
            return None
        phrase = going_on.plainly(rest.text)
        if INSTEAD in latest.expected and self.sayable.is_a_players_move(self.text):
            phrase = COMPLAINT.format(phrase)
        return replace(rest, text=phrase) if latest.is_sure(phrase) else None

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
