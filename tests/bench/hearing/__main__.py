"""The hearing benchmark. It prints Markdown tables; docs/hearing.md gives the method."""

import argparse
import os
import sys
from pathlib import Path

from sleighbell.shared.errors import CannotStart
from sleighbell.voice.engines.choice import fetch_model
from sleighbell.voice.engines.recogniser import load_engine
from sleighbell.voice.models.progress import progress_bars
from tests.bench.hearing import accuracy, barging, clarity, corpus, timing
from tests.bench.hearing.parts import RECORDINGS, VOICES
from tests.bench.hearing.room import SPEECH_LEVEL
from tests.bench.tables import print_table

QUICK_SIZE = 0.25
OUTCOMES = ("right", "wrong", "asked", *accuracy.STAGES)
# These are long, so their false actions are counted by the hour.
HOURLY = ("talk", "talk, wake", "music")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.hearing", description=__doc__)
    parser.add_argument("--engine", choices=("vosk", "whisper"), default="whisper")
    parser.add_argument("--vosk-model", type=Path, metavar="FOLDER")
    parser.add_argument("--part", choices=VOICES, default="report")
    parser.add_argument("--size", type=float, default=1, help="the share of the trials to run")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run one section")
    parser.add_argument("--match", default="", help="run the conditions whose names hold this")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--mistakes", action="store_true", help="list them; for the tune part")
    parser.add_argument("--quick", action="store_true", help="a little of the tune part's accuracy")
    options = parser.parse_args()
    if options.quick:
        options.part, options.size, options.only = "tune", QUICK_SIZE, ["accuracy"]
    if not RECORDINGS.is_dir():
        sys.exit(f"The recordings are not in {RECORDINGS}. See docs/hearing.md.")
    try:
        with progress_bars() as progress:
            folder = fetch_model(options.engine, options.vosk_model, progress)
    except CannotStart as fault:
        sys.exit(str(fault))
    print(f"{folder.name}, the {options.part} part, size {options.size:g}")
    for section in options.only or SECTIONS:
        SECTIONS[section](folder, options)


def _accuracy(folder, options):
    chosen, dropped, made = accuracy.conditions(options.part, options.size)
    chosen = {name: chosen[name] for name in sorted(chosen) if options.match in name}
    counts, mistakes = accuracy.measure(options.engine, folder, options.part, chosen, options.jobs)
    print(f"Vetting dropped {dropped} of {made} synthesised commands.")
    commands = {name: counts[name] for name in chosen if counts[name]["trials"]}
    print_table(
        ("percent", "trials", *OUTCOMES),
        [
            (name, tally["trials"], *(f"{100 * tally[x] / tally['trials']:.1f}" for x in OUTCOMES))
            for name, tally in commands.items()
        ],
    )
    gaps = sum(tally["gap_seconds"] for tally in commands.values())
    strays = sum(tally["stray"] for tally in commands.values())
    rows = [_talk_row(name, counts[name]) for name in chosen if counts[name]["talk"]]
    rows += [("noise between commands", f"{gaps / 60:.0f} min", strays, "")]
    print_table(("not for the host", "heard", "acted on", "asked about or explained"), rows)
    if options.mistakes:
        print(*mistakes, sep="\n", file=sys.stderr)


def _talk_row(name, tally):
    if name in HOURLY:
        heard, unit, scale = f"{tally['seconds'] / 60:.0f} min", " an hour", 3600 / tally["seconds"]
    else:
        heard, unit, scale = tally["talk"], "%", 100 / tally["talk"]
    return (
        name,
        heard,
        *(f"{tally[x]}: {scale * tally[x]:.1f}{unit}" for x in ("false", "reaction")),
    )


def _barging(folder, options):
    voices = [voice for voice in VOICES[options.part] if voice != "piper:ljspeech"]
    trials = list(corpus.commands(voices, round(40 * options.size)))
    noise = corpus.noises(options.part)["dishes_gsc"] * (SPEECH_LEVEL / 8)
    recogniser, rows = load_engine(options.engine, folder, threads=1), []
    for louder in (0, 10):
        tally, notes = barging.talk_over(recogniser, trials, noise, louder)
        counts = "trials", "right", "wrong", "lowered", "obeyed", "lowered_alone"
        rows.append((f"{louder} dB above the player", *(tally[count] for count in counts)))
        print(*notes * options.mistakes, sep="\n", file=sys.stderr)
    titles = "commands", "right", "wrong", "gave way", "obeyed itself", "gave way to nobody"
    print_table(("the host's echo", *titles), rows)


def _timing(folder, options):
    flags = ["--engine", options.engine, *(["--vosk-model", folder] if options.vosk_model else [])]
    found = timing.against_the_product(flags, options.part, max(round(40 * options.size), 3))
    view = f"{found['view median']:.0f} / {found['view p95']:.0f} ms"
    sound = f"{found['sound median']:.0f} / {found['sound p95']:.0f} ms"
    backlog = timing.worst_backlog(options.engine, folder, options.part, 120 * options.size)
    rows = [
        (f"end of speech to the new view: median / p95 of {found['commands']}", view),
        ("new view to first sound: median / p95", sound),
        ("memory", f"{found['memory']:.0f} MB"),
        ("processor: a quiet / a loud room", f"{found['quiet']:.1f} / {found['loud']:.1f}%"),
        ("worst backlog under continuous talk", f"{backlog:.2f} s"),
    ]
    print_table(("measure", "result"), rows)


def _clarity(_folder, options):
    rates = clarity.word_error_rates(options.size)
    rows = [(engine, f"{rate:.1f}%", words) for engine, (rate, words) in rates.items()]
    print_table(("the host's voice", "word error rate", "words"), rows)


SECTIONS = {"accuracy": _accuracy, "barging": _barging, "timing": _timing, "clarity": _clarity}

if __name__ == "__main__":
    main()
