"""When a service's process should end."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# The supervisor sets this, and holds the other end of the service's standard input.
SUPERVISED = "SLEIGHBELL_SUPERVISED"


def stop_signal() -> threading.Event:
    """An event that is set on Ctrl-C, on SIGTERM, or when the supervisor dies in any way."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # The handler may interrupt a thread that holds the event's lock, so it must not take it.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())

    if os.environ.get(SUPERVISED):
        when_parent_ends(stop.set)
    return stop


def when_parent_ends(act: Callable[[], object]) -> None:
    """The parent holds the other end of standard input, which closes however it dies."""

    def watch() -> None:
        while os.read(0, 1024):
            pass
        act()

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def ending_with_any_thread(stop: threading.Event) -> Iterator[None]:
    """A thread that dies stops the service, which exits with an error so that it is restarted."""
    deaths = []
    usual = threading.excepthook

    def mourn(death: threading.ExceptHookArgs) -> None:
        usual(death)
        deaths.append(death)
        stop.set()

    threading.excepthook = mourn
    try:
        yield
    finally:
        threading.excepthook = usual
    if deaths:
        sys.exit("A part of this service died, so it has stopped.")
