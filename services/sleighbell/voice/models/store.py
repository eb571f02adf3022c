"""The models on disk. A folder appears whole or not at all, with a checksum of each file."""

import hashlib
import json
import logging
import shutil
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.settings import cache_dir

log = logging.getLogger(__name__)

# Told the model's title, the bytes fetched so far, and the bytes in all.
Progress = Callable[[str, int, int], None]

CHECKSUMS = "checksums.json"
BLOCK = 1 << 20
TIMEOUTS = (5, 120)


@dataclass(frozen=True)
class Download:
    name: str
    # Tried in order.
    urls: tuple[str, ...]
    sha256: str


def _as_they_are(downloads: Path, folder: Path) -> None:
    for file in downloads.iterdir():
        file.rename(folder / file.name)


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    megabytes: int
    downloads: tuple[Download, ...]
    # Makes the model's folder from the folder of its downloads.
    prepare: Callable[[Path, Path], None] = _as_they_are

    @property
    def folder(self) -> Path:
        return cache_dir() / "models" / self.name

    def is_whole(self) -> bool:
        try:
            recorded = json.loads((self.folder / CHECKSUMS).read_bytes())
            return bool(recorded) and all(
                _checksum(self.folder / name) == checksum for name, checksum in recorded.items()
            )
        except (OSError, ValueError, AttributeError):
            return False

    def state(self) -> str:
        if self.is_whole():
            return "ready"
        return "damaged" if self.folder.exists() else "not downloaded"

    def fetch(self, progress: Progress) -> Path:
        """The model's folder, downloaded first if it is missing or damaged. Raises CannotStart."""
        if self.is_whole():
            return self.folder
        damaged = self.folder.exists()
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder.with_name(f"{self.name}.lock")):
                if not self.is_whole():
                    if damaged:
                        log.warning("%s is damaged on disk. Fetching it again.", self.title)
                    self._install(progress)
        except OSError as error:
            state = "is damaged on disk, and could not be replaced" if damaged else "is missing"
            raise CannotStart(
                f"{self.title} {state}: {error.strerror or error}. Check the internet connection "
                "and the free disk space, then run `sleighbell models`."
            ) from None
        return self.folder

    def _install(self, progress: Progress) -> None:
        scratch = self.folder.with_name(f"{self.name}.partial")
        downloads, made = scratch / "downloads", scratch / "model"
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            downloads.mkdir(parents=True)
            made.mkdir()
            for download in self.downloads:
                _download(download, downloads, lambda *counts: progress(self.title, *counts))
            self.prepare(downloads, made)
            files = [file for file in made.rglob("*") if file.is_file()]
            checksums = {file.relative_to(made).as_posix(): _checksum(file) for file in files}
            (made / CHECKSUMS).write_text(json.dumps(checksums))
            shutil.rmtree(self.folder, ignore_errors=True)
            made.rename(self.folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _download(download: Download, folder: Path, progress: Callable[[int, int], None]) -> None:
    import requests

    trouble = ""
    for url in download.urls:
        digest = hashlib.sha256()
        try:
            with requests.get(url, stream=True, timeout=TIMEOUTS) as response:
                response.raise_for_status()
                size = int(response.headers.get("Content-Length", 0))
                with (folder / download.name).open("wb") as file:
                    for block in response.iter_content(BLOCK):
                        file.write(block)
                        digest.update(block)
                        progress(file.tell(), max(size, file.tell()))
        except requests.HTTPError:
            trouble = f"{url} answered {response.status_code}"
        except requests.RequestException:
            trouble = f"{url} could not be fetched"
        else:
            if digest.hexdigest() == download.sha256:
                return
            trouble = f"the download of {url} was damaged"
    raise OSError(trouble)


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(BLOCK):
            checksum = zlib.crc32(block, checksum)
    return checksum
