"""Whisper is used to some words, such as "two", and needs less to go by for those than "choose"."""

import numpy as np
from safetensors.numpy import load_file

from sleighbell.voice.engines.whisper.decoding import Decoding, Said
from sleighbell.voice.engines.whisper.model import WhisperModel
from sleighbell.voice.engines.whisper.search import Found
from sleighbell.voice.trained import HABITS

# The log probability of an ordinary word, with no sound to go by.
USUAL_WORD = -5.0
MOST_REMEMBERED = 2000


class Habits:
    def __init__(self, model: WhisperModel) -> None:
        self._model = model
        # A stand-in for sound, which says nothing about the words.
        self._no_sound = {name: x.astype(np.float32) for name, x in load_file(HABITS).items()}
        self._scores: dict[tuple[str, Said], float] = {}

    def with_rarity(self, texts: list[Found], prompt: str) -> list[Found]:
        if len(self._scores) > MOST_REMEMBERED:
            self._scores.clear()
        if new := [x.said for x in texts if (prompt, x.said) not in self._scores]:
            scores = Decoding(self._model, self._no_sound, prompt).scores(new)
            self._scores |= {(prompt, said): it for said, it in zip(new, scores, strict=True)}
        return [
            x._replace(rarity=USUAL_WORD * len(x.text.split()) - self._scores[prompt, x.said])
            for x in texts
        ]
