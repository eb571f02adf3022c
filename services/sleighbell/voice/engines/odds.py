"""Weighs what Whisper found for a phrase against the chance that it was talk."""

import math
import re
from typing import NamedTuple

from sleighbell.shared.words import normalise


class Evidence(NamedTuple):
    # Log probabilities: after the prompt of legal phrases, after a neutral prompt, and with the
    # sound averaged away. The last is how readily Whisper writes the phrase whatever it hears.
    prompted: float
    neutral: float
    deaf: float
    tokens: float
    # The log of how much shorter or longer the speech was than the phrase usually takes.
    too_short: float
    too_long: float
    # How much the free transcript differs in length, as a share of the phrase's.
    other_length: float


# A logistic regression on the tune part of the benchmark.
WEIGHTS = Evidence(0.58, 0.35, -0.21, -0.85, -2.15, -0.64, -1.25)
BIAS = 2.69
# The log odds at which one short cut of talk in a hundred is taken for a command.
ENOUGH = 1.0

_VOWELS = re.compile("[aeiouy]+")
_SILENT_E = re.compile("(?<=[^aeiou])e(?=s?$)")


def shape(phrase: str, transcript: str, seconds: float) -> tuple[float, float, float]:
    """The last three parts of the evidence."""
    words = normalise(phrase)
    syllables = sum(max(len(_VOWELS.findall(_SILENT_E.sub("", word))), 1) for word in words)
    stretch = math.log((seconds + 0.15) / (0.3 + 0.2 * syllables))
    length, other = len(" ".join(words)), len(" ".join(normalise(transcript)))
    return max(-stretch, 0), max(stretch, 0), min(abs(other - length) / max(length, 4), 2)


def weigh(candidates: list[Evidence]) -> list[float]:
    """The odds of each against all the others and talk together."""
    scores = [BIAS + sum(w * x for w, x in zip(WEIGHTS, each, strict=True)) for each in candidates]
    return [
        score - math.log(1 + sum(map(math.exp, scores[:at] + scores[at + 1 :]))) - ENOUGH
        for at, score in enumerate(scores)
    ]
