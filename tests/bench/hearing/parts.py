"""Which voices, speakers and stretches of noise are for training, for tuning and for reporting."""

import csv
import zlib
from functools import cache
from pathlib import Path

MATERIAL = Path(__file__).parents[4] / "shared"
RECORDINGS = MATERIAL / "audio"

# The training voices are in deploy/training/synthesis.py.
VOICES = {
    "tune": ("piper:kristin", "flite:awb", "piper:kristin", "espeak:en-gb+f3"),
    "report": (
        *("piper:ljspeech", "piper:norman", "piper:cori", "flite:rms", "flite:kal16"),
        *("espeak:en-gb-x-rp", "espeak:en-us+f2"),
    ),
}
# There is one recording of most kinds of noise, so each part takes a stretch of every one.
NOISE_SHARES = {"train": (0, 0.3), "tune": (0.3, 0.5), "report": (0.5, 1)}
# The readers of Mini LibriSpeech, whose chapters are trained on.
TRAINED_READERS = {
    f"ls{number}"
    for number in (
        *(19, 32, 118, 163, 226, 332, 460, 669, 1088, 1737, 1867, 1898, 1970, 2136, 2416),
        *(3242, 3526, 3664, 3947, 4640, 4680, 5789, 6272, 6848, 7312, 7367, 7859, 8629),
    )
}


@cache
def manifest():
    with (RECORDINGS / "manifest.tsv").open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def part_of(row):
    """Two thirds of the speakers are reported on. Meetings have several, so they go by meeting."""
    if "/ami/" in row["file"]:
        return "tune" if "es2002" in row["file"] else "report"
    if row["speaker"] in TRAINED_READERS:
        return "train"
    lot = zlib.crc32(row["speaker"].encode())
    if lot % 3:
        return "report"
    return "train" if lot % 2 and not row["file"].startswith("words") else "tune"


def stretch_of(noise, part):
    first, last = (round(share * len(noise)) for share in NOISE_SHARES[part])
    return noise[first:last]
