"""The web server: cheroot, with a pool that grows as streams open, and errors in JSON."""

import errno
import logging
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import msgspec
from cheroot import wsgi
from cheroot.server import HTTPConnection, HTTPRequest
from flask import Flask

from sleighbell.shared import limits
from sleighbell.shared.errors import CannotStart

log = logging.getLogger(__name__)

SPARE_THREADS = 4
MOST_THREADS = limits.STREAMS + 100
HEADER_BYTES = 32 * 1024
DRAIN_SECONDS = 2


class _Request(HTTPRequest):
    def simple_response(self, status: Any, msg: str = "") -> None:
        """Answer a request that never reached Flask."""
        trouble = (msg or str(status)).rstrip(".")
        body = msgspec.json.encode({"error": f"{trouble}. Send a smaller, well-formed request."})
        head = (
            f"HTTP/1.1 {status}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        self.close_connection = True
        with suppress(OSError):
            self.conn.wfile.write(head.encode() + body)
        self._discard_upload()

    def respond(self) -> None:
        super().respond()
        # The status is bytes, whatever cheroot's types say.
        if cast(bytes, self.status)[:3] == b"413":
            self._discard_upload()

    def _discard_upload(self) -> None:
        # Closing on unread bytes resets the connection, and the sender never sees why.
        deadline = time.monotonic() + DRAIN_SECONDS
        with suppress(OSError):
            self.conn.socket.settimeout(DRAIN_SECONDS)
            while time.monotonic() < deadline and self.conn.socket.recv(65536):
                pass


class _Connection(HTTPConnection):
    RequestHandlerClass = _Request


class Server(wsgi.Server):
    """Listens as soon as it is made."""

    ConnectionClass = _Connection
    max_request_header_size = HEADER_BYTES
    max_request_body_size = limits.SAVE_BYTES
    keep_alive_conn_limit = 2 * limits.STREAMS
    expiration_interval = 0.25

    def __init__(self, app: Flask, host: str, port: int, flag: str = "--port") -> None:
        super().__init__(
            (host, port),
            app,
            numthreads=2 * SPARE_THREADS,
            max=MOST_THREADS,
            server_name="Sleighbell",
            request_queue_size=socket.SOMAXCONN,
            shutdown_timeout=1,
        )
        self._growing = threading.Lock()
        try:
            self.prepare()
        except (OSError, OverflowError, ValueError) as error:
            # Cheroot keeps only the words of the error.
            if f"[Errno {errno.EADDRINUSE}]" in str(error):
                raise CannotStart(
                    f"Port {port} is already in use. Stop the program that has it, or choose "
                    f"another, such as {flag} {port + 10}."
                ) from None
            raise CannotStart(
                f"Cannot listen on {host}, port {port}: {error}. Give --host an address of this "
                f"machine, and {flag} a number from 1024 to 65535."
            ) from None

    def process_conn(self, conn: HTTPConnection) -> None:
        # Each open stream holds a thread.
        with self._growing:
            if self.requests.idle - self.requests.qsize < SPARE_THREADS:
                self.requests.grow(SPARE_THREADS)
        super().process_conn(conn)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Below errors, these are phones going to sleep and browsers doubting our certificate.
        log.log(level if level >= logging.ERROR else logging.DEBUG, msg, exc_info=traceback)


@contextmanager
def serving(server: Server) -> Iterator[None]:
    threading.Thread(target=server.serve, name="web", daemon=True).start()
    try:
        yield
    finally:
        server.stop()
