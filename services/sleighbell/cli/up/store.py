"""The Redis that `up` starts when it is given none."""

import re
from functools import partial
from pathlib import Path

from sleighbell.cli.up import programs
from sleighbell.cli.up.folder import disk_full, writing_to
from sleighbell.cli.up.mend import mend_log
from sleighbell.cli.up.ports import LOOPBACK
from sleighbell.cli.up.supervisor import Job
from sleighbell.shared.errors import CannotStart

_DISK_FULL = re.compile("No space left|quota exceeded|File too large|Short write", re.IGNORECASE)
_LOG_DAMAGED = re.compile("redis-check-aof|Unknown command .* reading the append only")


def store_folder(data_dir: Path) -> Path:
    return data_dir / "redis"


def written_by(folder: Path) -> tuple[int, ...]:
    """The newest Redis, as (major, minor), that has had this folder."""
    mark = folder / "version"
    return tuple(map(int, re.findall(r"\d+", mark.read_text()))) if mark.exists() else ()


def choose_redis(folder: Path) -> Path:
    """A Redis that can read this folder: an older one may not read what a newer one wrote."""
    needed = written_by(folder)
    program = programs.installed("redis-server")
    if not program or programs.version(program) < needed:
        program = programs.fetch("redis-server")
    release = programs.version(program)[:2]
    if release < needed:
        raise CannotStart(
            f"The games in {folder} were saved by Redis {'.'.join(map(str, needed))}, which is "
            f"newer than {program}. Install that version, or choose another --data-dir."
        )
    if release > needed:
        folder.mkdir(exist_ok=True, mode=0o700)
        (folder / "version").write_text("{}.{}\n".format(*release))
    return program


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
        "loglevel warning\n"
    )
    explain = partial(_explain, program, folder)
    # Redis will not start under a locale that is named but not installed, as is common over ssh.
    env = {"LC_ALL": "C"}
    return Job("store", [str(program), "-"], env, cwd=folder, feed=settings, explain=explain)


def _explain(program: Path, folder: Path, output: str) -> str:
    if _DISK_FULL.search(output):
        return disk_full(folder.parent)
    if _LOG_DAMAGED.search(output):
        with writing_to(folder.parent):
            return mend_log(program, folder)
    return f"Redis stopped. Starting it again. It said:\n{output.strip()}"
