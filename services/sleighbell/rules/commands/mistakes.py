"""Undo and redo."""

from functools import partial
from pathlib import Path

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import with_a_game
from sleighbell.rules.game import Say, read_wording, say
from sleighbell.rules.play.running_game import Played
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Move

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)


def _can_undo(table: TableState) -> Say | None:
    return with_a_game(table) or (
        WORDS.NOTHING_TO_UNDO if table.playing.step.undo_to is None else None
    )


def _can_redo(table: TableState) -> Say | None:
    return with_a_game(table) or (
        WORDS.NOTHING_TO_REDO if table.playing.step.redo_to is None else None
    )


@COMMANDS.add("undo", gate=_can_undo)
def undo(table: TableState, _move: Move) -> Change:
    running = table.playing
    undone = running.undo(partial(table.past_games.step, running))
    return _jump(table, undone, WORDS.UNDONE(move=running.step.undoes))


@COMMANDS.add("redo", gate=_can_redo)
def redo(table: TableState, _move: Move) -> Change:
    running = table.playing
    redone = running.redo(partial(table.past_games.step, running))
    return _jump(table, redone, WORDS.REDONE(move=redone.running.step.undoes))


def _jump(table: TableState, played: Played, heading: Say) -> Change:
    return table.go_on(played._replace(lines=[*played.lines, say(played.running.prompt)]), heading)
