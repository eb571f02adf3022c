"""Set-up, house rules, printables and past games, on the page."""

import csv
import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from sleighbell.cli.local import LocalTable
from sleighbell.shared.requests import ExportSave, ImportSave
from tests.harness import browser_scenes as scenes
from tests.harness.browser import wait_for_rev

HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1", "Zoë"]


def press(page, name):
    page.get_by_role("button", name=name).first.press("Enter")


def fetched(page, name, within=None):
    with page.expect_download() as download:
        (within or page).get_by_role("button", name=name, exact=True).first.press("Enter")
    return download.value.path()


def pdf_text(file):
    return "\n".join(page.extract_text() for page in PdfReader(file).pages)


def names(view):
    return [player["name"] for player in view["players"]]


@pytest.fixture
def setup(table, visit):
    """The set-up page at a table with no game in play."""
    if table.view()["game"] and table.say("new game")["confirming"]:
        table.say("yes")
    for name in names(table.view()):
        table.say(f"remove {name}")
    page = visit("/")
    page.wait_for_selector(".game-card")
    return page


def start(table, page):
    press(page, "Start the game")
    expect(page.get_by_role("dialog")).to_have_count(0)
    return table.view()


def test_typed_names_and_one_button_start_a_game(table, setup):
    expect(setup.locator(".game-card").first).to_contain_text("minutes")
    expect(setup.locator(".sheet .code")).to_have_text("BE77S")
    setup.get_by_label("Players’ names").fill("Ann, Bob")
    view = start(table, setup)
    assert (view["game"], names(view)) == ("twelve-days", ["Ann", "Bob"])


def test_names_are_read_as_people_type_and_paste_them(setup):
    for text in (
        "Ann, Mary-Kate,Grandpa Joe",
        " Ann \r\n\r\nMary-Kate\nGrandpa\u00a0 Joe\n",
        "1. Ann\n2) Mary-Kate\n3.\tGrandpa Joe",
        "1. Ann 2. Mary-Kate 3. Grandpa Joe",
        "\ufeff- Ann\n• Mary-Kate\n* Grandpa Joe",
        "Ann; Mary-Kate, and Grandpa Joe",
        "Ann\tMary-Kate & Grandpa Joe",
        "1\tAnn\tann@example.com\n2\tMary-Kate\t\n3\tGrandpa\tJoe\n",
    ):
        setup.get_by_label("Players’ names").fill(text)
        setup.keyboard.press("Enter")
        expect(setup.locator(".roster b")).to_have_text(["Ann", "Mary-Kate", "Grandpa Joe"])
        for _ in range(3):
            press(setup, "Remove")


def test_a_list_that_is_too_long_is_refused_and_stays_in_the_box(setup):
    box = setup.get_by_label("Players’ names")
    box.fill("Ann" * 2000)
    setup.keyboard.press("Enter")
    expect(setup.locator(".troubles").first).to_contain_text("Give just the names")
    expect(box).to_have_value("Ann" * 2000)


def test_last_times_players_are_offered_and_seats_can_be_changed(table, visit):
    table.start_game("twelve-days", ["Ann", "Bob", "Cy"])
    page = visit("/setup")
    press(page, "Same as last time")
    press(page, "Seat Cy earlier")
    press(page, "More about Bob")
    page.get_by_label("Rolls real dice").check()
    press(page, "Add a computer player")
    playing = table.view()["game_id"]
    press(page, "Start the game")
    expect(page.get_by_text("is still being played")).to_be_visible()
    assert table.view()["game_id"] == playing
    press(page, "Yes, replace it")
    expect(page.get_by_role("dialog")).to_have_count(0)
    players = table.view()["players"]
    assert [player["name"] for player in players] == ["Ann", "Cy", "Bob", "Jingle"]
    assert players[2]["real_dice"]
    assert players[3]["computer"]


def test_names_that_would_be_misheard_or_refused_are_caught(setup):
    setup.get_by_label("Players’ names").fill("Hank, Bob")
    expect(setup.locator(".troubles").first).to_contain_text("Hank")


def test_a_refused_start_stays_in_sight_until_the_next_edit(setup):
    # With the clock stopped, the check that follows typing comes after the refusal.
    setup.clock.install()
    setup.clock.pause_at(setup.evaluate("Date.now() / 1000 + 1"))
    setup.get_by_label("Players’ names").fill("Bob, Bob")
    press(setup, "Start the game")
    expect(setup.get_by_role("alert")).to_contain_text("Two players are called Bob")
    setup.clock.resume()
    expect(setup.locator(".estimate")).to_contain_text("2 players")
    assert "Two players are called Bob" in setup.locator(".sheet .error").text_content()
    setup.get_by_label("Players’ names").fill("Bob, Cy")
    expect(setup.locator(".sheet .error")).to_be_empty()


