"""How a table likes its host to listen and speak. Rules stores them and every turn carries them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Listening = Literal["open", "wake", "push"]
Chattiness = Literal["brief", "normal", "chatty"]
Name = Annotated[str, Meta(max_length=200)]

# A microphone or speaker is "" for the machine's default, a device's name, or this and a page's id.
BROWSER = "browser:"


class Preferences(Struct, frozen=True):
    listening: Listening = "open"
    # Muted, the microphone is off. Quiet, the host only shows captions.
    muted: bool = False
    quiet: bool = False
    chattiness: Chattiness = "normal"
    volume: Annotated[int, Meta(ge=10, le=100)] = 70
    # Percent of the voice's own pace.
    speed: Annotated[int, Meta(ge=60, le=160)] = 100
    voice: Name = ""
    microphone: Name = ""
    speaker: Name = ""
    # The recogniser. Empty, it is the one that the voice service was started with.
    engine: Literal["", "vosk", "whisper"] = ""
