"""Plays whole games with no people, through the same rules, dice and undo as a real table."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sleighbell.dice.throw import throw
from sleighbell.rules.game import Choose, Game, Over
from sleighbell.rules.options import GameOptions
from sleighbell.rules.play.running_game import Played, RunningGame
from sleighbell.rules.play.starting import set_up
from sleighbell.rules.storage.records import FORMAT, Header
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move

RANDOM = "random"
# Two cheats, who otherwise play as "hard". After a bust each says "undo": one then rolls again in
# the hope of new dice, and the other makes a different move.
REROLLER, DODGER = "undo-reroll", "undo-dodge"


class Result(NamedTuple):
    measures: Mapping[str, float]
    moves: int
    # By seat. A shared win is split.
    scores: list[int | None]
    wins: list[float]


def styles_of(game: Game[Any]) -> list[str]:
    return list(dict.fromkeys([RANDOM, "hard", *game.computer.styles, REROLLER, DODGER]))


def play_game(game: Game[Any], options: GameOptions, styles: Sequence[str], seed: str) -> Result:
    chance = random.Random(seed)
    guests = [f"Guest {seat}" for seat in range(1, len(styles) + 1)]
    opening = set_up(game, guests, options, seed)
    running = RunningGame.begin(
        1, Header(FORMAT, "", game.name, {}, seed, ""), game, opening
    ).running
    moves = 0
    while isinstance(question := running.question, Choose):
        style = styles[question.seat]
        if style == RANDOM:
            move = chance.choice(question.offers).move
        else:
            move = game.move_in_style(running.state, style)
        played = _make(running, move)
        if style in (REROLLER, DODGER) and any(line.cue == "bust" for line in played.lines):
            others = [offer.move for offer in question.offers if offer.move != move]
            played = _cheat(running, played, others[0] if style == DODGER and others else move)
        running, moves = played.running, moves + 1
    assert isinstance(question, Over)
    seats, winners = range(len(styles)), question.winners
    return Result(
        game.computer.measures(running.state),
        moves,
        [game.look.standing(running.state, seat).score for seat in seats],
        [1 / len(winners) if seat in winners else 0 for seat in seats],
    )


def _make(running: RunningGame, move: Move) -> Played:
    played = running.play(move, move.intent)
    while due := played.running.awaited_throw:
        played = played.running.land(throw(played.running.throw_key(due), due.dice))
    return played


def _cheat(before: RunningGame, bust: Played, move: Move) -> Played:
    try:
        undone = bust.running.undo({before.step.index: before.step}.__getitem__)
    except Refused:
        return bust
    return _make(undone.running, move)
