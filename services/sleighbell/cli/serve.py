"""Runs one service in this process."""

import importlib
import logging
from collections.abc import Callable

from sleighbell.cli.flags import Given, read_settings, with_flags
from sleighbell.shared.errors import CannotStart
from sleighbell.shared.lifetime import stop_signal
from sleighbell.shared.settings import ALL_TABLES, Settings

SERVICES = {
    "dice": "Run only the service that throws the dice.",
    "rules": "Run only the service that judges and saves the game.",
    "voice": "Run only the service that listens and speaks.",
    "display": "Run only the service that serves the pages.",
}


def service_command(service: str) -> Callable[..., None]:
    def serve(given: Given) -> None:
        settings = read_settings(given)
        if service not in ("dice", "rules"):
            require_one_table(settings)
        logging.basicConfig(format=f"{service}: %(message)s")
        logging.getLogger("sleighbell").setLevel(logging.INFO)
        stop = stop_signal()
        importlib.import_module(f"sleighbell.{service}.service").run(settings, stop)

    return with_flags(serve)


def require_one_table(settings: Settings) -> None:
    if settings.table == ALL_TABLES:
        raise CannotStart(
            "Only `sleighbell rules` and `sleighbell dice` can serve every table. "
            "Name one table here, such as --table kitchen."
        )
