"""Freezes a release for copies of the project that lack its history. Run it once a release."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.released import release

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    programs = release.install(folder)
    stored = release.store_games(folder / "stored", programs)
    shutil.make_archive(str(release.FROZEN / "stored"), "gztar", stored)
    shutil.copy(folder / "source/docs/add-a-game.md", release.FROZEN)
    listing = [programs / "python", Path(__file__).with_name("offered.py")]
    (release.FROZEN / "offered.txt").write_bytes(subprocess.check_output(listing, cwd=folder))
