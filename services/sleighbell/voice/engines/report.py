"""What a hearing check found, and the record of it that spares a model a second one."""

import contextlib
import hashlib
from pathlib import Path

import msgspec

from sleighbell.shared.settings import cache_dir

# Raise it when the check or Vosk's engine changes, so that every model is checked again.
EDITION = 1
LEAST_RIGHT = 0.9
MOST_MISTAKES = 1

# By their files. A read-only cache forgets them only when the process ends.
_fresh: dict[Path, "Report"] = {}


class Report(msgspec.Struct, frozen=True):
    commands: int = 0
    right: int = 0
    wrong: int = 0
    talk: int = 0
    obeyed: int = 0
    # What must be taken off the engine's odds for these figures.
    caution: float = 0
    # Why the check could not be run.
    trouble: str = ""

    @property
    def passed(self) -> bool:
        is_careful = self.wrong + self.obeyed <= MOST_MISTAKES
        return not self.trouble and is_careful and self.right >= LEAST_RIGHT * self.commands

    def __str__(self) -> str:
        return self.trouble or (
            f"it got {self.right} of {self.commands} commands right and {self.wrong} wrong, "
            f"and obeyed {self.obeyed} of {self.talk} lines of talk"
        )


def recorded(vosk_folder: Path) -> Report | None:
    with contextlib.suppress(OSError, msgspec.DecodeError):
        path = _path(vosk_folder)
        return _fresh.get(path) or msgspec.json.decode(path.read_bytes(), type=Report)
    return None


def record(vosk_folder: Path, report: Report) -> None:
    """A check that could not be run is tried again at the next start."""
    with contextlib.suppress(OSError):
        _fresh[path := _path(vosk_folder)] = report
        if not report.trouble:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(msgspec.json.encode(report))


def _path(vosk_folder: Path) -> Path:
    with (vosk_folder / "am" / "final.mdl").open("rb") as sounds:
        model = hashlib.file_digest(sounds, "sha256").hexdigest()[:16]
    return cache_dir() / "hearing-checks" / f"{model}-{EDITION}.json"
