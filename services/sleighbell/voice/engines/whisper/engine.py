"""Whisper, asked how likely each legal phrase is beside whatever else might have been said."""

import math
from dataclasses import replace
from pathlib import Path

from sleighbell.shared.words import has_wake_word, normalise
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.whisper.decoding import Decoding
from sleighbell.voice.engines.whisper.features import prompt
from sleighbell.voice.engines.whisper.model import WhisperModel
from sleighbell.voice.engines.whisper.near_transcripts import near_transcripts
from sleighbell.voice.engines.whisper.search import Findings, Found, Search
from sleighbell.voice.engines.whisper.second_look import second_look
from sleighbell.voice.engines.whisper.signs import REMARKS
from sleighbell.voice.engines.whisper.weighing import BELOW_BEST, candidates, likeliest
from sleighbell.voice.phrases.sayable import Sayable

MOST_PHRASES, MOST_OFFERED = 6, 8
# Enough for a full table. A longer prompt would only be slow.
MOST_NAMES = 32
# In log probability. A sure command that Whisper gives more than this has no rival worth seeking.
PLAINLY_HEARD = -0.15
# Longer speech has enough sounds to go by, and a second look at it would be slow.
SHORT_SECONDS = 1.5
NEARLY_AS_LIKELY = 4.0


class WhisperEngine:
    def __init__(self, folder: Path, threads: int) -> None:
        self.model = WhisperModel(folder, threads)
        self._sayable = Sayable({})
        self._search = Search(self.model.tokens, self._sayable)

    def expect(self, sayable: Sayable) -> None:
        if sayable != self._sayable:
            self._sayable, self._search = sayable, Search(self.model.tokens, sayable)
            sayable.prepare()

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess:
        heard, texts = self.find(utterance, sayable)
        best = likeliest(candidates(texts, self._sayable, utterance))
        return replace(best or Guess(heard, -math.inf), transcript=heard)

    def find(self, utterance: Utterance, sayable: Sayable) -> tuple[str, list[Found]]:
        """The transcript, and every text that may have been said."""
        self.expect(sayable)
        names = prompt(sayable.names[:MOST_NAMES])
        decoding = Decoding(self.model, self.model.encode(utterance.samples), names)
        findings = self._search.run(decoding)
        heard, phrases = findings.transcript, map(self._readable, findings.phrases[:MOST_PHRASES])
        # Half of a sentence of talk may be a command, but the sentence is not.
        others = [heard if findings.is_whole else heard._replace(text="")]
        is_in_doubt = self._is_in_doubt(findings)
        if is_in_doubt and heard.text and self._sayable.could_be_command(heard.text):
            others += near_transcripts(decoding, self.model.tokens, heard, self._sayable.knows)
        texts = _without_repeats(list(phrases), others)
        if is_in_doubt and utterance.seconds < SHORT_SECONDS:
            texts = _without_repeats(texts, self._usual(decoding, heard))
            if any(self._is_contender(found, heard) for found in texts):
                texts = second_look(self.model, utterance.samples, names, texts)
        return heard.text, texts

    def unknown_names(self, _names: list[str]) -> list[str]:
        return []

    def _is_in_doubt(self, findings: Findings) -> bool:
        sayable, heard = self._sayable, findings.transcript
        if not findings.is_whole or (sayable.needs_waking and not has_wake_word(heard.text)):
            return False
        return heard.score < PLAINLY_HEARD or not sayable.is_sure(heard.text)

    def _usual(self, decoding: Decoding, heard: Found) -> list[Found]:
        """What is said so often that it is tried even where a search would give it up."""
        offered = self._sayable.offered
        texts = [*(offered if len(offered) <= MOST_OFFERED else ()), *REMARKS]
        saids = [self.model.tokens.of(f" {text}") for text in texts]
        tried = map(Found, texts, decoding.scores(saids), saids)
        return [found for found in tried if found.score > heard.score - BELOW_BEST]

    def _is_contender(self, found: Found, heard: Found) -> bool:
        return found.score > heard.score - NEARLY_AS_LIKELY and self._sayable.is_sure(found.text)

    def _readable(self, found: Found) -> Found:
        """Whisper's own spelling, which keeps "the", unless a word of it only sounds right."""
        written = self.model.tokens.text(found.said)
        return (
            found._replace(text=written) if normalise(written) == normalise(found.text) else found
        )


def _without_repeats(phrases: list[Found], others: list[Found]) -> list[Found]:
    """A phrase's score is already that of all its spellings."""
    words = {normalise(found.text) for found in phrases}
    new = {x.said: x for x in others if normalise(x.text) not in words}
    return [*phrases, *(x for x in new.values() if all(x.said != it.said for it in phrases))]
