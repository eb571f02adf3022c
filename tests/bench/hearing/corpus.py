"""The benchmark's material, split so that no voice, speaker or noise is in two parts."""

import itertools
import random
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import plural, spell
from sleighbell.voice.audio.sound import loudest, read_recording, resample
from sleighbell.voice.phrases.sayable import Sayable
from tests.bench.hearing import script
from tests.bench.hearing.parts import RECORDINGS, manifest, part_of, stretch_of
from tests.bench.hearing.situations import Situation, situations
from tests.harness.audio import speak, trimmed

SPEEDS = (0.85, 1.0, 1.15)
PITCHES = (0.92, 1.0, 1.12)
MUSIC_SPEEDS = (1.0, 0.94, 1.06, 0.89, 1.12, 0.84, 1.19, 0.79)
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


def lone_words(voices, words, count):
    """Each is said at a turn that offers "roll", and at which it is no command itself."""
    offering = [each for each in situations() if "roll" in each.sayable.offered]
    for index in range(count):
        draw = random.Random(f"{voices[0]} lone {index}")
        word, voice = words[index % len(words)], draw.choice(voices)
        turns = draw.sample(offering, len(offering))
        situation = next(each for each in turns if not each.sayable.is_sure(word))
        sound = partial(speak, f"{word}.", voice, draw.choice(SPEEDS), draw.choice(PITCHES))
        yield Trial(sound, situation, None, f"{word} ({voice})")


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


def music(part):
    """Music as loud as a player. There is little of it, so it is played in several keys."""
    for speed in MUSIC_SPEEDS:
        for name in (name for name in noises(part) if name.startswith("music")):
            situation = random.Random(f"{name} {speed}").choice(situations())
            yield Trial(partial(_music, part, name, speed), situation, None, f"{name} at {speed}")


@cache
def noises(part):
    """Each has loud frames of about 1. The talker is one reader after another."""
    found = {
        path.stem: stretch_of(read_recording(path), part)
        for path in sorted((RECORDINGS / "noise").iterdir())
    }
    readers = [_word(row["file"]) for row in _recordings("chatter/librispeech", part)[:15]]
    found["talker"] = np.concatenate([_levelled(reader) for reader in readers])
    return {name: _levelled(noise) for name, noise in found.items()}


def _levelled(noise):
    stretches = np.array_split(noise, max(len(noise) // (2 * AUDIO_RATE), 1))
    return noise / np.float32(np.median([loudest(stretch) for stretch in stretches]))


def _music(part, name, speed):
    return resample(noises(part)[name], AUDIO_RATE * speed, AUDIO_RATE)


def _legal(template, draw):
    for _ in range(50):
        phrase = _fill(template, draw)
        for situation in draw.sample(situations(), len(situations())):
            if situation.sayable.grammar.match(phrase) and situation.sayable.meaning(phrase):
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
    rows = [row for row in manifest() if row["file"].startswith(folder) and part_of(row) == part]
    return random.Random(0).sample(rows, len(rows))


def _word(name):
    return trimmed(read_recording(RECORDINGS / name))


def _cut(name, start, seconds):
    first = round(start * AUDIO_RATE)
    return read_recording(RECORDINGS / name)[first : first + round(seconds * AUDIO_RATE)]
