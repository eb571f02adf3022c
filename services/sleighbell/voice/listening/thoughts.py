"""People pause within a thought, so an utterance is read beside the one just before it."""

import math
from typing import NamedTuple

from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.phrases.sayable import Sayable

# After a longer pause, a new thought begins.
PAUSE_SECONDS = 1.0


class _Said(NamedTuple):
    text: str
    end: float
    sayable: Sayable
    was_obeyed: bool


class Thought:
    def __init__(self) -> None:
        self._last = _Said("", -math.inf, Sayable({}), was_obeyed=False)

    def note(self, text: str, utterance: Utterance, sayable: Sayable, *, obeyed: bool) -> None:
        self._last = _Said(text, utterance.end, sayable, obeyed)

    def completed_by(self, text: str, utterance: Utterance, sayable: Sayable) -> str | None:
        """Both halves of "Nana has six … not three", of which neither is a command."""
        if self._last.was_obeyed or not (text and self._goes_on(utterance)):
            return None
        halves = self._last.text, text
        whole = " ".join(halves)
        is_halved = not any(map(sayable.meaning, halves)) and sayable.is_word_perfect(whole)
        return whole if is_halved else None

    def corrected_by(self, text: str, utterance: Utterance, latest: Sayable) -> str | None:
        """As in "two … no, six", where "two" has been acted on before the rest begins."""
        is_afterthought = self._last.was_obeyed and self._goes_on(utterance)
        return latest.as_correction(text) if is_afterthought else None

    def is_restated_by(self, text: str, utterance: Utterance, latest: Sayable) -> bool:
        """In "never mind … cancel that", the second half is no undo."""
        last, then = self._last, self._last.sayable
        if not (last.was_obeyed and self._goes_on(utterance)) or latest == then:
            return False
        is_reworded = normalise(text) != normalise(last.text)
        return is_reworded and then.meaning(text) == then.meaning(last.text)

    def _goes_on(self, utterance: Utterance) -> bool:
        return utterance.start - self._last.end < PAUSE_SECONDS
