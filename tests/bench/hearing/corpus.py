"""The benchmark's material, split so that no voice, speaker or noise is in both parts."""

import csv
import itertools
import random
import zlib
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import plural, spell
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.sound import read_recording
from tests.bench.hearing import script
from tests.bench.hearing.situations import Situation, situations
from tests.harness.audio import loudest, speak, trimmed

RECORDINGS = Path(__file__).parents[4] / "shared" / "audio"
VOICES = {
    "tune": (
        *("piper:john", "piper:kristin", "flite:awb", "flite:slt"),
        *("espeak:en-us", "espeak:en-gb+f3"),
    ),
    "report": (
        *("piper:ljspeech", "piper:norman", "piper:cori", "flite:rms", "flite:kal16"),
        *("espeak:en-gb-x-rp", "espeak:en-us+f2"),
    ),
}
SPEEDS = (0.85, 1.0, 1.15)
PITCHES = (0.92, 1.0, 1.12)
PLAIN = Situation(Sayable.of_phrases(script.WORD_LIST))


@dataclass(frozen=True)
class Trial:
    # Gives the sound, so that a list of trials is cheap to make.
    sound: partial
    situation: Situation
    # The command in it; none if it is talk.
    phrase: str | None
    label: str


def commands(voices, count, lead=""):
    chance = random.Random(voices[0])
    others = itertools.cycle(script.OTHERS)
    for index in range(count):
        template = next(others) if index % 2 else chance.choice(script.MOVES)
        draw = random.Random(f"{voices[0]} {index} {template}")
        voice = voices[index // 2 % len(voices)] if index % 2 else draw.choice(voices)
        manner = draw.choice(SPEEDS), draw.choice(PITCHES)
        phrase, situation = _legal(template, draw)
        sound = partial(speak, f"{lead}{phrase}.", voice, *manner)
        yield Trial(sound, situation, phrase, f"{voice} {manner}")


def table_talk(part, voices, count):
    lines = script.TALK[part == "report" :: 2]
    for index in range(count):
        draw = random.Random(f"{part} talk {index}")
        line = lines[index % len(lines)]
        voice = voices[(index + index // len(lines)) % len(voices)]
        sound = partial(speak, f"{line}.", voice, draw.choice(SPEEDS), draw.choice(PITCHES))
        yield Trial(sound, draw.choice(situations()), None, f"{line} ({voice})")


def words(part):
    for row in _recordings("words", part):
        yield Trial(partial(_word, row["file"]), PLAIN, row["text"], row["file"])


def child_calls(part):
    """Children's digit strings, as calls of dice with ten faces."""
    for row in _recordings("child-digits", part):
        yield Trial(partial(_word, row["file"]), Situation(script.DIGITS), row["text"], row["file"])


def chatter(part):
    for row in _recordings("chatter", part):
        situation = random.Random(row["file"]).choice(situations())
        yield Trial(partial(read_recording, RECORDINGS / row["file"]), situation, None, row["file"])


def cuts(part, count, *, plain):
    """They are heard at a turn of a game, or against the plain list of short words."""
    rows = _recordings("chatter", part)
    for index in range(not plain, 2 * count, 2):
        draw = random.Random(f"{part} cut {index}")
        row, seconds = draw.choice(rows), draw.uniform(0.5, 1.5)
        start = draw.uniform(0, float(row["seconds"]) - seconds)
        sound = partial(_cut, row["file"], start, seconds)
        situation = PLAIN if plain else draw.choice(situations())
        yield Trial(sound, situation, None, f"{row['file']} at {start:.2f} s")


@cache
def noises(part):
    """There is one recording of most kinds of noise, so each part takes half of every one."""
    halves = {}
    for path in sorted((RECORDINGS / "noise").iterdir()):
        half = np.array_split(read_recording(path), 2)[part == "report"]
        seconds = np.array_split(half, len(half) // (2 * AUDIO_RATE))
        halves[path.stem] = half / np.float32(np.median([loudest(x) for x in seconds]))
    return halves


def _legal(template, draw):
    for _ in range(50):
        phrase = _fill(template, draw)
        for situation in draw.sample(situations(), len(situations())):
            if situation.sayable.grammar.match(phrase):
                return phrase, situation
    raise LookupError(f"No turn of any game allows {template!r}")


def _fill(template, draw):
    name, other = draw.sample(script.NAMES, 2)
    while "{face}" in template:
        template = template.replace("{face}", spell(draw.randint(1, 6)), 1)
    return template.format(
        faces=plural(spell(draw.randint(1, 6))),
        points=spell(draw.randint(2, 30)),
        gift=spell(draw.randint(1, 16)),
        theirs=spell(draw.randint(1, 16)),
        name=name,
        other=other,
        newcomer=draw.choice(script.NEWCOMERS),
    )


@cache
def _recordings(folder, part):
    """A third of the speakers are for tuning. Meetings have several, so they go by meeting."""
    with (RECORDINGS / "manifest.tsv").open(newline="") as file:
        rows = [r for r in csv.DictReader(file, delimiter="\t") if r["file"].startswith(folder)]
    rows = [row for row in rows if _is_for_tuning(row) == (part == "tune")]
    return random.Random(0).sample(rows, len(rows))


def _is_for_tuning(row):
    if "/ami/" in row["file"]:
        return "es2002" in row["file"]
    return zlib.crc32(row["speaker"].encode()) % 3 == 0


def _word(name):
    return trimmed(read_recording(RECORDINGS / name))


def _cut(name, start, seconds):
    first = round(start * AUDIO_RATE)
    return read_recording(RECORDINGS / name)[first : first + round(seconds * AUDIO_RATE)]
