"""The systemd unit's command and the kiosk's script, run as plain processes."""

import configparser
import os
import sys
from pathlib import Path

from tests.harness.lone import background
from tests.harness.product import Api, play_on
from tests.harness.servers import free_port
from tests.harness.waiting import until

DEPLOY = Path(__file__).parents[3] / "deploy"


def test_the_kiosk_waits_for_the_units_command_and_then_shows_the_page(tmp_path):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(DEPLOY / "sleighbell.service")
    (tmp_path / "sleighbell").mkdir()
    (tmp_path / "sleighbell/.venv").symlink_to(sys.prefix)
    command = unit["Service"]["ExecStart"].replace("%h", str(tmp_path)).split()
    api = Api(free_port())
    settings = {"HOST": "127.0.0.1", "PORT": api.port, "DATA_DIR": tmp_path / "data"}
    settings |= {"NO_MIC": 1, "NO_SPEAKER": 1}
    env = {f"SLEIGHBELL_{name}": value for name, value in settings.items()}

    browser = ["--headless", "--ozone-platform=headless", "--dump-dom", "--timeout=20000"]
    browser += ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    browser += [f"--user-data-dir={tmp_path}/browser", *["--no-sandbox"] * (os.geteuid() == 0)]
    screen = tmp_path / "screen"
    with (
        background(["sh", DEPLOY / "kiosk/kiosk.sh", api.url, *browser], screen),
        background(command, tmp_path / "journal", env) as service,
    ):
        until(lambda: "Sleighbell</title>" in screen.read_text(), screen.read_text)
        until(api.healthy)
        play_on(api, 1)
    assert service.returncode == 0
