"""The models on disk. A folder appears whole or not at all, with a checksum of each file."""

import json
import logging
import shutil
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.settings import cache_dir
from sleighbell.voice.models.download import Download

log = logging.getLogger(__name__)

# Told the model's title, the bytes fetched so far, and the bytes in all.
Progress = Callable[[str, int, int], None]

CHECKSUMS = "checksums.json"
INGREDIENT = "(ingredient)"
BLOCK = 1 << 20


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    downloads: tuple[Download, ...]
    # Makes the model's folder from the folder of its downloads.
    prepare: Callable[[Path, Path], None]
    # A file that only today's format has. A folder without it is made again.
    hallmark: str = CHECKSUMS
    # A file of ours that goes into it. When a release changes that, the folder is made again.
    ingredient: Path | None = None

    @property
    def folder(self) -> Path:
        return cache_dir() / "models" / self.name

    @property
    def downloads_folder(self) -> Path:
        """They are kept, so that a repair or an upgrade needs no internet."""
        return cache_dir() / "downloads" / self.name

    @property
    def megabytes(self) -> int:
        return round(sum(download.size for download in self.downloads) / 1e6)

    def is_whole(self) -> bool:
        return self.state() == "ready"

    def state(self) -> str:
        if not self.folder.exists():
            return "not downloaded"
        try:
            recorded = json.loads((self.folder / CHECKSUMS).read_bytes())
            is_current = recorded.pop(INGREDIENT, None) == self._ingredient_checksum()
            is_current &= (self.folder / self.hallmark).exists()
            if recorded and all(_checksum(self.folder / x) == recorded[x] for x in recorded):
                return "ready" if is_current else "out of date"
        except (OSError, ValueError, AttributeError, TypeError):
            pass
        return "damaged"

    def fetch(self, progress: Progress) -> Path:
        """The model's folder, downloaded first if it is missing or damaged. Raises CannotStart."""
        if (state := self.state()) == "ready":
            return self.folder
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder.with_name(f"{self.name}.lock")):
                if not self.is_whole():
                    if self.folder.exists():
                        log.warning("%s is %s. Making it again.", self.title, state)
                    self._install(progress)
        except OSError as error:
            state = f"{state}, and could not be replaced" if self.folder.exists() else "missing"
            raise CannotStart(
                f"{self.title} is {state}: {error.strerror or error}. Check the internet "
                "connection and the free disk space, then run `sleighbell models`."
            ) from None
        return self.folder

    def _install(self, progress: Progress) -> None:
        for download in self.downloads:
            download.fetch(self.downloads_folder, partial(progress, self.title))
        made = self.folder.with_name(f"{self.name}.partial")
        shutil.rmtree(made, ignore_errors=True)
        try:
            made.mkdir()
            self.prepare(self.downloads_folder, made)
            files = [file for file in made.rglob("*") if file.is_file()]
            checksums = {file.relative_to(made).as_posix(): _checksum(file) for file in files}
            ours = {INGREDIENT: self._ingredient_checksum()} if self.ingredient else {}
            (made / CHECKSUMS).write_text(json.dumps(checksums | ours))
            shutil.rmtree(self.folder, ignore_errors=True)
            made.rename(self.folder)
        finally:
            shutil.rmtree(made, ignore_errors=True)

    def _ingredient_checksum(self) -> int | None:
        return _checksum(self.ingredient) if self.ingredient else None


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(BLOCK):
            checksum = zlib.crc32(block, checksum)
    return checksum
