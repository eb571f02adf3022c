"""The hearing benchmark. It prints a Markdown table; docs/hearing.md gives the method."""

import argparse
import os
import sys
from pathlib import Path

from sleighbell.shared.errors import CannotStart
from sleighbell.voice.engines.choice import fetch_engine
from sleighbell.voice.engines.processor import suitable_size
from sleighbell.voice.models.progress import progress_bars
from tests.bench.hearing import accuracy, clarity, corpus, timing

SECTIONS = ("accuracy", "timing", "clarity")
LEVELS = ("quiet", "12 dB", "6 dB")
TALK = ("cuts", "cuts, plain", "table talk")
# Each row: its title, its target, the conditions that it reports, and the outcome that it counts.
SHARES = (
    ("commands right: quiet / 12 dB / 6 dB", "98 / 94 / 85%", LEVELS, "right"),
    ("commands missed", "", LEVELS, "missed"),
    ("missed, but rightly asked about", "", LEVELS, "asked"),
    ("a wrong command carried out", "at most 0.5%", LEVELS, "wrong"),
    ("real single words right: quiet / 12 dB", "95% in quiet", ("words", "words 12 dB"), "right"),
    ("real single words wrong", "", ("words", "words 12 dB"), "wrong"),
    ("children's digit strings right", "", ("children",), "right"),
    ("children's digit strings wrong", "", ("children",), "wrong"),
    ("commands after the wake word right, quiet", "", ("woken",), "right"),
    ("acted on: cuts at a turn / against single words / table talk", "at most 1%", TALK, "false"),
    ("asked about or explained: the same", "", TALK, "reaction"),
    ("table talk acted on: 12 dB / 6 dB", "", ("table talk 12 dB", "table talk 6 dB"), "false"),
)
HOURLY = (
    ("false actions an hour of talk: open / wake-word mode", "at most 1 / 0", "false"),
    ("questions or explanations an hour of talk: the same", "", "reaction"),
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.hearing", description=__doc__)
    parser.add_argument("--engine", choices=("auto", "vosk", "whisper"), default="auto")
    parser.add_argument("--vosk-model", type=Path, metavar="FOLDER")
    parser.add_argument("--whisper-size", choices=("small", "base"), default=suitable_size())
    parser.add_argument("--part", choices=corpus.VOICES, default="report")
    parser.add_argument("--size", type=float, default=1, help="the share of the trials to run")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run one section")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--mistakes", action="store_true", help="list them; for the tune part")
    options = parser.parse_args()
    if not corpus.RECORDINGS.is_dir():
        sys.exit(f"The recordings are not in {corpus.RECORDINGS}. See docs/hearing.md.")
    try:
        with progress_bars() as progress:
            engine, folder = fetch_engine(
                options.engine, options.vosk_model, progress, options.whisper_size
            )
    except CannotStart as fault:
        sys.exit(str(fault))
    print(f"{folder.name}, the {options.part} part, size {options.size:g}\n")
    print("| measure | target | Sleighbell | baseline | trials |\n|---|---|---|---|---|")
    sections = {"accuracy": _accuracy, "timing": _timing, "clarity": _clarity}
    for section in options.only or SECTIONS:
        for row in sections[section](engine, folder, options):
            print(f"| {' | '.join(row)} |", flush=True)


def _accuracy(engine, folder, options):
    chosen = accuracy.conditions(options.part, options.size)
    counts, mistakes = accuracy.measure(engine, folder, options.part, chosen, options.jobs)

    def cells(names, outcome, scale, whole, unit):
        for method in ("product", "baseline"):
            tallies = [counts[name][method] for name in names]
            yield " / ".join(f"{scale * t[outcome] / t[whole]:.1f}" for t in tallies) + unit

    for title, target, names, outcome in SHARES:
        trials = " / ".join(str(len(chosen[name].trials)) for name in names)
        yield title, target, *cells(names, outcome, 100, "trials", "%"), trials
    minutes = f"{counts['chatter']['product']['seconds'] / 60:.0f} min"
    for title, target, outcome in HOURLY:
        yield (
            title,
            target,
            *cells(("chatter", "chatter, wake"), outcome, 3600, "seconds", ""),
            minutes,
        )
    if options.mistakes:
        print(*mistakes, sep="\n", file=sys.stderr)


def _timing(engine, folder, options):
    flags = ["--engine", engine, "--whisper-size", options.whisper_size]
    flags += ["--vosk-model", folder] if options.vosk_model else []
    voices = [voice for voice in corpus.VOICES[options.part] if not voice.startswith("espeak")]
    found = timing.against_the_product(flags, voices, max(round(30 * options.size), 3))
    count, seconds = str(found["commands"]), 240 * options.size
    view = f"{found['view median']:.0f} / {found['view p95']:.0f} ms"
    yield "end of speech to the new view: median / p95", "500 / 900 ms", view, "", count
    sound = f"{found['sound median']:.0f} / {found['sound p95']:.0f} ms"
    yield "new view to first sound: median / p95", "median 150 ms", sound, "", count
    load = f"{found['memory']:.0f} MB; {found['processor']:.1f}%"
    yield "memory; processor in a quiet room", "600 MB; 5% of a core", load, "", ""
    backlog = f"{timing.worst_backlog(engine, folder, options.part, seconds):.2f} s"
    yield "worst backlog under continuous talk", "1 s", backlog, "", f"{seconds:.0f} s"


def _clarity(_engine, _folder, options):
    for engine, (rate, words) in clarity.word_error_rates(options.size).items():
        yield f"word error rate of the host, {engine}", "", f"{rate:.1f}%", "", f"{words} words"


if __name__ == "__main__":
    main()
