"""The adapter's rounds of training, and what is heard in each."""

from typing import NamedTuple

from deploy.training.descent import Schedule

# How many lines of each kind each engine says. Kokoro sounds best, and takes ten times as long.
Lines = dict[str, dict[str, int]]


class Round(NamedTuple):
    name: str
    schedule: Schedule
    # The adapter moves this far towards the round's result. A mix hears better than either.
    kept: float
    # New speakers say new lines, since the earlier ones are known by heart by then.
    lines: Lines
    # How often each kind of speech is drawn. Half is general, so that new phrases need no training.
    shares: dict[str, float]


FIRST = Round(
    "first",
    Schedule(rate=1e-3, steady_steps=400, cooling_steps=750),
    kept=1,
    lines={
        "kokoro": {
            "moves": 340, "commands": 120, "near miss": 35, "talk": 25,
            "words": 110, "sound-alike": 60,
        },
        "piper": {
            "moves": 300, "commands": 750, "natural": 200, "near miss": 220, "talk": 250,
            "overheard": 250, "sound-alike": 450,
        },
        "robot": {
            "moves": 500, "commands": 1200, "natural": 300, "near miss": 300, "talk": 300,
            "overheard": 400, "words": 400, "sound-alike": 1100,
        },
    },
    shares={
        "kokoro commands": 14, "piper commands": 15, "robot commands": 9,
        "kokoro talk": 1.5, "piper talk": 7, "robot talk": 5,
        "words": 6.5, "wake words": 2, "numbers": 6, "children": 5.5, "children's digits": 1,
        "learners": 4.5, "long learners": 1, "readings": 21, "long readings": 1,
    },
)  # fmt: skip
# More of the shortest moves, and of the talk that is most like them.
SECOND = Round(
    "second",
    Schedule(rate=7e-4, steady_steps=250, cooling_steps=700),
    kept=0.5,
    lines=FIRST.lines,
    shares=FIRST.shares | {
        "kokoro words": 5, "robot words": 4, "words": 11,
        "kokoro sound-alike": 2, "piper sound-alike": 8, "robot sound-alike": 8,
    },
)  # fmt: skip
# People's own words for things, and more real speakers of single words.
THIRD = Round(
    "third",
    Schedule(rate=6e-4, steady_steps=450, cooling_steps=900),
    kept=0.7,
    lines={
        "kokoro": {
            "moves": 130, "commands": 60, "everyday": 110, "short": 260, "sound-alike": 60,
            "dinner": 20,
        },
        "piper": {
            "moves": 150, "commands": 350, "newer": 150, "everyday": 700, "short": 150,
            "sound-alike": 250, "dinner": 200, "overheard": 100,
        },
        "robot": {
            "moves": 250, "commands": 600, "newer": 300, "everyday": 1100, "short": 500,
            "sound-alike": 500, "dinner": 300, "overheard": 200,
        },
    },
    shares={
        "kokoro commands": 9, "piper commands": 13, "robot commands": 9,
        "kokoro words": 7, "piper words": 1.5, "robot words": 3,
        "kokoro sound-alike": 1.5, "piper sound-alike": 3, "robot sound-alike": 3,
        "kokoro talk": 0.5, "piper talk": 3, "robot talk": 2.5,
        "crowd words": 12, "other words": 11, "wake words": 1, "numbers": 2.5,
        "children": 4.5, "children's digits": 0.5, "learners": 4, "long learners": 0.5,
        "readings": 14, "long readings": 0.5,
    },
)  # fmt: skip
# More real reading, some of it in whole phrases.
LAST = Round(
    "last",
    Schedule(rate=6e-4, steady_steps=700, cooling_steps=1900),
    kept=0.7,
    lines={
        "kokoro": {
            "moves": 170, "commands": 70, "everyday": 110, "words": 170, "short": 130,
            "sound-alike": 80, "dinner": 40,
        },
        "piper": {
            "moves": 350, "commands": 550, "newer": 200, "everyday": 900, "words": 250,
            "short": 200, "sound-alike": 400, "near miss": 100, "dinner": 400, "overheard": 200,
        },
        "robot": {
            "moves": 400, "commands": 700, "newer": 300, "everyday": 1100, "words": 400,
            "short": 400, "sound-alike": 600, "near miss": 100, "dinner": 400, "overheard": 200,
        },
    },
    shares={
        "kokoro commands": 8, "piper commands": 14, "robot commands": 8,
        "kokoro words": 7, "piper words": 4, "robot words": 4,
        "kokoro sound-alike": 1.5, "piper sound-alike": 3, "robot sound-alike": 2.5,
        "kokoro talk": 1, "piper talk": 4, "robot talk": 2,
        "crowd words": 10, "other words": 9, "wake words": 1, "numbers": 2,
        "children": 4, "children's digits": 0.7, "learners": 2.5, "long learners": 0.2,
        "read phrases": 9, "readings": 11, "long readings": 0.3,
    },
)  # fmt: skip
ROUNDS = FIRST, SECOND, THIRD, LAST
