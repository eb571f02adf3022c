"""Whisper base hears everything, and Whisper small is asked when base is in doubt."""

from collections.abc import Sequence
from pathlib import Path

from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.whisper_engine import THREADS, WhisperEngine
from sleighbell.voice.models.catalogue import WHISPER
from sleighbell.voice.sound import Utterance

# Base's odds. Below the first, small hardly ever finds a command; above the second, it agrees.
HOPELESS, CERTAIN = -6.0, 1.25


class WhisperPair:
    """Given base's own folder, it has no second opinion."""

    def __init__(self, folder: Path, threads: int = THREADS) -> None:
        self.largest = WhisperEngine(folder, threads)
        is_alone = self.largest.size == "base"
        self._first = self.largest if is_alone else WhisperEngine(WHISPER.folder, threads)

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess | None:
        return self._first.recognise(utterance, sayable)

    def reconsider(self, utterance: Utterance, sayable: Sayable, first: Guess) -> Guess | None:
        move = sayable.meaning(first.text)
        # Small spells a new name better.
        is_settled = first.odds > CERTAIN and not (move and sayable.free_text(move))
        if is_settled or first.odds < HOPELESS or self._first is self.largest:
            return first
        return self.largest.recognise(utterance, sayable)

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        return []
