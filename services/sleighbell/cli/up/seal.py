"""Notes what Redis's files hold, since Redis takes a lost or shortened file for an empty one.

Its files are only ever added to or replaced, so a length and a checksum for each is enough.
"""

import mmap
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from sleighbell.rules.storage import checksums

SEAL = "seal"
LOGS = "appendonlydir"
MANIFEST = f"{LOGS}/appendonly.aof.manifest"
# Before version 7, Redis kept one file and no manifest.
SINGLE_LOG = "appendonly.aof"
# How a transaction ends in the log.
COMMIT = b"\r\nexec\r\n"
_BLOCK_BYTES = 1 << 20


class Mark(NamedTuple):
    size: int
    crc: int


EMPTY = Mark(0, 0)


class Seal(msgspec.Struct):
    # By their paths in the store's folder.
    files: dict[str, Mark]

    def signed(self) -> bytes:
        return checksums.signed(msgspec.json.encode(self))


def read_seal(folder: Path) -> Seal | None:
    """None if it is missing or damaged."""
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        stored = (folder / SEAL).read_bytes()
        seal = msgspec.json.decode(stored, type=Seal)
        # Unlike a record, no seal was ever written without a checksum.
        return seal if stored == seal.signed() else None
    return None


def listed_files(folder: Path) -> list[str]:
    """The files that Redis will load."""
    if not (folder / MANIFEST).exists():
        return [SINGLE_LOG] if (folder / SINGLE_LOG).exists() else []
    lines = map(str.split, (folder / MANIFEST).read_text(errors="replace").splitlines())
    return [f"{LOGS}/{words[1]}" for words in lines if len(words) > 5 and words[5] != "h"]


def measure(file: Path, up_to: int, known: Mark = EMPTY) -> Mark:
    size, crc = known
    with file.open("rb") as log:
        log.seek(size)
        while block := log.read(min(_BLOCK_BYTES, up_to - size)):
            size, crc = size + len(block), zlib.crc32(block, crc)
        # The seal must never reach the disk ahead of what it describes.
        os.fsync(log.fileno())
    return Mark(size, crc)


class Sealer:
    """Keeps the seal up to date while Redis runs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._marks: dict[str, Mark] = {}

    def update(self) -> None:
        # A file may vanish as Redis compacts its log, or the disk be full. The old seal holds.
        with suppress(OSError):
            marks = {name: self._mark(name) for name in listed_files(self._folder)}
            if marks and marks != self._marks:
                draft = self._folder / f"{SEAL}.draft"
                with draft.open("wb") as file:
                    file.write(Seal(marks).signed())
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._folder / SEAL)
                self._marks = marks

    def _mark(self, name: str) -> Mark:
        file, known = self._folder / name, self._marks.get(name, EMPTY)
        size = file.stat().st_size
        known = known if size >= known.size else EMPTY
        if size > known.size and name.endswith(".aof"):
            size = _end_of_last_commit(file, known.size)
        return measure(file, size, known) if size > known.size else known


def _end_of_last_commit(log: Path, after: int) -> int:
    """A write that is half done may yet be cut off, so it is not sealed."""
    with log.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        start = content.rfind(COMMIT.upper(), after)
        start = max(start, content.rfind(COMMIT, max(start, after)))
    return start + len(COMMIT) if start >= 0 else after
