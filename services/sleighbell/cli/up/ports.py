"""Which ports can be listened on."""

import errno
import socket

from sleighbell.shared.errors import CannotStart

LOOPBACK = "127.0.0.1"


def require_free(host: str, port: int, flag: str = "--port") -> None:
    try:
        _bind(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Port {port} is in use. Stop what is using it, or choose another with {flag}."
        elif error.errno == errno.EACCES:
            advice = f"Port {port} needs root. Choose one above 1023 with {flag}."
        else:
            advice = f"{host!r} is not an address of this machine. Leave out --host to use all."
        raise CannotStart(advice) from None


def free_port(preferred: int = 0) -> int:
    """A port on loopback: the preferred one if it can be had."""
    try:
        return _bind(LOOPBACK, preferred)
    except (OSError, OverflowError):
        return _bind(LOOPBACK, 0)


def answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((LOOPBACK, port)) == 0


def _bind(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.socket(family) as trial:
        # As the servers do, so that the last run's closing connections are not in the way.
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((host, port))
        return int(trial.getsockname()[1])
