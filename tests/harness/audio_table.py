"""Watches a table's messages."""

import time

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import (
    Heard,
    Lowering,
    MicLevel,
    RollResult,
    SpeechClip,
    Spoken,
    Status,
    Turn,
)
from sleighbell.shared.settings import Settings
from tests.harness.waiting import until

KINDS = (Heard, Lowering, MicLevel, RollResult, SpeechClip, Spoken, Status, Turn)


class Onlooker:
    def __init__(self, mqtt):
        self.bus = Bus(Settings(mqtt=mqtt))
        self.timed = {kind: [] for kind in KINDS}
        for kind, log in self.timed.items():
            self.bus.on(kind, lambda message, log=log: log.append((time.monotonic(), message)))

    def __enter__(self):
        self.bus.start()
        until(lambda: self.bus.connected, "the broker")
        return self

    def __exit__(self, *_):
        self.bus.stop()

    def all(self, kind):
        return [message for _, message in self.timed[kind]]

    @property
    def turn(self):
        return until(lambda: self.timed[Turn], "a turn")[-1][1]

    @property
    def voice(self):
        states = (status for status in reversed(self.all(Status)) if status.service == "voice")
        return next(states, Status("voice", up=False))

    def wait_until_listening(self):
        # The first run downloads the model.
        until(lambda: self.voice.listening, lambda: f"voice to listen: {self.voice}", 280)

    def host_has_finished(self):
        spoken, lines = self.all(Spoken), self.turn.lines
        return not self.turn.busy and (not lines or (spoken and spoken[-1].n >= lines[-1].n))
