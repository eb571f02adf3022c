"""The one listening path. The microphone, `sleighbell hear` and the benchmark all feed it."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.recogniser import Guess, Recogniser
from sleighbell.voice.engines.sayable import WAKE, Sayable
from sleighbell.voice.listening.echo import EchoCanceller
from sleighbell.voice.listening.judge import Decision, decide
from sleighbell.voice.listening.segmenter import Segmenter
from sleighbell.voice.sound import Samples, Utterance, silence

# Recognition starts as soon as the speaker pauses, and its result is used if the pause lasts.
PAUSE_SECONDS = 0.35
# Longer speech is mostly talk, which would be recognised anew at every breath.
EAGER_SECONDS = 2.5
# People read a row of dice slowly.
CALL_PAUSE_SECONDS = 0.75
# Only a call of dice is longer than this.
PHRASE_SECONDS = 5.0
AWAKE_SECONDS = 5.0


@dataclass(frozen=True)
class Verdict:
    decision: Decision
    text: str
    # The revision at which the utterance began, and its times in the stream.
    rev: int
    start: float
    end: float


@dataclass(frozen=True)
class _Moment:
    since: float
    sayable: Sayable
    rev: int
    needs_button: bool


class Listener:
    """Its clock is the sound fed so far, so speech is judged by when it was captured."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.echo = EchoCanceller()
        self._recogniser = recogniser
        self._segmenter = Segmenter()
        self._moments: deque[_Moment] = deque(maxlen=200)
        self._fed = 0
        self._invited = (math.inf, -math.inf)
        self._paused: tuple[Utterance, _Moment] | None = None
        self._guess = cache(self._recognise)

    @property
    def now(self) -> float:
        return self._fed / AUDIO_RATE

    def expect(self, sayable: Sayable, rev: int = 0, *, needs_button: bool = False) -> None:
        """Set what can be said in utterances that begin from now on. Call before `feed`."""
        self._moments.append(_Moment(self.now, sayable, rev, needs_button))

    def invite(self, seconds: float) -> None:
        """Take what is said until then as meant for the host: no wake word or button is needed."""
        since, until = self._invited
        self._invited = (since if until >= self.now else self.now, self.now + seconds)

    def feed(self, samples: Samples, *, eager: bool = False) -> list[Verdict]:
        """`eager` recognises during a pause: the same verdicts, sooner, for more work."""
        self._fed += len(samples)
        verdicts: list[Verdict] = []
        for frame, is_echo in self.echo.clean(samples):
            self._segmenter.push(frame, echo=is_echo)
            verdicts += self._follow_pause()
        if eager and self._paused and self._paused[0].seconds <= EAGER_SECONDS:
            self._guess()
        return verdicts

    def forget(self) -> None:
        """Drop the utterance under way."""
        self._segmenter.close()
        self._paused = None

    def _follow_pause(self) -> Iterator[Verdict]:
        start = self._segmenter.start
        if start is None or not self._segmenter.has_paused:
            self._paused = None
            return
        moment = next((m for m in reversed(self._moments) if m.since <= start), self._moments[0])
        if self._paused is None and (utterance := self._segmenter.utterance()):
            self._paused = utterance, moment
            self._guess.cache_clear()
        pause = CALL_PAUSE_SECONDS if moment.sayable.takes_calls else PAUSE_SECONDS
        if self._segmenter.has_ended(pause):
            verdict = self._judge(*self._paused) if self._paused else None
            self._segmenter.close(was_command=verdict is not None)
            self._paused = None
            if verdict and moment.sayable.meaning(verdict.text) != WAKE:
                yield verdict

    def _recognise(self) -> Guess | None:
        assert self._paused
        utterance, moment = self._paused
        if moment.needs_button and not self._is_invited(utterance):
            return None
        if utterance.seconds > PHRASE_SECONDS and not moment.sayable.takes_calls:
            return None
        return self._recogniser.recognise(utterance, self._sayable(utterance, moment))

    def _sayable(self, utterance: Utterance, moment: _Moment) -> Sayable:
        is_invited = self._is_invited(utterance)
        return replace(moment.sayable, needs_waking=False) if is_invited else moment.sayable

    def _judge(self, utterance: Utterance, moment: _Moment) -> Verdict | None:
        if guess := self._guess():
            guess = self._recogniser.reconsider(utterance, self._sayable(utterance, moment), guess)
        if guess is None or self.echo.could_have_said(guess.text, utterance.start, utterance.end):
            return None
        decision = decide(guess, utterance, moment.sayable, invited=self._is_invited(utterance))
        # Leftover echo can pass for a near miss, and the host must not question itself.
        over_the_host = self.echo.was_speaking(utterance.start, utterance.end)
        if decision is None or (over_the_host and decision != "act"):
            return None
        if decision == "act" and moment.sayable.meaning(guess.text) == WAKE:
            self._invited = (utterance.end, utterance.end + AWAKE_SECONDS)
        elif decision == "act" and not moment.needs_button:
            self._invited = (math.inf, -math.inf)
        return Verdict(decision, guess.text, moment.rev, utterance.start, utterance.end)

    def _is_invited(self, utterance: Utterance) -> bool:
        since, until = self._invited
        return utterance.end > since and utterance.start < until


def hear_recording(
    recogniser: Recogniser, sayable: Sayable, blocks: Iterable[Samples]
) -> Iterator[Verdict]:
    listener = Listener(recogniser)
    listener.expect(sayable)
    for block in blocks:
        yield from listener.feed(block)
    # The recording may end with its last word.
    length = listener.now
    for verdict in listener.feed(silence(2 * CALL_PAUSE_SECONDS)):
        yield replace(verdict, end=min(verdict.end, length))
