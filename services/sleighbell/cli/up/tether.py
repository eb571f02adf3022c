"""Ties children to this process, so that none outlives it, even after a SIGKILL.

A service watches its parent too, but Mosquitto, Redis and a frozen process cannot.
"""

import os
import subprocess

# Only this process can write to the pipe, so the read ends when it dies. Killing outright is safe:
# every move is on disk before it is acknowledged.
_WATCH = "trap '' HUP INT TERM; read _; kill -KILL 0"


class Tether:
    """A process group with a small shell in it, which kills the group when we are gone."""

    def __init__(self) -> None:
        self._watcher = _watch(group=0)
        self._group = self._watcher.pid

    def group(self) -> int:
        """The process group to start a child in. A watcher that was killed is replaced."""
        if self._watcher.poll() is not None:
            self.cut()
            try:
                self._watcher = _watch(self._group)
            except PermissionError:  # The group ended with its last member.
                self._watcher = _watch(group=0)
                self._group = self._watcher.pid
        return self._group

    def cut(self) -> None:
        """Kill whatever is left in the group."""
        self._watcher.communicate()


def _watch(group: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["/bin/sh", "-c", _WATCH],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env={"PATH": os.defpath},
        process_group=group,
    )
