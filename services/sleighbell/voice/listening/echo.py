"""Takes the host's own voice out of the microphone's sound, so that players can talk over it."""

import re
from collections import deque
from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import Words, normalise
from sleighbell.voice.audio.sound import FRAME, Samples, lowered, silence
from sleighbell.voice.listening.echo_path import EARLY, FRAMES, EchoPath, find_delay, frame_at

# All in samples. A page's speaker can be a second behind, and a page's microphone a little ahead.
MOST_DELAY = round(1.2 * AUDIO_RATE)
MOST_LEAD = round(0.1 * AUDIO_RATE)
RINGING = FRAMES * FRAME
# Each clip's echo is looked for this often, until this much of the microphone's sound has come.
LOOK_EVERY = 3 * FRAME
SEARCH = 2 * AUDIO_RATE
# A match on its first moments may be off, so it is checked until this much of the echo has come.
SETTLED = round(0.5 * AUDIO_RATE)
# Where an echo is expected, the sound is held back this long at most, until it has been found.
HOLD = round(0.6 * AUDIO_RATE)
JITTER = round(0.15 * AUDIO_RATE)
# What is left is the host's voice if its spectrum, over time, is this like the echo's.
LIKENESS = 0.7
# A phrase of so many words is the host's even if one of them differs.
TELLING_WORDS = 3
# A line's first words may be said this many times as fast as the whole of it.
HASTE = 2.0

_NO_ROOM = np.eye(1, EARLY + 1, EARLY, np.float32)[0]


@dataclass
class _Clip:
    samples: Samples
    text: str
    sent: int
    # How late its echo is, and from where in the microphone's sound that has been taken out.
    delay: float | None = None
    found_at: int = 0
    # The delay at which it matched, which does not follow the drift.
    matched_at: float = np.inf
    # The room as it was known before. What is learnt from a misplaced echo must be forgotten.
    path: EchoPath | None = None

    @property
    def last_audible(self) -> float:
        delay = MOST_DELAY if self.delay is None else self.delay
        return self.sent + delay + len(self.samples) + RINGING

    def said_by(self, time: float) -> list[str]:
        """Its text and its clauses, but for those that it cannot have got to the end of yet."""
        reached = (
            HASTE * len(self.text) * (time - self.sent + MOST_LEAD) / max(len(self.samples), 1)
        )
        clauses = (*re.finditer(r".+", self.text), *re.finditer(r"[^.,:;!?]+", self.text))
        return [clause[0] for clause in clauses if clause.end() <= reached]


