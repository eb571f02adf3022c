"""The Redis that `up` starts when it is given none."""

import dataclasses
import re
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from sleighbell.cli.up import programs
from sleighbell.cli.up.broker import usual_port
from sleighbell.cli.up.damage import Damaged
from sleighbell.cli.up.folder import disk_full, store_folder, writing_to
from sleighbell.cli.up.mend import mend_log
from sleighbell.cli.up.ports import LOOPBACK, free_port
from sleighbell.cli.up.supervisor import Job
from sleighbell.shared.errors import CannotStart
from sleighbell.shared.settings import Settings

Found = TypeVar("Found", Path, Path | None)

_DISK_FULL = re.compile("No space left|quota exceeded|File too large|Short write", re.IGNORECASE)
_LOG_DAMAGED = re.compile("redis-check-aof|Unknown command .* reading the append only")
# Only what Redis says as it loads: a slow disk or a failed write names the same files.
_UNREADABLE = re.compile("AOF loading aborted|MANIFEST FILE ERROR|error in RDB reading|loading DB")


class NewerRedis(CannotStart):
    """The folder is whole, but no Redis here can read it."""


def _written_by(folder: Path) -> tuple[int, ...]:
    """The newest Redis, as (major, minor), that has had this folder."""
    mark = folder / "version"
    return tuple(map(int, re.findall(rb"\d+", mark.read_bytes()))) if mark.exists() else ()


def suitable_redis(folder: Path, fallback: Callable[[programs.Program], Found]) -> Path | Found:
    """A Redis that can read this folder: an older one may not read what a newer one wrote."""
    needed = _written_by(folder)
    installed = programs.installed("redis-server")
    if installed and programs.version(installed) >= needed:
        return installed
    program = fallback("redis-server")
    if program and programs.version(program) < needed:
        raise NewerRedis(
            f"The games in {folder} were saved by Redis {'.'.join(map(str, needed))}, which is "
            f"newer than {program}. Install that version, or choose another --data-dir. "
            "`sleighbell restore` puts the newest backup into any Redis."
        )
    return program


def adopt_redis(folder: Path) -> Path:
    """Choose the Redis for this folder, and note its version there."""
    program = suitable_redis(folder, programs.fetch)
    release = programs.version(program)[:2]
    if release > _written_by(folder):
        folder.mkdir(exist_ok=True, mode=0o700)
        (folder / "version").write_text("{}.{}\n".format(*release))
    return program


def plan_store(settings: Settings) -> tuple[Settings, int, Job]:
    """Settings that lead to a Redis of our own, its port, and how to start it."""
    folder = store_folder(settings.data_dir)
    program = adopt_redis(folder)
    port, password = free_port(usual_port(settings.port) + 10_000), secrets.token_hex(16)
    settings = dataclasses.replace(settings, redis=f"redis://:{password}@{LOOPBACK}:{port}")
    return settings, port, store_job(program, folder, port, password)


def store_job(program: Path, folder: Path, port: int, password: str) -> Job:
    settings = (
        f"bind {LOOPBACK}\n"
        f"port {port}\n"
        f"requirepass {password}\n"
        # A move is on disk before anyone hears of it.
        "appendonly yes\n"
        "appendfsync always\n"
        'save ""\n'
        # Stop at a broken log, so that a copy is kept and the host is told before it is mended.
        "aof-load-truncated no\n"
        # A game's steps are much alike, and play reads only the last.
        "list-compress-depth 1\n"
        "loglevel warning\n"
    )
    explain = partial(_explain, program, folder)
    # Redis will not start under a locale that is named but not installed, as is common over ssh.
    env = {"LC_ALL": "C"}
    remedy = f"Install another: {programs.install_command('redis-server')}"
    command = [str(program), "-"]
    return Job("store", command, env, cwd=folder, feed=settings, explain=explain, remedy=remedy)


def _explain(program: Path, folder: Path, output: str) -> str | None:
    if _DISK_FULL.search(output):
        return disk_full(folder.parent)
    if _LOG_DAMAGED.search(output):
        with writing_to(folder.parent):
            return mend_log(program, folder)
    if _UNREADABLE.search(output):
        raise Damaged(folder, "Redis cannot load its files")
    return None
