"""A piece of clean speech, and where the recipe keeps what it makes."""

from typing import NamedTuple

from sleighbell.shared.settings import cache_dir
from sleighbell.voice.audio.sound import Samples

WORK = cache_dir() / "training"


class Clip(NamedTuple):
    samples: Samples
    text: str
    # The players that it names.
    names: tuple[str, ...] = ()
