"""The live listener: it reads the intake, and passes each verdict on to the conversation."""

import queue
import threading
import time
from dataclasses import replace

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import Heard, Language, Talk, Turn, VoiceControl
from sleighbell.shared.understanding.overhearing import HELP, Misses
from sleighbell.shared.words import listed
from sleighbell.voice.audio.sound import from_pcm
from sleighbell.voice.devices.intake import (
    Captured,
    Event,
    Intake,
    Invited,
    Lowered,
    Phoned,
    Played,
)
from sleighbell.voice.devices.switchboard import Switchboard
from sleighbell.voice.engines.recogniser import Isolated
from sleighbell.voice.health import Health
from sleighbell.voice.listening.conversation import ANSWER_SECONDS, ANSWERS, Conversation
from sleighbell.voice.listening.listener import Listener, Verdict, hear_recording
from sleighbell.voice.listening.microphone_test import TEST_PHRASE, MicrophoneTest
from sleighbell.voice.listening.phones import MOST_PRESS_SECONDS, Phones
from sleighbell.voice.phrases.sayable import Sayable, ways_to_name

# Sound that has waited this long gets no early recognition, and after the second it is dropped.
HURRY_SECONDS = 0.3
TOO_LATE_SECONDS = 8.0
# After such a gap in the sound, what comes next is not the rest of the same utterance.
BROKEN_OFF_SECONDS = 1.5
TOO_LOUD = "The room is too loud for the host to hear well."
REMEDIES = "Say longer phrases, begin with “Sleighbell”, or speak into a phone."


