"""Which phones are being spoken into. The room's microphone hears that too, and must not act."""

import math
import threading

# In case a page that holds its talk button never lets go.
MOST_PRESS_SECONDS = 20.0


class Phones:
    """Times are by the monotonic clock."""

    def __init__(self) -> None:
        self._presses: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def press(self, device: str, now: float) -> None:
        with self._lock:
            recent = now - MOST_PRESS_SECONDS
            self._presses = {other: x for other, x in self._presses.items() if x[1] > recent}
            self._presses[device] = now, now + MOST_PRESS_SECONDS

    def release(self, device: str, now: float) -> None:
        with self._lock:
            since, until = self._presses.get(device, (math.inf, -math.inf))
            self._presses[device] = since, min(until, now)

    def were_held(self, start: float, end: float) -> bool:
        with self._lock:
            return any(since < end and start < until for since, until in self._presses.values())
