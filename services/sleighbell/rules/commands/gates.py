"""When a table command is open. A gate gives the reason why it is closed, or else None."""

from collections.abc import Callable

from sleighbell.rules.game import Say
from sleighbell.rules.play.table_state import TableState
from sleighbell.rules.play.words import WORDS

Gate = Callable[[TableState], Say | None]


def always(_table: TableState) -> None:
    return None


def with_a_game(table: TableState) -> Say | None:
    return None if table.running else WORDS.NO_GAME


def in_play(table: TableState) -> Say | None:
    return with_a_game(table) or (None if table.in_play else WORDS.OVER)


def in_lobby(table: TableState) -> Say | None:
    return WORDS.NOT_IN_LOBBY if table.running else None


def bends(table: TableState) -> Say | None:
    """Open in a game that can take latecomers, skips and an early end."""
    return in_play(table) or (None if table.playing.game.evening else WORDS.CANNOT_BEND)


def in_lobby_or_bends(table: TableState) -> Say | None:
    return bends(table) if table.running else None
