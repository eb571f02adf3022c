"""Reads text and JSON that came from outside."""

import codecs
import re
from itertools import accumulate
from typing import TypeVar

import msgspec

from sleighbell.shared import limits
from sleighbell.shared.errors import Refused

T = TypeVar("T")

_TOO_DEEP = f"That JSON is nested too deeply. Use {limits.NESTING} levels."
_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def read_text(data: bytes) -> str:
    """Decode a file as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_json(
    data: bytes, kind: type[T], *, most_bytes: int = limits.MESSAGE_BYTES, trusted: bool = False
) -> T:
    """Decode JSON as `kind`, ignoring unknown fields, or refuse it with the reason.

    `trusted` JSON may nest as deeply as the decoder can follow.
    """
    if len(data) > most_bytes:
        raise Refused(f"That is {len(data):,} bytes. Send at most {most_bytes:,}.", "invalid")
    if not trusted and _is_too_deep(data):
        raise Refused(_TOO_DEEP, "invalid")
    try:
        return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=kind)
    except RecursionError:
        raise Refused(_TOO_DEEP, "invalid") from None
    except msgspec.ValidationError as error:
        raise Refused(f"{error}. Correct that field and send it again.", "invalid") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused(f"{error}. Send one JSON object, in UTF-8.", "invalid") from None


def _is_too_deep(data: bytes) -> bool:
    if data.count(b"[") + data.count(b"{") <= limits.NESTING:
        return False
    outside_strings = b"".join(_ESCAPE.sub(b"", data).split(b'"')[::2])
    brackets = outside_strings.translate(None, _NOT_BRACKETS)
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    return max(depths, default=0) > limits.NESTING
