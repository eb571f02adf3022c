"""Gathers the everyday ways to say things: the table's own, and each game's."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from sleighbell.rules.commands.options import SET_OPTION
from sleighbell.rules.game import ROLL_SAYING, Game
from sleighbell.rules.game.everyday_file import check_patterns, read_book
from sleighbell.rules.games import all_games
from sleighbell.shared.messages import Language
from sleighbell.shared.understanding.book import Book, Leaning, bound
from sleighbell.shared.understanding.index import index_of, index_of_frames

# `make train-leanings` writes it.
LEANINGS = Path(__file__).with_name("leanings.jsonl")

_RULES = Path(__file__).parents[1]
_ROLLING = _RULES / "game" / "everyday.toml"


@cache
def language() -> Language:
    """Raises CannotStart."""
    games = {name: bound(map(read_book, _files_of(game))) for name, game in all_games().items()}
    # Options are set in the lobby, where no game's book is in use.
    options = [
        Book(intents={SET_OPTION: book.intents.pop(SET_OPTION)})
        for book in games.values()
        if SET_OPTION in book.intents
    ]
    leanings = msgspec.json.Decoder(Leaning).decode_lines(LEANINGS.read_bytes())
    return Language(bound((*map(read_book, _table_files()), *options), leanings), games)


def prepare_language() -> None:
    """Do now what the first phrase would wait for. Raises CannotStart for a faulty pattern."""
    index_of_frames()
    try:
        for book in (language().table, *language().games.values()):
            index_of(book)
    except ValueError:
        # One file at a time, to name the one at fault.
        for files in (_table_files(), *map(_files_of, all_games().values())):
            for file in files:
                check_patterns(file)
        raise


def _files_of(game: Game[Any]) -> tuple[Path, ...]:
    rolling = (_ROLLING,) if ROLL_SAYING in game.hearing.sayings else ()
    return (*game.hearing.everyday, *rolling)


def _table_files() -> tuple[Path, ...]:
    return (_RULES / "play" / "everyday.toml", *sorted(_RULES.glob("commands/everyday/*.toml")))
