"""Reads TOML as people type and paste it: curly quotes, odd spaces, True, a code fence."""

import re
import tomllib
from typing import Any

from sleighbell.shared import limits
from sleighbell.shared.errors import Refused

# A string in straight quotes or a comment, which are left alone, or a string in curly quotes.
_QUOTED = re.compile(r'"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#.*|[“”„]([^“”"\n]*)[“”"]|‘(.*?)’(?!\w)')
_SWITCH = re.compile(r"(?im)(=[ \t]*)(true|false)(?=[ \t]*(?:#.*)?$)")
_ODD_SPACES = dict.fromkeys(map(ord, "\u00a0\u202f\u2007"), " ") | dict.fromkeys(
    map(ord, "\ufeff\u200b\x1a")
)


def parse_toml(text: str) -> dict[str, Any]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").translate(_ODD_SPACES)
    # Rules that were pasted from a page or a chat often bring their code fence along.
    text = re.sub(r"(?m)^```\w*$", "", text)
    text = _SWITCH.sub(lambda found: found[0].lower(), _QUOTED.sub(_straighten, text))
    too_deep = Refused(f"The rules nest too deeply. Use {limits.NESTING} levels.", "invalid")
    # The parser's time grows with the square of a key's length.
    if re.search(rf"(?m)^(?:[^.=#\n]*\.){{{limits.NESTING * 10}}}", text):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Refused(
            f"This is not valid TOML: {error}. Write each line as key = value, and quote text.",
            "invalid",
        ) from None
    if _deeper_than(document, limits.NESTING):
        raise too_deep
    return document


def _straighten(found: re.Match[str]) -> str:
    curly = found[1] if found[1] is not None else found[2]
    return found[0] if curly is None else '"' + re.sub(r'(?<!\\)"', r'\\"', curly) + '"'


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(item, levels - 1) for item in inside)
