"""Nothing is clipped, overlapping or scrolling, and axe-core finds nothing serious."""

from pathlib import Path

import pytest

from tests.harness import browser_scenes as scenes
from tests.harness.browser import layout_faults, wait_for_rev

SIZES = [(800, 480), (1280, 720), (1920, 1080), (3840, 2160), (390, 844), (480, 800)]
FIGHTS = {"faces": {str(number): "snowball-fight" for number in (1, 2, 3, 4)}, "chips": 1}
AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"


def moments(table, names):
    """Plays each game, and stops at each moment that looks different."""
    table.start_game("twelve-days", names, {"rounds": [1, 12]})
    yield "dice", scenes.play_until(table, scenes.last_round_with_dice_kept)
    yield "race", scenes.play_until(table, scenes.over)
    if len(names) < 3:
        table.start_game("left-sleigh-right", names)
    else:
        yield "full sleigh", table.start_game("sleigh-ride", names, FIGHTS)
        yield "duel", scenes.play_until(table, scenes.duel_won)
    yield "chips", scenes.play_until(table, scenes.chips_in_the_sleigh)
    yield "prize", scenes.play_until(table, scenes.over)


@pytest.mark.parametrize("players", [2, 8, 24])
def test_long_names_fit_every_screen(table, visit, players):
    table.start_game("twelve-days", ["Ann"])
    pages = [visit("/tv"), visit("/")]
    for page in pages:
        # The layout is the same, and painting 4K in software would take most of the time.
        page.evaluate("document.body.style.opacity = 0")
    faults = []
    for moment, view in moments(table, scenes.LONG_NAMES[:players]):
        for page in pages:
            wait_for_rev(page, view["rev"])
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                faults += [(moment, page.url, width, fault) for fault in layout_faults(page)]
    assert faults == []


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ({"fontSize": "9rem"}, "spills out"),
        ({"transform": "translateX(30rem)"}, "overlaps"),
        ({"transform": "translateY(-2rem)"}, "off the screen"),
    ],
)
def test_the_layout_check_sees_a_broken_page(table, visit, style, fault):
    table.start_game("twelve-days", ["Ann"])
    page = visit("/tv")
    assert layout_faults(page) == []
    page.locator(".title .fitted").evaluate("(it, style) => Object.assign(it.style, style)", style)
    assert any(fault in found for found in layout_faults(page))


def serious(page):
    assert AXE.exists(), "axe-core is missing. Run: npm install"
    page.evaluate(f"window.axe || (() => {{ {AXE.read_text()} }})()")
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [
        (page.url, violation["id"], [node["html"][:120] for node in violation["nodes"]][:3])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def test_axe_finds_nothing_serious_in_any_game(table, visit):
    table.start_game("twelve-days", ["Ann"])
    pages = [visit("/tv"), visit("/phone", (390, 844))]
    found = serious(pages[1])
    pages[1].get_by_role("button", name="Be the host’s remote").click()
    for _, view in moments(table, scenes.NAMES[:4]):
        for page in pages:
            wait_for_rev(page, view["rev"])
            found += serious(page)
    assert found == []


def test_axe_finds_nothing_serious_on_any_sheet(table, visit):
    table.start_game("sleigh-ride", scenes.NAMES[:4])
    page = visit("/")
    found = []
    sheets = {
        "Menu": ".typing",
        "Set up a game": ".game-card",
        "Scores and log": ".log",
        "Rules and printables": ".faces",
        "Past games": "[data-game]",
        "Voice and settings": "select",
        "Add a phone or a TV": ".code",
    }
    for title, content in sheets.items():
        page.get_by_role("button", name="Menu").press("Enter")
        if title != "Menu":
            page.get_by_role("button", name=title).press("Enter")
        page.wait_for_selector(f".sheet {content}")
        page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
        found += serious(page)
        page.keyboard.press("Escape")
    page.goto(f"http://tv.test:{table.port}/tv?code=wrong")
    assert found + serious(page) == []


def test_colour_is_never_the_only_signal(table, visit):
    table.start_game("twelve-days", scenes.NAMES[:3], {"rounds": [12]})
    view = scenes.play_until(table, scenes.last_round_with_dice_kept)
    page = visit("/tv")
    kept = sum(die.get("kept", False) for die in view["board"]["dice"]["dice"])
    assert page.locator(".shelf .die").count() == page.locator(".die.kept").count() == kept
    marked = page.locator(".standing", has=page.locator('use[*|href="#art-icon-up"]'))
    assert marked.get_attribute("data-player") == view["player"]

    table.start_game("sleigh-ride", scenes.NAMES[:8], FIGHTS)
    view = scenes.play_until(table, scenes.a_gift_is_open)
    wait_for_rev(page, view["rev"])
    opened = page.locator('.gift.open use[*|href="#art-gift-open"]').count()
    assert 0 < opened == page.locator(".gift.open").count()
    assert page.locator('.gift:not(.open) use[*|href="#art-gift-open"]').count() == 0
