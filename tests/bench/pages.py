"""How quick and how light the pages are, in Chromium: python -m tests.bench.pages"""

import statistics
import tempfile

from tests.harness import browser_scenes as scenes
from tests.harness.browser import chromium, open_page, wait_for_rev
from tests.harness.product import by_touch

TAPS = 30
SLOWDOWN = 4
KITCHEN = (1280, 800)
# Long enough for the dice to land, and quicker than a person.
BETWEEN_TAPS_MS = 900

# From the finger leaving the glass to the first task after the frame that holds the new view.
STOPWATCH = """() => {
    window.latencies = [];
    let tapped = null;
    addEventListener("touchend", (event) => {
        tapped = { at: event.timeStamp, rev: document.body.dataset.rev };
    }, true);
    new MutationObserver(() => {
        const waiting = document.querySelector(".choices [data-move=pause]");
        if (!tapped || tapped.rev === document.body.dataset.rev || waiting) return;
        const { at } = tapped;
        tapped = null;
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => latencies.push(performance.now() - at);
        afterPaint.port2.postMessage(null);
    }).observe(document.body, { attributeFilter: ["data-rev"] });
}"""
BYTES = """() => performance.getEntries()
    .filter((entry) => entry.transferSize)
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def tap_to_paint(browser, table, game, players, options=None):
    view = table.start_game(game, scenes.NAMES[:players], options)
    page = open_page(browser, table.url, KITCHEN, has_touch=True)
    page.evaluate(STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    for taps in range(1, TAPS + 1):
        if view["over"]:
            break
        page.wait_for_timeout(BETWEEN_TAPS_MS)
        box = page.locator(".choice").first.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_function("taps => latencies.length >= taps", arg=taps, polling=250)
        view = table.view()
    latencies = sorted(page.evaluate("latencies"))
    page.context.close()
    return f"median {statistics.median(latencies):.0f} ms, slowest {latencies[-1]:.0f} ms"


def first_load(browser, table, path):
    page = open_page(browser, table.url + path)
    page.wait_for_timeout(1000)
    # The event stream never finishes, so it has no entry. Its first view is added here.
    loaded = page.evaluate(BYTES) + len(page.request.get(f"{table.url}/api/view").body())
    page.context.close()
    return loaded


def memory(browser, table):
    """The page's heap and nodes after each round of a whole game, with garbage collected."""
    view = table.start_game("twelve-days", scenes.NAMES)
    page = open_page(browser, f"{table.url}/tv")
    tools = page.context.new_cdp_session(page)
    samples, moves = [], 0
    while not view["over"]:
        day = view["board"]["scores"]["current"]
        view = table.say(view["choices"][-1]["phrases"][0])
        wait_for_rev(page, view["rev"])
        moves += 1
        if view["board"]["scores"]["current"] != day:
            page.wait_for_function("() => !document.getAnimations().length")
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"]
            samples.append((heap / 1e6, tools.send("Memory.getDOMCounters")["nodes"]))
    page.context.close()
    return moves, samples


def report(measure, target, figure):
    print(f"| {measure} | {target} | {figure} |", flush=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        by_touch(folder, "--seed", "1", "--pace", "0") as table,
        chromium() as browser,
    ):
        print(f"Chromium {browser.version}, drawing in software.\n")
        print("| measure | target | measured |\n|---|---|---|")
        for title, *game in (
            ("12 Days, 24 players, 12 dice", "twelve-days", 24, {"rounds": [12]}),
            ("Sleigh Ride, 24 players", "sleigh-ride", 24, {"deal": True, "youngest": "Ann"}),
        ):
            measure = f"tap to painted frame, processor slowed {SLOWDOWN} times: {title}"
            report(measure, "median 100 ms", tap_to_paint(browser, table, *game))
        most = max(first_load(browser, table, path) for path in ("/", "/tv", "/phone", "/setup"))
        report("first load, the largest page, 24 players", "300 kB", f"{most / 1000:.0f} kB")
        moves, samples = memory(browser, table)
        heaps, nodes = zip(*(samples[day - 1] for day in (3, 6, 9, 12)), strict=True)
        game = f"after days 3, 6, 9 and 12 of a 24-player game ({moves} moves)"
        report(f"script heap {game}", "flat", ", ".join(f"{heap:.1f}" for heap in heaps) + " MB")
        report("DOM nodes at the same moments", "flat", ", ".join(map(str, nodes)))


if __name__ == "__main__":
    main()
