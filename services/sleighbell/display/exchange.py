"""Reading a request's body, and writing an answer."""

from typing import TypeVar

import msgspec
from cheroot.errors import MaxSizeExceeded
from flask import Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.reading import read_json

T = TypeVar("T")


def upload(most_bytes: int) -> bytes:
    too_large = RequestEntityTooLarge(f"That is too large. Send at most {most_bytes:,} bytes.")
    if (request.content_length or 0) > most_bytes:
        raise too_large
    try:
        data = request.stream.read(most_bytes + 1)
    except MaxSizeExceeded:
        raise too_large from None
    except (OSError, ValueError):
        raise Refused("The request's body was cut short. Send it again.", "invalid") from None
    if len(data) > most_bytes:
        raise too_large
    return data


def body(kind: type[T]) -> T:
    return read_json(upload(limits.REQUEST_BYTES), kind)


def answer(value: object, status: int = 200) -> Response:
    """Answer in JSON. Bytes are JSON already."""
    data = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(data, status, content_type="application/json")
