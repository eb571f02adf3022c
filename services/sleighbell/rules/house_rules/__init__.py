"""Reads house rules: a TOML file with a section of options for each game."""

import re
import tomllib
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import Any

from sleighbell.rules.game import Game
from sleighbell.rules.games import all_games
from sleighbell.rules.options import TABLE_OPTIONS, GameOptions, read_table, slug
from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.reading import read_text

SHIPPED = ("classic", "quick")

# A string in straight quotes or a comment, which are left alone, or a string in curly quotes.
_QUOTED = re.compile(r'"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#.*|[“”„]([^“”"\n]*)[“”"]|‘(.*?)’(?!\w)')
_SWITCH = re.compile(r"(?im)(=[ \t]*)(true|false)(?=[ \t]*(?:#.*)?$)")
_ODD_SPACES = dict.fromkeys(map(ord, "\u00a0\u202f\u2007"), " ") | dict.fromkeys(
    map(ord, "\ufeff\u200b\x1a")
)


def load(name_or_path: str) -> str:
    """The text of a shipped set or of a file, once it is known to be free of mistakes."""
    path = Path(name_or_path).expanduser()
    if slug(name_or_path) in SHIPPED and not path.is_file():
        return _shipped(name_or_path)
    try:
        with path.open("rb") as file:
            data = file.read(limits.RULES_FILE_BYTES + 1)
    except OSError as error:
        raise Refused(
            f"Cannot read the rules file {path}: {error.strerror}. Check the path, or use a "
            f"shipped set: {' or '.join(SHIPPED)}.",
            "invalid",
        ) from None
    text = read_text(data)
    try:
        _check_size(len(data))
        _sections(text)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}", "invalid") from None
    return text


def options_for(game: Game[Any], rules: str, overrides: Mapping[str, Any]) -> GameOptions:
    """A game's options from house rules (their text, or a shipped set's name) and overrides."""
    from_file = _sections(_shipped(rules) if slug(rules[:20]) in SHIPPED else rules)[game.name]
    return game.options_type(**from_file | _read_options(game, "options", overrides))


def _shipped(name: str) -> str:
    return resources.files(__package__).joinpath(f"{slug(name)}.toml").read_text("utf-8")


def _sections(text: str) -> dict[str, dict[str, Any]]:
    """Every game's options. A key outside any section goes to each game that has it."""
    games = all_games()
    keys = {
        name: [option.key for option in (*TABLE_OPTIONS, *g.options)] for name, g in games.items()
    }
    document = _parse(text)
    top = read_table("rules", document, {*games, *(key for own in keys.values() for key in own)})
    return {
        name: _read_options(game, "rules", {key: top[key] for key in keys[name] if key in top})
        | _read_options(game, name, top.get(name, {}))
        for name, game in games.items()
    }


def _read_options(game: Game[Any], where: str, written: object) -> dict[str, Any]:
    options = {option.key: option for option in (*TABLE_OPTIONS, *game.options)}
    table = read_table(where, written, options)
    return {key: options[key].read(f"{where}.{key}", value) for key, value in table.items()}


def _parse(text: str) -> dict[str, Any]:
    _check_size(len(text.encode(errors="replace")))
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


def _check_size(size: int) -> None:
    if size > limits.RULES_FILE_BYTES:
        raise Refused(
            f"A rules file may be {limits.RULES_FILE_BYTES // 1024} kB at most. "
            "Check that this is the right file.",
            "invalid",
        )
