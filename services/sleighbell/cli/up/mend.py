"""Mends Redis's log after a power cut in the middle of a write."""

import os
import re
import subprocess
from pathlib import Path

from sleighbell.shared.errors import CannotStart

# How a transaction ends in the log.
_COMMIT = b"\r\nexec\r\n"


def mend_log(redis: Path, folder: Path) -> str:
    """Cut off a last write that never finished. Damage anywhere else is left for the host."""
    logs = [*folder.glob("appendonlydir/*.incr.aof"), *folder.glob("appendonly.aof")]
    log = max(logs, key=lambda file: (len(file.name), file.name), default=None)
    sound = _sound_bytes(redis, log) if log else None
    rest = log.read_bytes()[sound:] if log and sound is not None else b""
    # The torn write may still show its own end. Any more than that were moves that counted.
    if not log or sound is None or not rest or _COMMIT in rest.lower().rstrip(b"\0")[:-1]:
        raise CannotStart(
            f"The saved games in {folder} are damaged, and have been left as they are. Put back a "
            "backup of that folder, or move it away to start afresh. To keep the moves from "
            "before the damage, copy the folder and run redis-check-aof --fix on its log."
        )
    kept = folder / f"unfinished-write-at-{sound}"
    kept.write_bytes(rest)
    os.truncate(log, sound)
    return (
        "The last write to the saved games was cut off. Every move before it is safe. "
        f"The unfinished part is in {kept}."
    )


def _sound_bytes(redis: Path, log: Path) -> int | None:
    # Redis becomes its own checker when it is run under this name.
    command = ["redis-check-aof", str(log)]
    report = subprocess.run(command, executable=redis, input=b"", capture_output=True).stdout
    found = re.search(rb"ok_up_to=(\d+)", report)
    return int(found[1]) if found else None
