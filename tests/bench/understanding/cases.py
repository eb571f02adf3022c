"""What people might say, and what each thing means. docs/understanding.md tells their origin."""

import csv
import json
import zlib
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from sleighbell.shared.words import normalise
from tests.bench.understanding import situations

OWN = Path(__file__).with_name("cases")


class Case(NamedTuple):
    situation: str
    said: str
    # Set phrases, with semicolons between. Empty for talk.
    means: str
    # Gives the table that it is said at.
    table: object


def part_of(text):
    """The patterns were written with only the `seen` part in view."""
    return "seen" if zlib.crc32(text.casefold().encode()) % 2 else "unseen"


def _rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def cases_in(path):
    return [
        Case(
            row["situation"], row["said"], row["means"], partial(situations.reach, row["situation"])
        )
        for row in _rows(path)
    ]


def own_cases(part):
    """A line that was built from is never reported on, even if another writer thought of it too."""
    seen = {normalise(case.said) for case in own_cases("seen")} if part == "unseen" else ()
    found = (case for path in sorted((OWN / part).glob("*.tsv")) for case in cases_in(path))
    return [case for case in found if normalise(case.said) not in seen]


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
    lines = (folder / "table-talk.txt").read_text("utf-8").splitlines()
    return [line for line in lines if part_of(line) == part]
