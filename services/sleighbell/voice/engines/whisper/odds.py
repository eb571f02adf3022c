"""Turns Whisper's scores into the odds that a phrase was said, and not talk or another phrase."""

import math

from sleighbell.voice.engines.whisper.search import Found

# Rounded from a logistic regression on the tune part of the benchmark. The phrase's own log
# probability has a weight of one.
CONSTANT = 1.75
# Longer speech has more sounds to be unsure of, and is less like a command by chance.
PER_LOG_SECOND = 0.8
# The lead over the next likeliest meaning counts up to a point.
PER_LEAD, MOST_LEAD = 0.45, 5.0
# Any new name is unlikely, however plainly it is said.
FREE_TEXT_FORGIVEN = 0.5
# So is any long sentence, but talk is seldom an everyday command from end to end by chance.
PER_EVERYDAY_WORD, MOST_EVERYDAY_WORDS = 0.3, 5


def odds(candidates: list[Found], seconds: float, everyday_words: int = 0) -> float:
    """Of the first of some candidates, each with another meaning."""
    best, *others = candidates
    lead = min([MOST_LEAD, *(best.score - other.score for other in others)])
    score = best.score - FREE_TEXT_FORGIVEN * best.free_score
    score += PER_EVERYDAY_WORD * min(everyday_words, MOST_EVERYDAY_WORDS)
    return score + PER_LOG_SECOND * math.log(seconds + 0.1) + PER_LEAD * lead + CONSTANT
