import os
import tempfile
from pathlib import Path

import pytest

from sleighbell.cli.up import programs


@pytest.fixture
def folder():
    """Unlike tmp_path, one that Mosquitto can still read after it has given up root."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def servers_on_path(server_pair, monkeypatch):
    """deploy/'s scripts find the servers by name."""
    if server_pair == "fetched":
        prefixes = [programs.fetch(name).parents[1] for name in ("mosquitto", "redis-server")]
        for prefix in prefixes:
            monkeypatch.setenv("PATH", f"{prefix}/sbin:{prefix}/bin", prepend=os.pathsep)
