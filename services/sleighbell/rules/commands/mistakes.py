"""Undo and redo."""

from functools import partial

from sleighbell.rules.commands.command import Commands, with_a_game
from sleighbell.rules.prompts import prompt
from sleighbell.rules.scene import Change, Scene
from sleighbell.rules.wording import say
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
    earlier, lines = match.undo(partial(scene.archive.step, match))
    taken_back = say(f"Taking back “{match.step.undoes}”.", cue="undo")
    return Change(scene.head, earlier, [taken_back, *lines, say(prompt(earlier))])


@COMMANDS.add("redo", "redo", "(redo|re do) [that|it]", gate=_can_redo, label="Redo")
def redo(scene: Scene, _move: Move) -> Change:
    match = scene.playing
    later, lines = match.redo(partial(scene.archive.step, match))
    put_back = say(f"Redoing “{later.step.undoes}”.")
    return Change(scene.head, later, [put_back, *lines, say(prompt(later))])
