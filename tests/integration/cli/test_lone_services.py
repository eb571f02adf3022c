import contextlib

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
