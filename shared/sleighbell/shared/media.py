"""The pictures and sounds that games bring. Rules publishes them; voice and display use them."""

from typing import Literal

from msgspec import Struct

# What can play over a whole screen.
Effect = Literal["", "snow-left", "snow-right", "confetti"]


class Picture(Struct, frozen=True, omit_defaults=True):
    """Each is a square SVG document."""

    screen: str
    # For white paper, where the screen's would not do.
    paper: str = ""


class CueMedia(Struct, frozen=True, omit_defaults=True):
    """What goes with a line that has one of a game's own cues."""

    # A WAV, FLAC or Ogg file, played before the line.
    sound: bytes = b""
    effect: Effect = ""
