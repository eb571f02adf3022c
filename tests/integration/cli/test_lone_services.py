import contextlib
import subprocess
import sys

import pytest

from tests.harness.lone import background
from tests.harness.product import SLEIGHBELL, Api, play_on, state
from tests.harness.servers import free_port
from tests.harness.waiting import until


@pytest.mark.parametrize(
    "order",
    [
        ("voice", "display", "rules", "dice", "broker", "store"),
        ("store", "broker", "dice", "rules", "display", "voice"),
    ],
    ids=["servers last", "servers first"],
)
def test_services_start_alone_in_any_order_and_reconnect(tmp_path, broker, store, order):
    api, servers = Api(free_port()), {"broker": broker, "store": store}
    flags = ["--mqtt", broker.url, "--redis", store.url, "--data-dir", tmp_path]
    flags += ["--host", "127.0.0.1", "--port", api.port, "--no-mic", "--no-speaker"]

    def all_up():
        return api.healthy() and "down" not in api.request("/healthz")[1]["services"].values()

    broker.kill()
    store.kill()
    with contextlib.ExitStack() as running:
        for part in order:
            if part in servers:
                servers[part].start()
                continue
            log = tmp_path / part
            running.enter_context(background([*SLEIGHBELL, part, *flags], log))
            if order[-1] in servers:
                until(
                    lambda log=log: "Trying again" in log.read_text(), f"{part} to miss the broker"
                )
        until(all_up)
        for server in servers.values():
            before = play_on(api, 3)
            server.kill()
            until(lambda: not api.healthy())
            server.start()
            until(all_up)
            assert state(api.view()) == state(before)
        play_on(api, 3)


@pytest.mark.parametrize(
    "part", ["Conversation", "Announcer", "EngineKeeper", "Ear", "Switchboard"]
)
def test_voice_ends_with_an_error_when_any_of_its_threads_dies(broker, part):
    program = (
        "from sleighbell.cli.main import main\n"
        "from sleighbell.voice import service\n"
        f"service.{part}.run = lambda *_: 1 / 0\n"
        "main()"
    )
    command = [sys.executable, "-c", program, "voice", "--mqtt", broker.url, "--no-mic"]
    ended = subprocess.run([*command, "--no-speaker"], capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert "ZeroDivisionError" in ended.stderr
    assert ended.stderr.endswith("A part of this service died, so it has stopped.\n")
