"""The page's test of the microphone: a meter, and a word that is reported instead of obeyed."""

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import Heard, MicLevel
from sleighbell.shared.phrases import Grammar
from sleighbell.voice.audio.sound import Samples, decibels

TEST_SECONDS = 4.0
TEST_PHRASE = "roll"
METER_SECONDS = 0.1
METER_DECIBELS = 60

_TEST = Grammar.of_phrases([TEST_PHRASE])


class MicrophoneTest:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._until = 0.0
        self._metered_at = 0.0
        self._loudest = 0.0

    def start(self, now: float) -> None:
        self._until = now + TEST_SECONDS

    def is_on(self, now: float) -> bool:
        return now < self._until

    def meter(self, samples: Samples, now: float) -> None:
        self._loudest = max(self._loudest, min(1 + decibels(samples) / METER_DECIBELS, 1))
        if now - self._metered_at >= METER_SECONDS:
            self._bus.publish(MicLevel(round(self._loudest, 2)))
            self._metered_at, self._loudest = now, 0

    def takes(self, text: str) -> bool:
        """Whether this is the test's word. If so, the page is told."""
        if is_the_word := bool(_TEST.match(text)):
            self._bus.publish(Heard(TEST_PHRASE, "test"))
        return is_the_word
