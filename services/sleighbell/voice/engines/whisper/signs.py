"""What makes a text likelier than its sound alone says: at a dice table, "roll" is not "rule"."""

import math
from difflib import get_close_matches
from typing import NamedTuple

from sleighbell.shared.phrases import NUMBERS
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.leanings import log_odds
from sleighbell.shared.understanding.meaning import Meaning
from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.whisper.search import Found
from sleighbell.voice.phrases.sayable import Sayable

# How much there is of each sign. Their weights are in `trained/weights.toml`.
Signs = dict[str, float]

# The commonest things that people say round a table.
REMARKS = ("yeah", "okay", "yes", "no", "what", "oh", "sure", "wow", "nice", "sorry", "thanks")
MOST_WORDS = 9
# A slow speaker's time for a word. Only a few words are held to it, since people pause among more.
WORD_SECONDS, FEW_WORDS = 0.45, 3
# Speech goes on for this long beside its loud moments.
SOFT_SECONDS = 0.4
# The share of their letters that a word and a name that sound alike have in common.
ALIKE = 0.75
# In log probability: how far below the best text a command may be. It is less for "I'll take
# a bite", and more for "gave us a wee hint".
MOST_MENDED, PER_ODDS_OF_TALK = 3.0, 0.35
MOST_MENDED_IF_OFFERED = 3.5


class Occasion(NamedTuple):
    """What all the texts for one sound have in common."""

    sayable: Sayable
    utterance: Utterance
    # The text that sounds likeliest, and all that are worth weighing.
    best: Found
    texts: list[Found]

    def signs_of_command(self, found: Found, meaning: Meaning) -> Signs:
        sayable, words = self.sayable, len(normalise(found.text))
        seconds = self.utterance.seconds
        spoken = min(seconds, self.utterance.loud_seconds + SOFT_SECONDS)
        overtime = math.log((spoken + 0.01) / WORD_SECONDS / (words + 1))
        may_be_a_name = self._may_be_a_name(found)
        signs: Signs = {
            self._kind(found, meaning): 1,
            "sound": found.score,
            "best sound": self.best.score,
            "best sound a second": self.best.score / (seconds + 0.3),
            "not legal": not meaning.is_legal or bool(meaning.rivals),
            "not sure": meaning.certainty < Certainty.SURE,
            "nearly a name": may_be_a_name,
            "free text": sayable.takes_free_text(found.text),
            **({} if may_be_a_name else self._signs_of_offer(found.text)),
            "one word": words == 1,
            "words left out": max(len(normalise(self.best.text)) - words, 0),
            # Whisper has learnt from many lone numbers, and makes one of any unclear word.
            "number out of place": not meaning.is_legal and normalise(found.text) in NUMBERS,
            "too long": max(overtime, 0) * (words <= FEW_WORDS),
        }
        if meaning.is_set_phrase:
            return signs | {"set words": min(words, MOST_WORDS)}
        return signs | {
            "everyday words": min(words, MOST_WORDS),
            "leans to talk": log_odds(sayable.chance_of_talk(found.text)),
        }

    def is_far_fetched(self, found: Found) -> bool:
        """Among all the ways to say things, one sounds a little like any talk."""
        if not self.sayable.books or found == self.best or self.sayable.is_sure(self.best.text):
            return False
        if self._is_as_offered(found.text):
            return self.best.score - found.score > MOST_MENDED_IF_OFFERED
        talk = log_odds(self.sayable.chance_of_talk(self.best.text))
        return self.best.score - found.score + PER_ODDS_OF_TALK * talk > MOST_MENDED

    def _signs_of_offer(self, text: str) -> Signs:
        """Most of an evening is the moves that the host offers, in the words on the screen."""
        if self.sayable.meaning(text) not in self.sayable.offered_moves:
            return {}
        return {
            "offered": 1,
            "offered words": self._is_as_offered(text),
            "other offers": math.log(len(self.sayable.offered)),
        }

    def _is_as_offered(self, text: str) -> bool:
        return normalise(text) in map(normalise, self.sayable.offered)

    def _may_be_a_name(self, found: Found) -> bool:
        """A "roll" that is nearly "Rolf" may be a call for Rolf."""
        names, text = set(map(_plainly, self.sayable.names)), _plainly(found.text)
        rivals = {_plainly(x.text) for x in self.texts if found.score - x.score < MOST_MENDED}
        return text not in names and bool(get_close_matches(text, names & rivals, 1, ALIKE))

    def _kind(self, found: Found, meaning: Meaning) -> str:
        if not self.sayable.books:
            return "listed phrase"
        if meaning.is_set_phrase:
            return "set phrase"
        is_gist = meaning.is_gist or self.sayable.gives_a_reason(found.text)
        return "gist" if is_gist else "whole sentence"


def _plainly(text: str) -> str:
    return " ".join(normalise(text))


def signs_of_talk(found: Found) -> Signs:
    words = min(len(normalise(found.text)), MOST_WORDS)
    return {
        "sound": found.score,
        "talk" if words else "no words": 1,
        "talk's words": words,
        "remark": found.text.lower() in REMARKS,
    }


def signs_of_the_rest(chance: float) -> Signs:
    """All the texts that no search came upon."""
    return {"the rest": 1, "the rest's sound": math.log(chance)}
