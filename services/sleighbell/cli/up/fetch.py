"""Installs one conda-forge package: python -m sleighbell.cli.up.fetch PACKAGE FOLDER."""

import asyncio
import fcntl
import os
import shutil
import sys
import tempfile
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def _install(package: str, prefix: Path, scratch: Path) -> None:
    records = await solve(
        ["conda-forge"],
        [package],
        gateway=Gateway(cache_dir=scratch / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=scratch / "packages", show_progress=False)


def fetch(package: str, prefix: Path) -> None:
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (prefix / "complete").exists():
            return
        # A package is tied to the folder it was installed in, so it cannot be moved into place
        # when whole. A mark is made last instead.
        shutil.rmtree(prefix, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
            asyncio.run(_install(package, prefix, Path(scratch)))
        os.sync()
        (prefix / "complete").touch()


if __name__ == "__main__":
    try:
        fetch(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:  # Rattler's errors share no base class.
        sys.exit(" ".join(str(error).split()))
