"""Whisper, asked how likely each legal phrase is beside whatever else might have been said."""

import os
from collections.abc import Sequence
from pathlib import Path

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.prompt import write_prompt
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.search import Search
from sleighbell.voice.engines.whisper_model import Decoding, WhisperModel
from sleighbell.voice.sound import Samples


class WhisperEngine:
    def __init__(self, folder: Path, threads: int = min(os.cpu_count() or 1, 4)) -> None:
        self.model = WhisperModel(folder, threads)

    def recognise(self, samples: Samples, sayable: Sayable) -> Guess | None:
        tokens = self.model.tokens
        decoding = Decoding(
            self.model, self.model.encode(samples, 8), write_prompt(tokens, sayable)
        )
        found = Search(tokens, sayable).run(decoding, int(8 + 7 * len(samples) / AUDIO_RATE))
        guesses = [
            Guess(text := " ".join(words), float(score) + 0.12 * len(text) + 1.5)
            for words, score in found.phrases.items()
        ]
        return max(guesses, key=lambda guess: guess.odds, default=None)

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        return []
