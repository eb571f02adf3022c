"""Sound as this service passes it around: mono floats between -1 and 1."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import AUDIO_RATE

Samples = NDArray[np.float32]

# Everything is heard at AUDIO_RATE and spoken at this one.
SPEECH_RATE = 22_050


@dataclass(frozen=True)
class Utterance:
    samples: Samples
    # In seconds since the stream began.
    start: float
    end: float
    # The seconds since the last speech that was as loud.
    pause_before: float
    # How many decibels its loudest part stands above the room.
    above_room: float = math.inf
    # What the room sounded like just before `samples`, if it was noisy and nobody spoke.
    room: Samples = field(default_factory=lambda: silence(0))

    @property
    def seconds(self) -> float:
        return self.end - self.start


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


def stream_recording(path: Path, rate: int = AUDIO_RATE) -> Iterator[Samples]:
    """Read a file of any rate and channel count, a second at a time. Raises Refused."""
    import soundfile

    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            resampler = soxr.ResampleStream(file.samplerate, rate, 1)
            while len(block := file.read(file.samplerate, "float32", always_2d=True)):
                yield resampler.resample_chunk(np.nan_to_num(block).mean(axis=1))
            yield resampler.resample_chunk(silence(0), last=True)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}. Check the name.", "missing") from None
    except soundfile.SoundFileError:
        raise Refused(
            f"{path} is damaged or is not a recording. Use WAV, FLAC, Ogg, MP3 or AIFF.", "invalid"
        ) from None


def read_recording(path: Path, rate: int = AUDIO_RATE) -> Samples:
    return np.concatenate(list(stream_recording(path, rate)))
