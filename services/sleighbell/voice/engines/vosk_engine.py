"""Vosk, held to the legal words and some decoys. Its result must then parse exactly."""

import json
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import vosk

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import normalise
from sleighbell.voice.engines.phrasebook import Phrasebook, all_words
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.spellings import Spellings
from sleighbell.voice.sound import Samples, Utterance, to_pcm

UNKNOWN = "[unk]"
# Without somewhere else to go, talk is forced onto the nearest command.
DECOYS = """
    a about after all also am an and any are as at back be because been but by can come could day
    did do don't down even first from get give go going good got had has have he her here him his
    how i if in into is it just know like little look make me more my new not now of oh on only or
    other our out over people really said say see she so some than that the their them then there
    these they think this time up us very want was way we well were what when where which who will
    with would yeah year you your
    bowl coal goal whole old thank thanks blank tank frank bang cheap heap forks floors free trees
    bus must best sick wine wife fine lift light white night stuff top under into paws cause
""".split()  # noqa: SIM905
# A phrase whose least sure word has this confidence is just good enough for a move.
ENOUGH = 0.8
ODDS_PER_CONFIDENCE = 15


class VoskEngine:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        self._model = vosk.Model(str(folder))
        self._sayable: Sayable | None = None
        self._plain: dict[str, str] = {}
        self._grammar = ""
        self._held: Any = None
        self._free: Any = None

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess | None:
        if sayable != self._sayable:
            self._expect(sayable)
        words = _decode(self._held, utterance.samples)
        text = " ".join(self._plain.get(word, word) for word, _ in words)
        move = sayable.meaning(text)
        is_open = bool(move and sayable.free_text(move))
        if is_open or (move is None and sayable.opens_free_text(text)):
            self._free = self._free or self._recogniser()
            words = _decode(self._free, utterance.samples)
            text = " ".join(word for word, _ in words)
            move = sayable.meaning(text)
            # A name needs the capitals that Vosk does not write.
            text = text.title()
        if not words or UNKNOWN in text.lower() or not (move or sayable.is_known(text)):
            return None
        return Guess(text, (min(sure for _, sure in words) - ENOUGH) * ODDS_PER_CONFIDENCE)

    def reconsider(self, _utterance: Utterance, _sayable: Sayable, first: Guess, /) -> Guess:
        return first

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if not all(map(self._knows, normalise(name)))]

    def _expect(self, sayable: Sayable) -> None:
        phrases = [phrase for ways in sayable.fixed.values() for phrase in ways]
        spellings = Spellings(phrases, sayable.names)
        self._plain = {
            _composed(spelling): " ".join(meant)
            for word in all_words(Phrasebook(sayable).start)
            for spelling, meant in spellings.starting(word)
            # A sound-alike would only halve the confidence of the word that it stands for.
            if meant != (word,) or normalise(spelling) == meant or not self._knows(word)
        }
        pairs = (_composed(phrase.replace("’", "'")) for phrase in phrases)
        entries = sorted(filter(self._knows, {*pairs, *self._plain, *DECOYS}))
        grammar = json.dumps([*entries, UNKNOWN], ensure_ascii=False)
        # SetGrammar can abort the process, so a new grammar gets a new recogniser.
        if grammar != self._grammar:
            self._grammar, self._held = grammar, self._recogniser(grammar)
        self._sayable = sayable

    def _knows(self, text: str) -> bool:
        words = _composed(text).split()
        return bool(words) and all(self._model.vosk_model_find_word(word) != -1 for word in words)

    def _recogniser(self, *grammar: str) -> Any:
        recogniser = vosk.KaldiRecognizer(self._model, AUDIO_RATE, *grammar)
        recogniser.SetWords(True)
        return recogniser


def _decode(recogniser: Any, samples: Samples) -> list[tuple[str, float]]:
    """Each word of the final result, with its confidence."""
    recogniser.AcceptWaveform(to_pcm(samples))
    result = json.loads(recogniser.FinalResult()).get("result", [])
    return [(word["word"], word["conf"]) for word in result]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()
