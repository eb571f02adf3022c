"""Undo and redo."""

from functools import partial

from sleighbell.rules.commands.command import Commands, with_a_game
from sleighbell.rules.match import Played
from sleighbell.rules.scene import Change, Scene
from sleighbell.rules.wording import Say, say
from sleighbell.shared.phrases import Move

COMMANDS = Commands()


def _can_undo(scene: Scene) -> str | None:
    return with_a_game(scene) or (
        "There is nothing to undo." if scene.playing.step.undo_to is None else None
    )


def _can_redo(scene: Scene) -> str | None:
    return with_a_game(scene) or (
        "There is nothing to redo." if scene.playing.step.redo_to is None else None
    )


@COMMANDS.add(
    "undo", "undo", "undo (that|it|last move)", "take (that|it) back", gate=_can_undo, label="Undo"
)
def undo(scene: Scene, _move: Move) -> Change:
    match = scene.playing
    undone = match.undo(partial(scene.archive.step, match))
    return _jump(scene, undone, say(f"Taking back “{match.step.undoes}”.", cue="undo"))


@COMMANDS.add("redo", "redo", "(redo|re do) [that|it]", gate=_can_redo, label="Redo")
def redo(scene: Scene, _move: Move) -> Change:
    match = scene.playing
    redone = match.redo(partial(scene.archive.step, match))
    return _jump(scene, redone, say(f"Redoing “{redone.match.step.undoes}”."))


def _jump(scene: Scene, played: Played, heading: Say) -> Change:
    return scene.go_on(played._replace(lines=[*played.lines, say(played.match.prompt)]), heading)
