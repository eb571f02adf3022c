"""What makes a text likelier than its sound alone says: at a dice table, "roll" is not "rule"."""

import math
from typing import NamedTuple

from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.leanings import log_odds
from sleighbell.shared.understanding.meaning import Meaning
from sleighbell.shared.words import normalise
from sleighbell.voice.engines.whisper.search import Found
from sleighbell.voice.phrases.sayable import Sayable

# How much there is of each sign. Their weights are in `trained/weights.toml`.
Signs = dict[str, float]

MOST_WORDS = 6
# A slow speaker's time for a word. Only a few words are held to it, since people pause among more.
WORD_SECONDS, FEW_WORDS = 0.45, 3


class Occasion(NamedTuple):
    """What all the texts for one sound have in common."""

    sayable: Sayable
    seconds: float
    # The text that sounds likeliest.
    best: Found

    def signs_of_command(self, found: Found, meaning: Meaning) -> Signs:
        sayable, words = self.sayable, len(normalise(found.text))
        overtime = math.log((self.seconds + 0.01) / WORD_SECONDS / (words + 1))
        signs: Signs = {
            self._kind(found, meaning): 1,
            "sound": found.score,
            "best sound": self.best.score,
            "best sound a second": self.best.score / (self.seconds + 0.3),
            "not legal": not meaning.is_legal or bool(meaning.rivals),
            "not sure": meaning.certainty < Certainty.SURE,
            "game's own move": sayable.is_games_move(meaning.move),
            "one of two moves": meaning.move.intent in sayable.choices and not sayable.choices[2:],
            "free text": sayable.takes_free_text(found.text),
            "one word": words == 1,
            "too long": max(overtime, 0) * (words <= FEW_WORDS),
            "leaves words out": words < len(normalise(self.best.text)),
        }
        if meaning.is_set_phrase:
            return signs | {"set words": min(words, MOST_WORDS)}
        talk = log_odds(sayable.chance_of_talk(found.text))
        return signs | {"everyday words": min(words, MOST_WORDS), "leans to talk": talk}

    def signs_of_talk(self, found: Found) -> Signs:
        if not (words := normalise(found.text)):
            return {"sound": found.score, "no words": 1}
        names = {word for name in self.sayable.names for word in normalise(name)}
        signs: Signs = {
            "sound": found.score,
            "talk": 1,
            "talk's words": min(len(words), MOST_WORDS),
            "talk of one word": len(words) == 1,
            "talk ends in a name": words[-1] in names,
        }
        if self.sayable.books:
            signs["talk leans to talk"] = log_odds(self.sayable.chance_of_talk(found.text))
        return signs

    def _kind(self, found: Found, meaning: Meaning) -> str:
        if not self.sayable.books:
            return "listed phrase"
        if meaning.is_set_phrase:
            return "set phrase"
        is_gist = meaning.is_gist or self.sayable.gives_a_reason(found.text)
        return "gist" if is_gist else "whole sentence"


def signs_of_the_rest(chance: float) -> Signs:
    """All the texts that no search came upon."""
    return {"the rest": 1, "the rest's sound": math.log(chance)}
