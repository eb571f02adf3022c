"""Questions that can be asked at any time, and change nothing."""

from sleighbell.rules.commands.command import Commands, in_play, with_a_game
from sleighbell.rules.game import Choose
from sleighbell.rules.games import all_games
from sleighbell.rules.play.prompts import table_prompt, what_to_say
from sleighbell.rules.play.starting import options_at
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Move

COMMANDS = Commands()


def _has_a_choice(table: TableState) -> str | None:
    return in_play(table) or (
        None if isinstance(table.playing.question, Choose) else "There is no choice to make yet."
    )


@COMMANDS.add(
    "hint",
    "hint",
    "[give me|can i have|i need] a hint",
    "what should i (do|keep)",
    "what are (my odds|my chances|odds)",
    gate=_has_a_choice,
    cost="free",
    label="Hint",
)
def hint(table: TableState, _move: Move) -> Change:
    return table.tell(table.playing.game.advise(table.playing.state).why)


@COMMANDS.add(
    "repeat", "repeat", "repeat that", "say (that|it) again", cost="free", label="Say that again"
)
def repeat(table: TableState, _move: Move) -> Change:
    news = [line.text for line in table.head.lines if line.n >= table.head.news_from]
    return table.tell(*news or [table_prompt(table)])


@COMMANDS.add(
    "help", "what can I say", "help", "what can we say", cost="free", label="What can I say?"
)
def help_now(table: TableState, _move: Move) -> Change:
    extras = (
        ["Also “undo”, “hint”, “repeat”, “pause” or “how do we play”."] if table.in_play else []
    )
    return table.tell(what_to_say(table), *extras)


@COMMANDS.add(
    "whose-turn",
    "(whose|who is) (turn|go) [is it]",
    "who is (up|next)",
    "where (are|were) we",
    cost="free",
)
def whose_turn(table: TableState, _move: Move) -> Change:
    question = table.running.question if table.running else None
    if isinstance(question, Choose) and question.next_seat not in (None, question.seat):
        assert question.next_seat is not None
        return table.tell(
            table_prompt(table), f"Then {table.playing.seats.name(question.next_seat)}."
        )
    return table.tell(table_prompt(table))


@COMMANDS.add(
    "leader", "who is (winning|ahead|leading|in lead)", "who won", gate=with_a_game, cost="free"
)
def leader(table: TableState, _move: Move) -> Change:
    return table.tell(table.playing.game.lead(table.playing.state) or "It is too early to say.")


@COMMANDS.add(
    "how-to-play",
    "how do we play",
    "how (do you|do i|to) play",
    "(what are|explain|read) rules",
    cost="free",
    label="How to play",
)
def how_to_play(table: TableState, _move: Move) -> Change:
    game = table.running.game if table.running else all_games().get(table.head.lobby.game or "")
    if game is None:
        return table.tell(*(f"{each.title}: {each.summary}" for each in all_games().values()))
    lobby = table.head.lobby
    options = (
        table.running.state.options
        if table.running
        else options_at(table.defaults, game, lobby.options)
    )
    rules = [rule.text for rule in game.rules(options) if not rule.ours]
    return table.tell(*rules or [game.summary])
