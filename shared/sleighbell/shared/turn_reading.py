"""Reads a turn quickly. Two thirds of one is the same as in the last, and is not decoded again."""

from functools import lru_cache
from typing import Any, get_type_hints

import msgspec
from msgspec import Raw

from sleighbell.shared.messages import Turn
from sleighbell.shared.reading import read_json

_STEADY = {name: get_type_hints(Turn)[name] for name in ("vocabulary", "actions", "forms")}
_Sent: Any = msgspec.defstruct(
    "Turn", [(name, Raw, Raw()) for name in _STEADY], bases=(Turn,), kw_only=True
)


def read_turn(data: bytes) -> Turn:
    """Raises Refused. Only rules sends turns, so their nesting is not counted."""
    fields = msgspec.structs.asdict(read_json(data, _Sent, trusted=True))
    for name in _STEADY:
        if written := bytes(fields.pop(name)):
            fields[name] = _read_steady(name, written)
    return Turn(**fields)


@lru_cache(maxsize=64)
def _read_steady(name: str, written: bytes) -> Any:
    return read_json(written, _STEADY[name], trusted=True)
