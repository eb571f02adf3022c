"""Takes the host's own voice out of the microphone's sound, so that players can talk over it."""

import re
from collections import deque
from dataclasses import dataclass

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import normalise
from sleighbell.voice.listening.echo_path import HOP, cancel, delayed, find_delay
from sleighbell.voice.listening.segmenter import FRAME
from sleighbell.voice.sound import Samples, silence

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


@dataclass
class _Clip:
    samples: Samples
    text: str
    sent: int
    # Where its echo begins in the stream; none if no echo has been found.
    arrived: float | None = None

    @property
    def last_audible(self) -> float:
        latest = self.sent + MOST_DELAY if self.arrived is None else self.arrived
        return latest + len(self.samples) + RINGING


class EchoCanceller:
    def __init__(self) -> None:
        self._heard = silence(0)
        # How many samples have come in, and how many have gone out.
        self._count = 0
        self._done = 0
        self._clips: deque[_Clip] = deque(maxlen=16)

    def host_says(self, samples: Samples, text: str) -> None:
        """A clip has just replaced the one on the speaker. An empty one only stops it."""
        if self._clips:
            clip = self._clips[-1]
            clip.samples = clip.samples[: self._count - clip.sent + FRAME]
        if len(samples):
            self._clips.append(_Clip(samples, text, self._count))

    def clean(self, samples: Samples) -> list[tuple[Samples, bool]]:
        """The frames that are ready, each with whether it held nothing but echo."""
        frames: list[tuple[Samples, bool]] = []
        for start in range(0, len(samples), FRAME):
            piece = samples[start : start + FRAME]
            self._heard = np.concatenate([self._heard[-CONTEXT - 2 * BLOCK :], piece])
            self._count += len(piece)
            if not any(clip.last_audible > self._done for clip in self._clips):
                while self._count - self._done >= FRAME:
                    frames.append((self._between(self._done, self._done + FRAME), False))
                    self._done += FRAME
            elif self._count - self._done >= BLOCK + LOOK_AHEAD:
                frames += self._clean_block()
        return frames

    def could_have_said(self, text: str, start: float, end: float) -> bool:
        """Whether a phrase heard between these seconds may be the host's own, left uncancelled.

        An echo that was found has been taken out, so whatever remains of it was a player.
        """
        said = normalise(text)
        for clip in self._clips:
            began, ended = clip.sent / AUDIO_RATE, clip.last_audible / AUDIO_RATE
            if clip.arrived is None and began < end and start < ended:
                clauses = re.split(r"[.,:;!?“”\"]", clip.text)
                if said in map(normalise, (clip.text, *clauses)):
                    return True
        return False

    def _clean_block(self) -> list[tuple[Samples, bool]]:
        end = self._done + BLOCK + LOOK_AHEAD
        start = end - CONTEXT
        for clip in self._clips:
            since = clip.sent - MOST_LEAD
            if FRAME < end - since - MOST_LEAD and end - since < SEARCH:
                delay = find_delay(clip.samples, self._between(since, end), MOST_DELAY + MOST_LEAD)
                clip.arrived = None if delay is None else since + delay
        heard, played = self._between(start, end), self._played(start, end)
        echoes = np.zeros(CONTEXT // HOP, bool)
        if played[-BLOCK - LOOK_AHEAD - RINGING :].any():
            heard, echoes = cancel(played, heard)
        self._done += BLOCK
        newest = slice(-(BLOCK + LOOK_AHEAD) // FRAME, -LOOK_AHEAD // FRAME)
        flags = echoes.reshape(-1, FRAME // HOP).any(axis=1)[newest].tolist()
        return list(zip(heard.reshape(-1, FRAME)[newest], flags, strict=True))

    def _played(self, start: int, end: int) -> Samples:
        """The clips that were found, each laid where its echo begins."""
        played = np.zeros(end - start, np.float32)
        for clip in self._clips:
            if clip.arrived is not None:
                at = round(clip.arrived) - start
                part = clip.samples[max(-at, 0) : max(len(played) - at, 0)]
                if len(part) > HOP:
                    place = played[max(at, 0) :][: len(part)]
                    place += delayed(part, clip.arrived - round(clip.arrived))
        return played

    def _between(self, start: int, end: int) -> Samples:
        first = self._count - len(self._heard)
        known = self._heard[max(start - first, 0) : end - first]
        return np.pad(known, (first - start, 0)) if start < first else known
