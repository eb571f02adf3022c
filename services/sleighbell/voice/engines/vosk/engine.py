"""Vosk, held to the table's words and some decoys. A free decoding hears the rest."""

import json
import math
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean
from typing import Any

import vosk

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import Words
from sleighbell.voice.audio.sound import Samples, Utterance, to_pcm
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.vosk.lexicon import Lexicon
from sleighbell.voice.phrases.sayable import WAKE, Sayable

UNKNOWN = "[unk]"
# A phrase whose least sure word has this confidence is just good enough for a move. The hearing
# check moves that threshold for each model.
ENOUGH = 0.8
ODDS_PER_CONFIDENCE = 15
# A wrong word often has full confidence, so this much is taken off if the free decoding has no
# letter in common with it. That decoding errs too, so alone it does not turn a sure phrase away.
DISAGREEMENT = 2.5


class VoskEngine:
    def __init__(self, folder: Path, _threads: int) -> None:
        vosk.SetLogLevel(-1)
        self._model = vosk.Model(str(folder))
        self._sayable = Sayable({})
        self._lexicon = Lexicon(self._sayable, self._has_word)
        self._grammar = ""
        self._held: Any = None
        self._free = self._recogniser()

    def expect(self, sayable: Sayable) -> None:
        if self._held and sayable == self._sayable:
            return
        self._sayable, self._lexicon = sayable, Lexicon(sayable, self._has_word)
        entries = [*self._lexicon.words, *self._lexicon.phrases, UNKNOWN]
        # SetGrammar can abort the process, so a new grammar gets a new recogniser.
        if (grammar := json.dumps(entries, ensure_ascii=False)) != self._grammar:
            self._grammar, self._held = grammar, self._recogniser(grammar)

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess:
        self.expect(sayable)
        held, confidences = _decode(self._held, utterance.samples)
        phrase, plain = self._lexicon.read(held), self._lexicon.plainly(held)
        if phrase is None and sayable.meaning(plain) == WAKE:
            phrase = plain
        if phrase is None and not (held and sayable.books):
            return Guess(plain, -math.inf, plain)
        free, free_confidences = _decode(self._free, utterance.samples)
        everyday = _as_everyday_speech(free, free_confidences, sayable)
        if phrase is None:
            return everyday
        likeness = SequenceMatcher(a=_letters(held), b=_letters(self._lexicon.respell(free)))
        odds = _odds(min(confidences)) - DISAGREEMENT * (1 - likeness.ratio())
        # Held to the set phrases, Vosk makes "undo" of "I'm done".
        is_sure = sayable.is_sure(everyday.text)
        return everyday if is_sure and everyday.odds > odds else Guess(phrase, odds, phrase)

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if not self._lexicon.form_of(name)]

    def _has_word(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) != -1)

    def _recogniser(self, *grammar: str) -> Any:
        recogniser = vosk.KaldiRecognizer(self._model, AUDIO_RATE, *grammar)
        recogniser.SetWords(True)
        return recogniser


def _decode(recogniser: Any, samples: Samples) -> tuple[Words, list[float]]:
    """The words, and the confidence of each."""
    recogniser.AcceptWaveform(to_pcm(samples))
    result = json.loads(recogniser.FinalResult()).get("result", [])
    return tuple(word["word"] for word in result), [word["conf"] for word in result]


def _as_everyday_speech(words: Words, confidences: list[float], sayable: Sayable) -> Guess:
    """A sentence has words that do not matter, so it is judged by its mean confidence."""
    text = " ".join(words)
    is_command = bool(sayable.books and sayable.understand(text))
    return Guess(text, _odds(fmean(confidences)) if words and is_command else -math.inf, text)


def _odds(confidence: float) -> float:
    return (confidence - ENOUGH) * ODDS_PER_CONFIDENCE


def _letters(words: Words) -> str:
    return "".join(words).replace("'", "")
