"""People come and go: joining, leaving, seats, names, own dice and computer players."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import bends, in_play, with_a_game
from sleighbell.rules.game import Outcome, Say, read_wording, with_item
from sleighbell.rules.play import household, lobby
from sleighbell.rules.play.names import read_players, seat_sounding_like, spoken_name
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


def _has_players(table: TableState) -> Say | None:
    return None if table.head.lobby.players else with_a_game(table)


def _seats(table: TableState) -> Seats:
    return table.seats if table.running else Seats.of(lobby.players(table))


def strength_of(move: Move) -> Strength:
    return cast(Strength, move.values.get("strength", "medium"))


def seat_newcomers(table: TableState, players: Sequence[Player]) -> Change:
    """Latecomers sit after the last seat. They join in one step, which one undo takes back."""
    running = table.playing
    outcome = Outcome(running.state)
    for player in players:
        outcome = outcome.then(partial(_seat, table, player))
    names = [player.name for player in outcome.state.seats.players[-len(players) :]]
    return table.go_on(running.change(outcome, "move", WORDS.DID_JOIN.text(names=names)))


def _seat(table: TableState, player: Player, state: Any) -> Outcome[Any]:
    running, seats = table.playing, state.seats
    real = lobby.all_have_dice([seats.players[seat] for seat in seats.present])
    players = household.recall(
        table.household, read_players((*seats.players, player)), len(seats.players)
    )
    players = (*players[:-1], replace(players[-1], real_dice=real and not player.computer))
    name, last = players[-1].name, seats.name(seats.present[-1])
    joined = replace(seats, players=players, order=(*seats.order, len(seats.players)))
    welcome = WORDS.WELCOME(name=name, neighbour=last)
    return Outcome(state, [welcome]).then(lambda state: running.evening.reseat(state, joined))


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
    back = _with_player(_present_again(seats, seat), seat, computer=None, stand_in=False)
    return _reseat(table, back, WORDS.DID_RETURN.text(name=name), WORDS.WELCOME_BACK(name=name))


@COMMANDS.add("stand-in", gate=bends, fields=(_PLAYER, STRENGTH))
def stand_in(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    name = seats.name(seat)
    is_person = seats.players[seat].stand_in or not seats.players[seat].computer
    present = _present_again(seats, seat)
    covered = _with_player(present, seat, computer=strength_of(move), stand_in=is_person)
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


@COMMANDS.add("rename", gate=_has_players, fields=(_PLAYER, _NAME))
def rename(table: TableState, move: Move) -> Change:
    seats, seat = _seats(table), move.number("player")
    renamed = _with_player(seats, seat, name=spoken_name(move.values["name"]), spoken="")
    action = WORDS.DID_RENAME.text(name=seats.name(seat), new_name=renamed.name(seat))
    return _amend(table, renamed, action)


@COMMANDS.add("spelt", gate=_has_players)
def spelt(table: TableState, move: Move) -> Change:
    """Unless a player is named, it is the one whose name is most like it, or else the latest."""
    name, players = move.values["letters"].replace(" ", ""), table.seats.players
    likest = seat_sounding_like(players, name)
    seat = move.values.get("player", len(players) - 1 if likest is None else likest)
    return rename(table, Move("rename", {"player": str(seat), "name": name}))


@COMMANDS.add("nickname", gate=_has_players, fields=(_PLAYER, _NAME))
def nickname(table: TableState, move: Move) -> Change:
    seats, seat = _seats(table), move.number("player")
    name = spoken_name(move.values["name"])
    named = _with_player(seats, seat, nicknames=(*seats.players[seat].nicknames, name))
    return _amend(table, named, WORDS.DID_NICKNAME.text(name=seats.name(seat), nickname=name))


@COMMANDS.add("child", gate=_has_players, fields=(_PLAYER,))
def plain_hints(table: TableState, move: Move) -> Change:
    seats, seat = _seats(table), move.number("player")
    marked = _with_player(seats, seat, child=True)
    return _amend(table, marked, WORDS.DID_MARK_CHILD.text(name=seats.name(seat)))


@COMMANDS.add(
    "own-dice",
    gate=lambda table: in_play(table) if table.running else None,
    fields=(
        Field("player", "Player", "player", value="", help="Leave empty for everyone."),
        Field("dice", "Dice", "pick", (Pick("real", "Their own"), Pick("virtual", "Sleighbell's"))),
    ),
)
def own_dice(table: TableState, move: Move) -> Change:
    seats, real = _seats(table), move.values["dice"] == "real"
    chosen = [move.number("player")] if "player" in move.values else seats.order
    for seat in chosen:
        seats = _with_player(seats, seat, real_dice=real)
    who = seats.name(chosen[0]) if "player" in move.values else WORDS.EVERYONE.text()
    if table.running is None and "player" not in move.values:
        table = lobby.with_option(table, "dice", move.values["dice"])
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
    if (running := table.running) is None:
        return lobby.with_players(table, seats.players).tell(WORDS.DONE(what=action))
    amended = Outcome(replace(running.state, seats=seats))
    return table.go_on(running.change(amended, "correction", action), WORDS.DONE(what=action))