class Ear:
    def __init__(
        self,
        bus: Bus,
        health: Health,
        intake: Intake,
        conversation: Conversation,
        devices: Switchboard,
    ) -> None:
        self.wanted = intake.wanted
        self._bus = bus
        self._health = health
        self._intake = intake
        self._conversation = conversation
        self._devices = devices
        self._recognisers: queue.SimpleQueue[Isolated] = queue.SimpleQueue()
        self._phones = Phones()
        self._test = MicrophoneTest(bus)
        self._turn: Turn | None = None
        self._language = Language()
        self._phone_misses = Misses()
        # What the listener was last told to expect, and the turn whose names were last checked.
        self._expected: tuple[Turn, bool, bool] | None = None
        self._named: Turn | None = None
        bus.on(Language, self._learn)
        bus.on(Turn, self._follow)
        bus.on(VoiceControl, self._obey)
        bus.on(Talk, self._take_talk)

    def use(self, recogniser: Isolated) -> None:
        """Listen with this from now on. The ear closes it."""
        self._recognisers.put(recogniser)

    def run(self, stop: threading.Event) -> None:
        recogniser = self._recognisers.get()
        listener = Listener(recogniser)
        self._intake.open()
        self._devices.wake()
        while not stop.is_set():
            if not self._recognisers.empty():
                recogniser.close()
                listener.recogniser = recogniser = self._recognisers.get()
                self._named = None
            self._handle(self._intake.take(BROKEN_OFF_SECONDS), listener, recogniser)
            if listener.hears_player:
                self._devices.lower()
            if listener.noise_level.is_too_loud:
                self._health.complain("room", TOO_LOUD, REMEDIES)
            else:
                self._health.mend("room")
            self._check_names(recogniser)
            if self._intake.is_empty:
                # Waking for each frame would cost more than listening to it does.
                stop.wait(listener.idle_seconds)

    def _handle(self, event: Event | None, listener: Listener, recogniser: Isolated) -> None:
        turn = self._turn
        match event:
            case Captured(_, at) if turn and not turn.preferences.muted and not _is_too_late(at):
                self._expect(listener, recogniser, turn, testing=self._test.is_on(at))
                self._listen(listener, event)
            case Played(samples, text, cut_after):
                listener.echo.host_says(samples, text, cut_after)
            case Lowered(after):
                listener.echo.host_lowers(after)
            case Invited(seconds):
                listener.invite(seconds)
            case Phoned():
                self._listen_to_phone(recogniser, event)
            case _:
                listener.forget()
                listener.noise_level.forget()

    def _learn(self, language: Language) -> None:
        self._language, self._expected = language, None

    def _follow(self, turn: Turn) -> None:
        earlier, self._turn = self._turn, turn
        is_new_question = turn.confirming and not (earlier and earlier.confirming)
        if is_new_question and turn.preferences.listening == "wake":
            self._intake.put(Invited(ANSWER_SECONDS))

    def _obey(self, control: VoiceControl) -> None:
        is_down = control.action == "talk-start"
        if control.action == "mic-test":
            self._test.start(time.monotonic())
        elif control.action not in ("talk-start", "talk-stop"):
            return
        elif not control.device:
            self._intake.put(Invited(MOST_PRESS_SECONDS if is_down else 0))
        elif is_down:
            self.wanted.set()
            self._phones.press(control.device, time.monotonic())
        else:
            self._phones.release(control.device, time.monotonic())

    def _take_talk(self, talk: Talk) -> None:
        sent = time.monotonic()
        self.wanted.set()
        self._phones.release(talk.device, sent)
        self._intake.put(Phoned(talk, sent))

    def _listen_to_phone(self, recogniser: Isolated, phoned: Phoned) -> None:
        turn, talk, verdicts = self._turn, phoned.talk, []
        if turn and not turn.preferences.muted and not _is_too_late(phoned.at):
            sayable = self._sayable(turn, asking=self._conversation.is_asking(turn))
            verdicts = list(hear_recording(recogniser, sayable, [from_pcm(talk.pcm)], invited=True))
        # One press answers one view, so a second command in it would be stale.
        if verdicts:
            self._conversation.take(replace(verdicts[0], rev=talk.rev, player=talk.player))
        else:
            self._bus.publish(Heard("", "missed", device=talk.device))
            if self._phone_misses.is_second(talk.rev, phoned.at):
                self._conversation.take(Verdict("help", HELP, talk.rev, 0, 0))

    def _listen(self, listener: Listener, sound: Captured) -> None:
        if testing := self._test.is_on(sound.at):
            self._test.meter(sound.samples, sound.at)
        for verdict in listener.feed(
            sound.samples, eager=time.monotonic() - sound.at < HURRY_SECONDS
        ):
            began = sound.at - listener.now
            if testing and self._test.takes(verdict.text):
                continue
            if not self._phones.were_held(began + verdict.start, began + verdict.end):
                self._conversation.take(verdict)

    def _expect(
        self, listener: Listener, recogniser: Isolated, turn: Turn, *, testing: bool
    ) -> None:
        asking = self._conversation.is_asking(turn)
        expected = self._expected
        if expected and expected[0] is turn and expected[1:] == (testing, asking):
            return
        self._expected = turn, testing, asking
        sayable = self._sayable(turn, asking=asking, testing=testing)
        needs_button = turn.preferences.listening == "push" and not testing
        listener.expect(sayable, turn.rev, needs_button=needs_button)
        recogniser.expect(sayable)
        sayable.prepare()

    def _sayable(self, turn: Turn, *, asking: bool, testing: bool = False) -> Sayable:
        """With the answers to the host's own question, and the word that tests the microphone."""
        sayable = Sayable.of_turn(turn, self._language)
        extra = ANSWERS if asking else {}
        extra = extra | {"microphone test": (TEST_PHRASE,)} if testing else extra
        if not extra:
            return sayable
        fixed, choices = extra | sayable.fixed, (*extra, *sayable.choices)
        return replace(sayable, fixed=fixed, choices=choices, needs_waking=False)

    def _check_names(self, recogniser: Isolated) -> None:
        earlier, turn = self._named, self._turn
        self._named = turn
        if not turn or turn is earlier or (earlier and ways_to_name(earlier) == ways_to_name(turn)):
            return
        unknown = recogniser.unknown_names
        if lost := [ways[0] for ways in ways_to_name(turn) if len(unknown(ways)) == len(ways)]:
            fix = "Give a nickname, say “player” and the seat's number, or choose Whisper."
            self._health.complain("names", f"The recogniser does not know {listed(lost)}.", fix)
        else:
            self._health.mend("names")


def _is_too_late(since: float) -> bool:
    return time.monotonic() - since > TOO_LATE_SECONDS
