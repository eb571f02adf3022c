"""Recordings of real people, without anyone whom a benchmark hears."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

import numpy as np

from deploy.training.clips import Clip
from deploy.training.lines import transcript
from deploy.training.readings import labelled
from deploy.training.sources import fetched
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import Samples, read_recording
from tests.bench.hearing.parts import RECORDINGS, manifest, part_of

OLDEST_CHILD = 15
WAKE_WORDS_EACH = 200
SHORTEST_DIGIT = 0.3


def single_words() -> Iterator[Clip]:
    """Speech Commands: all of its words, by a few speakers."""
    return _speech_commands(
        fetched("thegtagamer/PICO-tinyML-benchmark", "MLTK_keyworkSpotting/dataset"),
        fetched("vinsis/speech-commands-recognition", "speech_commands_v0.01"),
    )


def crowd_words() -> Iterator[Clip]:
    """Speech Commands: twelve of its words, by hundreds."""
    nine = fetched("anshulgupta0803/isolated-speech-commands", "recipe/audio")
    three = fetched("manashmandal/DeadSimpleSpeechRecognizer", "data")
    return chain(_speech_commands(nine), islice(_speech_commands(three), 0, None, 3))


def cut_words(clips: list[Clip]) -> Iterator[Clip]:
    """The words of some strings of digits, cut apart where the labeller agrees with their text."""
    labels = labelled("digits", (clip.samples for clip in clips))
    for clip, words in zip(clips, labels, strict=True):
        if transcript(" ".join(word for word, _, _ in words)) == clip.text:
            gaps = [(one[2] + other[1]) / 2 for one, other in pairwise(words)]
            pieces = np.split(clip.samples, [round(at * AUDIO_RATE) for at in gaps])
            for piece, word in zip(pieces, clip.text.split(), strict=True):
                if len(piece) > SHORTEST_DIGIT * AUDIO_RATE:
                    yield Clip(_without_ends(piece), word)


def wake_words() -> Iterator[Clip]:
    """Picovoice's crowd-sourced wake words: few phrases, but said to a machine in real rooms."""
    for folder in sorted(fetched("Picovoice/wake-word-benchmark", "audio").glob("*/")):
        for path in sorted(folder.glob("*.wav"))[:WAKE_WORDS_EACH]:
            clip = _clip(path, folder.name)
            if len(clip.samples) < 1.6 * AUDIO_RATE:
                yield clip


def numbers() -> Iterator[Clip]:
    """AN4, without the lines that spell."""
    lines = fetched("cmusphinx/an4", "etc/an4_train.transcription").read_text()
    paths = {path.stem: path for path in fetched("cmusphinx/an4", "wav").rglob("*.wav")}
    for text, name in re.findall(r"<s> (.*) </s> \((.*)\)", lines):
        if min(map(len, text.split())) > 1 and "RUBOUT" not in text:
            yield _clip(paths[name], text)


def learners() -> Iterator[tuple[bool, Clip]]:
    """Speechocean762, each with whether a child says it."""
    repository, reserved = "jimbozhang/speechocean762", _reserved()
    waves = fetched(repository, "WAVE")
    for half in ("train", "test"):
        ages, speakers, texts = (
            dict(line.split(maxsplit=1) for line in file.read_text().splitlines())
            for name in ("spk2age", "utt2spk", "text")
            for file in [fetched(repository, f"{half}/{name}")]
        )
        for name, speaker in speakers.items():
            if f"kid{speaker}" not in reserved:
                clip = _clip(waves / f"SPEAKER{speaker}" / f"{name}.WAV", texts[name])
                yield int(ages[speaker]) <= OLDEST_CHILD, clip


def _speech_commands(*folders: Path) -> Iterator[Clip]:
    reserved = _reserved()
    for path in sorted(path for folder in folders for path in folder.glob("*/*_nohash_*")):
        *word, speaker = path.name.split("_nohash_")[0].split("_")
        if f"gsc{speaker}" not in reserved:
            yield _clip(path, word[0] if word else path.parent.name)


def _reserved() -> set[str]:
    held_back = (RECORDINGS / "held-back-speakers.txt").read_text().split()
    return {*held_back, *(row["speaker"] for row in manifest() if part_of(row) != "train")}


def _clip(path: Path, text: str) -> Clip:
    samples = read_recording(path)
    return Clip(_without_ends(samples - samples.mean()), transcript(text))


def _without_ends(samples: Samples) -> Samples:
    """Those that hold only the room's own noise."""
    power = (samples[: len(samples) // 320 * 320].reshape(-1, 320) ** 2).mean(axis=1)
    floor = min(max(power.max() / 1000, np.percentile(power, 10) * 6), power.max() / 30)
    # A click is over sooner than any sound of speech.
    heard = np.flatnonzero(np.convolve(power >= floor, np.ones(3), "same") >= 2)
    first, last = (heard[0], heard[-1]) if len(heard) else (0, len(power))
    return samples[max(first - 2, 0) * 320 : (last + 3) * 320]
