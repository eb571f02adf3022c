"""A scoresheet: blank, with names, or filled in."""

from collections.abc import Sequence
from dataclasses import replace

from sleighbell.display.printables.page import played_on, start_page
from sleighbell.display.printables.sheet import CREAM, GREEN, INK, RED, RULE, WHITE, Box, Pen, Sheet
from sleighbell.shared.board import ScoreTable
from sleighbell.shared.requests import GameCard, GameRecord

_BLANK_ROWS = 8
_MOST_ROWS_IN_LANDSCAPE = 12
_HEAD = 9


def draw_scoresheet(
    sheet: Sheet, card: GameCard, names: Sequence[str], record: GameRecord | None
) -> None:
    if record and record.view.board.scores:
        draw_scores(sheet, record, record.view.board.scores)
        return
    rows = [[name] for name in (*names, *[""] * (_BLANK_ROWS - len(names)))]
    landscape = len(rows) <= _MOST_ROWS_IN_LANDSCAPE
    space = start_page(sheet, card.title, "Scoresheet", card.summary, landscape=landscape)
    _grid(sheet, space, card.columns, rows, stars=())


def draw_scores(sheet: Sheet, record: GameRecord, scores: ScoreTable) -> None:
    rows = [
        [row.name, *("" if cell is None else str(cell) for cell in row.cells), str(row.total)]
        for row in scores.rows
    ]
    winners = [n for n, row in enumerate(scores.rows) if record.view.over and row.place == 1]
    subtitle = f"Scoresheet, {played_on(record)}"
    landscape = len(rows) <= _MOST_ROWS_IN_LANDSCAPE
    space = start_page(sheet, record.summary.title, subtitle, landscape=landscape)
    _grid(sheet, space, scores.columns, rows, winners)


def _grid(
    sheet: Sheet, space: Box, columns: Sequence[str], rows: list[list[str]], stars: Sequence[int]
) -> None:
    height = min((space.height - _HEAD) / len(rows), 19)
    name_width, total_width = space.width * 0.23, space.width * 0.085
    step = (space.width - name_width - total_width) / len(columns)
    lefts = [space.x, *(space.x + name_width + n * step for n in range(len(columns) + 1))]
    right, bottom = space.x + space.width, space.y + _HEAD + height * len(rows)
    cells = [
        Box(left + 1, space.y, end - left - 2, _HEAD)
        for left, end in zip(lefts, [*lefts[1:], right], strict=True)
    ]

    sheet.fill(replace(space, height=_HEAD), GREEN)
    sheet.fill(Box(lefts[-1], space.y, total_width, _HEAD), RED)
    for cell, heading in zip(cells, ("Player", *columns, "Total"), strict=True):
        sheet.label(heading, cell, Pen(14, WHITE, "ExtraBold"))

    size = min(height * 1.5, 17)
    pens = [*[Pen(size)] * len(columns), Pen(size, RED, "ExtraBold")]
    for number, (name, *figures) in enumerate(rows):
        top = space.y + _HEAD + number * height
        if number % 2:
            sheet.fill(Box(space.x, top, space.width, height), CREAM)
        star = 7 if number in stars else 0
        if star:
            sheet.picture("star", (lefts[1] - 4.5, top + height / 2), 6)
        name_box = Box(space.x + 2, top + 0.4, name_width - 4 - star, height - 0.8)
        sheet.label(name, name_box, Pen(size, INK, "ExtraBold"), align=0)
        for cell, figure, pen in zip(cells[1:], figures, pens, strict=False):
            sheet.label(figure, replace(cell, y=top, height=height), pen)

    for top in (space.y + _HEAD + number * height for number in range(1, len(rows))):
        sheet.line([(space.x, top), (right, top)], RULE)
    for left in lefts[1:]:
        sheet.line([(left, space.y + _HEAD), (left, bottom)], RULE)
    frame = [(space.x, space.y), (right, space.y), (right, bottom), (space.x, bottom)]
    sheet.line([*frame, *frame[:2]], GREEN, 0.6)
