"""Gives the rest of the game what is in words.toml: `wins` there is `words.WINS`."""

from pathlib import Path

from sleighbell.rules.game import ROLL_SAYING, Rule, Say, read_wording
from sleighbell.rules.games.left_sleigh_right.state import Options

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
SAYINGS = (ROLL_SAYING, *WORDS.sayings)
CALLS = WORDS.lists["calls"]


def __getattr__(name: str) -> Say:
    return WORDS.line(name)


def rule_book(options: Options) -> tuple[Rule, ...]:
    return WORDS.rule_book(chips=options.chips)
