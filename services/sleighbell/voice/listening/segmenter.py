"""Cuts the nearest voice's utterances out of a stream of sound, by what the finder says."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sleighbell.voice.audio.sound import FRAME, FRAME_SECONDS, Samples, Utterance
from sleighbell.voice.listening.finder import LAG_FRAMES

# The finder's chances at which speech starts and goes on. Whisper knows noise, so they are low.
STARTS, GOES_ON = 0.4, 0.3
SURE = 0.9
# Anything shorter is a knock.
LEAST_FRAMES = 3
# An utterance has this much of the room before and after it, for soft beginnings and ends.
LEAD_FRAMES, TAIL_FRAMES = 8, 6
# No command is longer, so longer talk is never recognised at all.
MOST_SECONDS = 9.0
# A voice this many decibels above another is the one to listen to.
NEARER = 6.0
# The room is judged by this many frames from between utterances, at this percentile.
ROOM_FRAMES, LOUD_MOMENTS = 150, 90

_VOICE_BAND = slice(8, 128)
_WINDOW = np.hanning(FRAME) * np.sqrt(16 / 3) / FRAME


@dataclass
class _Run:
    """Frames of speech, from `first` up to but not including `last`."""

    first: int
    last: int
    # Where a voice last began within it.
    fresh: int
    sure_frames: int = 0
    is_a_players: bool = False


class Segmenter:
    def __init__(self) -> None:
        kept = round((MOST_SECONDS + 3) / FRAME_SECONDS)
        self._frames: deque[Samples] = deque(maxlen=kept)
        self._levels: deque[float] = deque(maxlen=kept)
        self._room: deque[float] = deque(maxlen=ROOM_FRAMES)
        self._count = 0
        self._was_beginning = False
        self._run: _Run | None = None
        # When the last talk ended, and how loud it was.
        self._talk = -np.inf, 0.0

    @property
    def start(self) -> float | None:
        """When the utterance under way began."""
        return self._run.first * FRAME_SECONDS if self._run else None

    @property
    def spoken(self) -> float:
        """For how many seconds it has gone on."""
        return (self._run.last - self._run.first) * FRAME_SECONDS if self._run else 0

    @property
    def level(self) -> float:
        """Of the latest frame."""
        return self._levels[-1]

    @property
    def is_plain(self) -> bool:
        """Whether the finder is sure that it is speech."""
        return self._run is not None and self._run.sure_frames >= LEAST_FRAMES

    @property
    def pause(self) -> float:
        """For how many seconds it is known to have been silent."""
        return (self._count - LAG_FRAMES - self._run.last) * FRAME_SECONDS if self._run else 0

    def push(self, frame: Samples, speaking: float, beginning: float) -> None:
        """Take the next frame, with the finder's chances for it."""
        self._frames.append(frame)
        self._levels.append(voice_level(frame))
        self._count += 1
        run, now = self._run, max(self._count - LAG_FRAMES, 1)
        if run is None and speaking >= STARTS:
            self._run = _Run(now - 1, now, now - 1)
        elif run and speaking >= (STARTS if self.pause > FRAME_SECONDS else GOES_ON):
            if beginning >= STARTS and not self._was_beginning:
                run.fresh = now - 1
            run.last, run.sure_frames = now, run.sure_frames + int(speaking >= SURE)
            # Someone nearer has begun, over a voice that was only in the background.
            earlier = run.first, run.fresh - LAG_FRAMES
            is_apart = run.fresh - run.first > LEAD_FRAMES and now - run.fresh < 2 * LEAD_FRAMES
            may_restart = is_apart and not run.is_a_players
            if may_restart and self._peak(run.fresh, now) > self._peak(*earlier) + NEARER:
                run.first = run.fresh
        self._was_beginning = beginning >= STARTS
        if self._run is None and self._count > LAG_FRAMES:
            self._room.append(self._levels[-1 - LAG_FRAMES])

    def utterance(self) -> Utterance | None:
        """The utterance under way, unless it is too short or too long to be a command."""
        run = self._run
        if run is None or run.last - run.first < LEAST_FRAMES or self.spoken > MOST_SECONDS:
            return None
        levels = self._levels_of(run.first, run.last)
        start, level = run.first * FRAME_SECONDS, loudest_level(levels)
        talked_until, talk_level = self._talk
        pause = start - talked_until if level < talk_level + NEARER else np.inf
        span = self._span(run.first - LEAD_FRAMES, run.last + TAIL_FRAMES)
        samples = np.concatenate(list(islice(self._frames, *span)))
        room = float(np.percentile(self._room, LOUD_MOMENTS)) if self._room else -np.inf
        loud = (np.ptp(np.flatnonzero(np.array(levels) > level - NEARER)) + 1) * FRAME_SECONDS
        return Utterance(samples, start, run.last * FRAME_SECONDS, pause, level, level - room, loud)

    def keep_start(self) -> None:
        """What has been said so far is a player's, however much louder the rest is."""
        if self._run:
            self._run.is_a_players = True

    def close(self, *, was_talk: bool = False) -> None:
        if (run := self._run) and was_talk:
            self._talk = run.last * FRAME_SECONDS, self._peak(run.first, run.last)
        self._run = None

    def _span(self, first: int, last: int) -> tuple[int, int]:
        oldest = self._count - len(self._frames)
        return max(first - oldest, 0), max(last - oldest, 1)

    def _peak(self, first: int, last: int) -> float:
        return loudest_level(self._levels_of(first, last))

    def _levels_of(self, first: int, last: int) -> list[float]:
        return list(islice(self._levels, *self._span(first, last)))


def voice_level(frame: Samples) -> float:
    """Decibels between 250 Hz and 4 kHz, which leaves out hum, bass and much clatter."""
    band = np.fft.rfft(frame * _WINDOW)[_VOICE_BAND]
    return float(10 * np.log10(np.vdot(band, band).real + 1e-10))


def loudest_level(levels: list[float]) -> float:
    """The third loudest, because a clink fills a frame or two and a syllable more."""
    return sorted(levels)[-3:][0]
