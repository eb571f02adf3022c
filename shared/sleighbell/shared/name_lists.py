"""The one reader of a list of names, whether it is typed, pasted or said."""

import re

from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.words import tidy

# These go with the name that follows them.
TITLES = frozenset(
    """
    aunt auntie aunty uncle cousin grandma grandpa granny grandad granddad gran nana nanna nan papa
    great big little baby old young mr mrs miss ms dr doctor
    """.split()  # noqa: SIM905
)

_BULLET = re.compile(r"^(?:[•·◦▪‣☐]|[-*–—>](?=\s)|#?\d{1,2}(?:\s*[-–.):]|(?=\s))(?!\d))\s*(?=\S)")
_NEXT_NUMBER = re.compile(r"\s(?=\d{1,2}[.)]\s*\D)")
_COMMA = re.compile(r"[,;，、،](?!\s*(?:[JS]n?r|II|III|IV)\b)", re.IGNORECASE)  # noqa: RUF001
_AND = re.compile(r"(?:^|\s)(?:and|&)(?:\s|$)", re.IGNORECASE)
_ADDRESS = re.compile(r"[<(]?[^\s,;<(]+@[^\s,;]+\.[^\s,;]+")
_FIGURES = re.compile(r"[-+#()./\d\s]*")
_HEADING = re.compile(r"(?:(?:first|last|full) ?)?(?:names?|players?)\b(?:\W*|[,\t].*)", re.I)


def read_names(text: str) -> list[str]:
    """Raises Refused."""
    if len(text) > limits.NAME_LIST_LENGTH:
        raise Refused(
            f"That list has more than {limits.NAME_LIST_LENGTH:,} characters. "
            f"Give just the names, of at most {limits.PLAYERS} players.",
            "invalid",
        )
    lines = [line for line in _ADDRESS.sub("", text).splitlines() if tidy(line)]
    if len(lines) == 1 and re.match(r"1[.)]", tidy(lines[0])):
        lines = _NEXT_NUMBER.split(lines[0])
    if len(lines) == 1:
        return _in_a_row(lines[0], has_bullet=False)
    if lines and _HEADING.fullmatch(lines[0].strip().lstrip("\ufeff")):
        del lines[0]
    return [name for line in lines for name in _on_a_line(line)]


def with_commas(said: str) -> str:
    """A recogniser writes none, so "Ann Bob and Cy" is three people. "Mary Kate" is one."""
    words = said.split()
    if "," in said or (len(words) < 3 and not _AND.search(said)):
        return said
    return " ".join(x if x.lower() in TITLES else f"{x}," for x in words).rstrip(",")


def _on_a_line(line: str) -> list[str]:
    """A spreadsheet's row is one player."""
    cells = [cell for cell in map(tidy, line.split("\t")) if not _FIGURES.fullmatch(cell)]
    joined = " ".join(cells)
    return _in_a_row(joined, has_bullet=bool(_BULLET.match(joined)))


def _in_a_row(line: str, *, has_bullet: bool) -> list[str]:
    items = [tidy(item) for cell in line.split("\t") for item in _COMMA.split(cell)]
    items = [item for item in items if item]
    # In "Ann and Bob, Cy and Dee", or on a line of a list, two people play as a pair.
    if not has_bullet and not any(map(_AND.search, (x for x in items[:-1] if " " in x))):
        items = [part for item in items for part in _AND.split(item)]
    names = [tidy(_BULLET.sub("", item).strip('"“” ')) for item in items]
    return [name for name in names if not _FIGURES.fullmatch(name)] or [x for x in names if x]
