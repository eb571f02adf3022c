"""Answers each roll request. It keeps no state, so a repeated request gets the same answer."""

import threading

from sleighbell.dice.throw import throw
from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import RollRequest, RollResult
from sleighbell.shared.settings import Settings


def run(settings: Settings, stop: threading.Event) -> None:
    bus = Bus(settings, "dice")

    def roll(table: str, request: RollRequest) -> None:
        bus.publish(RollResult(request.rev, throw(request.key, request.dice)), table)

    bus.on_any_table(RollRequest, roll)
    bus.start()
    stop.wait()
    bus.stop()
