"""Weighs what Whisper found for a phrase against the chance that it was talk."""

import math
import re
from typing import NamedTuple

from sleighbell.shared.words import normalise
from sleighbell.voice.sound import Utterance


class Evidence(NamedTuple):
    # The phrase's log probability: after the prompt of legal phrases, after a prompt of the
    # likeliest few, and after a neutral one.
    prompted: float
    shortlisted: float
    neutral: float
    # The same with only hiss to hear: how readily Whisper writes the phrase whatever is said.
    deaf: float
    # The part of that which is owed to free text, which gains nothing by being unusual.
    deaf_free_text: float
    # The free transcript's log probability, which is low when nothing could be made out.
    transcript: float
    # 1 for a move that the table is waiting for.
    is_play: float
    log_seconds: float
    # The log of how much shorter the speech was than the phrase usually takes.
    too_short: float
    # How much the free transcript differs in length. It counts for less in noise.
    other_length: float
    constant: float = 1


# Logistic regressions on the tune part of the benchmark, from tests/bench/hearing/fit.py.
# For free text base has small's weight. Its own fit rests on a few names, and turns most away.
WEIGHTS = {
    "small": Evidence(0.25, 0.38, 0.31, -0.25, 0.43, 0.14, 0.58, -2.57, -4.64, -1.75, 0.92),
    "base": Evidence(0.34, 0.09, 0.37, -0.31, 0.43, 0.0, 0.67, -2.2, -3.65, -1.47, -0.3),
}
# The log odds that an ordinary move needs: a false move costs more than a repeated word.
ENOUGH = {"small": 1.0, "base": 0.25}
LEAST_TRANSCRIPT_SCORE = -12.0
# Speech this many decibels above the room is lost in it, and this many is clear of it.
LOST, CLEAR = 10, 30

_VOWELS = re.compile("[aeiouy]+")
_SILENT_E = re.compile("(?<=[^aeiou])e(?=s?$)")


def shape(phrase: str, transcript: str, utterance: Utterance) -> tuple[float, float, float]:
    """The parts of the evidence that come from lengths."""
    words = normalise(phrase)
    syllables = sum(max(len(_VOWELS.findall(_SILENT_E.sub("", word))), 1) for word in words)
    log_seconds = math.log(utterance.seconds + 0.15)
    too_short = max(math.log(0.3 + 0.2 * syllables) - log_seconds, 0)
    length, other = len(" ".join(words)), len(" ".join(normalise(transcript)))
    clarity = (min(max(utterance.above_room, LOST), CLEAR) - LOST) / (CLEAR - LOST)
    return log_seconds, too_short, clarity * min(abs(other - length) / max(length, 4), 2)


def weigh(candidates: list[Evidence], size: str) -> list[float]:
    """The odds of each against all the others and talk together."""
    scores = [sum(w * x for w, x in zip(WEIGHTS[size], each, strict=True)) for each in candidates]
    return [
        score - math.log(1 + sum(map(math.exp, scores[:at] + scores[at + 1 :]))) - ENOUGH[size]
        for at, score in enumerate(scores)
    ]
