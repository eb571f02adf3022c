"""A game that does not exist, since the printables must need nothing but a card and a record."""

from typing import get_args

from sleighbell.shared.board import Board, Place, Podium, ScoreRow, ScoreTable, Symbol
from sleighbell.shared.requests import FaceCard, GameCard, GameRecord, Rule, SaveSummary
from sleighbell.shared.view import Field, View

CARD = GameCard(
    game="figgy",
    title="Figgy Pudding",
    summary="Nobody goes until they get some.",
    credit="After a carol.",
    picture="santa",
    least_players=2,
    most_players=24,
    minutes=10,
    rules=(Rule("Stir clockwise."), Rule("Ties share the sixpence.", ours=True)),
    phrases=("stir", "pass the spoon"),
    options=(Field("brandy", "Light the brandy", "switch", value=True),),
    faces=tuple(
        FaceCard(n, "stir", f"Plum {chr(64 + n)}", "Stir!", "Stir once.", symbol, origin)
        for n, symbol, origin in zip(
            range(1, 13), get_args(Symbol), ["authors"] * 10 + ["ours", "house"], strict=False
        )
    ),
    columns=tuple(map(str, range(1, 13))),
    tags=20,
)


def record(names):
    rows = [
        ScoreRow(name, (101 + n,) * 11 + (None,), 9000 - n, n + 1) for n, name in enumerate(names)
    ]
    places = [Place(row.name, row.place, f"{row.total} plums", "Never spilt") for row in rows]
    board = Board(
        scores=ScoreTable(CARD.columns, tuple(rows)),
        podium=Podium(tuple(places), ("The pudding caught fire.",)),
    )
    summary = SaveSummary(1, CARD.game, CARD.title, "2026-12-25T15:00:00+00:00", tuple(names), True)
    return GameRecord(summary, View(rev=9, over=True, board=board), ())
