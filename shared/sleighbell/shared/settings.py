"""The settings of one run. Each is a flag, and a SLEIGHBELL_<FLAG> variable."""

import os
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import platformdirs

from sleighbell.shared import limits
from sleighbell.shared.errors import CannotStart

Engine = Literal["auto", "vosk", "whisper"]
WhisperSize = Literal["small", "base"]

ALL_TABLES = "*"
TABLE_NAME = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,{limits.TABLE_NAME_LENGTH - 1}}}")


def default_data_dir() -> Path:
    return platformdirs.user_data_path("sleighbell")


def cache_dir() -> Path:
    """Where downloads go: models and servers. Anything here can be fetched again."""
    chosen = os.environ.get("SLEIGHBELL_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("sleighbell")


def in_share(table: str, share: tuple[int, int]) -> bool:
    """Whether a table falls to share 2 of 3, say."""
    index, count = share
    return zlib.crc32(table.encode()) % count == index - 1


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 1225
    # For browser microphones. None is the port after `port` if that is free, and 0 is off.
    https_port: int | None = None
    # The name or number by which phones reach us, where that is none of this machine's own.
    public_host: str | None = None
    data_dir: Path = field(default_factory=default_data_dir)
    table: str = "home"
    # With ALL_TABLES, the part of them that this rules or dice process serves.
    share: tuple[int, int] = (1, 1)
    code: str | None = field(default=None, repr=False)
    seed: int | None = field(default=None, repr=False)
    mqtt: str = field(default="mqtt://127.0.0.1:1883", repr=False)
    redis: str = field(default="redis://127.0.0.1:6379", repr=False)
    engine: Engine = "auto"
    vosk_model: Path | None = None
    # It changes nothing: there is one Whisper model.
    whisper_size: WhisperSize | None = None
    no_mic: bool = False
    no_speaker: bool = False
    audio_in: Path | None = None
    show_hearing: bool = False
    # What new games start with: a house-rules file or a shipped set's name, and whose dice.
    rules: str | None = None
    dice: Literal["virtual", "real"] = "virtual"
    # Scales the pauses of automatic play; 0 plays at once.
    pace: float = 1.0
    discovery: bool = False

    def __post_init__(self) -> None:
        if self.table != ALL_TABLES and not TABLE_NAME.fullmatch(self.table):
            raise CannotStart(
                f"{self.table!r} cannot be a table's name. Use up to {limits.TABLE_NAME_LENGTH} "
                "letters, digits and hyphens, such as --table kitchen."
            )
        if not 1 <= self.share[0] <= self.share[1]:
            raise CannotStart("There is no such share. Write --share 2/3 for the second of three.")

    def serves(self, table: str) -> bool:
        if self.table == ALL_TABLES:
            return bool(TABLE_NAME.fullmatch(table)) and in_share(table, self.share)
        return table == self.table
