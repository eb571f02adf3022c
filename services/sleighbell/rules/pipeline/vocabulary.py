"""What a table understands, and which of it is open now."""

import re
from functools import cache

from sleighbell.rules import seats
from sleighbell.rules.commands import COMMANDS, GROUPS
from sleighbell.rules.game import Choose
from sleighbell.rules.games import all_games
from sleighbell.rules.play import rule_sets
from sleighbell.rules.play.running_game import CALL, ROLL_FOR_ME
from sleighbell.rules.play.table_state import TableState
from sleighbell.rules.play.words import WORDS
from sleighbell.shared.phrases import Expected, Lists, Vocabulary
from sleighbell.shared.understanding.corrections import INSTEAD
from sleighbell.shared.understanding.moment import SEATED
from sleighbell.shared.view import Choice, Form
from sleighbell.shared.words import normalise, spell

YES, NO = (
    Choice(name, WORDS.buttons[name].label, WORDS.buttons[name].say) for name in ("yes", "no")
)

_TABLE_SAYINGS = tuple(saying for group in GROUPS for saying in group.words.sayings)
_GATES = {command.gate for command in COMMANDS.values()}
# Impossible faces are understood too, so that they can be refused with the reason.
_NUMBERS = {str(face): (spell(face),) for face in range(13)}


def vocabulary(table: TableState) -> Vocabulary:
    running, lists = table.running, {**_table_lists(), "player": seats.aliases(table.seats)}
    if running is None:
        lists["rules"] = _rule_sets(table)
        return Vocabulary(_TABLE_SAYINGS, lists, _sound_alikes(None))
    hearing = running.game.hearing
    lists[SEATED] = {str(seat): (table.seats.name(seat),) for seat in table.seats.present}
    lists |= hearing.lists(running.state)
    if throw := running.callable_throw:
        lists["called"] = _NUMBERS | dict(throw.faces)
    return Vocabulary(
        (*hearing.sayings, *WORDS.sayings, *_TABLE_SAYINGS), lists, _sound_alikes(running.game.name)
    )


def expected(table: TableState) -> Expected:
    """The intents that are open now."""
    running = table.running
    open_gates = {gate for gate in _GATES if not gate(table)}
    open_now: Expected = {name: {} for name, c in COMMANDS.items() if c.gate in open_gates}
    if running is None:
        return open_now
    game, closed = running.game, running.game.out_of_turn.closed(running.state)
    out_of_turn = [
        i for i in (*game.out_of_turn.questions, *game.out_of_turn.corrections) if i not in closed
    ]
    moves = {**open_now, **{intent: {} for intent in out_of_turn}}
    if "undo" in moves and not (table.head.paused or table.head.confirming):
        moves[INSTEAD] = {}
    if table.head.paused or running.computer_is_up:
        return moves
    if isinstance(running.question, Choose):
        moves |= running.question.expected
    if throw := running.callable_throw:
        faces = tuple(map(str, range(1, max(throw.dice) + 1)))
        moves |= {**throw.calls, CALL: {"faces": faces, "last": faces}, ROLL_FOR_ME.intent: {}}
    return moves


def actions(table: TableState, open_now: Expected) -> tuple[Choice, ...]:
    """The buttons that are not the game's moves."""
    answers = (YES, NO) if table.head.confirming else ()
    common = (c.button for name, c in COMMANDS.items() if c.button and name in open_now)
    game = table.running.game.out_of_turn.buttons if table.running else ()
    own = (Choice(b.id, b.label, b.phrases) for b in game if b.move.intent in open_now)
    return (*answers, *common, *own)


def forms(table: TableState, open_now: Expected) -> tuple[Form, ...]:
    game = table.running.game.out_of_turn.forms(table.running.state) if table.running else ()
    common = (command.form for command in COMMANDS.values() if command.form)
    return tuple(form for form in (*game, *common) if form.id in open_now)


def _rule_sets(table: TableState) -> dict[str, tuple[str, ...]]:
    """A pattern puts "rules" after the name, so a name that ends so is also known without it."""
    names = (name for name in rule_sets.all_names(table) if normalise(name))
    return {name: (re.sub(r"(?i)(?<=\S) rules$", "", name), name) for name in names}


@cache
def _table_lists() -> Lists:
    games = {
        name: (game.about.title, *game.about.other_names) for name, game in all_games().items()
    }
    return {"game": games} | {
        name: it for group in GROUPS for name, it in group.words.lists.items()
    }


@cache
def _sound_alikes(game: str | None) -> tuple[str, ...]:
    sources = [WORDS.sound_alikes, *(group.words.sound_alikes for group in GROUPS)]
    sources += [all_games()[game].hearing.sound_alikes] if game else []
    return tuple(
        dict.fromkeys(word for each in sources for words in each.values() for word in words)
    )
