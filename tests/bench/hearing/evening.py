"""Whole games by voice, through the running product. The end-to-end tests play short ones."""

import argparse
import contextlib
import random
import tempfile

from sleighbell.shared.messages import RollResult
from sleighbell.shared.words import normalise, plural, spell
from sleighbell.voice.engines.processor import suitable_size
from tests.harness.audio_server import AudioServer
from tests.harness.audio_table import Onlooker, Players
from tests.harness.product import Product
from tests.harness.waiting import until

VOICES = ("flite:slt", "piper:john", "flite:awb", "piper:kristin")
PAIR = ("Ann", "Bob")
FOUR = ("Ann", "Bob", "Lucy", "Peter")


@contextlib.contextmanager
def evening(folder, *flags, voices=VOICES, seed=1):
    with (
        AudioServer() as server,
        Product(folder, "--seed", seed, *flags, env=server.env) as product,
        Onlooker(product.mqtt) as table,
    ):
        table.wait_until_listening()
        yield product, Players(server, table, voices)


def play_twelve_days(product, players, rounds):
    """Gives each player's total, worked out here from the dice service's throws alone."""
    product.start_game("twelve-days", PAIR, {"rounds": list(rounds)})
    until(lambda: players.table.turn.game, "the game to start")
    totals = dict.fromkeys(PAIR, 0)
    for dice in rounds:
        for name in PAIR:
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


def play_sleigh_ride(product, players, options=None):
    """Gives the last turn."""
    product.start_game("sleigh-ride", FOUR, options)
    chance, table = random.Random(1), players.table
    until(lambda: table.turn.game == "sleigh-ride", "the game to start")
    while not until(lambda: not table.turn.busy and table.turn, "a player's move", 280).over:
        phrases = [choice.phrases[0] for choice in table.turn.choices]
        players.command("roll" if ("roll",) in map(normalise, phrases) else chance.choice(phrases))
    return table.turn


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench.hearing.evening", description=__doc__
    )
    parser.add_argument("--engine", choices=("auto", "vosk", "whisper"), default="auto")
    parser.add_argument("--whisper-size", choices=("small", "base"), default=suitable_size())
    parser.add_argument("--game", choices=("twelve-days", "sleigh-ride"), action="append")
    parser.add_argument("--echo", action="store_true", help="let the microphone hear the host")
    options = parser.parse_args()
    flags = "--engine", options.engine, "--whisper-size", options.whisper_size
    print("| game | commands given | missed | misheard |\n|---|---|---|---|")
    for game in options.game or ("twelve-days", "sleigh-ride"):
        with (
            tempfile.TemporaryDirectory() as folder,
            evening(folder, *flags) as (product, players),
        ):
            if options.echo:
                players.server.let_the_microphone_hear_the_speaker()
            if game == "twelve-days":
                totals = play_twelve_days(product, players, range(1, 13))
                assert totals == {p["name"]: p["score"] for p in product.view()["players"]}
            else:
                play_sleigh_ride(product, players)
        print(f"| {game} | {players.given} | {players.missed} | {players.misheard} |", flush=True)


if __name__ == "__main__":
    main()
