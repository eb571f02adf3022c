"""A container's health check: python check.py SERVICE. It passes if the broker has it as up."""

import os
import sys
import threading

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import Status
from sleighbell.shared.settings import Settings

PATIENCE_SECONDS = 3


def is_up(service: str) -> bool:
    table = os.environ.get("SLEIGHBELL_TABLE", Settings.table)
    bus = Bus(Settings(mqtt=os.environ["SLEIGHBELL_MQTT"], table=table))
    up = threading.Event()
    bus.on(Status, lambda status: up.set() if status.service == service and status.up else None)
    bus.start()
    return up.wait(PATIENCE_SECONDS)


if __name__ == "__main__":
    sys.exit(0 if is_up(sys.argv[1]) else f"The {sys.argv[1]} service is down.")
