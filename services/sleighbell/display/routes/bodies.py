"""Reading a request's body, and writing an answer."""

from io import BytesIO
from typing import Literal, TypeVar

import msgspec
from cheroot.errors import MaxSizeExceeded
from flask import Response, request, send_file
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
    except (MaxSizeExceeded, OSError, ValueError) as error:
        # Cheroot reports one oversized chunk with a plain OSError.
        if "Too Large" in str(error):
            raise too_large from None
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


def download(data: bytes, filename: str, mimetype: str) -> Response:
    return send_file(BytesIO(data), mimetype, as_attachment=True, download_name=filename)


def paper() -> Literal["a4", "letter"]:
    match request.args.get("paper", "a4").lower():
        case "a4":
            return "a4"
        case "letter":
            return "letter"
    raise Refused("There is no such paper. Write paper=a4 or paper=letter.", "invalid")
