import itertools
import re
import subprocess
import unicodedata
from io import BytesIO
from typing import get_args

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from sleighbell.display.printables import Kind, render
from sleighbell.display.printables.sheet import Sheet
from sleighbell.rules.games import all_media
from sleighbell.shared import limits
from sleighbell.shared.board import Board, Gift
from sleighbell.shared.errors import Refused
from sleighbell.shared.requests import Rule
from sleighbell.shared.view import PlayerView, View
from tests.unit.printables.cards import CARD, record

LONG_NAMES = [f"{'W' * (limits.NAME_LENGTH - 2)}{n:02}" for n in range(limits.PLAYERS)]


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def word_boxes(pdf):
    """For each page, its size and where poppler finds each word."""
    html = subprocess.check_output(["pdftotext", "-bbox", "-", "-"], input=pdf).decode()
    for page in html.split("<page")[1:]:
        size, *words = [
            [*map(float, re.findall(r'"([-\d.]+)"', tag))] for tag in page.split("<word")
        ]
        yield size, words


@pytest.mark.parametrize("kind", get_args(Kind))
@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_the_largest_table_stays_inside_a_printers_margins(kind, paper, points):
    pdf = render(kind, CARD, paper=paper, names=LONG_NAMES, record=record(LONG_NAMES))
    for (width, height), words in word_boxes(pdf):
        assert sorted(map(round, (width, height))) == points
        assert words
        for left, top, right, bottom in words:
            assert min(left, top, width - right, height - bottom) > 18


@pytest.mark.parametrize("kind", ["scoresheet", "results"])
def test_the_longest_names_are_printed_whole_and_touch_nothing(kind):
    pdf = render(kind, CARD, record=record(LONG_NAMES))
    assert all(name in pages(pdf)[0].replace(" ", "") for name in LONG_NAMES)
    _, words = next(word_boxes(pdf))
    for a, b in itertools.combinations(words, 2):
        side_by_side = a[2] <= b[0] or b[2] <= a[0]
        # The boxes of two lines of text always share a little.
        shared = min(a[3], b[3]) - max(a[1], b[1])
        assert side_by_side or shared < (a[3] - a[1]) / 3


@pytest.mark.parametrize(
    "name", ["Zoë", "Łukasz Dvořák", "Nguyễn Thị Hồng", "Αλέξανδρος", "Ґалина Їжак", "**{nb}** (\\"]
)
def test_a_name_prints_as_it_is_written(name):
    decomposed = unicodedata.normalize("NFD", name)
    assert name in pages(render("scoresheet", CARD, names=[decomposed]))[0]


def test_a_letter_that_the_font_lacks_leaves_a_blank_and_an_emoji_leaves_nothing():
    text = pages(render("scoresheet", CARD, names=["Li 明", "Bob 🎅\u200d\0 Jr", "\ud800"]))[0]
    assert "Li __ Bob Jr" in text


def test_a_filled_sheet_has_every_score_and_total():
    (text,) = pages(render("scoresheet", CARD, record=record(["Ann", "Bob"])))
    assert f"Ann {'101 ' * 11}9000 Bob {'102 ' * 11}8999" in text
    assert "25 December 2026" in text


def test_tags_are_numbered_once_each_across_pages():
    numbers = re.findall(r"\d+", " ".join(pages(render("tags", replace(CARD, tags=96)))))
    assert numbers == [str(n) for n in range(1, 97)]


def test_the_die_shows_the_faces_in_force():
    (text,) = pages(render("die", CARD))
    assert all(face.name in text for face in CARD.faces)


def test_every_picture_that_a_game_brings_for_paper_is_drawn_and_any_other_is_the_bell():
    pictures = all_media().pictures
    names = [name for name in pictures if pictures[name].paper]
    sheet = Sheet("a4", "", pictures)
    for name in (*names, "day-1", "bell", "../fonts/OFL"):
        sheet.pdf.add_page()
        sheet.picture(name, (50, 50), 20)
    drawn = [
        page.get_contents().get_data() for page in PdfReader(BytesIO(sheet.pdf.output())).pages
    ]
    assert len(set(drawn)) == len(names) + 2 > 12
    assert drawn[-1] == drawn[-2]


def test_the_rule_card_tells_the_authors_rules_from_ours():
    (text,) = pages(render("rules", CARD))
    theirs, ours = text.split("Our own rules")
    assert "Stir clockwise." in theirs
    assert "Ties share the sixpence." in ours.partition("The die")[0]
    assert re.findall(r"Plum (\w) \((.*?)\)", text) == [("K", "ours"), ("L", "house rule")]


def test_long_rules_still_take_one_page():
    rules = tuple(Rule(f"Rule {n}. " + "Stir and stir again. " * 12) for n in range(30))
    pdf = render("rules", replace(CARD, rules=rules))
    (((_, height), words),) = word_boxes(pdf)
    assert max(bottom for *_, bottom in words) < height - 18
    assert "Rule 29." in pages(pdf)[0]


def test_the_results_of_an_unfinished_game_say_who_holds_what():
    players = (PlayerView("Ann", gifts=(Gift(4, True, "socks"), Gift(None, False)), chips=1),)
    game = replace(record(["Ann"]), view=View(rev=3, players=players, board=Board()))
    (text,) = pages(render("results", CARD, record=game))
    assert "Ann number 4 (socks), a wrapped gift, 1 chip" in text


@pytest.mark.parametrize("kind", ["scoresheet", "tags", "die", "results"])
def test_what_a_game_does_not_have_is_refused(kind):
    with pytest.raises(Refused, match="Choose"):
        render(kind, replace(CARD, columns=(), tags=0, faces=()))
