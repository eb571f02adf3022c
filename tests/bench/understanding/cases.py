"""What people might say, and what each thing means. docs/understanding.md tells their origin."""

import csv
import json
import re
import zlib
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from sleighbell.shared.words import normalise
from tests.bench.understanding import situations

OWN = Path(__file__).with_name("cases")
USUAL = ("start", "keep", "decide", "call", "pick", "sroll", "swap", "label", "chips", "ready")

_DIRECTIONS = {
    "change_volume": {
        "louder": r"louder|increas|raise|\bup\b|higher",
        "softer": r"softer|quieter|decreas|lower|\bdown\b",
    },
    "change_speed": {
        "faster": r"faster|quick|increas|\bup\b",
        "slower": r"slower|slowly|decreas|\bdown\b",
    },
}


class Case(NamedTuple):
    situation: str
    said: str
    # Set phrases, with semicolons between. Empty for talk.
    means: str
    # Gives the table that it is said at.
    table: object


def case_at(situation, said, means=""):
    return Case(situation, said, means, partial(situations.reach, situation))


def part_of(text):
    """The patterns were written with only the `seen` part in view."""
    return "seen" if zlib.crc32(text.casefold().encode()) % 2 else "unseen"


def _rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def cases_in(path):
    return [case_at(row["situation"], row["said"], row["means"]) for row in _rows(path)]


def as_written(part):
    return [case for path in sorted((OWN / part).glob("*.tsv")) for case in cases_in(path)]


def own_cases(part):
    """The unseen part loses every line that a writer of the seen part thought of too."""
    seen = {normalise(case.said) for case in as_written("seen")} if part == "unseen" else ()
    return [case for case in as_written(part) if normalise(case.said) not in seen]


def by_games(all_cases):
    """The folk games have far fewer seen cases, so they are reported apart."""
    kinds = {"main games": situations.MAIN_GAMES, "folk games": situations.FOLK_GAMES}
    return {name: [x for x in all_cases if x.situation in kind] for name, kind in kinds.items()}


def outside_cases(folder):
    """From a folder with natural.tsv and situations.json."""
    described = json.loads((folder / "situations.json").read_bytes())

    @cache
    def reach(name):
        it = described[name]
        options = situations.REAL if "real" in it["flags"] else {}
        return situations.played(
            it["game"], it["players"].split(","), options, it["seed"], it["before"]
        )

    return [
        Case(row["situation"], row["said"], row["means"], partial(reach, row["situation"]))
        for row in _rows(folder / "natural.tsv")
    ]


def real_talk(folder, part):
    """The lines are dealt round the moments at which a table spends its evening."""
    lines = (folder / "table-talk.txt").read_text("utf-8").splitlines()
    return [
        case_at(name, line)
        for name, line in zip(cycle(USUAL), (line for line in lines if part_of(line) == part))
    ]


def crowd_requests(path, part):
    """Those that ask for something the host can do: it has no volume 4, and no normal speed."""
    splits = json.loads(path.read_bytes())
    rows = splits["train"] + splits["test"] if part == "seen" else splits["val"]
    labelled = ((text, _crowd_label(text, intent)) for text, intent in rows)
    return [
        case_at(name, text, means)
        for text, means in labelled
        if means and (name := "confirm" if means in ("yes", "no") else "start")
    ]


def _crowd_label(text, intent):
    """CLINC does not say which way a volume or a speed is to go, so a key word has to."""
    if intent in ("repeat", "yes", "no"):
        return intent
    ways = [means for means, words in _DIRECTIONS.get(intent, {}).items() if re.search(words, text)]
    return ways[0] if len(ways) == 1 and not re.search(r"\d|\btoo\b|\bso\b", text) else None
