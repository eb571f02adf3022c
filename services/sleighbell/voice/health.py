"""What the service tells the table about itself. Any thread may add to it."""

import logging
import threading

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import Problem

log = logging.getLogger(__name__)


class Health:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._problems: dict[str, Problem] = {}
        self._lock = threading.RLock()

    def complain(self, part: str, what: str, fix: str) -> None:
        problem = Problem(part, what, fix)
        with self._lock:
            if self._problems.get(part) != problem:
                log.warning("%s %s", what, fix)
                self._problems[part] = problem
                self.report(problems=tuple(self._problems.values()))

    def mend(self, part: str) -> None:
        with self._lock:
            if self._problems.pop(part, None):
                self.report(problems=tuple(self._problems.values()))

    def report(self, **changes: object) -> None:
        with self._lock:
            self._bus.report(**changes)
