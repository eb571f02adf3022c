"""Solves a turn of 12 Days exactly, for any payoff that depends on the round's score."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import factorial

import numpy as np
from numpy.typing import NDArray

MOST_DICE = 12
MOST_POINTS = 6 * MOST_DICE

Values = NDArray[np.float64]
_ALL_FACES = frozenset(range(1, 7))


class Solution:
    """The expected payoff of best play. `payoff[points]` is what a round's score is worth.

    With `head_start`, a turn may begin with up to so many points, so that one solution answers
    "what is my chance of scoring n?" for every n.
    """

    def __init__(self, payoff: Iterable[float], head_start: int = 0) -> None:
        self._payoff = np.fromiter(payoff, np.float64)
        self._head_start = head_start
        self._rolling: dict[tuple[int, frozenset[int]], Values] = {}

    def banking(self, points: int) -> float:
        return float(self._payoff[points])

    def rolling(self, dice: int, kept: frozenset[int], points: int) -> float:
        return float(self._roll(dice, kept)[points - sum(kept)])

    def deciding(self, dice: int, kept: frozenset[int], points: int) -> float:
        """The worth of the moment after a keep, when the player may bank or roll."""
        return float(self._decide(dice, kept)[points - sum(kept)])

    def _span(self, dice: int, kept: frozenset[int]) -> int:
        # Every array runs over the points that can be held, upwards from one die of each face.
        return (MOST_DICE - dice - len(kept)) * max(kept, default=0) + self._head_start + 1

    def _decide(self, dice: int, kept: frozenset[int]) -> Values:
        banked = self._payoff[sum(kept) :][: self._span(dice, kept)]
        if dice == 0 or kept == _ALL_FACES:
            return banked
        return np.maximum(banked, self._roll(dice, kept))

    def _roll(self, dice: int, kept: frozenset[int]) -> Values:
        if (dice, kept) not in self._rolling:
            span, free = self._span(dice, kept), sorted(_ALL_FACES - kept)
            counts, chances = _rolls(dice, len(free))
            # A bust is the least that a round can be worth, so it is the floor of every choice.
            best = np.full((len(chances), span), self._payoff[0])
            for column, face in enumerate(free):
                by_count = np.full((dice + 1, span), self._payoff[0])
                for count in range(1, dice + 1):
                    after = self._decide(dice - count, kept | {face})
                    by_count[count] = after[face * (count - 1) :][:span]
                np.maximum(best, by_count[counts[:, column]], out=best)
            self._rolling[dice, kept] = (best * chances[:, None]).sum(axis=0)
        return self._rolling[dice, kept]


@cache
def for_points() -> Solution:
    return Solution(range(MOST_POINTS + 1))


@lru_cache(maxsize=256)
def for_payoff(payoff: tuple[float, ...]) -> Solution:
    return Solution(payoff)


@cache
def chance_to_pass(dice: int, points: int) -> float:
    """The chance that a turn aimed at it scores more than `points`; a tie counts as half."""
    if points <= 0 or points > MOST_POINTS:
        return float(points <= 0)
    return _for_passing().rolling(dice, frozenset(), MOST_POINTS - points)


@cache
def _for_passing() -> Solution:
    return Solution([0.0] * MOST_POINTS + [0.5] + [1.0] * MOST_POINTS, head_start=MOST_POINTS)


@cache
def _rolls(dice: int, free: int) -> tuple[NDArray[np.int64], Values]:
    """Every way that dice can fall on the free faces, as a count for each, with its chance."""
    counts = np.zeros((1, 0), np.int64)
    for _ in range(free):
        fits = [counts[counts.sum(axis=1) + count <= dice] for count in range(dice + 1)]
        counts = np.vstack([np.c_[rows, np.full(len(rows), n)] for n, rows in enumerate(fits)])
    if free == len(_ALL_FACES):
        counts = counts[counts.sum(axis=1) == dice]
    wasted = dice - counts.sum(axis=1)
    factorials = np.array([factorial(n) for n in range(dice + 1)], np.float64)
    orders = factorials[dice] / factorials[counts].prod(axis=1) / factorials[wasted]
    return counts, orders * np.power(6.0 - free, wasted) / 6.0**dice
