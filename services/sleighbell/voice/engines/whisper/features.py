"""What Whisper is given, in training and at the table alike."""

import unicodedata
from collections.abc import Iterable

import numpy as np

from sleighbell.voice.audio.sound import Samples
from sleighbell.voice.audio.spectrum import Tensor, mel_levels

MELS = 80
FFT = 400
HOP = 160


def log_mel(samples: Samples) -> Tensor:
    """The sound alone, at a standard level. Unadapted, Whisper would need 30 s."""
    scaled = samples / (2 * np.abs(samples).max() + 1e-9)
    levels = mel_levels(np.pad(scaled, FFT // 2), MELS, FFT, HOP).T
    return np.ascontiguousarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


def prompt(names: Iterable[str]) -> str:
    """Told who is playing, it writes a name that it hears as the table does."""
    return ", ".join(map(_in_plain_letters, names))


def _in_plain_letters(name: str) -> str:
    """It was taught to write no marks, and is unsure of every name that it is told with some."""
    letters = unicodedata.normalize("NFKD", name).replace("-", " ").replace("’", "'")
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain if plain.isascii() else name
