"""Announces the display on the local network by name, as sleighbell.local."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sleighbell.display.network.addresses import Addresses, is_loopback

log = logging.getLogger(__name__)

KIND = "_http._tcp.local."
# Leaves the processor to the services while they start.
DELAY_SECONDS = 2


@contextmanager
def announced(addresses: Addresses) -> Iterator[None]:
    done = threading.Event()
    thread = threading.Thread(target=announce, args=(addresses, done), name="mdns", daemon=True)
    if is_loopback(addresses.settings.host):
        yield
        return
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(1)


def announce(addresses: Addresses, done: threading.Event) -> None:
    """Answer for our name, on the interfaces that we serve, until `done`."""
    numbers = addresses.numbers()
    if not numbers or done.wait(DELAY_SECONDS):
        return
    from zeroconf import Error, ServiceInfo, Zeroconf

    try:
        with Zeroconf(interfaces=numbers) as responder:
            responder.register_service(
                ServiceInfo(
                    KIND,
                    f"{addresses.name}.{KIND}",
                    port=addresses.settings.port,
                    properties={"path": "/"},
                    server=f"{addresses.name}.local.",
                    parsed_addresses=numbers[:1],
                )
            )
            addresses.announced = True
            done.wait()
    except (Error, OSError, ValueError) as error:
        log.warning(
            "Could not take the name %s.local (%r). Use the numbers, or another --table.",
            addresses.name,
            error,
        )
