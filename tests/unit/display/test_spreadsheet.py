import csv
import io

import pytest

from sleighbell.display.spreadsheet import as_csv
from sleighbell.shared.board import Board, Gift, ScoreRow, ScoreTable
from sleighbell.shared.view import PlayerView, View


def rows(*players, **widgets):
    data = as_csv(View(rev=1, players=players, board=Board(**widgets)))
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_scores_have_a_column_for_each_round():
    scores = ScoreTable(("2", "4"), (ScoreRow('José, "Pepe"', (7, None), 7, 1),))
    assert rows(PlayerView('José, "Pepe"', score=7), scores=scores) == [
        ["Player", "Round 2", "Round 4", "Total", "Place"],
        ['José, "Pepe"', "7", "", "7", "1"],
    ]


def test_gifts_are_listed_with_their_tags_and_labels():
    gifts = (Gift(3, True, "socks"), Gift(None, False))
    assert rows(PlayerView("Ann", gifts=gifts, chips=0)) == [
        ["Player", "Gifts", "Chips"],
        ["Ann", "number 3 (socks); gift (wrapped)", "0"],
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\uff1d1"])
def test_a_name_is_never_a_formula(name):
    assert rows(PlayerView(name))[1] == [f"'{name}"]
