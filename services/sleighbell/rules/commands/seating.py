"""People come and go: joining, leaving, seats, names, own dice and computer players."""

from pathlib import Path
from typing import Any, cast

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import bends, in_play, with_a_game
from sleighbell.rules.game import Outcome, Say, read_wording, with_item
from sleighbell.rules.play.names import read_players, spoken_name
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.rules.seats import Seats
from sleighbell.shared.phrases import Move
from sleighbell.shared.requests import Player, Strength
from sleighbell.shared.view import Field, Pick

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)

_PLAYER = Field("player", "Player", "player")
_NAME = Field("name", "Name", "text")
STRENGTH = Field(
    "strength",
    "Strength",
    "pick",
    (Pick("easy", "Easy"), Pick("medium", "Medium"), Pick("hard", "Hard")),
    value="medium",
)


def strength_of(move: Move) -> Strength:
    return cast(Strength, move.values.get("strength", "medium"))


def seat_newcomer(table: TableState, player: Player) -> Change:
    """A latecomer sits after the last seat."""
    running = table.playing
    seats, real = running.seats, running.state.options.dice == "real" and not player.computer
    players = read_players((*seats.players, replace(player, real_dice=real)))
    name, last = players[-1].name, seats.name(seats.present[-1])
    joined = replace(seats, players=players, order=(*seats.order, len(seats.players)))
    welcome = WORDS.WELCOME(name=name, neighbour=last)
    return _reseat(table, joined, WORDS.DID_JOIN.text(name=name), welcome)


@COMMANDS.add("leave", gate=bends, fields=(_PLAYER,))
def leave(table: TableState, move: Move) -> Change:
    running, seat = table.playing, move.number("player")
    seats, name = running.seats, running.seats.name(seat)
    if seat in seats.away:
        raise WORDS.HAS_LEFT.refusal(name=name)
    if len(seats.present) <= min(running.game.about.least_players, 2):
        raise WORDS.TOO_FEW.refusal(name=name)
    gone = replace(seats, away=(*seats.away, seat))
    return _reseat(table, gone, WORDS.DID_LEAVE.text(name=name), WORDS.GOODBYE(name=name))


@COMMANDS.add("return", gate=bends, fields=(_PLAYER,))
def come_back(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    name = seats.name(seat)
    if seat not in seats.away and not seats.players[seat].computer:
        raise WORDS.IS_PLAYING.refusal(name=name)
    back = _with_player(_present_again(seats, seat), seat, computer=None)
    return _reseat(table, back, WORDS.DID_RETURN.text(name=name), WORDS.WELCOME_BACK(name=name))


@COMMANDS.add("stand-in", gate=bends, fields=(_PLAYER, STRENGTH))
def stand_in(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    name = seats.name(seat)
    covered = _with_player(_present_again(seats, seat), seat, computer=strength_of(move))
    line = WORDS.ELF_STANDS_IN(name=name)
    return _reseat(table, covered, WORDS.DID_STAND_IN.text(name=name), line)


@COMMANDS.add("swap-seats", gate=bends, fields=(_PLAYER, Field("other", "With", "player")))
def swap_seats(table: TableState, move: Move) -> Change:
    seats, (one, other) = table.playing.seats, _two_players(move)
    order = tuple({one: other, other: one}.get(seat, seat) for seat in seats.order)
    action = WORDS.DID_SWAP_SEATS.text(name=seats.name(one), other=seats.name(other))
    return _reseat(table, replace(seats, order=order), action, WORDS.DONE(what=action))


@COMMANDS.add("move-seat", gate=bends, fields=(_PLAYER, Field("other", "On the left of", "player")))
def move_seat(table: TableState, move: Move) -> Change:
    seats, (mover, other) = table.playing.seats, _two_players(move)
    order = [seat for seat in seats.order if seat != mover]
    order.insert(order.index(other) + 1, mover)
    action = WORDS.DID_MOVE_SEAT.text(name=seats.name(mover), other=seats.name(other))
    return _reseat(table, replace(seats, order=tuple(order)), action, WORDS.DONE(what=action))


@COMMANDS.add("rename", gate=with_a_game, fields=(_PLAYER, _NAME))
def rename(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    renamed = _with_player(seats, seat, name=spoken_name(move.values["name"]), spoken="")
    action = WORDS.DID_RENAME.text(name=seats.name(seat), new_name=renamed.name(seat))
    return _amend(table, renamed, action)


@COMMANDS.add("nickname", gate=with_a_game, fields=(_PLAYER, _NAME))
def nickname(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    name = spoken_name(move.values["name"])
    named = _with_player(seats, seat, nicknames=(*seats.players[seat].nicknames, name))
    return _amend(table, named, WORDS.DID_NICKNAME.text(name=seats.name(seat), nickname=name))


@COMMANDS.add(
    "own-dice",
    gate=in_play,
    fields=(
        Field("player", "Player", "player", value="", help="Leave empty for everyone."),
        Field("dice", "Dice", "pick", (Pick("real", "Their own"), Pick("virtual", "Sleighbell's"))),
    ),
)
def own_dice(table: TableState, move: Move) -> Change:
    seats, real = table.playing.seats, move.values["dice"] == "real"
    chosen = [move.number("player")] if "player" in move.values else seats.order
    for seat in chosen:
        seats = _with_player(seats, seat, real_dice=real)
    who = seats.name(chosen[0]) if "player" in move.values else WORDS.EVERYONE.text()
    return _amend(
        table, seats, (WORDS.DID_TAKE_DICE if real else WORDS.DID_GIVE_DICE).text(name=who)
    )


def _two_players(move: Move) -> tuple[int, int]:
    if move.number("player") == move.number("other"):
        raise WORDS.SAME_PLAYER.refusal()
    return move.number("player"), move.number("other")


def _present_again(seats: Seats, seat: int) -> Seats:
    return replace(seats, away=tuple(other for other in seats.away if other != seat))


def _with_player(seats: Seats, seat: int, **changes: Any) -> Seats:
    players = with_item(seats.players, seat, replace(seats.players[seat], **changes))
    return replace(seats, players=read_players(players))


def _reseat(table: TableState, seats: Seats, action: str, line: Say) -> Change:
    running = table.playing
    return table.go_on(
        running.change(running.evening.reseat(running.state, seats), "move", action), line
    )


def _amend(table: TableState, seats: Seats, action: str) -> Change:
    """Change what the game itself does not care about."""
    running = table.playing
    amended = Outcome(replace(running.state, seats=seats))
    return table.go_on(running.change(amended, "correction", action), WORDS.DONE(what=action))
