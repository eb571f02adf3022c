"""Whole games by voice, through the running product. The end-to-end tests play short ones."""

import argparse
import contextlib
import random
import sys
import tempfile

import numpy as np

from sleighbell.shared.messages import RollResult
from sleighbell.shared.words import normalise, plural, spell
from sleighbell.voice.audio.sound import loudest
from tests.bench.hearing import corpus, parts
from tests.bench.hearing.room import REVERBERATION_SECONDS, SPEECH_LEVEL
from tests.harness.audio import reverberate
from tests.harness.audio_server import AudioServer
from tests.harness.audio_table import Onlooker, Players
from tests.harness.product import Product
from tests.harness.waiting import until

VOICES = ("flite:slt", "piper:john", "flite:awb", "piper:kristin")
PAIR = ("Ann", "Bob")
FOUR = ("Ann", "Bob", "Lucy", "Peter")
SIX = (*FOUR, "Grandma", "Oliver")
KITCHEN_DECIBELS = 12


@contextlib.contextmanager
def evening(folder, *flags, voices=VOICES, seed=1):
    with (
        AudioServer() as server,
        Product(folder, "--seed", seed, *flags, env=server.env) as product,
        Onlooker(product.mqtt) as table,
    ):
        table.wait_until_listening()
        yield product, Players(server, table, voices)


def play_twelve_days(product, players, rounds, names=PAIR):
    """Gives each player's total, worked out here from the dice service's throws alone."""
    product.start_game("twelve-days", names, {"rounds": list(rounds)})
    until(lambda: players.table.turn.game, "the game to start")
    totals = dict.fromkeys(names, 0)
    for dice in rounds:
        for name in names:
            totals[name] += _take_turn(players, dice)
    until(lambda: players.table.turn.over, "the game to end")
    return totals


def _take_turn(players, dice):
    kept, command = [], "roll"
    while True:
        throws = len(players.table.all(RollResult))
        players.command(command)
        faces = until(lambda at=throws: players.table.all(RollResult)[at:], "a throw")[-1].faces
        legal = set(faces) - set(kept)
        if not legal:
            return 0
        best = max(legal, key=lambda face: (face * faces.count(face), face))
        kept += [best] * faces.count(best)
        keep = f"keep the {plural(spell(best))}" if len(legal) > 1 else ""
        finished = len(kept) == dice or len(set(kept)) == 6
        if not finished and len(set(kept)) < 3 and dice - len(kept) > 1:
            command = f"{keep} and roll" if keep else "roll again"
            continue
        for phrase in filter(None, (keep, "" if finished else "bank")):
            players.command(phrase)
        return sum(kept)


def play_sleigh_ride(product, players, options=None, names=FOUR):
    """Gives the last turn."""
    product.start_game("sleigh-ride", names, options)
    chance, table = random.Random(1), players.table
    until(lambda: table.turn.game == "sleigh-ride", "the game to start")
    while not until(lambda: not table.turn.busy and table.turn, "a player's move", 280).over:
        phrases = [choice.phrases[0] for choice in table.turn.choices]
        players.command("roll" if ("roll",) in map(normalise, phrases) else chance.choice(phrases))
    return table.turn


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
    print("| game | commands given | repeated | undone |\n|---|---|---|---|")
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
                    play_sleigh_ride(product, players, names=SIX)
            finally:
                print(f"| {game} | {players.given} | {players.missed} | {players.misheard} |")
                print(*players.mishaps * options.mistakes, sep="\n", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
