import gc
import os

import pytest

from sleighbell.cli.serve import YOUNG_OBJECTS
from sleighbell.cli.up.programs import FETCH_SERVERS
from tests.harness import programs, servers

os.environ["PATH"] = programs.search_path()
# NumPy's threads spin while they wait for each other, which is very slow on a busy machine.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
gc.set_threshold(YOUNG_OBJECTS)

SLOWEST_FILES = ("test_layout.py", "test_vosk.py", "test_playing.py", "test_chaos.py")


def pytest_collection_modifyitems(items):
    """The slowest files start first, so that no worker is left with one when the others finish."""
    items.sort(key=lambda item: item.path.name not in SLOWEST_FILES)


@pytest.fixture
def server_pair(request, monkeypatch):
    """Which Mosquitto and Redis the harness and the product find. See `on_both_pairs`."""
    pair = getattr(request, "param", "installed")
    if pair == "fetched":
        monkeypatch.setenv(FETCH_SERVERS, "1")
    return pair


@pytest.fixture
def broker(tmp_path_factory, server_pair):
    with servers.mosquitto(tmp_path_factory.mktemp("broker")) as server:
        yield server


@pytest.fixture
def store(tmp_path_factory, server_pair):
    with servers.redis(tmp_path_factory.mktemp("store")) as server:
        yield server


def pytest_sessionfinish(session):
    """A test that is skipped proves nothing, so it fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test counts as a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
