"""This machine's microphone and speaker. They convert from any rate and channel count."""

import contextlib
import ctypes
import threading
import time
from collections.abc import Callable, Generator
from functools import cache
from typing import Any, Literal

import miniaudio
import numpy as np

from sleighbell.shared.messages import AUDIO_RATE, Problem
from sleighbell.voice.sound import SPEECH_RATE, Samples

Part = Literal["microphone", "speaker"]

# Without this list miniaudio falls back on a pretend device, which hears and plays nothing.
BACKENDS = [getattr(miniaudio.Backend, x) for x in ("COREAUDIO", "WASAPI", "PULSEAUDIO", "ALSA")]
PERIOD_MILLISECONDS = 32
# A device that has moved no sound for this long has gone.
STALLED_SECONDS = 3.0


def list_devices() -> dict[Part, dict[str, Any]]:
    """The id of each device, by its name."""
    _silence_alsa()
    try:
        devices = miniaudio.Devices(BACKENDS)
        found = devices.get_captures(), devices.get_playbacks()
    except miniaudio.MiniaudioError:
        found = [], []
    microphones, speakers = (
        # ALSA lists its bit bucket as a device.
        {d["name"]: d["id"] for d in kind if not d["name"].startswith("Discard all samples")}
        for kind in found
    )
    return {"microphone": microphones, "speaker": speakers}


def missing(part: Part, name: str = "") -> Problem:
    what = f"The {part} “{name}” is not plugged in." if name else f"No {part} was found."
    return Problem(part, what, f"Plug one in, or choose another device or a page as the {part}.")


class Port:
    """Keeps one device open, through unplugging and plugging in again."""

    def __init__(self, part: Part, exchange: Callable[[Any], Any]) -> None:
        """`exchange` runs on the device's thread: it takes samples, or gives so many."""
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

    def keep_open(self, name: str, devices: dict[str, Any]) -> Problem | None:
        """Open the device whose name holds `name`, or the default one for an empty name."""
        matches = [known for known in devices if name.casefold() in known.casefold()]
        if name != self._name or not matches or self.is_stalled:
            self.close()
        if not matches:
            return missing(self.part, name)
        if not self.is_open:
            try:
                self._open(devices.get(name, devices[matches[0]]) if name else None)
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

    def _open(self, identity: Any) -> None:
        listens = self.part == "microphone"
        device = (miniaudio.CaptureDevice if listens else miniaudio.PlaybackDevice)(
            miniaudio.SampleFormat.FLOAT32,
            nchannels=1,
            sample_rate=AUDIO_RATE if listens else SPEECH_RATE,
            buffersize_msec=PERIOD_MILLISECONDS,
            device_id=identity,
            backends=BACKENDS,
            app_name="Sleighbell",
        )
        pump = self._pump()
        next(pump)
        self._moved_at = time.monotonic()
        device.start(pump)
        self._device = device

    def _pump(self) -> Generator[Any, Any, None]:
        given = yield b""
        while True:
            self._moved_at = time.monotonic()
            given = yield self._exchange(given)


class Playing:
    """The clip on this machine's speaker."""

    def __init__(self) -> None:
        self._left: Samples = np.zeros(0, np.float32)
        self._lock = threading.Lock()

    def start(self, samples: Samples) -> None:
        with self._lock:
            self._left = samples

    def take(self, count: int) -> bytes:
        with self._lock:
            taken, self._left = self._left[:count], self._left[count:]
        return taken.tobytes().ljust(count * taken.itemsize, b"\0")


@cache
def _silence_alsa() -> object:
    """ALSA prints a screenful for every missing card. The handler must be kept alive."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with contextlib.suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler
