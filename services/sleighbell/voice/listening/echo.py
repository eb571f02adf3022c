"""Takes the host's own voice out of the microphone's sound, so that players can talk over it."""

import re
from collections import deque
from copy import deepcopy
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import Words, normalise
from sleighbell.voice.audio.sound import FRAME, Samples, lowered, silence
from sleighbell.voice.listening.echo_delay import find_delay, fit_delay, frame_at
from sleighbell.voice.listening.echo_path import EARLY, FRAMES, EchoPath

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
# Less will do for words that the host is saying, if they have under this share of the echo's power.
LIKENESS_OF_OWN_WORDS, FAINT = 0.55, 0.3
# A phrase of so many words is the host's even if one of them differs.
TELLING_WORDS = 3
# A line's first words may be said this many times as fast as the whole of it.
HASTE = 2.0
# In samples. No word is as short as the scraps that cancelling leaves.
SCRAP = 3.5 * FRAME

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

    def slipped_through(self, first: float, last: float) -> bool:
        """Whether its echo is in that sound whole, since no earlier line had taught the room."""
        is_first = self.delay is not None and self.path is None
        return is_first and first < self.found_at and self.sent + self.matched_at < last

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
        self._playing: _Clip | None = None
        self._path: EchoPath | None = None
        # Where each cleaned frame is, and the products of what is left of it and its echo.
        self._products: deque[tuple[int, float, float, float]] = deque(maxlen=400)

    def host_says(self, samples: Samples, text: str, cut_after: float | None = None) -> None:
        """A clip has just replaced the one on the speaker. An empty one only stops it.

        `cut_after` is how many seconds of that one were played, if the speaker can tell.
        """
        if clip := self._playing:
            by_the_clock = self._count - clip.sent + FRAME
            played = by_the_clock if cut_after is None else round(cut_after * AUDIO_RATE)
            clip.samples = clip.samples[:played]
        self._playing = None
        # A chime, which has no text, can only be placed in a room that speech has taught.
        if len(samples) and (text or self._path):
            self._playing = _Clip(samples, text, self._count)
            self._clips.append(self._playing)

    def host_lowers(self, after: float) -> None:
        """The clip on the speaker is softer from so many seconds into it."""
        if clip := self._playing:
            clip.samples = lowered(clip.samples, AUDIO_RATE, after)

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
        audible = self._audible(first, last)
        if (echo and last - first < SCRAP) or any(x.slipped_through(first, last) for x in audible):
            return True
        is_own = left < FAINT * echo and any(
            _spaced(text) in _spaced(clip.text) for clip in audible
        )
        if both > (LIKENESS_OF_OWN_WORDS if is_own else LIKENESS) * (left * echo) ** 0.5:
            return True
        # Until a clip's echo is found, nothing of it is taken out.
        whole = (x for x in audible if x.delay is None or first < x.found_at)
        parts = (part for clip in whole for part in clip.said_by(last))
        return any(_is_nearly(normalise(text), normalise(part)) for part in parts)

    def _audible(self, first: float, last: float) -> list[_Clip]:
        return [x for x in self._clips if x.sent - MOST_LEAD < last and first < x.last_audible]

    def _expected_delay(self, clip: _Clip) -> float | None:
        """That of the last few clips, of which one may be misplaced, until this one is overdue."""
        delays = [x.delay for x in list(self._clips)[-4:] if x.sent < clip.sent and x.delay]
        if clip.delay is not None or not delays:
            return None
        usual = median_low(delays)
        return usual if self._count < clip.sent + usual + HOLD else None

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
            if not (len(clip.samples) and MOST_LEAD + FRAME < length < until):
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
        if not clip.text:
            if not (expected and clip.path):
                return None
            near = round(expected) + MOST_LEAD
            lag = fit_delay(clip.samples, heard, near - JITTER, near + JITTER, clip.path.response())
            return lag and lag - MOST_LEAD
        # The room that has been learnt gives the surest match, unless something has moved.
        for response in (clip.path.response(), _NO_ROOM) if clip.path else (_NO_ROOM,):
            lag = find_delay(clip.samples, heard, MOST_DELAY + MOST_LEAD, response)
            # An earlier clip's echo can match by chance, so a surprise must wait.
            if lag and abs(lag - MOST_LEAD - (expected or lag - MOST_LEAD)) < JITTER:
                return lag - MOST_LEAD
        return None


def _spaced(text: str) -> str:
    return f" {' '.join(normalise(text))} "


def _is_nearly(heard: Words, said: Words) -> bool:
    if len(heard) != len(said):
        return False
    slips = sum(one != other for one, other in zip(heard, said, strict=True))
    return slips <= (len(said) >= TELLING_WORDS)
