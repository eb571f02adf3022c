"""When a service's process should end."""

import os
import signal
import threading

# The supervisor sets this, and holds the other end of the service's standard input.
SUPERVISED = "SLEIGHBELL_SUPERVISED"


def stop_signal() -> threading.Event:
    """An event that is set on Ctrl-C, on SIGTERM, or when the supervisor dies in any way."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # The handler may interrupt a thread that holds the event's lock, so it must not take it.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())

    def outlive_nobody() -> None:
        while os.read(0, 1024):
            pass
        stop.set()

    if os.environ.get(SUPERVISED):
        threading.Thread(target=outlive_nobody, daemon=True).start()
    return stop
