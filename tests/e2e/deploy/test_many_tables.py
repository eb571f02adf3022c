"""The commands that docs/deploy.md gives for a hall."""

import contextlib

from sleighbell.shared.settings import in_share
from tests.harness.lone import background
from tests.harness.product import SLEIGHBELL, Api, play_on
from tests.harness.servers import free_port
from tests.harness.waiting import until


def test_shared_rules_and_dice_serve_tables_that_each_have_a_game_and_a_code(
    tmp_path, broker, store
):
    tables = {name: Api(free_port()) for name in ("red", "blue")}
    assert in_share("red", (1, 2)) != in_share("blue", (1, 2))
    commands = [["dice", "--table", "*"]]
    commands += [["rules", "--table", "*", "--share", share] for share in ("1/2", "2/2")]
    commands += [["display", "--table", name, "--port", api.port] for name, api in tables.items()]
    env = {"SLEIGHBELL_MQTT": broker.url, "SLEIGHBELL_REDIS": store.url}
    env |= {"SLEIGHBELL_HOST": "127.0.0.1", "SLEIGHBELL_DATA_DIR": tmp_path}

    with contextlib.ExitStack() as running:
        for command in commands:
            running.enter_context(background([*SLEIGHBELL, *command], tmp_path / "log", env))
        until(lambda: all(api.healthy() for api in tables.values()))
        red = play_on(tables["red"], 3)
        assert tables["blue"].view()["game"] is None
        play_on(tables["blue"], 5)
        assert tables["red"].view() == red
    assert (tmp_path / "red.code").read_text() != (tmp_path / "blue.code").read_text()
