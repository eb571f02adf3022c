"""Undo and redo."""

from functools import partial

from sleighbell.rules.commands.command import Commands, with_a_game
from sleighbell.rules.play.running_game import Played
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.rules.wording import Say, say
from sleighbell.shared.phrases import Move

COMMANDS = Commands()


def _can_undo(table: TableState) -> str | None:
    return with_a_game(table) or (
        "There is nothing to undo." if table.playing.step.undo_to is None else None
    )


def _can_redo(table: TableState) -> str | None:
    return with_a_game(table) or (
        "There is nothing to redo." if table.playing.step.redo_to is None else None
    )


@COMMANDS.add(
    "undo", "undo", "undo (that|it|last move)", "take (that|it) back", gate=_can_undo, label="Undo"
)
def undo(table: TableState, _move: Move) -> Change:
    running = table.playing
    undone = running.undo(partial(table.past_games.step, running))
    return _jump(table, undone, say(f"Taking back “{running.step.undoes}”.", cue="undo"))


@COMMANDS.add("redo", "redo", "(redo|re do) [that|it]", gate=_can_redo, label="Redo")
def redo(table: TableState, _move: Move) -> Change:
    running = table.playing
    redone = running.redo(partial(table.past_games.step, running))
    return _jump(table, redone, say(f"Redoing “{redone.running.step.undoes}”."))


def _jump(table: TableState, played: Played, heading: Say) -> Change:
    return table.go_on(played._replace(lines=[*played.lines, say(played.running.prompt)]), heading)
