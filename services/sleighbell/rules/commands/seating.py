"""People come and go: joining, leaving, seats, names, own dice and computer players."""

from typing import Any, cast

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands, bends, in_play, with_a_game
from sleighbell.rules.game import Outcome, with_item
from sleighbell.rules.play.names import read_players, spoken_name
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.rules.seats import Seats
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move
from sleighbell.shared.requests import Player, Strength
from sleighbell.shared.view import Field, Pick

COMMANDS = Commands()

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
    return _reseat(table, joined, f"{name} joins", f"Welcome, {name}! Sit on {last}'s left.")


@COMMANDS.add(
    "leave",
    "{player} (is leaving|has left|has to go|leaves) [game]",
    "remove [player] {player} [from game]",
    gate=bends,
    cost="high",
    label="Someone leaves",
    fields=(_PLAYER,),
)
def leave(table: TableState, move: Move) -> Change:
    running, seat = table.playing, move.number("player")
    seats, name = running.seats, running.seats.name(seat)
    if seat in seats.away:
        raise Refused(f"{name} has left already.")
    if len(seats.present) <= min(running.game.least_players, 2):
        raise Refused(f"Too few would be left. Say “an elf plays for {name}”, or “end the game”.")
    gone = replace(seats, away=(*seats.away, seat))
    return _reseat(table, gone, f"{name} leaves", f"Goodbye, {name}!")


@COMMANDS.add(
    "return",
    "{player} is back",
    "{player} (has come back|is playing again|returns)",
    gate=bends,
    cost="high",
    label="Someone is back",
    fields=(_PLAYER,),
)
def come_back(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    name = seats.name(seat)
    if seat not in seats.away and not seats.players[seat].computer:
        raise Refused(f"{name} is playing already.")
    back = _with_player(_present_again(seats, seat), seat, computer=None)
    return _reseat(table, back, f"{name} is back", f"Welcome back, {name}!")


@COMMANDS.add(
    "stand-in",
    "[let] [a|an] [{strength}] (elf|computer) (plays|play|stands in|stand in) for {player}",
    gate=bends,
    cost="high",
    label="An elf stands in",
    fields=(_PLAYER, STRENGTH),
)
def stand_in(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    name = seats.name(seat)
    covered = _with_player(_present_again(seats, seat), seat, computer=strength_of(move))
    line = f"An elf plays for {name} until you say “{name} is back”."
    return _reseat(table, covered, f"an elf plays for {name}", line)


@COMMANDS.add(
    "swap-seats",
    "{player} and {other:player} (swap|change|switch) (seats|places)",
    "{player} (swaps|changes|switches) (seats|places) with {other:player}",
    gate=bends,
    cost="high",
    label="Swap seats",
    fields=(_PLAYER, Field("other", "With", "player")),
)
def swap_seats(table: TableState, move: Move) -> Change:
    seats, (one, other) = table.playing.seats, _two_players(move)
    order = tuple({one: other, other: one}.get(seat, seat) for seat in seats.order)
    action = f"{seats.name(one)} and {seats.name(other)} swap seats"
    return _reseat(table, replace(seats, order=order), action, f"{action}.")


@COMMANDS.add(
    "move-seat",
    "{player} (sits|is sitting|moves) (after|[on|to] left of) {other:player}",
    gate=bends,
    cost="high",
    label="Move to another seat",
    fields=(_PLAYER, Field("other", "On the left of", "player")),
)
def move_seat(table: TableState, move: Move) -> Change:
    seats, (mover, other) = table.playing.seats, _two_players(move)
    order = [seat for seat in seats.order if seat != mover]
    order.insert(order.index(other) + 1, mover)
    action = f"{seats.name(mover)} sits on {seats.name(other)}'s left"
    return _reseat(table, replace(seats, order=tuple(order)), action, f"{action}.")


@COMMANDS.add(
    "rename",
    "rename {player} (to|as) {name:text}",
    "change {player} name to {name:text}",
    gate=with_a_game,
    cost="high",
    label="Correct a name",
    fields=(_PLAYER, _NAME),
)
def rename(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    renamed = _with_player(seats, seat, name=spoken_name(move.values["name"]), spoken="")
    return _amend(table, renamed, f"{seats.name(seat)} is now {renamed.name(seat)}")


@COMMANDS.add(
    "nickname",
    "{player} is also (called|known as) {name:text}",
    gate=with_a_game,
    cost="high",
    label="Add a nickname",
    fields=(_PLAYER, _NAME),
)
def nickname(table: TableState, move: Move) -> Change:
    seats, seat = table.playing.seats, move.number("player")
    name = spoken_name(move.values["name"])
    named = _with_player(seats, seat, nicknames=(*seats.players[seat].nicknames, name))
    return _amend(table, named, f"{seats.name(seat)} is also called {name}")


@COMMANDS.add(
    "own-dice",
    "(we|{player}) (use|uses|roll|rolls|have|has) [our|his|her|their] {dice} dice",
    "[use] {dice} dice [for {player}]",
    gate=in_play,
    cost="high",
    label="Whose dice",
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
    who = seats.name(chosen[0]) if "player" in move.values else "everyone"
    return _amend(table, seats, f"Real dice for {who}" if real else f"I roll for {who}")


def _two_players(move: Move) -> tuple[int, int]:
    if move.number("player") == move.number("other"):
        raise Refused("Name two different players.")
    return move.number("player"), move.number("other")


def _present_again(seats: Seats, seat: int) -> Seats:
    return replace(seats, away=tuple(other for other in seats.away if other != seat))


def _with_player(seats: Seats, seat: int, **changes: Any) -> Seats:
    players = with_item(seats.players, seat, replace(seats.players[seat], **changes))
    return replace(seats, players=read_players(players))


def _reseat(table: TableState, seats: Seats, action: str, line: str) -> Change:
    running = table.playing
    return table.go_on(
        running.change(running.evening.reseat(running.state, seats), "move", action), line
    )


def _amend(table: TableState, seats: Seats, action: str) -> Change:
    """Change what the game itself does not care about."""
    running = table.playing
    amended = Outcome(replace(running.state, seats=seats))
    return table.go_on(running.change(amended, "correction", action), f"{action}.")
