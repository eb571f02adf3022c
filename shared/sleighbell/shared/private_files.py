"""Secrets that are made once and kept where only this user can read them."""

import os
from collections.abc import Callable
from pathlib import Path


def kept(file: Path, make: Callable[[], bytes]) -> bytes:
    if not (file.exists() and file.read_bytes().strip()):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f"{file.name}.{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_bytes(make())
        draft.replace(file)
    return file.read_bytes()
