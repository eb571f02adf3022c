"""Reads a file of everyday ways to say things. See docs/words.md."""

from functools import cache
from pathlib import Path

import msgspec

from sleighbell.rules.typed_toml import parse_toml
from sleighbell.shared.errors import CannotStart, Refused
from sleighbell.shared.reading import read_text
from sleighbell.shared.understanding.book import Book
from sleighbell.shared.understanding.index import index_of


@cache
def read_book(path: Path) -> Book:
    """Raises CannotStart."""
    try:
        intents: dict[str, object] = parse_toml(read_text(path.read_bytes()))
        others = {key: intents.pop(key) for key in ("parts", "lists") if key in intents}
        return msgspec.convert(others | {"intents": intents}, Book)
    except (OSError, Refused, msgspec.ValidationError) as error:
        raise _mistake(path, error) from None


def check_patterns(path: Path) -> None:
    """Raises CannotStart."""
    try:
        index_of(read_book(path))
    except ValueError as error:
        raise _mistake(path, error) from None


def _mistake(path: Path, error: Exception) -> CannotStart:
    return CannotStart(f"{path}: {str(error).rstrip('.')}. Correct that file; see docs/words.md.")
