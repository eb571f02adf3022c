"""Decides what a move does to the table, or refuses it."""

from dataclasses import replace as changed

from msgspec.structs import replace

from sleighbell.rules.commands import COMMANDS
from sleighbell.rules.language import NO, YES
from sleighbell.rules.prompts import table_prompt
from sleighbell.rules.scene import Change, Scene
from sleighbell.rules.understanding import Meant
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move


def is_question(scene: Scene, move: Move) -> bool:
    if command := COMMANDS.get(move.intent):
        return command.saying.cost == "free"
    return scene.match is not None and move.intent in scene.match.game.questions


def is_game_move(scene: Scene, move: Move) -> bool:
    anytime = (*scene.match.game.questions, *scene.match.game.corrections) if scene.match else ()
    return move.intent not in (*COMMANDS, YES.id, NO.id, *anytime)


def judge(scene: Scene, meant: Meant) -> Change:
    move, pending = meant.move, scene.head.confirming
    if pending and not is_question(scene, move):
        # Anything but a yes drops the question.
        scene = changed(scene, head=replace(scene.head, confirming=None))
        if move.intent == YES.id:
            return COMMANDS[pending[0].intent].act(scene, pending[0])
        if move.intent == NO.id:
            return scene.tell(f"We play on. {table_prompt(scene)}")
    if command := COMMANDS.get(move.intent):
        if reason := command.gate(scene):
            raise Refused(reason)
        if command.confirm and scene.in_play:
            return scene.tell(command.confirm, confirming=(move, command.confirm))
        return command.act(scene, move)
    return _leave_to_the_game(scene, meant)


def _leave_to_the_game(scene: Scene, meant: Meant) -> Change:
    match, move = scene.playing, meant.move
    if move.intent in match.game.closed(match.state):
        raise Refused("That does not apply just now.")
    if answer := match.game.questions.get(move.intent):
        return scene.tell(*answer(match.state, move))
    if correct := match.game.corrections.get(move.intent):
        return scene.go_on(match.change(correct(match.state, move), "correction", meant.said))
    if scene.head.paused:
        raise Refused("Not yet.")
    return scene.go_on(match.play(move, meant.said))
