"""Answers enquiries that change nothing: the games on offer, names, and past games."""

from contextlib import suppress
from dataclasses import replace as changed
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sleighbell.rules.game import Game
from sleighbell.rules.games import all_games, find_game
from sleighbell.rules.options import TABLE_OPTIONS
from sleighbell.rules.pipeline.build_turn import build_turn
from sleighbell.rules.play.names import confusions, read_players
from sleighbell.rules.play.pace import minutes_left
from sleighbell.rules.play.running_game import RunningGame
from sleighbell.rules.play.starting import options_at, rehearse
from sleighbell.rules.play.table_state import TableState
from sleighbell.rules.storage import save_file
from sleighbell.rules.storage.records import Head
from sleighbell.shared import limits, requests
from sleighbell.shared.errors import Refused

Enquiry = (
    requests.ListGames
    | requests.DescribeGame
    | requests.CheckNames
    | requests.ListSaves
    | requests.ReadSave
    | requests.ExportSave
)


def answer(table: TableState, enquiry: Enquiry) -> Struct:
    match enquiry:
        case requests.ListGames(players):
            cards = (_describe(table, requests.DescribeGame(name, players)) for name in all_games())
            return requests.Catalogue(tuple(cards), table.head.lobby.players)
        case requests.DescribeGame():
            return _describe(table, enquiry)
        case requests.CheckNames(names):
            return requests.NameCheck(tuple(confusions(read_players(names))))
        case requests.ListSaves():
            return requests.Saves(tuple(map(summary, _readable_games(table))))
        case requests.ReadSave(game_id):
            return _record(table, _chosen(table, game_id))
        case requests.ExportSave(game_id):
            return save_file.write(table, _chosen(table, game_id))


def summary(running: RunningGame) -> requests.SaveSummary:
    names, game = tuple(map(running.seats.name, running.seats.order)), running.game
    return requests.SaveSummary(
        running.id, game.name, game.title, running.header.started, names, running.over
    )


def _chosen(table: TableState, game_id: int | None) -> RunningGame:
    return table.playing if game_id is None else table.past_games.latest(game_id)


def _readable_games(table: TableState) -> list[RunningGame]:
    found = []
    for game_id in range(table.head.games, 0, -1)[: limits.LISTED_SAVES]:
        # One from a newer version must not hide the rest. Opening it by its number says why.
        with suppress(Refused):
            found.append(table.past_games.latest(game_id))
    return found


def _record(table: TableState, running: RunningGame) -> requests.GameRecord:
    steps = table.past_games.history(running)
    log = tuple(requests.LogEntry(step.rev, step.kind, step.action, step.lines) for step in steps)
    view = build_turn(changed(table, head=Head(rev=running.step.rev), running=running)).view()
    return requests.GameRecord(summary(running), view, log)


def _describe(table: TableState, wanted: requests.DescribeGame) -> requests.GameCard:
    if wanted.game is None:
        return _card(table, table.playing.game, table.playing.state)
    game = find_game(wanted.game)
    options = options_at(table.defaults, game, wanted.options, wanted.rules)
    return _card(table, game, rehearse(game, wanted.players, options))


def _card(table: TableState, game: Game[Any], state: Any) -> requests.GameCard:
    fields = tuple(
        replace(option.field, value=option.show(getattr(state.options, option.key)))
        for option in (*game.options, *TABLE_OPTIONS)
        if option.field
    )
    return requests.GameCard(
        game=game.name,
        title=game.title,
        summary=game.summary,
        credit=game.credit,
        picture=game.picture,
        least_players=game.least_players,
        most_players=limits.PLAYERS,
        minutes=minutes_left(table.head, game, state),
        rules=game.rules(state.options),
        phrases=game.phrases,
        options=fields,
        **game.card(state),
    )
