"""Gives the rest of the game what is in words.toml: `kept` there is `words.KEPT`."""

from collections import Counter
from pathlib import Path

from sleighbell.rules.game import ROLL_SAYING, Faces, Rule, Say, listed, plural, read_wording, spell
from sleighbell.rules.games.twelve_days.state import DAYS, Options

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
SAYINGS = (ROLL_SAYING, *WORDS.sayings)
LISTS = WORDS.lists
ORDINALS: tuple[str, ...] = tuple(WORDS.own["ordinals"])
CAROL: tuple[str, ...] = tuple(WORDS.own["carol"])


def __getattr__(name: str) -> Say:
    return WORDS.line(name)


def many(face: int) -> str:
    return plural(spell(face))


def dice_in_words(faces: Faces) -> str:
    """Such as "three fives and a two"."""
    return listed(
        [
            WORDS.LIKE_DICE.text(count=n, face=face) if n > 1 else WORDS.ONE_DIE.text(face=face)
            for face, n in sorted(Counter(faces).items(), reverse=True)
        ]
    )


def rule_book(options: Options) -> tuple[Rule, ...]:
    applies = {"auto_keep": options.auto_keep, "rounds": options.rounds != DAYS}
    return WORDS.rule_book([key for key in applies if not applies[key]], days=options.rounds)
