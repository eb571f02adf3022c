"""Nothing is clipped, overlapping or scrolling, and axe-core finds nothing serious."""

from pathlib import Path

import pytest

from tests.harness import browser_scenes as scenes
from tests.harness.browser import KITCHEN, layout_faults, press, wait_for_rev

SIZES = [(800, 480), (1280, 720), (1920, 1080), (3840, 2160), (390, 844), (480, 800)]
FIGHTS = {"faces": {str(number): "snowball-fight" for number in (2, 3, 4, 5)}, "chips": 1}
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
        yield "blizzard", scenes.play_until(table, scenes.blizzard_blew)
        yield "duel", scenes.play_until(table, scenes.duel_won)
    yield "chips", scenes.play_until(table, scenes.chips_in_the_sleigh)
    yield "prize", scenes.play_until(table, scenes.over)


@pytest.mark.parametrize(("players", "sizes"), [(2, SIZES[1::2]), (8, SIZES[::2]), (24, SIZES)])
def test_long_names_fit_every_screen(table, visit, players, sizes):
    table.start_game("twelve-days", ["Ann"])
    pages = [visit("/tv"), visit("/")]
    for page in pages:
        # The layout is the same, and painting 4K in software would take most of the time.
        page.evaluate("document.body.style.opacity = 0")
    faults = []
    for moment, view in moments(table, scenes.LONG_NAMES[:players]):
        for page in pages:
            wait_for_rev(page, view["rev"])
            if view["over"]:
                page.wait_for_selector(".podium")
            for width, height in sizes:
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


TEXT_SIZES = """(selector) => [...document.querySelectorAll(selector)].map((it) => {
    const range = document.createRange();
    const words = [...it.textContent.matchAll(/[^\\s-]+/g)].filter((word) => {
        range.setStart(it.firstChild, word.index);
        range.setEnd(it.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    });
    const size = parseFloat(getComputedStyle(it).fontSize);
    return { text: it.textContent, size, broken: words.length };
})"""


def test_names_and_labels_stay_readable_and_names_of_one_length_are_of_one_size(table, visit):
    names = ["Illili", "Wowmom", *scenes.LONG_NAMES[2:20]]
    table.start_game("sleigh-ride", names, scenes.with_faces("open"))
    page = visit("/", KITCHEN)
    assert layout_faults(page) == []
    thin, wide, *others = page.evaluate(TEXT_SIZES, ".seat .name .cuttable")
    assert thin["size"] == wide["size"]
    assert min(it["size"] for it in others) >= 11
    assert len({it["text"] for it in others}) == 18

    table.start_game("sleigh-ride", scenes.NAMES[:10], scenes.with_faces("open"))
    table.say("roll")
    wait_for_rev(page, table.say("label it hand-knitted reindeer jumper")["rev"])
    assert layout_faults(page) == []
    (label,) = page.evaluate(TEXT_SIZES, ".seat .gift-label")
    assert (label["text"][:4], label["size"] >= 11) == ("hand", True)

    table.start_game(
        "twelve-days", ["Bartholomew", "Maximilianus", "Featherstonehaugh"], {"rounds": [1]}
    )
    scenes.play_until(table, scenes.over)
    page.wait_for_selector(".podium")
    assert layout_faults(page) == []
    podium = page.evaluate(TEXT_SIZES, ".step .cuttable")
    assert podium
    assert [it for it in podium if it["broken"] or it["size"] < 11] == []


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
            if view["over"]:
                page.wait_for_selector(".podium")
            found += serious(page)
    assert found == []


def test_axe_finds_nothing_serious_on_any_sheet(table, visit):
    table.start_game("sleigh-ride", scenes.NAMES[:4])
    page = visit("/")
    found = []
    sheets = {
        "Menu": ".typing",
        "Set up another game": ".part",
        "Scores and log": ".log",
        "Rules and printables": ".faces",
        "Past games": "[data-game]",
        "Voice and settings": "select",
        "Add a phone or a TV": ".code",
    }
    for title, content in sheets.items():
        press(page, *dict.fromkeys(("Menu", title)))
        page.wait_for_selector(f".sheet {content}")
        found += serious(page)
        page.keyboard.press("Escape")
    for phrase in ("play sleigh ride", "yes"):
        table.say(phrase)
    for presses in (
        ["1 Game"],
        ["2 Players"],
        ["More about Bob"],
        ["3 Rules", "The die"],
        ["4 Room"],
    ):
        press(page, *presses)
        found += serious(page)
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
