"""A game's results as CSV: a row for each player, with whatever the board holds."""

import csv
import io

from sleighbell.shared.board import Gift
from sleighbell.shared.view import PlayerView, View

Cell = str | int | None

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


def as_csv(view: View) -> bytes:
    rows = [_row(player, view) for player in view.players]
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    text = io.StringIO()
    lines: list[list[Cell]] = [[*headings], *([row.get(key) for key in headings] for row in rows)]
    csv.writer(text).writerows([_inert(cell) for cell in line] for line in lines)
    # Without the byte order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _row(player: PlayerView, view: View) -> dict[str, Cell]:
    row: dict[str, Cell] = {"Player": player.name}
    if scores := view.board.scores:
        for scored in scores.rows:
            if scored.name == player.name:
                columns = (f"Round {name}" if name.isdigit() else name for name in scores.columns)
                row |= dict(zip(columns, scored.cells, strict=False))
                row |= {"Total": scored.total, "Place": scored.place}
    elif player.score is not None:
        row["Total"] = player.score
    if player.gifts is not None:
        row["Gifts"] = "; ".join(map(_describe, player.gifts))
    if player.chips is not None:
        row["Chips"] = player.chips
    for place in view.board.podium.places if view.board.podium else ():
        if place.name == player.name:
            row |= {"Place": place.place, "Result": place.result}
    return row


def _describe(gift: Gift) -> str:
    name = "gift" if gift.tag is None else f"number {gift.tag}"
    return f"{name} ({gift.label or ('open' if gift.open else 'wrapped')})"


def _inert(cell: Cell) -> Cell:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
