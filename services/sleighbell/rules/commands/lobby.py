"""Getting from one game to the next without hands: choose, add players, start, play again."""

from dataclasses import replace as changed
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import in_lobby, in_lobby_or_bends, in_play, with_a_game
from sleighbell.rules.commands.seating import STRENGTH, seat_newcomers, strength_of
from sleighbell.rules.game import Say, read_wording
from sleighbell.rules.games import all_games, find_game
from sleighbell.rules.options import TABLE_OPTIONS
from sleighbell.rules.play.names import confusions, elf, read_players, spoken_name
from sleighbell.rules.play.prompts import choice_of_games, table_prompt
from sleighbell.rules.play.starting import options_at, start
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.rules.storage.records import Lobby
from sleighbell.shared.name_lists import read_names
from sleighbell.shared.phrases import Move
from sleighbell.shared.requests import Player
from sleighbell.shared.view import Field

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)


def _is_over(table: TableState) -> Say | None:
    return with_a_game(table) or (WORDS.STILL_GOING if table.in_play else None)


def _is_ready(table: TableState) -> Say | None:
    game = all_games().get(table.head.lobby.game or "")
    ready = game and len(table.head.lobby.players) >= game.about.least_players
    return in_lobby(table) or (None if ready else WORDS.NOT_READY)


@COMMANDS.add("play-again", gate=_is_over)
def play_again(table: TableState, _move: Move) -> Change:
    return _start(table, _next_lobby(table))


@COMMANDS.add("end-game", gate=in_play, confirm=WORDS.ASK_END)
def end_game(table: TableState, _move: Move) -> Change:
    return _to_lobby(table, _next_lobby(table), WORDS.ENDED)


@COMMANDS.add("new-game", gate=with_a_game, confirm=WORDS.ASK_NEW)
def new_game(table: TableState, _move: Move) -> Change:
    return _to_lobby(table, replace(_next_lobby(table), game=None, options={}))


@COMMANDS.add("choose-game", confirm=WORDS.ASK_CHANGE)
def choose_game(table: TableState, move: Move) -> Change:
    lobby, game = _next_lobby(table), find_game(move.values["game"]).name
    kept = [option.key for option in TABLE_OPTIONS if table.running is None]
    options = {key: it for key, it in lobby.options.items() if game == lobby.game or key in kept}
    return _to_lobby(table, replace(lobby, game=game, options=options))


@COMMANDS.add("games")
def list_games(table: TableState, _move: Move) -> Change:
    return table.tell(choice_of_games())


@COMMANDS.add("start", gate=_is_ready)
def start_game(table: TableState, _move: Move) -> Change:
    return _start(table, table.head.lobby)


@COMMANDS.add("add-elf", gate=in_lobby_or_bends, fields=(STRENGTH,))
def add_elf(table: TableState, move: Move) -> Change:
    seated = table.running.seats.players if table.running else table.head.lobby.players
    return _add(table, [elf(seated, strength_of(move))])


@COMMANDS.add("who-plays")
def who_plays(table: TableState, _move: Move) -> Change:
    names = [player.name for player in _next_lobby(table).players]
    return table.tell(WORDS.PLAYERS(names=names) if names else WORDS.NO_PLAYERS)


@COMMANDS.add("add", gate=in_lobby)
@COMMANDS.add("join", gate=in_lobby_or_bends, fields=(Field("name", "Name", "text"),))
def add_players(table: TableState, move: Move) -> Change:
    return _add(table, [Player(spoken_name(name)) for name in read_names(move.values["name"])])


@COMMANDS.add("remove", gate=in_lobby)
def remove(table: TableState, move: Move) -> Change:
    players = list(table.head.lobby.players)
    gone = players.pop(move.number("player"))
    return _to_lobby(
        table, replace(table.head.lobby, players=tuple(players)), WORDS.REMOVED(name=gone.name)
    )


@COMMANDS.add("clear", gate=in_lobby)
def clear(table: TableState, _move: Move) -> Change:
    return _to_lobby(table, replace(table.head.lobby, players=()))


def _add(table: TableState, newcomers: list[Player]) -> Change:
    if not newcomers:
        raise WORDS.NO_NAME.refusal("invalid")
    if table.running:
        return seat_newcomers(table, newcomers)
    lobby = table.head.lobby
    players = read_players((*lobby.players, *newcomers))
    known = confusions(lobby.players)
    warnings = [warning for warning in confusions(players) if warning not in known]
    added = [player.name for player in players[len(lobby.players) :]]
    return table.tell(WORDS.ADDED(names=added), *warnings, lobby=replace(lobby, players=players))


def _next_lobby(table: TableState) -> Lobby:
    """The lobby, with those who are at the table now."""
    if (running := table.running) is None:
        return table.head.lobby
    players = tuple(running.seats.players[seat] for seat in running.seats.present)
    options: dict[str, Any] = dict(running.header.options)
    return Lobby(running.game.name, players, options)


def _to_lobby(table: TableState, lobby: Lobby, *lines: Say) -> Change:
    cleared = changed(
        table, head=replace(table.head, game_id=None, lobby=lobby, paused=False), running=None
    )
    return cleared.tell(*lines, table_prompt(cleared))


def _start(table: TableState, lobby: Lobby) -> Change:
    game = find_game(lobby.game or "")
    options = options_at(table.defaults, game, lobby.options)
    return start(table, game, lobby.players, options, lobby.minutes)
