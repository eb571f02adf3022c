"""The manual's examples work as written."""

import re
from pathlib import Path

import pytest

from sleighbell.rules import house_rules
from sleighbell.rules.games import all_games
from sleighbell.rules.options import TABLE_OPTIONS
from sleighbell.shared.phrases import Grammar
from sleighbell.shared.requests import Player
from tests.unit.rules.stage import NAMES, Stage, sleigh_ride

DOCS = Path(__file__).parents[3] / "docs"
# Quoted, but not as commands.
MENTIONS = {"the", "please", "Ann,Bob", "error"}


def grammars():
    players = [*NAMES, "Grandpa Joe", Player("Robert")]
    stages = [Stage(game, players, dice="real") for game in all_games()]
    stages.append(sleigh_ride(dice="real"))
    gifts = sleigh_ride([[1], [2, 5], [3], [4]], opened=[1])
    gifts.say("label it socks")
    gifts.say("roll", 8)
    gifts.say("Bob", 6, 1)
    return [gifts.turn.grammar(), *(Grammar(s.turn.vocabulary) for s in (*stages, gifts))]


def test_every_phrase_in_the_playing_manual_is_understood():
    text, known = " ".join((DOCS / "playing.md").read_text("utf-8").split()), grammars()
    phrases = set(re.findall(r'"([^"]+)"', text)) - MENTIONS
    assert len(phrases) > 80
    assert [phrase for phrase in phrases if not any(g.match(phrase) for g in known)] == []


@pytest.mark.parametrize("game", all_games().values(), ids=lambda game: game.name)
def test_the_house_rules_manual_lists_every_option_and_its_example_loads(game):
    text = (DOCS / "house-rules.md").read_text("utf-8")
    assert [o.key for o in (*TABLE_OPTIONS, *game.options) if f"| `{o.key}` |" not in text] == []
    example = re.search(r"```toml\n(.+?)```", text, re.S)[1]
    changed = house_rules.options_for(game, example, {}) != game.options_type()
    assert changed == (f"[{game.name}]" in example)
