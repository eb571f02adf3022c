"""The folk games, the rule maker and a whole evening, by touch."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from tests.harness import browser_scenes as scenes
from tests.harness.browser import (
    KITCHEN,
    button,
    fetched,
    layout_faults,
    pdf_text,
    press,
    settle,
    wait_for_rev,
)
from tests.harness.waiting import until

PLAYERS = ["Ann", "Bob", "Cy"]
SHORT_GAMES = {
    "dice-swap": {"laps": 1},
    "doubles": {"dice": "real", "lock_after": 1},
    "pakkeleg": {"gifts": 1, "ends": "laps", "laps": 1, "deal": True, "dice": "real"},
    "white-elephant": {},
    "snowman": {"dice": "real", "pairs": True},
}
HOLD_FRAMES = """() => {
    const [ask, held] = [window.requestAnimationFrame, []];
    window.requestAnimationFrame = (draw) => held.push(draw);
    return () => {
        window.requestAnimationFrame = ask;
        held.forEach((draw) => requestAnimationFrame(draw));
    };
}"""


@pytest.fixture
def kitchen(visit):
    return visit("/", KITCHEN, has_touch=True)


def in_the_lobby(table, page):
    table.start_game("left-sleigh-right", PLAYERS, {"chips": 1})
    table.say("new game")
    wait_for_rev(page, table.say("yes")["rev"])


def tap_to_the_end(table, page):
    view, taps = table.view(), 0
    while not view["over"]:
        wait_for_rev(page, view["rev"])
        keys = page.locator(".keypad .key" if view["keypad"] else ".choices .choice:not(.aside)")
        keys.nth(taps % keys.count()).tap()
        wait_for_rev(page, view["rev"] + 1)
        view, taps = until(lambda: not (now := table.view())["busy"] and now), taps + 1
    return view


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_game_is_played_to_the_end_by_touch(table, kitchen, game):
    table.start_game(game, PLAYERS[:1] if game == "snowman" else PLAYERS, SHORT_GAMES[game])
    view = tap_to_the_end(table, kitchen)
    expect(kitchen.locator(".title")).to_have_text(view["prompt"])
    held = [gift for player in view["players"] for gift in player.get("gifts", ())]
    expect(kitchen.locator("[data-player] .gift.open")).to_have_count(len(held))
    assert len(held) == 3 or view["players"][0]["score"] == 8


@pytest.mark.parametrize("players", [5, 24])
def test_snowmen_locks_labels_and_the_timer_fit_the_screens(table, visit, players):
    names = scenes.LONG_NAMES[:players]
    table.start_game("snowman", names)
    page, faults = visit("/tv"), []

    def check(view):
        wait_for_rev(page, view["rev"])
        for width, height in (KITCHEN, (1280, 720), (480, 800)):
            page.set_viewport_size({"width": width, "height": height})
            faults.extend((view["game"], width, fault) for fault in layout_faults(page))

    check(table.say("roll"))
    assert page.locator(".figure .picture").count() == players + 1
    view = table.start_game("doubles", names, {"dice": "real", "deal": True})
    while not view["timer"]:
        view = table.say(view["choices"][0]["phrases"][0])
    table.say("number one is a big red teapot")
    view = table.say(view["choices"][-1]["phrases"][0])
    check(table.say(view["choices"][0]["phrases"][0]))
    expect(page.locator(".seat .lock")).to_have_count(1)
    assert faults == []


def test_in_a_race_each_phone_has_its_own_hit_and_a_seat_can_be_tapped(table, kitchen, seated):
    table.start_game("pakkeleg", PLAYERS, {"dice": "real", "deal": True})
    phone = seated("Cy")
    expect(phone.locator(".choices button")).to_have_text(["Cy got a six"])
    press(phone, "Cy got a six")
    expect(kitchen.locator('[data-player="Cy"] .gift')).to_have_count(1)
    settle(kitchen)
    kitchen.locator('[data-player="Bob"] .name').tap()
    expect(kitchen.locator('[data-player="Bob"] .gift')).to_have_count(1)


def test_the_timer_counts_down_stops_in_a_pause_survives_a_kill_and_ends_the_game(table, kitchen):
    view = table.start_game("dice-swap", PLAYERS, {"ends": "timer", "minutes": 1, "start": "own"})
    table.say("Ann")
    view = table.say("skip")
    # A save with most of the minute gone, so that the test need not wait for it.
    file = kitchen.request.get(f"{table.url}/api/games/{view['game_id']}/save").body()
    saved = json.loads(gzip.decompress(file))
    saved["steps"][-1]["timer"]["elapsed"] = 55
    game_id = table.request("/api/games/import", json.dumps(saved).encode())[1]["game_id"]
    table.request(f"/api/games/{game_id}/open", {})
    expect(kitchen.get_by_role("timer")).to_have_text(re.compile("0:0[1-4]"))
    paused = table.say("pause")["timer"]
    table.part("rules").kill()
    until(lambda: "Back to" in str(table.view()["lines"]), "the recap of the new rules service")
    assert table.say("how long is left")["timer"] == paused
    table.say("resume")
    expect(kitchen.locator(".title")).to_have_text("Every gift has found a home.")


def test_a_game_is_made_by_touch_timed_printed_and_kept_for_next_year(table, kitchen):
    page = kitchen
    in_the_lobby(table, page)
    press(page, "Dice Swap", "3 Rules", "Usual", "Rule maker")
    page.get_by_label("Face 6").select_option("sing-a-carol")
    expect(page.get_by_text("could never end")).to_be_visible()
    page.get_by_label("It ends").select_option("laps")
    expect(page.get_by_text("could never end")).to_have_count(0)
    before = page.locator(".estimate").inner_text()
    for _ in range(4):
        page.locator("label", has_text="Laps, at most").get_by_role("button", name="Fewer").tap()
    expect(page.locator(".estimate")).not_to_have_text(before)
    press(page, "Add an earlier part")
    page.get_by_role("group", name="Part 1").get_by_label("The dice").select_option("2d6")
    expect(page.get_by_role("group", name="Part 1").locator(".face-editor")).to_have_count(11)
    page.get_by_label("The game's name").fill("Gran's Scramble")
    page.get_by_label("A name for these rules").fill("Gran's")
    press(page, "Save", "4 Room")
    assert "Gran's Scramble What each roll does" in pdf_text(fetched(page, "Card of rolls"))
    assert "Sing a Carol" in pdf_text(fetched(page, "Fold-up die"))
    made = table.view()["lobby"]["options"]
    assert (made["laps"], made["faces"][5]["effect"]) == (4, "sing-a-carol")

    press(page, "3 Rules", "Usual", "1 Game", "Snowman", "1 Game", "Gran's")
    until(lambda: table.view()["lobby"]["options"] == made)
    press(page, "3 Rules", "Usual")


def test_a_late_answer_does_not_take_a_player_from_the_step_they_went_to(table, kitchen):
    in_the_lobby(table, kitchen)
    held = []
    kitchen.route("**/api/lobby", lambda route: held.append(route), times=1)
    with kitchen.expect_response("**/api/lobby"):
        press(kitchen, "Snowman", "4 Room")
        held[0].continue_()
    expect(kitchen.locator(".estimate")).to_contain_text("Snowman")
    settle(kitchen)
    expect(button(kitchen, "4 Room")).to_have_attribute("aria-pressed", "true")


def test_the_set_up_comes_back_after_a_game_that_came_and_went_within_a_frame(table, kitchen):
    in_the_lobby(table, kitchen)
    release = kitchen.evaluate_handle(HOLD_FRAMES)
    table.start_game("twelve-days", PLAYERS)
    expect(kitchen.get_by_role("dialog")).to_have_count(0)
    for phrase in ("new game", "yes"):
        table.say(phrase)
    release.evaluate("release => release()")
    expect(button(kitchen, "Snowman")).to_be_visible()


def test_an_evening_is_lined_up_played_printed_and_counted_in_the_hall_of_fame(table, kitchen):
    page = kitchen
    table.start_game("white-elephant", PLAYERS, {"tags": False})
    in_the_lobby(table, page)
    press(page, "Plan an evening", "Left, Sleigh, Right", "White Elephant")
    page.get_by_label("Prize in White Elephant").select_option("first")
    press(page, "Done")
    expect(page.locator(".estimate")).to_contain_text("Left, Sleigh, Right, then White Elephant")
    press(page, "Start the game")
    until(lambda: table.view()["game"])
    verdict = scenes.play_until(table, scenes.over)["prompt"]
    press(page, "Next game", "Start the game")
    until(lambda: table.view()["game"])
    assert f"{verdict.split()[0]} won the last game" in str(table.view()["lines"])
    scenes.play_until(table, scenes.over)
    button(page, "Our evening").click()
    printed = pdf_text(fetched(page, "Print this evening"))
    assert f"Left, Sleigh, Right {verdict}" in printed
    assert "Who took what home Ann an open gift Bob an open gift Cy an open gift" in printed
    expect(page.get_by_role("row", name=verdict.split()[0])).to_be_visible()
