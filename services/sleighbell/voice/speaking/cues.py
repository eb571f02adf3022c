"""The short sounds that go before some lines: ours, which are computed here, and the games'."""

import io
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from sleighbell.shared.messages import Media
from sleighbell.voice.audio.sound import SPEECH_RATE, Samples, resample

log = logging.getLogger(__name__)

PEAK = 0.45
# A longer one would hold up the line.
MOST_SECONDS = 3


class CueSounds:
    def __init__(self) -> None:
        self._media = Media()
        self._sounds: dict[str, Samples | None] = {}

    def take(self, media: Media) -> None:
        self._media, self._sounds = media, {}

    def of(self, cue: str | None) -> Samples | None:
        if cue and cue not in (sounds := self._sounds):
            sounds[cue] = self._make(cue)
        return self._sounds.get(cue or "")

    def _make(self, cue: str) -> Samples | None:
        if (brought := self._media.cues.get(cue)) and brought.sound:
            return _decoded(cue, brought.sound)
        if cue not in _MAKERS:
            return None
        samples = _MAKERS[cue]()
        return _levelled(samples * np.minimum(np.linspace(20, 0, len(samples)), 1))


def _decoded(cue: str, data: bytes) -> Samples | None:
    import soundfile

    with suppress(soundfile.SoundFileError), soundfile.SoundFile(io.BytesIO(data)) as file:
        samples = file.read(MOST_SECONDS * file.samplerate, "float32", always_2d=True)[:, 0]
        return _levelled(resample(samples, file.samplerate, SPEECH_RATE))
    log.warning("The sound of the cue %s cannot be read. Use WAV, FLAC or Ogg.", cue)
    return None


def _levelled(samples: Samples) -> Samples:
    return np.asarray(samples * PEAK / np.abs(samples).max(initial=1e-9), np.float32)


def _times(seconds: float) -> Samples:
    return np.arange(round(seconds * SPEECH_RATE), dtype=np.float32) / np.float32(SPEECH_RATE)


def _strikes(seconds: float, notes: Sequence[tuple[float, float]], damping: float) -> Samples:
    """Notes, each a time and a pitch, with the uneven overtones of a struck bar."""
    total = np.zeros_like(_times(seconds))
    for start, pitch in notes:
        since = np.maximum(_times(seconds) - start, 0)
        for overtone, share in ((1, 1), (2.76, 0.3)):
            total += share * np.sin(2 * np.pi * pitch * overtone * since) * np.exp(-damping * since)
    return total


def _dice() -> Samples:
    bounces = ((0, 1900), (0.05, 2600), (0.12, 1500), (0.17, 2300), (0.21, 1750), (0.24, 2900))
    return _strikes(0.3, bounces, 160)


def _bank() -> Samples:
    return _strikes(0.22, ((0, 1319), (0.06, 1760)), 18)


def _bust() -> Samples:
    return _strikes(0.6, ((0, 311), (0.14, 262), (0.28, 196)), 9)


def _win() -> Samples:
    return _strikes(1.0, ((0, 784), (0.12, 988), (0.24, 1175), (0.4, 1568)), 6)


_MAKERS: dict[str, Callable[[], Samples]] = {
    "dice": _dice,
    "bank": _bank,
    "bust": _bust,
    "win": _win,
}
