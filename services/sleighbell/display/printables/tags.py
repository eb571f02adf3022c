"""Numbered gift tags, sixteen to a page."""

from sleighbell.display.printables.sheet import (
    GREEN,
    GREY,
    MARGIN,
    RED,
    RULE,
    WHITE,
    Box,
    Pen,
    Sheet,
)
from sleighbell.shared.requests import GameCard

_ACROSS, _DOWN = 4, 4
_GAP = 3
_PICTURES = ("holly", "bell", "tree", "snowflake")


def draw_tags(sheet: Sheet, card: GameCard) -> None:
    for index in range(card.tags):
        row, column = divmod(index % (_ACROSS * _DOWN), _ACROSS)
        if row == column == 0:
            sheet.pdf.add_page()
        width = (sheet.pdf.w - 2 * MARGIN + _GAP) / _ACROSS
        height = (sheet.pdf.h - 2 * MARGIN + _GAP) / _DOWN
        box = Box(MARGIN + column * width, MARGIN + row * height, width - _GAP, height - _GAP)
        _tag(sheet, box, index + 1, card, (RED, GREEN)[(row + column) % 2])


def _tag(sheet: Sheet, box: Box, number: int, card: GameCard, colour: str) -> None:
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    middle, corner = left + box.width / 2, 11
    cap = [(left, top + corner), (left + corner, top), (right - corner, top), (right, top + corner)]
    sheet.fill(cap, colour)
    sheet.dot((middle, top + 5.5), 2.5, WHITE)
    for x in range(int(box.width // 6)):
        foot = left + (box.width % 6) / 2 + 6 * x
        stripe = [
            (foot, bottom),
            (foot + 3, bottom - 3),
            (foot + 6, bottom - 3),
            (foot + 3, bottom),
        ]
        sheet.fill(stripe, colour)
    sheet.line([*cap, (right, bottom), (left, bottom), cap[0]], RULE)

    sheet.label(
        str(number), Box(left + 2, top + 10, box.width - 4, 30), Pen(70, colour, "ExtraBold")
    )
    # The picture and the words below show which way up a 6 or a 9 is.
    pictures = (*_PICTURES, card.picture)
    sheet.picture(pictures[(number - 1) % len(pictures)], (middle, (top + 28 + bottom) / 2), 14)
    sheet.label(card.title, Box(left + 2, bottom - 9, box.width - 4, 5), Pen(10, GREY, "Italic"))
