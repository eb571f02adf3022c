"""What a table understands, and which of it is open now."""

from functools import lru_cache

from sleighbell.rules import seats
from sleighbell.rules.commands import COMMANDS
from sleighbell.rules.game import Choose
from sleighbell.rules.games import all_games
from sleighbell.rules.play.running_game import CALL, ROLL_FOR_ME
from sleighbell.rules.play.table_state import TableState
from sleighbell.shared.phrases import Expected, Lists, Saying, Vocabulary
from sleighbell.shared.view import Choice, Form
from sleighbell.shared.words import spell

YES = Choice("yes", "Yes", ("yes", "yeah", "yep", "yes please"))
NO = Choice("no", "No", ("no", "nope", "cancel", "never mind"))

_CALLING = (
    Saying(CALL, ("[i rolled|i got] [a|an] {faces:called}+ [and [a] {last:called}]",)),
    Saying(ROLL_FOR_ME.intent, ("[you] roll for me",)),
)
_TABLE_SAYINGS = tuple(command.saying for command in COMMANDS.values())
# Impossible faces are understood too, so that they can be refused with the reason.
_NUMBERS = {str(face): (spell(face),) for face in range(13)}


def vocabulary(table: TableState) -> Vocabulary:
    running = table.running
    if running is None:
        players = seats.aliases(seats.Seats.of(table.head.lobby.players))
        return Vocabulary(_TABLE_SAYINGS, {**_table_lists(), "player": players})
    lists = {
        **_table_lists(),
        "player": seats.aliases(running.seats),
        **running.game.lists(running.state),
    }
    if throw := running.callable_throw:
        lists["called"] = _NUMBERS | dict(throw.faces)
    return Vocabulary((*running.game.sayings, *_CALLING, *_TABLE_SAYINGS), lists)


def expected(table: TableState) -> Expected:
    """The intents that are open now."""
    running = table.running
    open_now: Expected = {name: {} for name, c in COMMANDS.items() if not c.gate(table)}
    if running is None:
        return open_now
    game, closed = running.game, running.game.closed(running.state)
    out_of_turn = [i for i in (*game.questions, *game.corrections) if i not in closed]
    moves = {**open_now, **{intent: {} for intent in out_of_turn}}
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
    game = table.running.game.buttons if table.running else ()
    own = (Choice(b.id, b.label, b.phrases) for b in game if b.move.intent in open_now)
    return (*answers, *common, *own)


def forms(table: TableState, open_now: Expected) -> tuple[Form, ...]:
    game = table.running.game.forms(table.running.state) if table.running else ()
    common = (command.form for command in COMMANDS.values() if command.form)
    return tuple(form for form in (*game, *common) if form.id in open_now)


@lru_cache(maxsize=1)
def _table_lists() -> Lists:
    return {
        "game": {game.name: (game.title, *game.other_names) for game in all_games().values()},
        "strength": {"easy": ("easy",), "medium": ("medium",), "hard": ("hard", "clever")},
        "dice": {"real": ("real", "own"), "virtual": ("virtual", "your")},
        "hours": {"30": ("half an hour",), "60": ("an hour", "one hour"), "120": ("two hours",)},
    }
