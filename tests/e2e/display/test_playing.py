"""Whole games on the page, by touch alone and by keyboard alone, with other screens watching."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import drawn_rev, settle, wait_for_rev
from tests.harness.waiting import until

PLAYERS = ["Ann", "Bob", "Cy"]
SHORT_GAMES = {
    "twelve-days": {"rounds": [3]},
    "sleigh-ride": {"faces": {str(number): "open" for number in (1, 3, 4, 7, 9)}, "chips": 1},
    "left-sleigh-right": {"chips": 1},
}
SHOWN = """() => ({
    player: document.querySelector("#player")?.textContent ?? null,
    players: Object.fromEntries([...document.querySelectorAll("[data-player]")].map((row) => [
        row.dataset.player,
        {
            score: row.querySelector(".total")?.textContent ?? null,
            gifts: [...row.querySelectorAll(".gift")].map((gift) => gift.ariaLabel),
            chips: row.querySelector(".chips")?.textContent ?? null,
        },
    ])),
})"""
MOVES = "() => [...document.querySelectorAll('.choice:not(.aside)')].map(it => it.dataset.move)"


def should_show(view):
    def text(value):
        return None if value is None else str(value)

    players = {
        player["name"]: {
            "score": text(player.get("score")),
            "gifts": [
                f"number {gift['tag']}, {'open' if gift['open'] else 'wrapped'}"
                for gift in player.get("gifts", ())
            ],
            "chips": text(player.get("chips")),
        }
        for player in view["players"]
    }
    return {"player": view["player"], "players": players}


def by_touch(page, move):
    page.tap(f'.choices [data-move="{move}"]')


def by_keyboard(page, move):
    settle(page)
    for _ in range(6):
        if page.evaluate("document.activeElement.dataset.move") == move:
            return page.keyboard.press("Enter")
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"the arrow keys never reached {move}")


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_game_is_played_to_the_end_by_keyboard(table, visit, game):
    view = table.start_game(game, PLAYERS, SHORT_GAMES[game])
    tv = visit("/tv")
    while not view["over"]:
        by_keyboard(tv, tv.evaluate(MOVES)[-1])
        wait_for_rev(tv, view["rev"] + 1)
        view = until(lambda: not (now := table.view())["busy"] and now)
        wait_for_rev(tv, view["rev"])
    expect(tv.locator(".step.rank-0")).to_contain_text(view["board"]["podium"]["places"][0]["name"])


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_game_is_played_to_the_end_while_a_tv_and_two_phones_agree(table, visit, seated, game):
    view = table.start_game(game, PLAYERS, SHORT_GAMES[game])
    tv, phones = visit("/tv"), {name: seated(name) for name in PLAYERS[:2]}
    kitchen = visit("/", (800, 480), has_touch=True)
    moves = 0
    while not view["over"]:
        page = phones.get(view["player"], kitchen)
        by_touch(page, page.evaluate(MOVES)[-1])
        wait_for_rev(page, view["rev"] + 1)
        view = until(lambda: not (now := table.view())["busy"] and now)
        moves += 1
        for screen in (kitchen, tv, *phones.values()):
            wait_for_rev(screen, view["rev"])
            assert drawn_rev(screen) == view["rev"]
            assert view["over"] or screen.evaluate(SHOWN) == should_show(view)
        for name, phone in phones.items():
            assert view["over"] or bool(phone.evaluate(MOVES)) == (view["player"] == name)

    assert moves >= 2
    winner = view["board"]["podium"]["places"][0]["name"]
    for screen in (kitchen, tv, *phones.values()):
        expect(screen.locator(".step.rank-0")).to_contain_text(winner)


def test_a_tap_on_an_old_view_is_refused(table):
    view = table.start_game("twelve-days", PLAYERS, {"rounds": [12]})
    tap = {"id": view["choices"][0]["id"], "rev": view["rev"]}
    assert [table.request("/api/choose", tap)[0] for _ in range(2)] == [200, 409]


def test_what_can_be_said_can_be_typed_and_a_refusal_says_why(table, visit):
    table.start_game("twelve-days", PLAYERS, {"rounds": [12]})
    page = visit("/")
    page.keyboard.type("bank\n")
    expect(page.get_by_role("alert")).to_contain_text("roll")
    page.get_by_role("textbox").fill("Roll.")
    page.keyboard.press("Enter")
    expect(page.locator(".thrown .die:not(.waiting)")).to_have_count(12)
    expect(page.locator("#caption")).to_contain_text(table.view()["lines"][-1]["text"])


def test_one_of_ninety_six_gifts_is_picked_from_the_sheet_or_the_sleigh(table, visit):
    table.start_game(
        "sleigh-ride", [f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"], {"gifts": 4}
    )
    page = visit("/")
    page.get_by_role("button", name="choices…").click()
    page.get_by_role("dialog").get_by_role("button", name="Number 96").click()
    expect(page.locator('[data-player="Guest A"] .tag')).to_have_text("96")
    settle(page)
    page.get_by_role("img", name="number 7,").click()
    expect(page.locator('[data-player="Guest B"] .tag')).to_have_text("7")


def test_a_score_is_corrected_by_a_form_and_the_log_shows_it(table, visit):
    table.start_game("twelve-days", PLAYERS, {"rounds": [1, 2]})
    scored = table.say("roll")["players"][0]["score"]
    page = visit("/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Correct a score").click()
    page.get_by_role("spinbutton").first.fill("1")
    page.get_by_role("spinbutton").last.fill(str(scored % 6 + 1))
    page.get_by_role("button", name="Correct a score").click()
    expect(page.locator('[data-player="Ann"]')).to_have_attribute("data-total", str(scored % 6 + 1))
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Scores and log").click()
    expect(page.locator(".log li").first).to_contain_text("Correction")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator('[data-player="Ann"]')).to_have_attribute("data-total", str(scored))


def test_ending_a_game_from_the_menu_asks_first(table, visit):
    table.start_game("twelve-days", PLAYERS)
    page = visit("/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="End the game").click()
    expect(page.locator(".choices button")).to_have_count(2)
    page.locator('[data-move="no"]').click()
    expect(page.locator(".choices button")).to_have_text(["Roll"])
