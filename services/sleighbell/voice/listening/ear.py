"""The live listener. Sound and everything that bears on it pass through one queue, in order."""

import contextlib
import logging
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from sleighbell.shared.bus import Bus
from sleighbell.shared.errors import CannotStart
from sleighbell.shared.messages import Heard, MicLevel, Turn, VoiceControl
from sleighbell.shared.phrases import Grammar
from sleighbell.shared.settings import WhisperSize
from sleighbell.shared.words import listed
from sleighbell.voice.engines.choice import fetch_engine
from sleighbell.voice.engines.recogniser import Isolated
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.health import Health
from sleighbell.voice.listening.conversation import ANSWER_SECONDS, ANSWERS, Conversation
from sleighbell.voice.listening.listener import Listener
from sleighbell.voice.models.catalogue import WHISPER_SMALL
from sleighbell.voice.models.progress import progress_bars
from sleighbell.voice.sound import Samples, decibels

log = logging.getLogger(__name__)

RETRY_SECONDS = 60.0
# Sound that has waited this long gets no early recognition, and after the second it is dropped.
HURRY_SECONDS = 0.3
TOO_LATE_SECONDS = 8.0
# After such a gap in the sound, what comes next is not the rest of the same utterance.
BROKEN_OFF_SECONDS = 1.5
# In case the page that holds the talk button never lets go.
MOST_PRESS_SECONDS = 20.0
TEST_SECONDS = 4.0
TEST_PHRASE = "roll"
METER_SECONDS = 0.1
METER_DECIBELS = 60

_TEST = Grammar.of_phrases([TEST_PHRASE])
_Event = Callable[[Listener], None]


class Ear:
    def __init__(self, bus: Bus, health: Health, conversation: Conversation) -> None:
        # Nothing is loaded or downloaded until there may be something to hear.
        self.wanted = threading.Event()
        self.is_ready = False
        self._bus = bus
        self._health = health
        self._conversation = conversation
        self._events: queue.SimpleQueue[_Event] = queue.SimpleQueue()
        self._turn: Turn | None = None
        self._expected: tuple[Turn, bool, bool] | None = None
        self._testing_until = 0.0
        self._metered_at = 0.0
        self._loudest = 0.0
        bus.on(Turn, self._follow)
        bus.on(VoiceControl, self._obey)

    def hear(self, samples: Samples) -> None:
        turn, captured = self._turn, time.monotonic()
        if turn and not turn.preferences.muted:
            self._queue(lambda listener: self._listen(listener, samples, turn, captured))
            if captured < self._testing_until:
                self._meter(samples, captured)

    def host_says(self, samples: Samples, text: str) -> None:
        self._queue(lambda listener: listener.echo.host_says(samples, text))

    def run(self, stop: threading.Event, on_ready: Callable[[], None]) -> None:
        self.wanted.wait()
        # Small is a long download, which nobody need wait for: base can listen meanwhile.
        size = self._bus.settings.whisper_size if WHISPER_SMALL.folder.exists() else "base"
        while not stop.is_set():
            try:
                engine, folder = self._fetch(size)
                recogniser = Isolated(engine, folder)
            except CannotStart as fault:
                self._health.complain("model", "The host cannot hear yet.", str(fault))
                stop.wait(RETRY_SECONDS)
                continue
            self._health.mend("model")
            self._health.report(engine=engine)
            log.info("The recogniser is %s.", engine.title())
            if engine == "whisper" and size != self._bus.settings.whisper_size:
                threading.Thread(target=self._enlarge, args=(recogniser,), daemon=True).start()
            with contextlib.closing(recogniser):
                self._serve(recogniser, stop, on_ready)

    def _fetch(self, size: WhisperSize | None) -> tuple[str, Path]:
        settings = self._bus.settings
        with progress_bars() as progress:
            return fetch_engine(settings.engine, settings.vosk_model, progress, size)

    def _enlarge(self, recogniser: Isolated) -> None:
        try:
            _, folder = self._fetch(self._bus.settings.whisper_size)
        except CannotStart as fault:
            log.warning("%s", fault)
        else:
            self._events.put(lambda _listener: recogniser.switch_to(folder))

    def _serve(
        self, recogniser: Isolated, stop: threading.Event, ready: Callable[[], None]
    ) -> None:
        listener, checked = Listener(recogniser), None
        self.is_ready = True
        ready()
        while not stop.is_set():
            try:
                self._events.get(timeout=BROKEN_OFF_SECONDS)(listener)
            except queue.Empty:
                listener.forget()
            except Exception:
                log.exception("Some sound could not be handled")
            if self._turn and (names := _ways_to_name(self._turn)) != checked:
                checked = names
                self._check_names(recogniser, names)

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
        if control.action == "mic-test":
            self._testing_until = time.monotonic() + TEST_SECONDS
        elif control.action in ("talk-start", "talk-stop"):
            seconds = MOST_PRESS_SECONDS if control.action == "talk-start" else 0
            self._queue(lambda listener: listener.invite(seconds))

    def _listen(self, listener: Listener, samples: Samples, turn: Turn, captured: float) -> None:
        waited, testing = time.monotonic() - captured, captured < self._testing_until
        if waited > TOO_LATE_SECONDS:
            listener.forget()
            return
        self._expect(listener, turn, testing=testing, asking=self._conversation.is_asking(turn))
        for verdict in listener.feed(samples, eager=waited < HURRY_SECONDS):
            if testing and _TEST.match(verdict.text):
                self._bus.publish(Heard(TEST_PHRASE, "test"))
            else:
                self._conversation.take(verdict)

    def _expect(self, listener: Listener, turn: Turn, *, testing: bool, asking: bool) -> None:
        if self._expected and self._expected[0] is turn and self._expected[1:] == (testing, asking):
            return
        self._expected = turn, testing, asking
        sayable = Sayable.of_turn(turn)
        extra = ANSWERS if asking else {}
        extra = extra | {"microphone test": (TEST_PHRASE,)} if testing else extra
        if extra:
            fixed, choices = extra | sayable.fixed, (*extra, *sayable.choices)
            sayable = replace(sayable, fixed=fixed, choices=choices, needs_waking=False)
        needs_button = turn.preferences.listening == "push" and not testing
        listener.expect(sayable, turn.rev, needs_button=needs_button)

    def _meter(self, samples: Samples, now: float) -> None:
        self._loudest = max(self._loudest, min(1 + decibels(samples) / METER_DECIBELS, 1))
        if now - self._metered_at >= METER_SECONDS:
            self._bus.publish(MicLevel(round(self._loudest, 2)))
            self._metered_at, self._loudest = now, 0

    def _check_names(self, recogniser: Isolated, players: list[tuple[str, ...]]) -> None:
        lost = [ways[0] for ways in players if len(recogniser.unknown_names(ways)) == len(ways)]
        if lost:
            fix = "Give a nickname or say “player” and the seat's number, or use --engine whisper."
            self._health.complain("names", f"The recogniser does not know {listed(lost)}.", fix)
        else:
            self._health.mend("names")


def _ways_to_name(turn: Turn) -> list[tuple[str, ...]]:
    """Each player's name and nicknames, without the seat numbers, which always work."""
    seats = turn.vocabulary.lists.get("player", {}).values()
    named = ([way for way in ways if not way.startswith(("player ", "seat "))] for ways in seats)
    return [tuple(ways) for ways in named if ways]
