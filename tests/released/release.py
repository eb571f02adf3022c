"""Installs the last release from the project's history, and stores games of each kind with it."""

import json
import subprocess
import urllib.request
from pathlib import Path

from tests.harness import installing
from tests.harness.product import by_touch, state

COMMIT = "5102129"
ROOT = Path(__file__).parents[2]
FROZEN = Path(__file__).parent / COMMIT
PLAYERS = [{"name": "Siobhán", "spoken": "shivawn", "nicknames": ["Shiv"]}, "Bob", "Grandpa Joe"]
HOUSE_RULES = """
[twelve-days]
rounds = "2, 5"

[sleigh-ride]
chips = 1

[sleigh-ride.faces]
3 = "open"
4 = "open"
8 = { effect = "snowball-fight", name = "Food Fight", announcement = "Duck, {player}!" }
"""
# Each game, and for how many moves. The last is left on the table, paused.
GAMES = (("twelve-days", 999), ("left-sleigh-right", 6), ("sleigh-ride", 999), ("sleigh-ride", 12))


def is_in_history():
    found = ["git", "-C", ROOT, "cat-file", "-e", f"{COMMIT}^{{commit}}"]
    return subprocess.run(found, capture_output=True).returncode == 0


def install(folder):
    """Gives the folder of its programs."""
    (source := folder / "source").mkdir()
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", COMMIT])
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    return installing.environment_with(source, folder / "environment")


def store_games(folder, programs):
    """Leaves a data folder, a rules file, exported saves, and what the release showed of them."""
    folder.mkdir()
    (folder / "rules.toml").write_text(HOUSE_RULES, "utf-8")
    flags = "--rules", "rules.toml", "--seed", 5
    with by_touch(folder, *flags, command=[programs / "sleighbell"]) as product:
        for game, moves in GAMES:
            view = product.start_game(game, PLAYERS)
            for move in range(moves):
                if not view["over"]:
                    view = product.say(view["choices"][move % len(view["choices"])]["phrases"][0])
            for phrase in ("undo", "redo", "rename Bob to Robert"):
                product.say(phrase)
        for phrase in ("louder", "pause"):
            product.say(phrase)
        shown = what_is_shown(product)
        for game_id in range(1, len(GAMES) + 1):
            with urllib.request.urlopen(f"{product.url}/api/games/{game_id}/save") as save:
                (folder / f"{game_id}.sleighbell").write_bytes(save.read())
    product.log.unlink()
    (folder / "shown.json").write_text(json.dumps(shown), "utf-8")
    return folder


def what_is_shown(product):
    view = product.view()
    return {
        "view": state(view) | {key: view[key] for key in ("rev", "paused", "lines")},
        "volume": view["preferences"]["volume"],
        "code": product.request("/ui/join")[1]["code"],
        "games": [record_of(product, game_id) for game_id in range(1, len(GAMES) + 1)],
    }


def record_of(product, game_id):
    record = product.request(f"/api/games/{game_id}")[1]
    started = record["summary"]["started"]
    return {"started": started, "log": record["log"], "state": state(record["view"])}
