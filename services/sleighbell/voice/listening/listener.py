"""The one listening path. Microphones, `sleighbell hear` and the benchmark all feed it."""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Literal

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.overhearing import HELP, Misses
from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import FRAME_SECONDS, Samples, Utterance, silence
from sleighbell.voice.engines.recogniser import NOTHING, Guess, Recogniser
from sleighbell.voice.listening.afterthoughts import Obeyed, as_second_half
from sleighbell.voice.listening.attention import Attention
from sleighbell.voice.listening.decision import decide
from sleighbell.voice.listening.echo import EchoCanceller
from sleighbell.voice.listening.finder import Finder
from sleighbell.voice.listening.frames import Framer
from sleighbell.voice.listening.noise_level import NoiseLevel
from sleighbell.voice.listening.segmenter import Segmenter
from sleighbell.voice.phrases.phrasebook import next_words, walk
from sleighbell.voice.phrases.sayable import WAKE, Sayable

log = logging.getLogger(__name__)

# Recognition starts after the first of these, and its result is used if the pause lasts the second.
BREATH_SECONDS, PAUSE_SECONDS = 0.06, 0.22
# People stop after half a phrase, some of a row of dice, or the name of the one they speak to.
UNFINISHED_PAUSE_SECONDS = 1.1
# Longer speech is mostly talk, which would be recognised anew at every breath.
EAGER_SECONDS = 2.0
# Only a call of dice is longer than this, or a listed phrase of many words.
PHRASE_SECONDS, WORD_SECONDS = 4.0, 0.7
AWAKE_SECONDS = 5.0
# Between utterances the finder takes this many frames at once, for little more work than one.
IDLE_FRAMES = 4


@dataclass(frozen=True)
class Verdict:
    # To help is to ask, for a player who has been missed twice, what can be said.
    decision: Literal["act", "ask", "explain", "help"]
    text: str
    # The revision at which the utterance began, and its times in the stream.
    rev: int
    start: float
    end: float
    # What the text means, if that is legal, and the set phrase for it.
    move: Move | None = None
    phrase: str = ""
    # Whose phone it was said into.
    player: str | None = None


@dataclass(frozen=True)
class _Moment:
    since: float
    sayable: Sayable
    rev: int
    needs_button: bool

    @cached_property
    def longest_seconds(self) -> float:
        phrases = map(len, self.sayable.grammar.fixed)
        longest = max(PHRASE_SECONDS, WORD_SECONDS * max(phrases, default=0))
        return math.inf if self.sayable.takes_calls else longest

    def awake(self) -> "_Moment":
        if not self.sayable.needs_waking:
            return self
        return replace(self, sayable=replace(self.sayable, needs_waking=False))

    def is_part_of_call(self, guess: Guess) -> bool:
        return self.sayable.is_part_of_call(guess.text if guess.odds >= 0 else guess.transcript)

    def is_unfinished(self, guess: Guess) -> bool:
        sayable = self.sayable
        if sayable.ends_in_slip(guess.transcript) or sayable.is_a_name(guess.transcript):
            return True
        if guess.odds >= 0 and sayable.is_sure(guess.text):
            return False
        words = normalise(guess.transcript)
        opens_phrase = bool(words and next_words(walk(sayable.phrasebook.start, words)))
        return opens_phrase or sayable.only_leads_in(guess.transcript)


class _Paused:
    """An utterance that may be over. It is recognised once, when its guess is first wanted."""

    def __init__(
        self, utterance: Utterance, moment: _Moment, obeyed: Obeyed, recognise: Callable[[], Guess]
    ) -> None:
        self.utterance = utterance
        self.moment = moment
        self._obeyed = obeyed
        self.guess = cache(recognise)

    @cached_property
    def is_part_of_call(self) -> bool:
        return self.moment.is_part_of_call(self.guess())

    @cached_property
    def is_unfinished(self) -> bool:
        return (
            self._obeyed.is_being_corrected(self.guess(), self.utterance)
            or self.is_part_of_call
            or self.moment.is_unfinished(self.guess())
        )


