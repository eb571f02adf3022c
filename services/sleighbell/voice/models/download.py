"""One file from the internet. What has arrived is kept, so a broken download goes on from there."""

import hashlib
import io
import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Told the bytes fetched so far, and the bytes in all.
Counter = Callable[[int, int], None]


@dataclass(frozen=True)
class Download:
    name: str
    # Tried in order.
    urls: tuple[str, ...]
    sha256: str
    # Roughly, for showing progress.
    size: int

    def fetch(self, folder: Path, count: Counter) -> None:
        """Raises OSError."""
        path, partial = folder / self.name, folder / f"{self.name}.partial"
        if self._is(path):
            return
        folder.mkdir(parents=True, exist_ok=True)
        trouble = ""
        for url in self.urls:
            # The last run may have been stopped just after the last byte.
            trouble = "" if self._is(partial) else self._resume(url, partial, count)
            if self._is(partial):
                partial.replace(path)
                return
            if not trouble:
                trouble = f"the download of {url} was damaged"
                partial.unlink()
        raise OSError(trouble)

    def _is(self, path: Path) -> bool:
        if not path.exists():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256

    def _resume(self, url: str, partial: Path, count: Counter) -> str:
        """Gives what went wrong, if anything did."""
        # hf_hub_download would throw away what an earlier run had fetched.
        from huggingface_hub.errors import HfHubHTTPError
        from huggingface_hub.file_download import http_get
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        with _Counted(partial, lambda done: count(done, max(done, self.size))) as file:
            try:
                http_get(url, file, resume_size=file.tell())
            except HfHubHTTPError as error:
                # Nothing lies beyond what we have, so that must be wrong.
                is_spoilt = error.response.status_code == 416
                return "" if is_spoilt else f"{url} answered {error.response.status_code}"
            # The hub's own HTTP library changes between its releases, and its errors with it.
            except Exception as error:
                if isinstance(error, OSError) and error.errno:
                    raise
                return f"{url} could not be fetched"
        return ""


class _Counted(io.BufferedWriter):
    def __init__(self, path: Path, count: Callable[[int], None]) -> None:
        super().__init__(io.FileIO(path, "a"))
        self._count = count

    def write(self, data: Any) -> int:
        written = super().write(data)
        self._count(self.tell())
        return written
