"""Questions that can be asked at any time, and change nothing."""

from pathlib import Path

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import in_play, with_a_game
from sleighbell.rules.game import Choose, Say, read_wording
from sleighbell.rules.games import all_games
from sleighbell.rules.play.prompts import table_prompt, what_to_say
from sleighbell.rules.play.starting import options_at
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Move

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)


def _has_a_choice(table: TableState) -> Say | None:
    return in_play(table) or (
        None if isinstance(table.playing.question, Choose) else WORDS.NO_CHOICE
    )


@COMMANDS.add("hint", gate=_has_a_choice)
def hint(table: TableState, _move: Move) -> Change:
    return table.tell(table.playing.game.flow.advise(table.playing.state).why)


@COMMANDS.add("repeat")
def repeat(table: TableState, _move: Move) -> Change:
    news = [line.text for line in table.head.lines if line.n >= table.head.news_from]
    return table.tell(*news or [table_prompt(table)])


@COMMANDS.add("help")
def help_now(table: TableState, _move: Move) -> Change:
    extras = [WORDS.ALSO_SAY] if table.in_play else []
    return table.tell(what_to_say(table), *extras)


@COMMANDS.add("whose-turn")
def whose_turn(table: TableState, _move: Move) -> Change:
    question = table.running.question if table.running else None
    if isinstance(question, Choose) and question.next_seat not in (None, question.seat):
        assert question.next_seat is not None
        return table.tell(
            table_prompt(table), WORDS.THEN(name=table.playing.seats.name(question.next_seat))
        )
    return table.tell(table_prompt(table))


@COMMANDS.add("leader", gate=with_a_game)
def leader(table: TableState, _move: Move) -> Change:
    return table.tell(table.playing.game.look.lead(table.playing.state) or WORDS.NO_LEADER)


@COMMANDS.add("how-to-play")
def how_to_play(table: TableState, _move: Move) -> Change:
    game = table.running.game if table.running else all_games().get(table.head.lobby.game or "")
    if game is None:
        abouts = (each.about for each in all_games().values())
        return table.tell(*(WORDS.GAME_SUMMARY(title=x.title, summary=x.summary) for x in abouts))
    lobby = table.head.lobby
    options = (
        table.running.state.options
        if table.running
        else options_at(table.defaults, game, lobby.options)
    )
    rules = [rule.text for rule in game.about.rules(options) if not rule.ours]
    return table.tell(*rules or [game.about.summary])
