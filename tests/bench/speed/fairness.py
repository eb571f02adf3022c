"""Are the dice fair? Chi-square on the faces, and on pairs in a row and side by side."""

import math
from collections import Counter

from sleighbell.dice.throw import throw
from sleighbell.rules.game import Throw
from sleighbell.rules.play.running_game import RunningGame
from sleighbell.rules.storage.records import FORMAT, Header, Step


def chi_square_p(outcomes, kinds):
    """The chance of a spread this uneven from a fair source (Wilson and Hilferty's formula)."""
    counts, expected, freedom = Counter(outcomes), len(outcomes) / kinds, kinds - 1
    chi = sum(count**2 for count in counts.values()) / expected - len(outcomes)
    spread = 2 / (9 * freedom)
    z = ((chi / freedom) ** (1 / 3) - 1 + spread) / math.sqrt(spread)
    return math.erfc(z / math.sqrt(2)) / 2


def measure(throws):
    """One seat's run of throws, keyed as in a game."""
    header, due = Header(FORMAT, "", "", {}, "fairness", ""), Throw(0, (6, 6, 12))
    matches = (
        RunningGame(1, header, None, Step(0, "throw", "", None, (n,))) for n in range(throws)
    )
    first, second, twelve = zip(*(throw(m.throw_key(due), due.dice) for m in matches), strict=True)
    return {
        "six-sided": chi_square_p(first, 6),
        "twelve-sided": chi_square_p(twelve, 12),
        "serial pairs": chi_square_p(list(zip(first[::2], first[1::2], strict=True)), 36),
        "neighbouring dice": chi_square_p(list(zip(first, second, strict=True)), 36),
    }


def rows(_folder):
    found = ", ".join(f"{name} {p:.2f}" for name, p in measure(1_000_000).items())
    yield "dice, a million throws", "chi-square p above 0.001", found
