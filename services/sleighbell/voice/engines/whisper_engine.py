"""Whisper, asked how likely each legal phrase is beside whatever else might have been said."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sleighbell.shared.phrases import Move
from sleighbell.shared.words import normalise
from sleighbell.voice.engines.odds import Evidence, shape, weigh
from sleighbell.voice.engines.prompt import NEUTRAL, write_prompt
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.sayable import Sayable, has_wake_word
from sleighbell.voice.engines.search import Findings, Found, Search
from sleighbell.voice.engines.whisper_model import Decoding, Encoded, WhisperModel, averaged
from sleighbell.voice.sound import Utterance

# Whisper was trained on 30 s. It is nearly as good on this, in a sixth of the time.
WINDOW_SECONDS = 8
MOST_CANDIDATES = 5
THREADS = min(os.cpu_count() or 1, 4)


class WhisperEngine:
    def __init__(self, folder: Path, threads: int = THREADS) -> None:
        self.model = WhisperModel(folder, threads)

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess | None:
        return self.guess(self.encode(utterance), utterance, sayable)

    def unknown_names(self, names: Sequence[str]) -> list[str]:
        return []

    def encode(self, utterance: Utterance) -> Encoded:
        peak = np.abs(utterance.samples).max()
        return self.model.encode(utterance.samples / (2 * peak + 1e-9), WINDOW_SECONDS)

    def guess(self, sound: Encoded, utterance: Utterance, sayable: Sayable) -> Guess | None:
        candidates = self.gather(sound, utterance, sayable)
        guesses = map(Guess, candidates, weigh(list(candidates.values())))
        return max(guesses, key=lambda guess: guess.odds, default=None)

    def gather(self, sound: Encoded, utterance: Utterance, sayable: Sayable) -> dict[str, Evidence]:
        """The evidence for each of the likeliest meanings, by its text."""
        tokens, seconds = self.model.tokens, utterance.seconds
        decoding = Decoding(self.model, sound, write_prompt(tokens, sayable))
        findings = Search(tokens, sayable).run(decoding, seconds)
        candidates = _by_meaning(findings, sayable)
        if not candidates:
            return {}
        spellings = [found.said for found in candidates]
        neutral = Decoding(self.model, sound, NEUTRAL).score(spellings)
        deaf = Decoding(self.model, averaged(sound), NEUTRAL).score(spellings)
        return {
            self._readable(found, sayable): Evidence(
                found.score,
                neutral_score,
                deaf_score,
                len(found.said),
                *shape(found.text, findings.transcript.text, seconds, slow=sayable.takes_calls),
            )
            for found, neutral_score, deaf_score in zip(candidates, neutral, deaf, strict=True)
        }

    def _readable(self, found: Found, sayable: Sayable) -> str:
        """Whisper's own spelling, which keeps "the", unless a word of it only sounds right."""
        written = self.model.tokens.text(found.said).rstrip(".!?")
        if not written.startswith(("I ", "I'", *sayable.names)):
            written = written[:1].lower() + written[1:]
        return written if normalise(written) == normalise(found.text) else found.text


def _by_meaning(findings: Findings, sayable: Sayable) -> list[Found]:
    """The likeliest phrase for each meaning, with the score of all that share it."""
    meanings: list[Move | None] = []
    merged: list[Found] = []
    for found in findings.phrases[:MOST_CANDIDATES]:
        if (meaning := sayable.meaning(found.text)) in meanings:
            at = meanings.index(meaning)
            merged[at] = merged[at]._replace(
                score=float(np.logaddexp(merged[at].score, found.score))
            )
        elif meaning and not any(_runs_on(found, likelier) for likelier in merged):
            meanings.append(meaning)
            merged.append(found)
    # The search knows neither phrases that are illegal now, nor those that open with free text.
    transcript = findings.transcript
    meaning = sayable.meaning(transcript.text)
    is_new = meaning not in meanings if meaning else sayable.is_known(transcript.text)
    is_new &= has_wake_word(transcript.text) or not sayable.needs_waking
    if is_new and all(found.said != transcript.said for found in merged):
        merged.append(transcript)
    return merged


def _runs_on(found: Found, likelier: Found) -> bool:
    """Whether a row of dice is only a likelier row, with Whisper repeating itself at its end."""
    words, shorter = found.text.split(), likelier.text.split()
    extra = words[len(shorter) :]
    repeats = extra[:1] in (shorter[:1], shorter[-1:])
    return len(shorter) > 2 and words[: len(shorter)] == shorter and repeats
