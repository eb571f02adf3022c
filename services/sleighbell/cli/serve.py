"""Runs one service in this process.

The supervisor starts its services as `python -m sleighbell.cli.serve NAME`, with their settings
already read. That spares each of them the time and memory that reading flags takes.
"""

import dataclasses
import gc
import importlib
import json
import logging
import os
import sys
from collections.abc import Mapping

import msgspec

from sleighbell.cli.endings import plain_errors
from sleighbell.shared.errors import CannotStart
from sleighbell.shared.lifetime import SUPERVISED, stop_signal
from sleighbell.shared.settings import ALL_TABLES, Settings

# One turn makes more objects than Python's own 700, and leaves no cycle for a collection to find.
YOUNG_OBJECTS = 20_000


def serve(service: str, settings: Settings) -> None:
    if service not in ("dice", "rules"):
        require_one_table(settings)
    logging.basicConfig(format=f"{service}: %(message)s")
    logging.getLogger("sleighbell").setLevel(logging.INFO)
    stop = stop_signal()
    importlib.import_module(f"sleighbell.{service}.service").run(settings, stop)


def require_one_table(settings: Settings) -> None:
    if settings.table == ALL_TABLES:
        raise CannotStart(
            "Only `sleighbell rules` and `sleighbell dice` can serve every table. "
            "Name one table here, such as --table kitchen."
        )


def as_environment(settings: Settings) -> dict[str, str]:
    """Settings for a child. Unlike its arguments, other users cannot read its environment."""
    return {SUPERVISED: json.dumps(dataclasses.asdict(settings), default=str)}


def from_environment(environment: Mapping[str, str]) -> Settings:
    values = json.loads(environment[SUPERVISED])
    return msgspec.convert(values, Settings, dec_hook=lambda kind, text: kind(text))


if __name__ == "__main__":
    gc.set_threshold(YOUNG_OBJECTS)
    with plain_errors():
        serve(sys.argv[1], from_environment(os.environ))
