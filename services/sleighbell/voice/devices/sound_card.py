"""This machine's microphone and speaker. They convert from any rate and channel count."""

import contextlib
import ctypes
import threading
import time
from collections.abc import Callable, Generator
from functools import cache
from typing import Any, Literal, NamedTuple

import miniaudio
import numpy as np

from sleighbell.shared.messages import AUDIO_RATE, Problem
from sleighbell.voice.audio.sound import SPEECH_RATE, Mono, Samples, lowered

Part = Literal["microphone", "speaker"]

# Without this list miniaudio falls back on a pretend device, which hears and plays nothing.
BACKENDS = [getattr(miniaudio.Backend, x) for x in ("COREAUDIO", "WASAPI", "PULSEAUDIO", "ALSA")]
# A speaker that runs dry clicks, and its echo then comes later than the canceller expects.
BUFFER_MILLISECONDS = {"microphone": 32, "speaker": 96}
MOST_CHANNELS = 8
# Any other sink was set up on purpose, and its monitor may well carry a microphone.
SPEAKERS_OF_THE_SYSTEM = (b"alsa_output", b"bluez_", b"auto_null")
# A device that has moved no sound for this long has gone.
STALLED_SECONDS = 3.0


class Device(NamedTuple):
    # None is the system's default.
    identity: Any
    channels: int


def list_devices() -> dict[Part, dict[str, Device]]:
    """Each device, by its name."""
    _silence_alsa()
    try:
        devices = miniaudio.Devices(BACKENDS)
        found = devices.get_captures(), devices.get_playbacks()
    except miniaudio.MiniaudioError:
        found = [], []
    microphones, speakers = ({d["name"]: _device(d) for d in kind if _is_real(d)} for kind in found)
    return {"microphone": microphones, "speaker": speakers}


def _is_real(listed: dict[str, Any]) -> bool:
    """ALSA lists its bit bucket as a device, and PulseAudio what a speaker plays as an input."""
    # For PulseAudio, the id holds the device's name as a C string.
    identity = bytes(miniaudio.ffi.buffer(listed["id"])).partition(b"\0")[0]
    is_echo = identity.endswith(b".monitor") and identity.startswith(SPEAKERS_OF_THE_SYSTEM)
    return not (is_echo or listed["name"].startswith("Discard all samples"))


def _device(listed: dict[str, Any]) -> Device:
    """A device that takes any number of channels lists none, or a great many."""
    counts = [x["channels"] for x in listed["formats"] if 0 < x["channels"] <= MOST_CHANNELS]
    return Device(listed["id"], counts[0] if counts else 2)


def missing(part: Part, name: str = "") -> Problem:
    what = f"The {part} “{name}” is not plugged in." if name else f"No {part} was found."
    return Problem(part, what, f"Plug one in, or choose another device or a page as the {part}.")


class Port:
    """Keeps one device open, through unplugging and plugging in again."""

    def __init__(self, part: Part, exchange: Callable[[Any], Any]) -> None:
        """`exchange` runs on the device's thread: it takes mono samples, or gives so many."""
        self.part: Part = part
        self._exchange = exchange
        self._device: Any = None
        self._name = ""
        self._moved_at = 0.0

    @property
    def is_open(self) -> bool:
        return self._device is not None

    @property
    def is_stalled(self) -> bool:
        return self.is_open and time.monotonic() - self._moved_at > STALLED_SECONDS

    def keep_open(self, name: str, devices: dict[str, Device]) -> Problem | None:
        """Open the device whose name holds `name`, or the default one for an empty name."""
        matches = [known for known in devices if name.casefold() in known.casefold()]
        if name != self._name or not matches or self.is_stalled:
            self.close()
        if not matches:
            return missing(self.part, name)
        if not self.is_open:
            default = Device(None, max(2, *(device.channels for device in devices.values())))
            try:
                self._open(devices.get(name, devices[matches[0]]) if name else default)
            except miniaudio.MiniaudioError:
                fix = "Close other programs that use it, or choose another."
                return Problem(self.part, f"The {self.part} could not be opened.", fix)
            self._name = name
        return None

    def close(self) -> None:
        if device := self._device:
            self._device = device.callback_generator = None
            # Closing a device whose driver has gone can block for good.
            closing = threading.Thread(target=device.close, daemon=True)
            closing.start()
            closing.join(1)

    def _open(self, chosen: Device) -> None:
        listens = self.part == "microphone"
        device = (miniaudio.CaptureDevice if listens else miniaudio.PlaybackDevice)(
            miniaudio.SampleFormat.FLOAT32,
            # A driver that mixed a microphone's channels down might cancel one by another.
            nchannels=chosen.channels if listens else 1,
            sample_rate=AUDIO_RATE if listens else SPEECH_RATE,
            buffersize_msec=BUFFER_MILLISECONDS[self.part],
            device_id=chosen.identity,
            backends=BACKENDS,
            app_name="Sleighbell",
        )
        pump = self._pump(device.nchannels)
        next(pump)
        self._moved_at = time.monotonic()
        device.start(pump)
        self._device = device

    def _pump(self, channels: int) -> Generator[Any, Any, None]:
        mono, given = Mono(AUDIO_RATE), (yield b"")
        while True:
            self._moved_at = time.monotonic()
            if self.part == "microphone":
                given = mono(np.array(given, np.float32).reshape(-1, channels))
            given = yield self._exchange(given)


class Playing:
    """The clip on this machine's speaker."""

    def __init__(self) -> None:
        self._left: Samples = np.zeros(0, np.float32)
        self._taken = 0
        self._lock = threading.Lock()

    def start(self, samples: Samples) -> float:
        """Gives how many seconds of the clip before had gone to the speaker."""
        with self._lock:
            self._left, taken, self._taken = samples, self._taken, 0
        return taken / SPEECH_RATE

    def lower(self) -> float:
        """Gives how many seconds of the clip had already gone to the speaker."""
        with self._lock:
            self._left = lowered(self._left, SPEECH_RATE, 0)
            return self._taken / SPEECH_RATE

    def take(self, count: int) -> bytes:
        with self._lock:
            taken, self._left = self._left[:count], self._left[count:]
            self._taken += len(taken)
        return taken.tobytes().ljust(count * taken.itemsize, b"\0")


@cache
def _silence_alsa() -> object:
    """ALSA prints a screenful for every missing card. The handler must be kept alive."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with contextlib.suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler
