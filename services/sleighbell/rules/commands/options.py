"""A game's options, by voice before it starts: "six rounds", "three gifts each"."""

from pathlib import Path

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import in_lobby
from sleighbell.rules.game import read_wording
from sleighbell.rules.games import all_games
from sleighbell.rules.options import TABLE_OPTIONS, Option, slug
from sleighbell.rules.play.starting import options_at
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Move
from sleighbell.shared.view import Field

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)
SET_OPTION = "set-option"


@COMMANDS.add(SET_OPTION, gate=lambda table: in_lobby(table) and WORDS.TOO_LATE)
def set_option(table: TableState, move: Move) -> Change:
    lobby = table.head.lobby
    game = all_games().get(lobby.game or "")
    known = (*TABLE_OPTIONS, *(game.house_rules.options if game else ()))
    option = next((each for each in known if slug(each.key) == move.values["option"]), None)
    if option is None:
        raise (
            WORDS.NO_SUCH_OPTION.refusal(title=game.about.title)
            if game
            else WORDS.GAME_FIRST.refusal()
        )
    written = move.values.get("value") or table.seats.name(move.number("player"))
    value = option.read(_field(option).label, written)
    options = {**lobby.options, option.key: value}
    if game:
        options_at(table.defaults, game, options)
    line = WORDS.IS_SET(option=_field(option).label, value=_in_words(option, value))
    return table.tell(line, lobby=replace(lobby, options=options))


def _field(option: Option) -> Field:
    return option.field or Field(option.key, option.key, "text")


def _in_words(option: Option, value: object) -> str:
    if isinstance(value, bool):
        return (WORDS.SWITCHED_ON if value else WORDS.SWITCHED_OFF).text()
    labels = {pick.value: pick.label for pick in _field(option).picks}
    return labels.get(str(value)) or str(option.show(value))
