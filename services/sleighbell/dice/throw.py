"""Derives dice from a key, so that the same throw always falls the same way."""

import hashlib
from collections.abc import Sequence
from itertools import count


def throw(key: str, dice: Sequence[int]) -> tuple[int, ...]:
    """One face for each die, given as its number of sides."""
    return tuple(_face(key, position, sides) for position, sides in enumerate(dice))


def _face(key: str, position: int, sides: int) -> int:
    # Bytes past the last whole multiple of `sides` would favour low faces, so they are skipped.
    fair_below = 256 - 256 % sides
    digests = (hashlib.sha256(f"{key}/{position}/{n}".encode()).digest() for n in count())
    return next(byte % sides + 1 for digest in digests for byte in digest if byte < fair_below)
