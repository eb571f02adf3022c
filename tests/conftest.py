import os

import pytest

from tests.harness import programs, servers

os.environ["PATH"] = programs.search_path()


@pytest.fixture
def broker(tmp_path_factory):
    with servers.mosquitto(tmp_path_factory.mktemp("broker")) as server:
        yield server


@pytest.fixture
def store(tmp_path_factory):
    with servers.redis(tmp_path_factory.mktemp("store")) as server:
        yield server


def pytest_sessionfinish(session):
    """A test that is skipped proves nothing, so it fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test counts as a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
