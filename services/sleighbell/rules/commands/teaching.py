"""Questions about the game itself: how it is played, one rule of it, and what it needs."""

import re
from pathlib import Path
from typing import Any

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import with_a_game
from sleighbell.rules.game import Game, Rule, read_wording
from sleighbell.rules.games import all_games
from sleighbell.rules.play import lobby
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Move

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)
_MOST_RULES = 2


@COMMANDS.add("how-to-play")
def how_to_play(table: TableState, _move: Move) -> Change:
    if (game := _game(table)) is None:
        abouts = (each.about for each in all_games().values())
        return table.tell(*(WORDS.GAME_SUMMARY(title=x.title, summary=x.summary) for x in abouts))
    rules = [rule.text for rule in _rule_card(table, game) if not rule.ours]
    return table.tell(*rules or [game.about.summary])


@COMMANDS.add("rule", gate=lambda table: None if _game(table) else with_a_game(table), cost="free")
def look_up_rule(table: TableState, move: Move) -> Change:
    """A topic is the words that a rule about it may have, with commas between."""
    game, starts = _game(table), map(re.escape, move.values["topic"].split(", "))
    assert game
    about = re.compile(rf"\b({'|'.join(starts)})", re.IGNORECASE)
    rules = [rule.text for rule in _rule_card(table, game) if about.search(rule.text)]
    return table.tell(*rules[:_MOST_RULES] or [WORDS.NO_SUCH_RULE.text()])


@COMMANDS.add("what-we-need", cost="free")
def what_we_need(table: TableState, _move: Move) -> Change:
    game = _game(table)
    if not (game and game.evening and game.evening.audience.needs_presents):
        return table.tell(WORDS.NEEDS_NOTHING if game else WORDS.NEEDS_LITTLE)
    return table.tell(WORDS.NEEDS_PRESENTS, *(x.text for x in _rule_card(table, game)[:1]))


def _game(table: TableState) -> Game[Any] | None:
    return table.running.game if table.running else lobby.chosen_game(table)


def _rule_card(table: TableState, game: Game[Any]) -> tuple[Rule, ...]:
    options = table.running.state.options if table.running else lobby.options_of(table, game)
    return game.about.rules(options)