def test_the_page_follows_a_game_that_is_set_up_by_voice(table, setup):
    for phrase in ("play left sleigh right", "add Ann", "add Bob"):
        table.say(phrase)
    expect(setup.locator(".game-card[aria-pressed=true]")).to_contain_text("Left, Sleigh, Right")
    expect(setup.locator(".roster b")).to_have_text(["Ann", "Bob"])
    table.say("start")
    expect(setup.get_by_role("dialog")).to_have_count(0)


def test_house_rules_from_a_file_and_the_face_editor_reach_the_game_and_its_card(table, setup):
    press(setup, "Sleigh Ride")
    setup.get_by_label("Players’ names").fill("Ann, Bob, Cy")
    setup.get_by_text("House rules", exact=True).click()
    setup.wait_for_selector(".face-editor")

    def load(text):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        setup.locator("input[type=file]").set_input_files(file)

    load("[sleigh-ride]\r\ngiftz = 3\r\n")
    expect(setup.get_by_role("alert")).to_contain_text("gifts")
    load("[sleigh-ride]\r\ngifts = 3\r\n")
    expect(setup.get_by_label("Gifts that each player brings")).to_have_value("3")
    setup.locator('[name="effect-1"]').select_option("open")
    expect(setup.locator('[name="name-1"]')).to_have_value("Open")
    setup.locator('[name="name-1"]').fill("Tear It Open")
    setup.keyboard.press("Tab")
    assert "Tear It Open" in " ".join(pdf_text(fetched(setup, "Rule card")).split())

    assert len(start(table, setup)["board"]["ring"]["sleigh"]) == 9
    press(setup, "Menu")
    press(setup, "Rules and printables")
    faces = setup.locator(".face")
    expect(faces.nth(0)).to_contain_text("Tear It Open")
    expect(faces.locator("small")).to_have_text(
        ["House rule", *["The authors’ face"] * 7, *["Our face"] * 4]
    )


def test_a_game_from_another_table_is_imported_reopened_and_exported(table, visit):
    elsewhere = LocalTable(seed=1)
    elsewhere.start("twelve-days", ["Far", "Away"])
    score = elsewhere.say("roll").players[0].score
    table.start_game("twelve-days", ["Cy"])
    page = visit("/games")

    def bring(content):
        file = {"name": "game", "mimeType": "application/octet-stream", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    bring(b"not a save")
    expect(page.get_by_role("alert")).to_be_visible()
    bring(elsewhere.ask(ExportSave()).content)
    imported = page.locator("[data-game]", has_text="Far and Away")
    exported = fetched(page, "Save file", within=imported).read_bytes()
    assert LocalTable(seed=2).ask(ImportSave(exported)).players == ("Far", "Away")
    press(imported, "Reopen")
    expect(page.locator('[data-player="Far"]')).to_have_attribute("data-total", str(score))


@pytest.mark.parametrize("game", ["twelve-days", "sleigh-ride"])
def test_a_hostile_name_stays_text_on_every_page_and_in_every_export(table, visit, game):
    table.start_game(game, HOSTILE, {"rounds": [2]} if game == "twelve-days" else None)
    pages = [visit(path) for path in ("/", "/tv", "/phone", "/setup")]

    def check(page):
        expect(page.get_by_text(HOSTILE[0]).locator("visible=true").first).to_be_visible()
        assert page.locator("img[src=x]").count() == 0

    for page in pages:
        check(page)
    view = scenes.play_until(table, scenes.over)
    for page in pages[:2]:
        wait_for_rev(page, view["rev"])
        check(page)
    past = visit("/games")
    check(past)
    press(past, "Scores and log")
    past.wait_for_selector(".log")
    check(past)

    rows = list(csv.reader(io.StringIO(fetched(past, "CSV").read_text("utf-8-sig"))))
    assert [row[0] for row in rows] == ["Player", HOSTILE[0], "'=1+1", "Zoë"]
    printed = " ".join(pdf_text(fetched(past, "PDF")).split())
    assert all(name in printed for name in HOSTILE)


def test_the_content_security_policy_stops_injected_markup(table, visit):
    page = visit("/tv")
    with page.expect_console_message(lambda said: "Security Policy" in said.text):
        page.evaluate("document.body.innerHTML = '<img src=x onerror=\"window.ran = 1\">'")
    assert page.evaluate("window.ran") is None
    page.faults.clear()
