"""Getting from one game to the next without hands: choose, add players, start, play again."""

import re
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands, bends, in_lobby, in_play, with_a_game
from sleighbell.rules.commands.seating import STRENGTH, seat_newcomer, strength_of
from sleighbell.rules.games import all_games
from sleighbell.rules.names import confusions, elf, read_players, spoken_name
from sleighbell.rules.prompts import table_prompt
from sleighbell.rules.records import Lobby
from sleighbell.rules.scene import Change, Scene
from sleighbell.rules.starting import options_at, start
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move
from sleighbell.shared.requests import Player
from sleighbell.shared.view import Field
from sleighbell.shared.words import listed

COMMANDS = Commands()

_KEPT = "The game so far is kept under past games. Yes or no?"


def _can_add(scene: Scene) -> str | None:
    return bends(scene) if scene.match else None


def _is_over(scene: Scene) -> str | None:
    return with_a_game(scene) or ("The game is still going." if scene.in_play else None)


def _is_ready(scene: Scene) -> str | None:
    game = all_games().get(scene.head.lobby.game or "")
    ready = game and len(scene.head.lobby.players) >= game.least_players
    return in_lobby(scene) or (None if ready else "We are not ready to start.")


@COMMANDS.add(
    "play-again",
    "play again",
    "[lets] play again",
    "(another|one more) game",
    "rematch",
    gate=_is_over,
    label="Play again",
)
def play_again(scene: Scene, _move: Move) -> Change:
    return _start(scene, _next_lobby(scene))


@COMMANDS.add(
    "end-game",
    "end the game",
    "(end|quit|stop|abandon) [this] game",
    gate=in_play,
    cost="high",
    label="End the game",
    confirm=f"End this game? {_KEPT}",
)
def end_game(scene: Scene, _move: Move) -> Change:
    return _to_lobby(scene, _next_lobby(scene), "The game is put away.")


@COMMANDS.add(
    "new-game",
    "new game",
    "(start|play) a (new|different) game",
    gate=with_a_game,
    cost="high",
    label="New game",
    confirm=f"Start a new game? {_KEPT}",
)
def new_game(scene: Scene, _move: Move) -> Change:
    return _to_lobby(scene, replace(_next_lobby(scene), game=None, options={}))


@COMMANDS.add(
    "choose-game", "[lets] play {game}", cost="high", confirm=f"Change to another game? {_KEPT}"
)
def choose_game(scene: Scene, move: Move) -> Change:
    lobby, game = _next_lobby(scene), move.values["game"]
    options = lobby.options if game == lobby.game else {}
    return _to_lobby(scene, replace(lobby, game=game, options=options))


@COMMANDS.add(
    "start",
    "start",
    "[lets] (start|begin) [game]",
    "that is everyone",
    gate=_is_ready,
    label="Start",
)
def start_game(scene: Scene, _move: Move) -> Change:
    return _start(scene, scene.head.lobby)


@COMMANDS.add(
    "add-elf",
    "add [a|an|another] [{strength}] (elf|computer [player])",
    gate=_can_add,
    cost="high",
    label="Add a computer player",
    fields=(STRENGTH,),
)
def add_elf(scene: Scene, move: Move) -> Change:
    seated = scene.match.seats.players if scene.match else scene.head.lobby.players
    return _add(scene, [elf(seated, strength_of(move))])


@COMMANDS.add("who-plays", "who is playing", cost="free")
def who_plays(scene: Scene, _move: Move) -> Change:
    names = [player.name for player in _next_lobby(scene).players]
    return scene.tell(f"{listed(names)}." if names else "Nobody yet.")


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
def add_players(scene: Scene, move: Move) -> Change:
    said = move.values["name"]
    names = [said] if scene.match else filter(str.strip, re.split(r",|\band\b", said))
    return _add(scene, [Player(spoken_name(name)) for name in names])


@COMMANDS.add("remove", "remove [player] {player}", gate=in_lobby, cost="high")
def remove(scene: Scene, move: Move) -> Change:
    players = list(scene.head.lobby.players)
    gone = players.pop(move.number("player"))
    return _to_lobby(
        scene, replace(scene.head.lobby, players=tuple(players)), f"Removed {gone.name}."
    )


@COMMANDS.add("clear", "(remove everyone|clear players|new players)", gate=in_lobby, cost="high")
def clear(scene: Scene, _move: Move) -> Change:
    return _to_lobby(scene, replace(scene.head.lobby, players=()))


def _add(scene: Scene, newcomers: list[Player]) -> Change:
    if not newcomers:
        raise Refused("I heard no name. Say “add player Ann”.", "invalid")
    if scene.match:
        return seat_newcomer(scene, newcomers[0])
    lobby = scene.head.lobby
    players = read_players((*lobby.players, *newcomers))
    known = confusions(lobby.players)
    warnings = [warning for warning in confusions(players) if warning not in known]
    added = listed([player.name for player in players[len(lobby.players) :]])
    return scene.tell(f"Added {added}.", *warnings, lobby=replace(lobby, players=players))


def _next_lobby(scene: Scene) -> Lobby:
    """The lobby, with those who are at the table now."""
    if (match := scene.match) is None:
        return scene.head.lobby
    players = tuple(match.seats.players[seat] for seat in match.seats.present)
    options: dict[str, Any] = dict(match.header.options)
    return Lobby(match.game.name, players, options)


def _to_lobby(scene: Scene, lobby: Lobby, *lines: str) -> Change:
    cleared = changed(
        scene, head=replace(scene.head, game_id=None, lobby=lobby, paused=False), match=None
    )
    return cleared.tell(*lines, table_prompt(cleared))


def _start(scene: Scene, lobby: Lobby) -> Change:
    game = all_games()[lobby.game or ""]
    options = options_at(scene.house, game, lobby.options)
    return start(scene, game, lobby.players, options, lobby.minutes)
