"""Starts a game at a table."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from sleighbell.rules import house_rules
from sleighbell.rules.game import Game, Outcome
from sleighbell.rules.options import GameOptions
from sleighbell.rules.play.names import read_players
from sleighbell.rules.play.pace import moves_in
from sleighbell.rules.play.running_game import RunningGame
from sleighbell.rules.play.table_state import Change, Defaults, TableState
from sleighbell.rules.play.words import WORDS
from sleighbell.rules.seats import Seats
from sleighbell.rules.storage.records import FORMAT, Header, Lobby
from sleighbell.shared import limits
from sleighbell.shared.requests import Player


def options_at(
    defaults: Defaults, game: Game[Any], options: Mapping[str, Any] | None, rules: str = ""
) -> GameOptions:
    """The options in force: the table's defaults, unless other rules or options are given."""
    own_dice = {"dice": "real"} if defaults.real_dice else {}
    return house_rules.options_for(game, rules or defaults.rules, own_dice | dict(options or {}))


def set_up(
    game: Game[Any], entries: Sequence[str | Player], options: GameOptions, seed: str = ""
) -> Outcome[Any]:
    players = read_players(entries)
    if (missing := game.about.least_players - len(players)) > 0:
        raise WORDS.TOO_FEW_PLAYERS.refusal(
            "invalid",
            title=game.about.title,
            least=game.about.least_players,
            most=limits.PLAYERS,
            missing=missing,
        )
    if options.dice == "real":
        players = tuple(replace(player, real_dice=not player.computer) for player in players)
    if by_lot := game.flow.setup_by_lot:
        lot = hashlib.sha256(f"{seed}/lot".encode()).digest()[:4]
        return by_lot(Seats.of(players), options, int.from_bytes(lot))
    return game.flow.setup(Seats.of(players), options)


def rehearse(game: Game[Any], players: int, options: GameOptions) -> Any:
    """The first state of a game for so many players, to describe or to time."""
    count = min(max(players, game.about.least_players), limits.PLAYERS)
    return set_up(game, [f"Guest {seat}" for seat in range(1, count + 1)], options).state


def start(
    table: TableState,
    game: Game[Any],
    players: Sequence[str | Player],
    options: GameOptions,
    minutes: int | None = None,
) -> Change:
    seed = new_seed(table.defaults)
    opening = set_up(game, players, options, seed)
    if minutes and (evening := game.evening):
        opening = opening.then(lambda s: evening.fit(s, moves_in(table.head, game, minutes)))
    written = msgspec.to_builtins(options)
    started = table.defaults.today().isoformat(timespec="seconds")
    header = Header(FORMAT, secrets.token_hex(8), game.name, written, seed, started)
    change = table.go_on(RunningGame.begin(table.head.games + 1, header, game, opening))
    lobby = Lobby(game.name, read_players(players), written)
    return change._replace(head=replace(change.head, games=table.head.games + 1, lobby=lobby))


def new_seed(defaults: Defaults) -> str:
    return secrets.token_hex(16) if defaults.seed is None else str(defaults.seed)
