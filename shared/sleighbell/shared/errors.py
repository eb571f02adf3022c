"""Errors that are written for people. Each message names the cause and the fix."""

from typing import Literal

Reason = Literal["invalid", "illegal", "stale", "unknown", "missing", "unavailable"]


class Refused(Exception):
    """An input that was turned down and changed nothing.

    It was malformed (invalid), not allowed now (illegal), an answer to an earlier revision
    (stale), not understood (unknown), about something that does not exist (missing), or met a
    part that is down (unavailable).
    """

    def __init__(self, message: str, reason: Reason = "illegal") -> None:
        super().__init__(message)
        self.reason: Reason = reason


class CannotStart(Exception):
    """A fault in the set-up that only the host can mend."""
