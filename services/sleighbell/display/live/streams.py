"""Server-sent event streams. A frame is encoded once, and a slow reader delays only itself."""

import threading
import time
from collections.abc import Iterator

from sleighbell.shared import limits
from sleighbell.shared.errors import Refused

# Views have no event name. Streams that are not a page's get nothing else.
VIEW = ""
BACKLOG = 64

_PAGE_BEAT = b"event: beat\ndata: 0\n\n"
_PLAIN_BEAT = b": beat\n\n"


def frame(event: str, data: bytes) -> bytes:
    name = b"event: %s\n" % event.encode() if event else b""
    return b"%sdata: %s\n\n" % (name, data)


class Stream:
    def __init__(self, page: str | None) -> None:
        self.page = page
        self._pending: list[tuple[str, bytes]] = []
        self._news = threading.Condition(threading.Lock())
        self._ended = False

    def offer(self, event: str, encoded: bytes) -> None:
        with self._news:
            self._pending.append((event, encoded))
            if len(self._pending) > BACKLOG:
                # Every event is whole, so a reader this far behind needs only the last of each.
                self._pending = list(dict(self._pending).items())
            self._news.notify()

    def end(self) -> None:
        with self._news:
            self._ended = True
            self._news.notify()

    def __iter__(self) -> Iterator[bytes]:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._pending or self._ended)
                if self._ended:
                    return
                pending, self._pending = self._pending, []
            yield b"".join(encoded for _, encoded in pending)


class Streams:
    def __init__(self) -> None:
        self._open: list[Stream] = []
        self._latest: dict[str, bytes] = {}
        self._lock = threading.Lock()
        self._closed = False

    def open(self, page: str | None) -> Stream:
        """A stream that begins with the latest of every lasting event."""
        self._make_room()
        stream = Stream(page)
        with self._lock:
            if len(self._open) >= limits.STREAMS or self._closed:
                raise Refused(
                    f"This table already has {limits.STREAMS} screens. Close one and try again.",
                    "unavailable",
                )
            # The view comes last, because it is drawn with the others.
            for event, encoded in sorted(self._latest.items(), reverse=True):
                if page or event == VIEW:
                    stream.offer(event, encoded)
            if VIEW not in self._latest:
                # Headers leave with the first bytes.
                stream.offer("beat", _PLAIN_BEAT)
            self._open.append(stream)
        return stream

    def forget(self, stream: Stream) -> None:
        with self._lock:
            self._open.remove(stream)

    def send(self, event: str, data: bytes, *, lasting: bool = False) -> None:
        encoded = frame(event, data)
        with self._lock:
            if lasting:
                if self._latest.get(event) == encoded:
                    return
                self._latest[event] = encoded
            for stream in self._open:
                if stream.page or event == VIEW:
                    stream.offer(event, encoded)

    def of_page(self, page: str) -> Stream | None:
        """A duplicated tab shares its id with the original. Only the newest counts."""
        with self._lock:
            return next((each for each in reversed(self._open) if each.page == page), None)

    def beat(self) -> None:
        """Tell pages that we are alive. Writing is also how a closed connection is noticed."""
        with self._lock:
            for stream in self._open:
                stream.offer("beat", _PAGE_BEAT if stream.page else _PLAIN_BEAT)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for stream in self._open:
                stream.end()

    def _make_room(self) -> None:
        # Only the second write to a closed connection fails.
        for _ in range(3):
            if len(self._open) < limits.STREAMS:
                return
            self.beat()
            time.sleep(0.05)