class Listener:
    """Its clock is the sound fed so far, so speech is judged by when it was captured."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.echo = EchoCanceller()
        self.noise_level = NoiseLevel()
        self.recogniser = recogniser
        self._framer, self._finder, self._segmenter = Framer(), Finder(), Segmenter()
        self._moments: deque[_Moment] = deque(maxlen=200)
        self._fed = 0
        # Each with whether it is only the host's echo.
        self._unjudged: list[tuple[Samples, bool]] = []
        self._invited = (math.inf, -math.inf)
        self._paused: _Paused | None = None
        self._misses, self._attention = Misses(), Attention()
        self._obeyed = Obeyed("", -math.inf, Sayable({}))

    @property
    def now(self) -> float:
        return self._fed / AUDIO_RATE

    @property
    def hears_player(self) -> bool:
        """Whether someone is plainly saying what may be a command, and not telling a story."""
        return self._segmenter.is_plain and self._segmenter.spoken <= EAGER_SECONDS

    @property
    def idle_seconds(self) -> float:
        """How much more sound it will only store."""
        is_idle = self._segmenter.start is None and not self._unjudged
        return IDLE_FRAMES * FRAME_SECONDS if is_idle else 0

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
        self._unjudged += self.echo.clean(self._framer(samples))
        if len(self._unjudged) >= (IDLE_FRAMES if self._segmenter.start is None else 1):
            cleaned, self._unjudged = self._unjudged, []
            chances = self._finder.chances(np.concatenate([frame for frame, _ in cleaned]))
            for (frame, is_echo), (speaking, beginning) in zip(cleaned, chances, strict=True):
                self._segmenter.push(frame, 0 if is_echo else speaking, beginning)
                if not is_echo and speaking < 0.5:
                    self.noise_level.hear_room(self._segmenter.level)
                verdicts += self._follow_pause()
        if eager and self._paused and self._paused.utterance.seconds <= EAGER_SECONDS:
            self._paused.guess()
        return verdicts

    def forget(self) -> None:
        """Drop the utterance under way."""
        self._segmenter.close()
        self._paused = None

    def _follow_pause(self) -> Iterator[Verdict]:
        start, pause = self._segmenter.start, self._segmenter.pause
        if start is None or pause < BREATH_SECONDS:
            self._paused = None
            return
        if self._paused is None and (found := self._segmenter.utterance()):
            then = next((m for m in reversed(self._moments) if m.since <= start), self._moments[0])
            self._paused = _Paused(found, then, self._obeyed, lambda: self._recognise(found, then))
        if pause < PAUSE_SECONDS:
            return
        if self._paused is None:
            self._segmenter.close(was_talk=self._segmenter.spoken > PHRASE_SECONDS)
            return
        if pause < UNFINISHED_PAUSE_SECONDS and self._paused.is_unfinished:
            if self._paused.is_part_of_call:
                self._segmenter.keep_start()
            return
        paused, self._paused = self._paused, None
        guess, moment = self._after_obeyed(paused)
        yield from self._finish(guess, paused.utterance, moment)

    def _after_obeyed(self, paused: _Paused) -> tuple[Guess, _Moment]:
        """An afterthought is heard again, and goes to the table that its first half left."""
        guess, utterance, latest = paused.guess(), paused.utterance, self._moments[-1].awake()
        if self._obeyed.is_continued_by(guess, utterance):
            guess = guess if latest is paused.moment else self._recognise(utterance, latest)
            return as_second_half(guess, latest.sayable), latest
        recognise = partial(self.recogniser.recognise, utterance)
        mended = self._obeyed.mended_by(guess, utterance, latest.sayable, recognise)
        return (mended, latest) if mended else (guess, paused.moment)

    def _finish(self, guess: Guess, utterance: Utterance, moment: _Moment) -> Iterator[Verdict]:
        guess = guess.likelier_by(self._attention.odds(utterance.start))
        verdict = self._judge(guess, utterance, moment)
        log.debug(
            "Heard “%s” in %.2f s. Likeliest is “%s”, at odds of %.1f: %s.",
            *(guess.transcript, utterance.seconds, guess.text, guess.odds),
            verdict.decision if verdict else "ignore",
        )
        if verdict and verdict.decision == "act":
            self._obeyed = Obeyed(guess.text, utterance.end, moment.sayable)
            self._attention.hear_command(utterance.end)
        has_words = bool(guess.transcript) or utterance.seconds > moment.longest_seconds
        was_talk = has_words and not verdict
        if was_talk:
            self._attention.hear_talk()
        self._segmenter.close(was_talk=was_talk)
        if has_words and not self.echo.was_speaking(utterance.start, utterance.end):
            self.noise_level.hear_voice(utterance.level)
        if verdict and verdict.move != WAKE:
            yield verdict

    def _recognise(self, utterance: Utterance, moment: _Moment) -> Guess:
        is_invited = self._is_invited(utterance)
        if not is_invited and (moment.needs_button or utterance.seconds > moment.longest_seconds):
            return NOTHING
        moment = moment.awake() if is_invited else moment
        return self.recogniser.recognise(utterance, moment.sayable)

    def _judge(self, guess: Guess, utterance: Utterance, moment: _Moment) -> Verdict | None:
        sayable, times = moment.sayable, (utterance.start, utterance.end)
        decision = decide(guess, utterance, sayable, invited=self._is_invited(utterance))
        if decision != "miss" and guess.transcript:
            self._misses.forget()
        if not decision or self.echo.could_have_said(guess.text, *times):
            return None
        # Leftover echo can pass for a near miss, and the host must not question itself.
        if decision != "act" and self.echo.was_speaking(*times):
            return None
        if decision == "miss":
            is_stuck = self._misses.is_second(moment.rev, utterance.end)
            return Verdict("help", HELP, moment.rev, *times) if is_stuck else None
        text, latest = guess.text, self._moments[-1]
        if self._obeyed.is_restated_by(text, utterance, latest.sayable):
            return None
        if decision == "act" and (
            correction := self._obeyed.corrected_by(text, utterance, latest.sayable)
        ):
            text, moment, sayable = correction, latest, latest.sayable
        move = sayable.meaning(text)
        if decision == "act" and move == WAKE:
            self._invited = (utterance.end, utterance.end + AWAKE_SECONDS)
        elif decision == "act" and not moment.needs_button:
            self._invited = (math.inf, -math.inf)
        return Verdict(decision, text, moment.rev, *times, move, sayable.plainly(text))

    def _is_invited(self, utterance: Utterance) -> bool:
        since, until = self._invited
        return utterance.end > since and utterance.start < until


def hear_recording(
    recogniser: Recogniser, sayable: Sayable, blocks: Iterable[Samples], *, invited: bool = False
) -> Iterator[Verdict]:
    listener = Listener(recogniser)
    listener.expect(sayable)
    if invited:
        listener.invite(math.inf)
    for block in blocks:
        yield from listener.feed(block)
    # The recording may end with its last word.
    length = listener.now
    for verdict in listener.feed(silence(2 * UNFINISHED_PAUSE_SECONDS)):
        yield replace(verdict, end=min(verdict.end, length))
