"""Keeps an object in a process of its own, where a crash or a hang costs only one call."""

import importlib
import os
import socket
import subprocess
import sys
from multiprocessing.connection import Connection
from typing import Any

from sleighbell.shared.lifetime import when_parent_ends
from sleighbell.voice.processes.heap import trim_heap, tune_heap


class ChildFailed(Exception):
    """The call crashed, hung or raised."""


class Child:
    """`maker` is written "module:name", so that only the child imports it. Use from one thread."""

    def __init__(self, maker: str, *arguments: object, patience: float | None = 120) -> None:
        self._recipe = maker, arguments
        self._patience = patience
        self._made = False
        self._launch()
        self._wait_until_made()

    def _wait_until_made(self) -> None:
        if not self._made:
            self._answer(self._patience)
            self._made = True

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        if self._process.poll() is not None:
            self._relaunch()
        try:
            self._wait_until_made()
            self._pipe.send((method, arguments))
            return self._answer(seconds)
        except (ChildFailed, OSError) as failure:
            # The next one loads while nobody is waiting for it.
            self._relaunch()
            raise ChildFailed(str(failure)) from None

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._pipe.close()

    def _launch(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # Ctrl-C is for the parent, whose end is the child's end.
                start_new_session=True,
            )
        self._pipe = Connection(ours.detach())
        self._pipe.send(self._recipe)
        self._made = False

    def _relaunch(self) -> None:
        self.close()
        self._launch()

    def _answer(self, seconds: float | None) -> Any:
        try:
            trouble, answer = self._pipe.recv() if self._pipe.poll(seconds) else ("it hung", None)
        except (EOFError, OSError):
            trouble = "it crashed"
        if trouble:
            self.close()
            raise ChildFailed(trouble)
        return answer


def _serve(pipe: Connection) -> None:
    tune_heap()
    when_parent_ends(lambda: os._exit(0))
    try:
        maker, arguments = pipe.recv()
        module, name = maker.split(":")
        made = getattr(importlib.import_module(module), name)(*arguments)
        pipe.send(("", None))
        while True:
            trim_heap()
            method, arguments = pipe.recv()
            pipe.send(("", getattr(made, method)(*arguments)))
    except (EOFError, ConnectionError):
        pass
    except Exception as error:
        pipe.send((f"{type(error).__name__}: {error}", None))


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
