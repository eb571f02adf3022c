"""Takes the host's own voice out of the microphone's sound, so that players can talk over it."""

import re
from collections import deque
from dataclasses import dataclass

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import normalise
from sleighbell.voice.listening.echo_path import HOP, cancel, delayed, find_delay
from sleighbell.voice.listening.finder import FRAME
from sleighbell.voice.sound import Samples, lowered, silence

# All in samples. A page's speaker can be a second behind, and a page's microphone a little ahead.
MOST_DELAY = round(1.2 * AUDIO_RATE)
MOST_LEAD = round(0.1 * AUDIO_RATE)
RINGING = round(0.35 * AUDIO_RATE)
# While the host is audible, sound is cleaned a block at a time, with the seconds before it.
BLOCK = 5 * FRAME
LOOK_AHEAD = FRAME
CONTEXT = 96 * FRAME
# A clip's delay is settled once it has been looked for in this much of the microphone's sound.
SEARCH = 2 * AUDIO_RATE
# Speech with less than this share of the microphone's energy is leftover echo. Words of the
# line being spoken need a larger share.
RESIDUE = 0.05
QUOTED_RESIDUE = 0.2


@dataclass
class _Clip:
    samples: Samples
    text: str
    sent: int
    # How late its echo is. Until that is found, it is taken to be as late as the one before.
    delay: float | None
    found_at: int | None = None

    @property
    def last_audible(self) -> float:
        delay = MOST_DELAY if self.delay is None or self.found_at is None else self.delay
        return self.sent + delay + len(self.samples) + RINGING

    def may_need_cancelling(self, at: int) -> bool:
        """Cancelling delays the sound, which is not worth it for long if no echo has been heard."""
        unheard = self.sent + len(self.samples) + RINGING
        return at < (unheard if self.delay is None else self.last_audible)


class EchoCanceller:
    def __init__(self) -> None:
        self._heard = silence(0)
        # How many samples have come in, and how many have gone out.
        self._count = 0
        self._done = 0
        self._clips: deque[_Clip] = deque(maxlen=16)
        # Where each cleaned frame is, and its energy before and after.
        self._energies: deque[tuple[int, float, float]] = deque(maxlen=400)

    def host_says(self, samples: Samples, text: str) -> None:
        """A clip has just replaced the one on the speaker. An empty one only stops it."""
        delay = None
        if self._clips:
            clip = self._clips[-1]
            delay = clip.delay if clip.found_at else None
            clip.samples = clip.samples[: self._count - clip.sent + FRAME]
        if len(samples):
            self._clips.append(_Clip(samples, text, self._count, delay))

    def host_lowers(self, after: float) -> None:
        """The clip on the speaker is softer from so many seconds into it."""
        if self._clips:
            self._clips[-1].samples = lowered(self._clips[-1].samples, AUDIO_RATE, after)

    def clean(self, pieces: list[Samples]) -> list[tuple[Samples, bool]]:
        """The frames that are ready, each with whether it held nothing but echo."""
        frames: list[tuple[Samples, bool]] = []
        for piece in pieces:
            self._heard = np.concatenate([self._heard[-CONTEXT - 2 * BLOCK :], piece])
            self._count += len(piece)
            if not any(clip.may_need_cancelling(self._done) for clip in self._clips):
                while self._count - self._done >= FRAME:
                    if self._done % BLOCK == 0:
                        self._look_for_echoes(self._done + FRAME)
                    frames.append((self._between(self._done, self._done + FRAME), False))
                    self._done += FRAME
            elif self._count - self._done >= BLOCK + LOOK_AHEAD:
                frames += self._clean_block()
        return frames

    def was_speaking(self, start: float, end: float) -> bool:
        """Whether the microphone could hear the host at any time between these seconds."""
        clips = self._audible(start * AUDIO_RATE, end * AUDIO_RATE)
        return any(clip.found_at is not None for clip in clips)

    def could_have_said(self, text: str, start: float, end: float) -> bool:
        """Whether a phrase heard between these seconds may be what is left of the host's voice."""
        first, last, said = start * AUDIO_RATE, end * AUDIO_RATE, normalise(text)
        energies = [(raw, left) for at, raw, left in self._energies if first <= at <= last]
        left = sum(left for _, left in energies) / (sum(raw for raw, _ in energies) + 1e-12)
        if energies and left < RESIDUE:
            return True
        for clip in self._audible(first, last):
            # Until a clip's echo is found, nothing of it is taken out.
            if clip.found_at is None or first < clip.found_at:
                if said in map(normalise, (clip.text, *re.split(r"[.,:;!?]", clip.text))):
                    return True
            elif left < QUOTED_RESIDUE and " ".join(said) in " ".join(normalise(clip.text)):
                return True
        return False

    def _audible(self, first: float, last: float) -> list[_Clip]:
        return [clip for clip in self._clips if clip.sent < last and first < clip.last_audible]

    def _clean_block(self) -> list[tuple[Samples, bool]]:
        end = self._done + BLOCK + LOOK_AHEAD
        self._look_for_echoes(end)
        raw, played = self._between(end - CONTEXT, end), self._played(end - CONTEXT, end)
        left, echoes = raw, np.zeros(CONTEXT // HOP, bool)
        if played[-BLOCK - LOOK_AHEAD - RINGING :].any():
            left, echoes = cancel(played, raw)
        frames = []
        for at in range(CONTEXT - LOOK_AHEAD - BLOCK, CONTEXT - LOOK_AHEAD, FRAME):
            before, after = raw[at : at + FRAME], left[at : at + FRAME]
            self._energies.append((self._done, float(before @ before), float(after @ after)))
            frames.append((after.copy(), bool(echoes[at // HOP : (at + FRAME) // HOP].any())))
            self._done += FRAME
        return frames

    def _look_for_echoes(self, end: int) -> None:
        for clip in self._clips:
            since = clip.sent - MOST_LEAD
            if not MOST_LEAD + FRAME < end - since < SEARCH:
                continue
            delay = find_delay(clip.samples, self._between(since, end), MOST_DELAY + MOST_LEAD)
            if delay is not None:
                clip.delay = delay - MOST_LEAD
                clip.found_at = clip.found_at or self._done

    def _played(self, start: int, end: int) -> Samples:
        """The clips that were found, each laid where its echo begins."""
        played = np.zeros(end - start, np.float32)
        for clip in self._clips:
            if clip.delay is not None:
                at = clip.sent + round(clip.delay) - start
                part = clip.samples[max(-at, 0) : max(len(played) - at, 0)]
                if len(part) > HOP:
                    place = played[max(at, 0) :][: len(part)]
                    place += delayed(part, clip.delay - round(clip.delay))
        return played

    def _between(self, start: int, end: int) -> Samples:
        first = self._count - len(self._heard)
        known = self._heard[max(start - first, 0) : end - first]
        # A slice would keep alive all the sound that it was cut from.
        return np.pad(known, (first - start, 0)) if start < first else known.copy()
