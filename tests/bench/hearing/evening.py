"""Whole games by voice, through the running product."""

import argparse
import contextlib
import random
import re
import sys
import tempfile
from collections import Counter

import numpy as np

from sleighbell.rules.pipeline.language import language
from sleighbell.voice.audio.sound import loudest
from sleighbell.voice.phrases.sayable import Sayable
from tests.bench.hearing import corpus, parts
from tests.bench.hearing.accuracy import INSIDE, OUTSIDE, STAGES
from tests.bench.hearing.players import Players
from tests.bench.hearing.room import REVERBERATION_SECONDS, SPEECH_LEVEL
from tests.bench.hearing.vetting import Takes
from tests.bench.tables import print_table
from tests.harness.audio import reverberate
from tests.harness.audio_server import AudioServer
from tests.harness.audio_table import Onlooker
from tests.harness.product import Product
from tests.harness.spoken_games import play_sleigh_ride, play_twelve_days

SIX = ("Ann", "Bob", "Lucy", "Peter", "Grandma", "Oliver")
KITCHEN_DECIBELS = 12
UTTERANCE = re.compile(
    r"Heard “(?P<words>.*)” in (?P<seconds>\S+) s. Likeliest is “(?P<likeliest>.*)”"
)
TITLES = "game", "given", "repeated", "undone", *STAGES, "nobody spoke", "clips dropped"


@contextlib.contextmanager
def evening(folder, *flags, voices):
    with (
        AudioServer() as server,
        Product(folder, "--seed", 1, "--show-hearing", *flags, env=server.env) as product,
        Onlooker(product.mqtt) as table,
    ):
        table.wait_until_listening()
        yield product, Players(server, table, voices, recite=Takes(), overhear=product.output)


def move_to_the_kitchen(players, part):
    """Players across a room that echoes, dishes and a tap, and a microphone that hears the host."""
    noises, draw = corpus.noises(part), random.Random(0)
    kitchen = np.concatenate([noises["dishes_gsc"], noises["kitchen_tap_gsc"]])
    players.server.fill_the_room(kitchen * SPEECH_LEVEL / 10 ** (KITCHEN_DECIBELS / 20))
    players.server.let_the_microphone_hear_the_speaker()

    def from_across_the_room(sound):
        heard = reverberate(sound, 0, REVERBERATION_SECONDS, draw.getrandbits(32))
        return heard * SPEECH_LEVEL / loudest(heard)

    players.acoustics, players.patience, players.courtesy = from_across_the_room, 3, 1


def stage_of(lost):
    """By lengths alone, since the product's clock is not the players'."""
    found = [it for it in UTTERANCE.finditer(lost.log) if it["words"] or it["likeliest"]]
    whole = [it for it in found if -2 * INSIDE < float(it["seconds"]) - lost.seconds < 2 * OUTSIDE]
    meaning = Sayable.of_turn(lost.turn, language()).meaning
    recognised = [it for it in whole if meaning(it["likeliest"]) == meaning(lost.phrase)]
    return STAGES[bool(found) + bool(whole) + bool(recognised)]


def _row(game, players):
    stages = Counter(stage_of(it) for it in players.tries if not it.is_done)
    counts = len(players.tries), players.missed, players.misheard, *map(stages.__getitem__, STAGES)
    return game, *counts, len(players.strays), players.recite.dropped


def _list_mistakes(players):
    for it in players.tries:
        if not it.is_done:
            print(f"{it.phrase} [{it.voice}], {stage_of(it)}:\n{it.log}", file=sys.stderr)
    print("Acted on while nobody spoke:", *players.strays, sep="\n", file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench.hearing.evening", description=__doc__
    )
    parser.add_argument("--engine", choices=("auto", "vosk", "whisper"), default="whisper")
    parser.add_argument("--game", choices=("twelve-days", "sleigh-ride"), action="append")
    parser.add_argument("--part", choices=parts.VOICES, default="report")
    parser.add_argument("--days", type=int, default=12)
    parser.add_argument("--mistakes", action="store_true", help="list them; for the tune part")
    options = parser.parse_args()
    # No player has the host's own voice.
    voices = [voice for voice in parts.VOICES[options.part] if voice != "piper:ljspeech"]
    for game in options.game or ("twelve-days", "sleigh-ride"):
        with (
            tempfile.TemporaryDirectory() as folder,
            evening(folder, "--engine", options.engine, voices=voices) as (product, players),
        ):
            move_to_the_kitchen(players, options.part)
            try:
                if game == "twelve-days":
                    totals = play_twelve_days(product, players, range(1, options.days + 1), SIX)
                    assert totals == {p["name"]: p["score"] for p in product.view()["players"]}
                else:
                    play_sleigh_ride(product, players, SIX)
            finally:
                print_table(TITLES, [_row(game, players)])
                if options.mistakes:
                    _list_mistakes(players)


if __name__ == "__main__":
    main()
