from io import BytesIO

import pytest
from pypdf import PdfReader

from sleighbell.cli.local import LocalTable
from sleighbell.display.printables import render
from sleighbell.shared.requests import DescribeGame, ExportSave
from tests.harness.lone import in_this_process, refusal


@pytest.fixture
def printed(tmp_path):
    def run(*words):
        result = in_this_process("print", *words, "-o", tmp_path / "out.pdf")
        assert (result.returncode, result.stderr) == (0, "")
        pages = PdfReader(tmp_path / "out.pdf").pages
        return [" ".join(page.extract_text().split()) for page in pages]

    return run


@pytest.mark.parametrize(
    ("kind", "shown"),
    [("scoresheet", "12 Total"), ("tags", "16"), ("die", "Blizzard Left"), ("rules", "(ours)")],
)
def test_each_printable_needs_no_other_flag(printed, kind, shown):
    (page,) = printed(kind)
    assert shown in page


def test_names_and_paper_are_taken_as_people_type_them(printed, tmp_path):
    (page,) = printed("scoresheet", "--players", " Zoë , Nguyễn,", "--paper", "Letter")
    assert "Zoë Nguyễn" in page
    assert sorted(PdfReader(tmp_path / "out.pdf").pages[0].mediabox[2:]) == [612, 792]


def test_there_is_a_tag_for_every_gift(printed):
    assert printed("tags", "--players", "24")[-1].split()[-3] == "48"


def test_the_die_has_the_house_rules_faces(printed):
    assert printed("die", "--rules", "quick")[0].count("Open") > printed("die")[0].count("Open")


def test_a_save_file_fills_in_the_scoresheet_and_the_results(printed, tmp_path):
    table = LocalTable(seed=1)
    turn = table.start("twelve-days", ["Ann", "Bob"], {"rounds": [2, 4]})
    while not turn.over:
        turn = table.say(turn.choices[0].phrases[0])
    (tmp_path / "game").write_bytes(table.ask(ExportSave()).content)
    rows = " ".join(
        " ".join(map(str, (row.name, *row.cells, row.total))) for row in turn.board.scores.rows
    )
    assert rows in printed("scoresheet", "--save", tmp_path / "game")[0]
    assert turn.board.podium.places[0].result in printed("results", "--save", tmp_path / "game")[0]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["die", "--game", "twelve-days"], "has no die"),
        (["rules", "--game", "slay-ride"], "sleigh-ride"),
        (["tags", "--players", "25"], "1 to 24"),
        (["scoresheet", "--players", "Ann,ann"], "Two players"),
        (["results"], "--save"),
        (["results", "--save", "missing"], "Cannot read missing"),
        (["results", "--save", __file__], "save"),
        (["die", "-o", "no/such/folder.pdf"], "Cannot write"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, monkeypatch, words, advice):
    monkeypatch.chdir(tmp_path)
    assert advice in refusal(in_this_process("print", "-o", "out.pdf", *words))
    assert not list(tmp_path.iterdir())


def test_the_die_has_the_pictures_that_its_game_brings(printed, tmp_path):
    printed("die")
    bells = render("die", LocalTable().ask(DescribeGame("sleigh-ride")))
    drawn, plain = (PdfReader(pdf).pages[0] for pdf in (tmp_path / "out.pdf", BytesIO(bells)))
    assert drawn.extract_text() == plain.extract_text()
    assert drawn.get_contents().get_data() != plain.get_contents().get_data()
