"""Answers enquiries that change nothing: the games on offer, names, and past games."""

from contextlib import suppress
from dataclasses import replace as changed
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sleighbell.rules import save_file
from sleighbell.rules.game import Game
from sleighbell.rules.games import all_games, find_game
from sleighbell.rules.match import Match
from sleighbell.rules.names import confusions, read_players
from sleighbell.rules.options import TABLE_OPTIONS
from sleighbell.rules.pace import minutes_left
from sleighbell.rules.records import Head
from sleighbell.rules.scene import Scene
from sleighbell.rules.starting import options_at, rehearse
from sleighbell.rules.turn import build_turn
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


def answer(scene: Scene, enquiry: Enquiry) -> Struct:
    match enquiry:
        case requests.ListGames(players):
            cards = (_describe(scene, requests.DescribeGame(name, players)) for name in all_games())
            return requests.Catalogue(tuple(cards), scene.head.lobby.players)
        case requests.DescribeGame():
            return _describe(scene, enquiry)
        case requests.CheckNames(names):
            return requests.NameCheck(tuple(confusions(read_players(names))))
        case requests.ListSaves():
            return requests.Saves(tuple(map(summary, _readable_games(scene))))
        case requests.ReadSave(game_id):
            return _record(scene, _chosen(scene, game_id))
        case requests.ExportSave(game_id):
            return save_file.write(scene, _chosen(scene, game_id))


def summary(match: Match) -> requests.SaveSummary:
    names, game = tuple(map(match.seats.name, match.seats.order)), match.game
    return requests.SaveSummary(
        match.id, game.name, game.title, match.header.started, names, match.over
    )


def _chosen(scene: Scene, game_id: int | None) -> Match:
    return scene.playing if game_id is None else scene.archive.latest(game_id)


def _readable_games(scene: Scene) -> list[Match]:
    found = []
    for game_id in range(scene.head.games, 0, -1)[: limits.LISTED_SAVES]:
        # One from a newer version must not hide the rest. Opening it by its number says why.
        with suppress(Refused):
            found.append(scene.archive.latest(game_id))
    return found


def _record(scene: Scene, match: Match) -> requests.GameRecord:
    steps = scene.archive.history(match)
    log = tuple(requests.LogEntry(step.rev, step.kind, step.action, step.lines) for step in steps)
    view = build_turn(changed(scene, head=Head(rev=match.step.rev), match=match)).view()
    return requests.GameRecord(summary(match), view, log)


def _describe(scene: Scene, wanted: requests.DescribeGame) -> requests.GameCard:
    if wanted.game is None:
        return _card(scene, scene.playing.game, scene.playing.state)
    game = find_game(wanted.game)
    options = options_at(scene.house, game, wanted.options, wanted.rules)
    return _card(scene, game, rehearse(game, wanted.players, options))


def _card(scene: Scene, game: Game[Any], state: Any) -> requests.GameCard:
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
        minutes=minutes_left(scene.head, game, state),
        rules=game.rules(state.options),
        phrases=game.phrases,
        options=fields,
        **game.card(state),
    )
