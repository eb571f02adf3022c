"""Sound as this service passes it around: mono floats between -1 and 1."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import AUDIO_RATE, LOWERED_GAIN, LOWERING_SECONDS

Samples = NDArray[np.float32]

# Everything is heard at AUDIO_RATE and spoken at this one.
SPEECH_RATE = 22_050
# Sound is listened to so many samples at a time.
FRAME = 512
FRAME_SECONDS = FRAME / AUDIO_RATE
LOUD_FRAME = 2048


@dataclass(frozen=True)
class Utterance:
    samples: Samples
    # In seconds since the stream began.
    start: float
    end: float
    # The seconds since the last speech that was as loud.
    pause_before: float
    # The decibels of its loudest syllable, and how far that stands above the room's loud moments.
    level: float = 0
    above_room: float = np.inf
    # From the first to the last of its loud moments, which leaves out a softer voice around it.
    loud_seconds: float = np.inf

    @property
    def seconds(self) -> float:
        return self.end - self.start


class Mono:
    """Takes the liveliest channel. A mean would cancel one that is wired the other way round."""

    MEMORY_SECONDS = 5
    # Echo cancelling must learn the room again after a change, so a change must be worth it.
    BETTER_BY = 2

    def __init__(self, rate: int) -> None:
        self._memory = self.MEMORY_SECONDS * rate
        self._energies = np.zeros(1)
        self._chosen = 0

    def __call__(self, block: Samples) -> Samples:
        """`block` has a column for each channel."""
        # Steps from sample to sample hold neither an offset nor much hum.
        steps = (np.diff(block, axis=0) ** 2).sum(axis=0)
        self._energies = self._energies * np.exp(-len(block) / self._memory) + steps
        if self._energies.max() > self.BETTER_BY * self._energies[self._chosen]:
            self._chosen = int(self._energies.argmax())
        return block[:, self._chosen].copy()


def silence(seconds: float, rate: int = AUDIO_RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def resample(samples: Samples, rate: float, new_rate: float) -> Samples:
    return np.asarray(soxr.resample(samples, rate, new_rate), np.float32)


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2", len(pcm) // 2).astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def to_wav(samples: Samples, rate: int) -> bytes:
    # The recogniser's and the voice's processes read and write no files, so it loads late.
    import soundfile

    file = io.BytesIO()
    soundfile.write(file, np.clip(samples, -1, 1), rate, "PCM_16", format="WAV")
    return file.getvalue()


def decibels(samples: Samples) -> float:
    """The mean level, from 0 at full scale down to -100."""
    return float(10 * np.log10(np.dot(samples, samples) / max(len(samples), 1) + 1e-10))


def loudest(samples: Samples) -> float:
    """The root mean square of the loudest frame, by which speech is compared with noise."""
    frames = np.pad(samples, (0, -len(samples) % LOUD_FRAME)).reshape(-1, LOUD_FRAME)
    return float(np.sqrt((frames**2).mean(axis=1).max()))


def lowered(samples: Samples, rate: int, after: float) -> Samples:
    """The host's voice as it gives way to a player, from some seconds into a clip."""
    times = np.arange(len(samples)) / rate
    gains = np.interp(times, (after, after + LOWERING_SECONDS), (1, LOWERED_GAIN))
    return samples * gains.astype(np.float32)


def stream_recording(path: Path, rate: int = AUDIO_RATE) -> Iterator[Samples]:
    """Read a file of any rate and channel count, a second at a time. Raises Refused."""
    import soundfile

    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            resampler, mono = soxr.ResampleStream(file.samplerate, rate, 1), Mono(file.samplerate)
            while len(block := file.read(file.samplerate, "float32", always_2d=True)):
                yield resampler.resample_chunk(mono(np.nan_to_num(block)))
            yield resampler.resample_chunk(silence(0), last=True)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}. Check the name.", "missing") from None
    except soundfile.SoundFileError:
        raise Refused(
            f"{path} is damaged or is not a recording. Use WAV, FLAC, Ogg, MP3 or AIFF.", "invalid"
        ) from None


def read_recording(path: Path, rate: int = AUDIO_RATE) -> Samples:
    return np.concatenate(list(stream_recording(path, rate)))
