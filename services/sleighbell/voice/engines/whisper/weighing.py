"""Weighs all the texts that a sound may be against each other, as commands and as talk."""

import math
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from sleighbell.shared.understanding.overhearing import Response, respond
from sleighbell.shared.words import Words, has_wake_word, normalise
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.whisper.search import Found
from sleighbell.voice.engines.whisper.signs import Occasion, Signs, signs_of_talk, signs_of_the_rest
from sleighbell.voice.phrases.sayable import Sayable
from sleighbell.voice.trained import WEIGHTS

# In log probability. A text that is further below the likeliest is not worth understanding.
BELOW_BEST = 8.0
# However sure Whisper is, this much chance is left for something else.
LEAST_REST = 0.003
# A move is made when it is this many times as likely as all else together.
ENOUGH = 1.2
# And this many times as likely as any other move, since a wrong one costs more than a question.
RIVALRY = 3.0


class Effect(NamedTuple):
    intent: str
    values: frozenset[tuple[str, Words]]
    response: Response | None


class Candidate(NamedTuple):
    text: str
    signs: Signs
    # What it means and what is done when it is overheard, if it means anything.
    effect: Effect | None = None

    @property
    def weight(self) -> float:
        """A log probability, but for a constant."""
        return sum(_weights().get(sign, 0) * amount for sign, amount in self.signs.items())


def candidates(texts: list[Found], sayable: Sayable, utterance: Utterance) -> Iterator[Candidate]:
    best = max(texts, key=lambda found: found.score)
    near = [found for found in texts if found.score >= best.score - BELOW_BEST]
    sure = {_without_last_s(found.text) for found in near if sayable.is_sure(found.text)}
    occasion = Occasion(sayable, utterance, best, near)
    for found in (_with_lost_s(found, sayable) for found in near):
        effect = effect_of(found.text, sayable)
        if effect and effect.response and (meaning := sayable.understand(found.text)):
            if not occasion.is_far_fetched(found):
                yield Candidate(found.text, occasion.signs_of_command(found, meaning), effect)
        elif " " not in found.text or _without_last_s(found.text) not in sure:
            yield Candidate(found.text, signs_of_talk(found), effect)
    rest = 1 - sum(math.exp(found.score) for found in texts)
    yield Candidate("", signs_of_the_rest(max(rest, LEAST_REST)))


def effect_of(text: str, sayable: Sayable) -> Effect | None:
    is_woken = has_wake_word(text)
    if (sayable.needs_waking and not is_woken) or not (meaning := sayable.understand(text)):
        return None
    response = respond(text, meaning, addressed=is_woken)
    move = sayable.meaning(text) or meaning.move
    values = frozenset((slot, normalise(value)) for slot, value in move.values.items())
    return Effect(move.intent, values, None if response == "miss" else response)


def _with_lost_s(found: Found, sayable: Sayable) -> Found:
    """The end of a phrase is the first thing that noise takes."""
    whole = f"{found.text}s"
    is_cut = " " in whole and sayable.grammar.match(whole) and not sayable.understand(found.text)
    return found._replace(text=whole) if is_cut else found


def _without_last_s(text: str) -> Words:
    """Noise soon takes or adds one, so "keep the four" is no rival to "keep the fours"."""
    return tuple(word.removesuffix("s") for word in normalise(text))


def likeliest(among: Iterable[Candidate]) -> Guess | None:
    """The likeliest command's likeliest text."""
    alike: dict[Effect | None, list[tuple[float, str]]] = defaultdict(list)
    for candidate in among:
        alike[candidate.effect].append((candidate.weight, candidate.text))
    totals = {effect: _total(weight for weight, _ in each) for effect, each in alike.items()}
    if not (effects := [effect for effect in totals if effect]):
        return None
    best = max(effects, key=totals.__getitem__)
    own = totals.pop(best)
    moves = (total for effect, total in totals.items() if effect and effect.response == "act")
    over_all = own - _total(totals.values()) - math.log(ENOUGH)
    over_moves = own - max(moves, default=-math.inf) - math.log(RIVALRY)
    return Guess(max(alike[best])[1], min(over_all, over_moves), most_odds=over_moves)


def _total(weights: Iterable[float]) -> float:
    return float(np.logaddexp.reduce(list(weights)))


@cache
def _weights() -> dict[str, float]:
    return tomllib.loads(WEIGHTS.read_text())