class EchoCanceller:
    def __init__(self) -> None:
        self._heard: deque[Samples] = deque(maxlen=SEARCH // FRAME + 1)
        # How many samples have come in, and how many have gone out.
        self._count = 0
        self._done = 0
        self._clips: deque[_Clip] = deque(maxlen=16)
        self._path: EchoPath | None = None
        # Where each cleaned frame is, and the products of what is left of it and its echo.
        self._products: deque[tuple[int, float, float, float]] = deque(maxlen=400)

    def host_says(self, samples: Samples, text: str) -> None:
        """A clip has just replaced the one on the speaker. An empty one only stops it."""
        if self._clips:
            clip = self._clips[-1]
            clip.samples = clip.samples[: self._count - clip.sent + FRAME]
        # A chime matches itself at many delays, and would teach a wrong room. It passes as noise.
        if len(samples) and text:
            self._clips.append(_Clip(samples, text, self._count))

    def host_lowers(self, after: float) -> None:
        """The clip on the speaker is softer from so many seconds into it."""
        if self._clips:
            self._clips[-1].samples = lowered(self._clips[-1].samples, AUDIO_RATE, after)

    def clean(self, frames: list[Samples]) -> list[tuple[Samples, bool]]:
        """The frames that are ready, each with whether it held nothing but echo."""
        cleaned = []
        for frame in frames:
            self._heard.append(frame)
            self._count += FRAME
            if self._count % LOOK_EVERY == 0:
                self._look_for_echoes()
            while self._done < self._count and not self._is_waiting():
                cleaned.append(self._cancel(self._heard[(self._done - self._count) // FRAME]))
                self._done += FRAME
        return cleaned

    def was_speaking(self, start: float, end: float) -> bool:
        """Whether the microphone could hear the host at any time between these seconds."""
        clips = self._audible(start * AUDIO_RATE, end * AUDIO_RATE)
        return any(clip.delay is not None for clip in clips)

    def could_have_said(self, text: str, start: float, end: float) -> bool:
        """Whether a phrase heard between these seconds may be what is left of the host's voice."""
        first, last = start * AUDIO_RATE, end * AUDIO_RATE
        products = [(0.0, 0.0, 0.0), *(x[1:] for x in self._products if first <= x[0] < last)]
        both, left, echo = map(sum, zip(*products, strict=True))
        if both > LIKENESS * (left * echo) ** 0.5:
            return True
        # Until a clip's echo is found, nothing of it is taken out.
        whole = (x for x in self._audible(first, last) if x.delay is None or first < x.found_at)
        parts = (part for clip in whole for part in clip.said_by(last))
        return any(_is_nearly(normalise(text), normalise(part)) for part in parts)

    def _audible(self, first: float, last: float) -> list[_Clip]:
        return [x for x in self._clips if x.sent - MOST_LEAD < last and first < x.last_audible]

    def _expected_delay(self, clip: _Clip) -> float | None:
        """That of the last clip or so, until this one is overdue."""
        delays = [x.delay for x in list(self._clips)[-4:] if x.sent < clip.sent and x.delay]
        is_awaited = clip.delay is None and delays and self._count < clip.sent + delays[-1] + HOLD
        return delays[-1] if is_awaited else None

    def _is_waiting(self) -> bool:
        """An echo must be placed exactly before it can be cancelled."""
        return any(
            clip.sent + delay - MOST_LEAD < self._done + FRAME
            for clip in self._clips
            if clip.delay is None and (delay := self._expected_delay(clip))
        )

    def _cancel(self, heard: Samples) -> tuple[Samples, bool]:
        clips = [(x, x.delay) for x in self._audible(self._done, self._done + FRAME)]
        found = [(clip, delay) for clip, delay in clips if delay is not None]
        if not (found and self._path):
            return heard, False
        played = sum(frame_at(x.samples, self._done - x.sent - delay) for x, delay in found)
        samples, is_echo, slip, left, echo = self._path.cancel(np.asarray(played), heard)
        for clip, delay in found:
            clip.delay = delay + slip
        both, own, its = map(float, (left @ echo, left @ left, echo @ echo))
        self._products.append((self._done, both, own, its))
        return samples, is_echo

    def _look_for_echoes(self) -> None:
        for clip in self._clips:
            length = self._count - clip.sent + MOST_LEAD
            until = SEARCH if clip.delay is None else min(MOST_LEAD + clip.delay + SETTLED, SEARCH)
            if not MOST_LEAD + FRAME < length < until:
                continue
            heard = np.concatenate([silence(MOST_LEAD / AUDIO_RATE), *self._heard])[-length:]
            if clip.delay is None:
                clip.path = self._path
            if (delay := self._delay_of(clip, heard)) is None or abs(delay - clip.matched_at) < 1:
                continue
            clip.delay, clip.matched_at, clip.found_at = delay, delay, self._done
            echo = heard[round(delay) + MOST_LEAD :]
            played = clip.samples[: len(echo)]
            self._path = deepcopy(clip.path) or EchoPath(float(echo @ echo / (played @ played)))

    def _delay_of(self, clip: _Clip, heard: Samples) -> float | None:
        expected = clip.delay or self._expected_delay(clip)
        # The room that has been learnt gives the surest match, unless something has moved.
        for response in (clip.path.response(), _NO_ROOM) if clip.path else (_NO_ROOM,):
            lag = find_delay(clip.samples, heard, MOST_DELAY + MOST_LEAD, response)
            # An earlier clip's echo can match by chance, so a surprise must wait.
            if lag and abs(lag - MOST_LEAD - (expected or lag - MOST_LEAD)) < JITTER:
                return lag - MOST_LEAD
        return None


def _is_nearly(heard: Words, said: Words) -> bool:
    if len(heard) != len(said):
        return False
    slips = sum(one != other for one, other in zip(heard, said, strict=True))
    return slips <= (len(said) >= TELLING_WORDS)
