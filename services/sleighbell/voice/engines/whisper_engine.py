"""Whisper, asked how likely each legal phrase is beside whatever else might have been said."""

import os
import random
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.phrases import Move
from sleighbell.shared.words import normalise
from sleighbell.voice.engines.decoding import Decoding, Said
from sleighbell.voice.engines.odds import LEAST_TRANSCRIPT_SCORE, Evidence, shape, weigh
from sleighbell.voice.engines.prompt import NEUTRAL, write_prompt, write_shortlist
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.sayable import Sayable, has_wake_word
from sleighbell.voice.engines.search import Findings, Found, Search
from sleighbell.voice.engines.whisper_model import Encoded, WhisperModel
from sleighbell.voice.sound import Samples, Utterance

# Whisper was trained on 30 s. It is nearly as good on this, if that ends well after the sound.
WINDOW_SECONDS = 3.8
PADDING_SECONDS = 2.0
MOST_CANDIDATES = 5
MOST_REMEMBERED = 5000
THREADS = min(os.cpu_count() or 1, 4)

_FIGURES = re.compile(r"\d{3}")


class WhisperEngine:
    def __init__(self, folder: Path, threads: int = THREADS) -> None:
        self.model = WhisperModel(folder, threads)
        self._hiss = self.model.encode(_hiss(), 1)
        self.size = "small" if self.model.tokens.is_english_only else "base"
        self._deaf: dict[Said, float] = {}

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess | None:
        candidates = self.gather(utterance, sayable)
        guesses = map(Guess, candidates, weigh(list(candidates.values()), self.size))
        return max(guesses, key=lambda guess: guess.odds, default=None)

    def encode(self, utterance: Utterance) -> Encoded:
        samples = np.concatenate([utterance.room, utterance.samples])
        samples /= 2 * np.abs(samples).max() + 1e-9
        padded = len(samples) / AUDIO_RATE + PADDING_SECONDS
        return self.model.encode(samples, max(padded, WINDOW_SECONDS))

    def gather(self, utterance: Utterance, sayable: Sayable) -> dict[str, Evidence]:
        """The evidence for each of the likeliest meanings, by its text."""
        tokens, sound = self.model.tokens, self.encode(utterance)
        prompt = write_prompt(tokens, sayable)
        findings = Search(tokens, sayable).run(
            Decoding(self.model, sound, prompt), utterance.seconds
        )
        candidates = _by_meaning(findings, sayable)
        if not candidates:
            return {}
        spellings = list(map(self._spelling, candidates))
        shortlist = write_shortlist(map(tokens.text, spellings))
        scores = Decoding(self.model, sound).score(spellings, (shortlist, NEUTRAL))
        evidence = {}
        for found, (shortlisted, neutral), deaf in zip(
            candidates, scores, self._deaf_scores(spellings), strict=True
        ):
            evidence[self._readable(found, sayable)] = Evidence(
                found.score,
                shortlisted,
                neutral,
                deaf,
                self._deaf_free_text(found.text, deaf, sayable),
                max(findings.transcript.score, LEAST_TRANSCRIPT_SCORE),
                sayable.is_play(found.text),
                *shape(found.text, findings.transcript.text, utterance),
            )
        return evidence

    def _spelling(self, found: Found) -> Said:
        """In figures, the year 1665 and a call of four dice look the same. In words they don't."""
        tokens = self.model.tokens
        if _FIGURES.search(tokens.text(found.said)):
            return self._in_words(normalise(found.text))
        return found.said

    def _in_words(self, words: Iterable[str]) -> Said:
        return self.model.tokens.of(f" {' '.join(words).capitalize()}.")

    def _deaf_free_text(self, text: str, deaf: float, sayable: Sayable) -> float:
        """The part of a phrase's deaf score that is owed to its free text: "Tom" in "add Tom"."""
        move = sayable.meaning(text)
        free = normalise(" ".join(sayable.free_text(move))) if move else ()
        if not free:
            return 0
        (without,) = self._deaf_scores(
            [self._in_words(w for w in normalise(text) if w not in free)]
        )
        return min(deaf - without, 0)

    def _deaf_scores(self, spellings: list[Said]) -> list[float]:
        """They are the same for every utterance, and most commands come again and again."""
        if len(self._deaf) > MOST_REMEMBERED:
            self._deaf.clear()
        if new := [said for said in spellings if said not in self._deaf]:
            scores = Decoding(self.model, self._hiss).score(new, (NEUTRAL,))
            self._deaf |= {said: score for said, (score,) in zip(new, scores, strict=True)}
        return [self._deaf[said] for said in spellings]

    def _readable(self, found: Found, sayable: Sayable) -> str:
        """Whisper's own spelling, which keeps "the", unless a word of it only sounds right."""
        written = self.model.tokens.text(found.said).rstrip(".!?")
        if not written.startswith(("I ", "I'", *sayable.names)):
            written = written[:1].lower() + written[1:]
        return written if normalise(written) == normalise(found.text) else found.text


def _hiss() -> Samples:
    # NumPy's generators would cost the process 7 MB.
    draw = random.Random(0)
    return np.array([draw.gauss(0, 0.05) for _ in range(AUDIO_RATE // 2)], np.float32)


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
