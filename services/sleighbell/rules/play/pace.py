"""How fast a table plays, and so how long its game will take."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from sleighbell.rules.game import Game
from sleighbell.rules.storage.records import Head

# A shorter gap between moves is a script, and a longer one is a break or a clock that jumped.
SHORTEST_SECONDS, LONGEST_SECONDS = 0.5, 90
# How far one move pulls the average.
LEARNING_RATE = 0.05


class Stopwatch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last_move_at = float("-inf")

    def note_move(self, head: Head, game: Game[Any]) -> Head:
        now = self._clock()
        gap, self._last_move_at = now - self._last_move_at, now
        if not SHORTEST_SECONDS < gap < LONGEST_SECONDS:
            return head
        usual = seconds_per_move(head, game)
        return replace(head, pace=head.pace | {game.name: usual + LEARNING_RATE * (gap - usual)})


def seconds_per_move(head: Head, game: Game[Any]) -> float:
    """The pace that this table has shown, or a guess until it has shown one."""
    return head.pace.get(game.name, game.evening.seconds_per_move if game.evening else 0)


def minutes_left(head: Head, game: Game[Any], state: Any) -> int:
    moves = game.evening.moves_left(state) if game.evening else 0
    return max(1, round(moves * seconds_per_move(head, game) / 60))


def moves_in(head: Head, game: Game[Any], minutes: int) -> float:
    return minutes * 60 / seconds_per_move(head, game)
