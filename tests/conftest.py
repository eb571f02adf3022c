import pytest

from tests.harness import servers


@pytest.fixture
def broker(tmp_path_factory):
    with servers.mosquitto(tmp_path_factory.mktemp("broker")) as server:
        yield server


@pytest.fixture
def store(tmp_path_factory):
    with servers.redis(tmp_path_factory.mktemp("store")) as server:
        yield server
