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
    # Noise makes it a little longer, so that one is squared.
    too_short: float
    too_long: float
    # How much the free transcript differs in length, as a share of the phrase's.
    other_length: float


# A logistic regression on the tune part of the benchmark.
WEIGHTS = Evidence(0.52, 0.36, -0.19, -0.77, -2.28, -0.48, -1.32)
BIAS = 2.54
# The log odds that an ordinary move needs: a false move costs more than a repeated word.
ENOUGH = 0.8

_VOWELS = re.compile("[aeiouy]+")
_SILENT_E = re.compile("(?<=[^aeiou])e(?=s?$)")


def shape(
    phrase: str, transcript: str, seconds: float, *, slow: bool
) -> tuple[float, float, float]:
    """The last three parts of the evidence. `slow` allows for a row of dice being read out."""
    words = normalise(phrase)
    syllables = sum(max(len(_VOWELS.findall(_SILENT_E.sub("", word))), 1) for word in words)
    stretch = math.log((seconds + 0.15) / (0.3 + 0.2 * syllables))
    if slow and len(words) > 2 and stretch > 0:
        stretch = max(stretch - math.log(2), 0)
    length, other = len(" ".join(words)), len(" ".join(normalise(transcript)))
    return max(-stretch, 0), max(stretch, 0) ** 2, min(abs(other - length) / max(length, 4), 2)


def weigh(candidates: list[Evidence]) -> list[float]:
    """The odds of each against all the others and talk together."""
    scores = [BIAS + sum(w * x for w, x in zip(WEIGHTS, each, strict=True)) for each in candidates]
    return [
        score - math.log(1 + sum(map(math.exp, scores[:at] + scores[at + 1 :]))) - ENOUGH
        for at, score in enumerate(scores)
    ]
