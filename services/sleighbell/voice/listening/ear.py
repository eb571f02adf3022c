"""The live listener. Sound and everything that bears on it pass through one queue, in order."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import Heard, MicLevel, Talk, Turn, VoiceControl
from sleighbell.shared.phrases import Grammar
from sleighbell.shared.words import listed
from sleighbell.voice.audio.sound import Samples, decibels, from_pcm
from sleighbell.voice.engines.recogniser import Isolated
from sleighbell.voice.health import Health
from sleighbell.voice.listening.conversation import ANSWER_SECONDS, ANSWERS, Conversation
from sleighbell.voice.listening.listener import Listener, hear_recording
from sleighbell.voice.listening.phones import MOST_PRESS_SECONDS, Phones
from sleighbell.voice.phrases.sayable import Sayable, ways_to_name

log = logging.getLogger(__name__)

# Sound that has waited this long gets no early recognition, and after the second it is dropped.
HURRY_SECONDS = 0.3
TOO_LATE_SECONDS = 8.0
# After such a gap in the sound, what comes next is not the rest of the same utterance.
BROKEN_OFF_SECONDS = 1.5
TEST_SECONDS = 4.0
TEST_PHRASE = "roll"
METER_SECONDS = 0.1
METER_DECIBELS = 60
TOO_LOUD = "The room is too loud for the host to hear well."
REMEDIES = "Say longer phrases, begin with “Sleighbell”, or speak into a phone."

_TEST = Grammar.of_phrases([TEST_PHRASE])
_Event = Callable[[Listener], None]


class Devices(Protocol):
    def wake(self) -> None:
        """The ear has become ready."""

    def lower(self) -> None:
        """A player is speaking."""


class Ear:
    def __init__(self, bus: Bus, health: Health, conversation: Conversation) -> None:
        # Nothing is loaded or downloaded until there may be something to hear.
        self.wanted = threading.Event()
        self.is_ready = False
        self._bus = bus
        self._health = health
        self._conversation = conversation
        self._events: queue.SimpleQueue[_Event] = queue.SimpleQueue()
        self._recognisers: queue.SimpleQueue[Isolated] = queue.SimpleQueue()
        self._phones = Phones()
        self._turn: Turn | None = None
        self._expected: tuple[Turn, bool, bool] | None = None
        self._named: list[tuple[str, ...]] | None = None
        self._testing_until = 0.0
        self._metered_at = 0.0
        self._loudest = 0.0
        bus.on(Turn, self._follow)
        bus.on(VoiceControl, self._obey)
        bus.on(Talk, self._take_talk)

    def use(self, recogniser: Isolated) -> None:
        """Listen with this from now on. The ear closes it."""
        self._recognisers.put(recogniser)

    def hear(self, samples: Samples) -> None:
        turn, captured = self._turn, time.monotonic()
        if turn and not turn.preferences.muted:
            self._queue(lambda listener: self._listen(listener, samples, turn, captured))
            if captured < self._testing_until:
                self._meter(samples, captured)

    def host_says(self, samples: Samples, text: str) -> None:
        self._queue(lambda listener: listener.echo.host_says(samples, text))

    def host_lowers(self, after: float) -> None:
        self._queue(lambda listener: listener.echo.host_lowers(after))

    def run(self, stop: threading.Event, devices: Devices) -> None:
        self._recogniser = self._recognisers.get()
        listener = Listener(self._recogniser)
        self.is_ready = True
        devices.wake()
        while not stop.is_set():
            if not self._recognisers.empty():
                self._recogniser.close()
                listener.recogniser = self._recogniser = self._recognisers.get()
                self._named = None
            try:
                self._events.get(timeout=BROKEN_OFF_SECONDS)(listener)
            except queue.Empty:
                listener.forget()
                listener.noise_level.forget()
            except Exception:
                log.exception("Some sound could not be handled")
            if listener.hears_player:
                devices.lower()
            self._report(listener)

    def _queue(self, event: _Event) -> None:
        if self.is_ready:
            self._events.put(event)

    def _follow(self, turn: Turn) -> None:
        earlier, self._turn = self._turn, turn
        if (
            turn.confirming
            and turn.preferences.listening == "wake"
            and not (earlier and earlier.confirming)
        ):
            self._queue(lambda listener: listener.invite(ANSWER_SECONDS))

    def _obey(self, control: VoiceControl) -> None:
        is_down = control.action == "talk-start"
        if control.action == "mic-test":
            self._testing_until = time.monotonic() + TEST_SECONDS
        elif control.action not in ("talk-start", "talk-stop"):
            return
        elif not control.device:
            self._queue(lambda listener: listener.invite(MOST_PRESS_SECONDS if is_down else 0))
        elif is_down:
            self.wanted.set()
            self._phones.press(control.device, time.monotonic())
        else:
            self._phones.release(control.device, time.monotonic())

    def _take_talk(self, talk: Talk) -> None:
        """It waits for the recogniser, which the first press of all has only just started."""
        sent = time.monotonic()
        self.wanted.set()
        self._phones.release(talk.device, sent)
        self._events.put(lambda _listener: self._listen_to_phone(talk, sent))

    def _listen_to_phone(self, talk: Talk, sent: float) -> None:
        turn, verdicts = self._turn, []
        if turn and not turn.preferences.muted and time.monotonic() - sent < TOO_LATE_SECONDS:
            sayable = _sayable(turn, asking=self._conversation.is_asking(turn))
            sound = [from_pcm(talk.pcm)]
            verdicts = list(hear_recording(self._recogniser, sayable, sound, invited=True))
        # One press answers one view, so a second command in it would be stale.
        if verdicts:
            self._conversation.take(replace(verdicts[0], rev=talk.rev))
        else:
            self._bus.publish(Heard("", "missed", device=talk.device))

    def _listen(self, listener: Listener, samples: Samples, turn: Turn, captured: float) -> None:
        waited, testing = time.monotonic() - captured, captured < self._testing_until
        if waited > TOO_LATE_SECONDS:
            listener.forget()
            return
        self._expect(listener, turn, testing=testing, asking=self._conversation.is_asking(turn))
        for verdict in listener.feed(samples, eager=waited < HURRY_SECONDS):
            began = captured - listener.now
            if testing and _TEST.match(verdict.text):
                self._bus.publish(Heard(TEST_PHRASE, "test"))
            elif not self._phones.were_held(began + verdict.start, began + verdict.end):
                self._conversation.take(verdict)

    def _expect(self, listener: Listener, turn: Turn, *, testing: bool, asking: bool) -> None:
        if self._expected and self._expected[0] is turn and self._expected[1:] == (testing, asking):
            return
        self._expected = turn, testing, asking
        sayable = _sayable(turn, asking=asking, testing=testing)
        needs_button = turn.preferences.listening == "push" and not testing
        listener.expect(sayable, turn.rev, needs_button=needs_button)
        self._recogniser.expect(sayable)

    def _meter(self, samples: Samples, now: float) -> None:
        self._loudest = max(self._loudest, min(1 + decibels(samples) / METER_DECIBELS, 1))
        if now - self._metered_at >= METER_SECONDS:
            self._bus.publish(MicLevel(round(self._loudest, 2)))
            self._metered_at, self._loudest = now, 0

    def _report(self, listener: Listener) -> None:
        if listener.noise_level.is_too_loud:
            self._health.complain("room", TOO_LOUD, REMEDIES)
        else:
            self._health.mend("room")
        if self._turn and (names := ways_to_name(self._turn)) != self._named:
            self._named = names
            self._check_names(names)

    def _check_names(self, players: list[tuple[str, ...]]) -> None:
        unknown = self._recogniser.unknown_names
        if lost := [ways[0] for ways in players if len(unknown(ways)) == len(ways)]:
            fix = "Give a nickname, say “player” and the seat's number, or choose Whisper."
            self._health.complain("names", f"The recogniser does not know {listed(lost)}.", fix)
        else:
            self._health.mend("names")


def _sayable(turn: Turn, *, asking: bool, testing: bool = False) -> Sayable:
    """With the answers to the host's own question, and the word that tests the microphone."""
    sayable = Sayable.of_turn(turn)
    extra = ANSWERS if asking else {}
    extra = extra | {"microphone test": (TEST_PHRASE,)} if testing else extra
    if not extra:
        return sayable
    fixed, choices = extra | sayable.fixed, (*extra, *sayable.choices)
    return replace(sayable, fixed=fixed, choices=choices, needs_waking=False)
