"""Announces the display on the local network by name, as sleighbell.local."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sleighbell.display.doors import Doors, is_loopback

log = logging.getLogger(__name__)

KIND = "_http._tcp.local."
# Leaves the processor to the services while they start.
DELAY_SECONDS = 2


@contextmanager
def announced(doors: Doors) -> Iterator[None]:
    done = threading.Event()
    thread = threading.Thread(target=announce, args=(doors, done), name="mdns", daemon=True)
    if is_loopback(doors.settings.host):
        yield
        return
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(1)


def announce(doors: Doors, done: threading.Event) -> None:
    """Answer for our name, on the interfaces that we serve, until `done`."""
    addresses = doors.addresses()
    if not addresses or done.wait(DELAY_SECONDS):
        return
    from zeroconf import Error, ServiceInfo, Zeroconf

    try:
        with Zeroconf(interfaces=addresses) as responder:
            responder.register_service(
                ServiceInfo(
                    KIND,
                    f"{doors.name}.{KIND}",
                    port=doors.settings.port,
                    properties={"path": "/"},
                    server=f"{doors.name}.local.",
                    parsed_addresses=addresses[:1],
                )
            )
            doors.announced = True
            done.wait()
    except (Error, OSError, ValueError) as error:
        log.warning(
            "Could not take the name %s.local (%r). Use the numbers, or another --table.",
            doors.name,
            error,
        )
