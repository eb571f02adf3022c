"""Chooses a command that sounds nearly as a transcript does, unless that reads as talk."""

from collections.abc import Iterable

from sleighbell.shared.understanding.leanings import log_odds
from sleighbell.voice.engines.whisper.search import Found
from sleighbell.voice.phrases.sayable import Sayable

# In log probability: how far below the transcript a command may be, by whether all its words fit.
BELOW_IF_WORD_PERFECT, BELOW_IF_GIST = 3.0, 1.8
# Less for "I'll take a bite", and more for "gave us a wee hint".
PER_ODDS_OF_TALK = 0.35
# A gist must have at most this share of the transcript's chance of being talk.
MOST_TALK_LEFT = 0.5


def mended(heard: Found, near: Iterable[Found], sayable: Sayable) -> Found | None:
    """The first of some near transcripts that is a sure command, and near enough."""
    talk = sayable.chance_of_talk(heard.text)
    doubt = PER_ODDS_OF_TALK * log_odds(talk)
    for found in near:
        below = heard.score - found.score + doubt
        if below <= BELOW_IF_WORD_PERFECT and sayable.is_word_perfect(found.text):
            return found
        if below <= BELOW_IF_GIST and _is_plainer(found.text, talk, sayable):
            return found
    return None


def _is_plainer(text: str, talk_as_heard: float, sayable: Sayable) -> bool:
    """Among many near transcripts, some nonsense is sure by chance."""
    if not (sayable.meaning(text) and sayable.is_sure(text)) or sayable.takes_free_text(text):
        return False
    return sayable.chance_of_talk(text) < MOST_TALK_LEFT * talk_as_heard
