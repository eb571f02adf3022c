"""A table command: something that can be said in any game, such as undo."""

from collections.abc import Callable
from typing import NamedTuple

from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Cost, Move, Saying
from sleighbell.shared.view import Choice, Field, Form

# Gives the reason why a command is closed, or None if it is open.
Gate = Callable[[TableState], str | None]
Act = Callable[[TableState, Move], Change]


def always(_table: TableState) -> None:
    return None


def with_a_game(table: TableState) -> str | None:
    return None if table.running else "No game has started."


def in_play(table: TableState) -> str | None:
    return with_a_game(table) or (None if table.in_play else "The game is over.")


def in_lobby(table: TableState) -> str | None:
    return "A game is on the table. Say “new game” first." if table.running else None


def bends(table: TableState) -> str | None:
    """Open in a game that can take latecomers, skips and an early end."""
    return in_play(table) or (None if table.playing.game.evening else "This game cannot do that.")


class TableCommand(NamedTuple):
    saying: Saying
    act: Act
    gate: Gate
    button: Choice | None
    form: Form | None
    # The question to ask first, if it would cut short a game in play.
    confirm: str


class Commands(list[TableCommand]):
    def add(
        self,
        intent: str,
        *patterns: str,
        gate: Gate = always,
        cost: Cost = "move",
        label: str = "",
        fields: tuple[Field, ...] = (),
        confirm: str = "",
    ) -> Callable[[Act], Act]:
        """With a label it has a button, which says its first pattern; with fields too, a form."""

        def register(act: Act) -> Act:
            button = Choice(intent, label, patterns[:1]) if label and not fields else None
            form = Form(intent, label, fields) if fields else None
            self.append(
                TableCommand(Saying(intent, patterns, cost), act, gate, button, form, confirm)
            )
            return act

        return register
