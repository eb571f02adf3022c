"""A game's rules on one page, with the authors' told apart from ours."""

from collections.abc import Sequence

from sleighbell.display.printables.page import start_page
from sleighbell.display.printables.sheet import BLUE, GOLD, GREEN, INK, RED, Box, Pen, Sheet
from sleighbell.shared.requests import FaceCard, GameCard
from sleighbell.shared.view import Field

_ORIGINS = {"authors": "", "ours": " (ours)", "house": " (house rule)"}
_GUTTER = 6


def draw_rules(sheet: Sheet, card: GameCard) -> None:
    subtitle = f"{card.least_players} to {card.most_players} players"
    space = start_page(sheet, card.title, subtitle, card.credit)
    pen = Pen(19)
    with sheet.rehearsal():
        while _Column(sheet, space, pen).write(card) > space.y + space.height:
            pen = pen.scaled(0.97)
    _Column(sheet, space, pen).write(card)


class _Column:
    """Writes down the page, in a size that follows from its pen."""

    def __init__(self, sheet: Sheet, space: Box, pen: Pen) -> None:
        self._sheet, self._space, self._pen = sheet, space, pen
        self._y = space.y

    def write(self, card: GameCard) -> float:
        self._text(card.summary, Pen(self._pen.size * 1.1, INK, "Italic"))
        self._list("How to play", [rule.text for rule in card.rules if not rule.ours], True)
        if card.faces:
            self._heading("The die")
            half = (len(card.faces) + 1) // 2
            for row in range(half):
                self._faces(card.faces[row::half])
        ours = [rule.text for rule in card.rules if rule.ours]
        self._list("Our own rules, where the authors are silent", ours, False)
        if options := [option for option in card.options if option.value not in (None, "")]:
            self._heading("At this table")
            self._settings([*map(_setting, options)])
        if card.phrases:
            self._heading("Things to say")
            phrases = " · ".join(f"“{phrase}”" for phrase in card.phrases)
            self._text(phrases, Pen(self._pen.size, GREEN, "Italic"))
        return self._y

    def _text(self, text: str, pen: Pen, indent: float = 0) -> None:
        x, width = self._space.x + indent, self._space.width - indent
        self._y = self._sheet.paragraph(text, x, self._y, width, pen) + self._pen.leading * 0.15

    def _heading(self, text: str) -> None:
        self._y += self._pen.leading * 0.5
        self._text(text, Pen(self._pen.size * 1.25, RED, "ExtraBold"))
        left, y = self._space.x, self._y - self._pen.leading * 0.1
        self._sheet.line([(left, y), (left + self._space.width, y)], GOLD, 0.35)
        self._y += self._pen.leading * 0.25

    def _list(self, heading: str, rules: Sequence[str], numbered: bool) -> None:
        if rules:
            self._heading(heading)
        step = self._pen.leading
        for number, rule in enumerate(rules, 1):
            if numbered:
                mark = Box(self._space.x, self._y - 0.1, step, step + 0.2)
                self._sheet.label(str(number), mark, Pen(self._pen.size, GREEN, "ExtraBold"))
            else:
                centre = (self._space.x + step / 2, self._y + step / 2)
                self._sheet.picture("snowflake", centre, step * 0.7)
            self._text(rule, self._pen, indent=step * 1.4)

    def _settings(self, settings: Sequence[str]) -> None:
        width, half = (self._space.width - _GUTTER) / 2, (len(settings) + 1) // 2
        ends = [self._y, self._y]
        for number, setting in enumerate(settings):
            side = number // half
            x = self._space.x + side * (width + _GUTTER)
            ends[side] = self._sheet.paragraph(
                setting, x, ends[side], width, self._pen.scaled(0.85)
            )
        self._y = max(ends)

    def _faces(self, pair: Sequence[FaceCard]) -> None:
        width, size = (self._space.width - _GUTTER) / 2, self._pen.leading * 2.2
        ends = [self._y + size]
        for side, face in enumerate(pair):
            left = self._space.x + side * (width + _GUTTER)
            self._sheet.picture(face.symbol, (left + size / 2, self._y + size / 2), size)
            x, room = left + size + 2, width - size - 2
            title = f"{face.number}. {face.name}{_ORIGINS[face.origin]}"
            colour = GREEN if face.origin == "authors" else BLUE
            y = self._sheet.paragraph(
                title, x, self._y, room, Pen(self._pen.size, colour, "ExtraBold")
            )
            ends.append(self._sheet.paragraph(face.meaning, x, y, room, self._pen.scaled(0.92)))
        self._y = max(ends) + self._pen.leading * 0.25


def _setting(option: Field) -> str:
    if isinstance(option.value, bool):
        return f"{option.label}: {'yes' if option.value else 'no'}"
    labels = {pick.value: pick.label for pick in option.picks}
    return f"{option.label}: {labels.get(str(option.value), option.value)}"
