"""Rate limits, as a bucket of tokens for each client."""

import threading
import time
from collections.abc import Callable

MOST_CLIENTS = 4096


class RateLimit:
    def __init__(
        self, burst: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def take(self, client: str) -> bool:
        """Spend one token, if the client has one."""
        return self._change(client, -1)

    def give_back(self, client: str) -> None:
        self._change(client, +1)

    def _change(self, client: str, tokens: int) -> bool:
        with self._lock:
            now = self._clock()
            had, then = self._buckets.pop(client, (self._burst, now))
            has = min(self._burst, had + (now - then) * self._per_second)
            enough = has + tokens >= 0
            self._buckets[client] = (has + tokens if enough else has, now)
            if len(self._buckets) > MOST_CLIENTS:
                del self._buckets[next(iter(self._buckets))]
            return enough
