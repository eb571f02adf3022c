"""The games. Each is a folder here whose package has a GAME."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from sleighbell.rules.game import Game
from sleighbell.rules.options import nearest, quoted, slug
from sleighbell.shared.errors import Refused


@cache
def all_games() -> Mapping[str, Game[Any]]:
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    games = [importlib.import_module(f"{__name__}.{folder}").GAME for folder in folders]
    return {game.name: game for game in sorted(games, key=lambda game: game.name, reverse=True)}


def find_game(name: str) -> Game[Any]:
    games = all_games()
    for game in games.values():
        if slug(name) in map(slug, (game.name, game.title, *game.other_names)):
            return game
    raise Refused(
        f"There is no game called {quoted(name)}. The nearest is {nearest(name, games)}; "
        f"the games are {', '.join(games)}.",
        "invalid",
    )
