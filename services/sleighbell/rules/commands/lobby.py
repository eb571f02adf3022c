"""Getting from one game to the next without hands: choose, add players, start, play again."""

import re
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands, bends, in_lobby, in_play, with_a_game
from sleighbell.rules.commands.seating import STRENGTH, seat_newcomer, strength_of
from sleighbell.rules.games import all_games
from sleighbell.rules.play.names import confusions, elf, read_players, spoken_name
from sleighbell.rules.play.prompts import table_prompt
from sleighbell.rules.play.starting import options_at, start
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.rules.storage.records import Lobby
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move
from sleighbell.shared.requests import Player
from sleighbell.shared.view import Field
from sleighbell.shared.words import listed

COMMANDS = Commands()

_KEPT = "The game so far is kept under past games. Yes or no?"


def _can_add(table: TableState) -> str | None:
    return bends(table) if table.running else None


def _is_over(table: TableState) -> str | None:
    return with_a_game(table) or ("The game is still going." if table.in_play else None)


def _is_ready(table: TableState) -> str | None:
    game = all_games().get(table.head.lobby.game or "")
    ready = game and len(table.head.lobby.players) >= game.least_players
    return in_lobby(table) or (None if ready else "We are not ready to start.")


@COMMANDS.add(
    "play-again",
    "play again",
    "[lets] play again",
    "(another|one more) game",
    "rematch",
    gate=_is_over,
    label="Play again",
)
def play_again(table: TableState, _move: Move) -> Change:
    return _start(table, _next_lobby(table))


@COMMANDS.add(
    "end-game",
    "end the game",
    "(end|quit|stop|abandon) [this] game",
    gate=in_play,
    cost="high",
    label="End the game",
    confirm=f"End this game? {_KEPT}",
)
def end_game(table: TableState, _move: Move) -> Change:
    return _to_lobby(table, _next_lobby(table), "The game is put away.")


@COMMANDS.add(
    "new-game",
    "new game",
    "(start|play) a (new|different) game",
    gate=with_a_game,
    cost="high",
    label="New game",
    confirm=f"Start a new game? {_KEPT}",
)
def new_game(table: TableState, _move: Move) -> Change:
    return _to_lobby(table, replace(_next_lobby(table), game=None, options={}))


@COMMANDS.add(
    "choose-game", "[lets] play {game}", cost="high", confirm=f"Change to another game? {_KEPT}"
)
def choose_game(table: TableState, move: Move) -> Change:
    lobby, game = _next_lobby(table), move.values["game"]
    options = lobby.options if game == lobby.game else {}
    return _to_lobby(table, replace(lobby, game=game, options=options))


@COMMANDS.add(
    "start",
    "start",
    "[lets] (start|begin) [game]",
    "that is everyone",
    gate=_is_ready,
    label="Start",
)
def start_game(table: TableState, _move: Move) -> Change:
    return _start(table, table.head.lobby)


@COMMANDS.add(
    "add-elf",
    "add [a|an|another] [{strength}] (elf|computer [player])",
    gate=_can_add,
    cost="high",
    label="Add a computer player",
    fields=(STRENGTH,),
)
def add_elf(table: TableState, move: Move) -> Change:
    seated = table.running.seats.players if table.running else table.head.lobby.players
    return _add(table, [elf(seated, strength_of(move))])


@COMMANDS.add("who-plays", "who is playing", cost="free")
def who_plays(table: TableState, _move: Move) -> Change:
    names = [player.name for player in _next_lobby(table).players]
    return table.tell(f"{listed(names)}." if names else "Nobody yet.")


# Registered from the bottom up, so "add player Ann" is tried before "add Ann".
@COMMANDS.add("add", "add {name:text}", "{name:text} is playing", gate=in_lobby, cost="high")
@COMMANDS.add(
    "join",
    "add (player|players) {name:text}",
    "{name:text} (is joining|joins) game",
    gate=_can_add,
    cost="high",
    label="Add a player",
    fields=(Field("name", "Name", "text"),),
)
def add_players(table: TableState, move: Move) -> Change:
    said = move.values["name"]
    names = [said] if table.running else filter(str.strip, re.split(r",|\band\b", said))
    return _add(table, [Player(spoken_name(name)) for name in names])


@COMMANDS.add("remove", "remove [player] {player}", gate=in_lobby, cost="high")
def remove(table: TableState, move: Move) -> Change:
    players = list(table.head.lobby.players)
    gone = players.pop(move.number("player"))
    return _to_lobby(
        table, replace(table.head.lobby, players=tuple(players)), f"Removed {gone.name}."
    )


@COMMANDS.add("clear", "(remove everyone|clear players|new players)", gate=in_lobby, cost="high")
def clear(table: TableState, _move: Move) -> Change:
    return _to_lobby(table, replace(table.head.lobby, players=()))


def _add(table: TableState, newcomers: list[Player]) -> Change:
    if not newcomers:
        raise Refused("I heard no name. Say “add player Ann”.", "invalid")
    if table.running:
        return seat_newcomer(table, newcomers[0])
    lobby = table.head.lobby
    players = read_players((*lobby.players, *newcomers))
    known = confusions(lobby.players)
    warnings = [warning for warning in confusions(players) if warning not in known]
    added = listed([player.name for player in players[len(lobby.players) :]])
    return table.tell(f"Added {added}.", *warnings, lobby=replace(lobby, players=players))


def _next_lobby(table: TableState) -> Lobby:
    """The lobby, with those who are at the table now."""
    if (running := table.running) is None:
        return table.head.lobby
    players = tuple(running.seats.players[seat] for seat in running.seats.present)
    options: dict[str, Any] = dict(running.header.options)
    return Lobby(running.game.name, players, options)


def _to_lobby(table: TableState, lobby: Lobby, *lines: str) -> Change:
    cleared = changed(
        table, head=replace(table.head, game_id=None, lobby=lobby, paused=False), running=None
    )
    return cleared.tell(*lines, table_prompt(cleared))


def _start(table: TableState, lobby: Lobby) -> Change:
    game = all_games()[lobby.game or ""]
    options = options_at(table.defaults, game, lobby.options)
    return start(table, game, lobby.players, options, lobby.minutes)
