"""What a game is: pure functions over frozen state, with chance handed in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from sleighbell.rules.options import GameOptions, Option
from sleighbell.rules.seats import Seats
from sleighbell.rules.wording import Say
from sleighbell.shared.board import Board
from sleighbell.shared.phrases import Expected, Lists, Move, Saying
from sleighbell.shared.requests import Rule
from sleighbell.shared.view import Form, PlayerView
from sleighbell.shared.words import spell

# The move that picks up the dice. A player with real dice may skip it and call the result.
ROLL = Move("roll")
ROLL_SAYING = Saying(
    "roll",
    (
        "roll [again|on|dice|die|it|them|em]",
        "(lets|i will|i want to|i would like to) roll [again|dice]",
        "(roll|throw) dice [again]",
        "(reroll|re roll|throw again)",
    ),
)
PIPS: Mapping[str, tuple[str, ...]] = {str(face): (spell(face),) for face in range(1, 7)}


class GameState(Struct, frozen=True):
    seats: Seats
    # A game with options of its own narrows this type.
    options: GameOptions


S = TypeVar("S", bound=GameState)
T = TypeVar("T")
Faces = tuple[int, ...]


class Outcome(NamedTuple, Generic[S]):
    state: S
    lines: Sequence[Say] = ()

    def then(self, step: "Callable[[S], Outcome[S]]") -> "Outcome[S]":
        state, lines = step(self.state)
        return Outcome(state, (*self.lines, *lines))


class Offer(NamedTuple):
    """A move with a button. Its phrases are taken word for word."""

    move: Move
    label: str
    phrases: tuple[str, ...]

    @property
    def id(self) -> str:
        return ":".join((self.move.intent, *self.move.values.values()))


class Choose(NamedTuple):
    seat: int
    prompt: str
    offers: tuple[Offer, ...]
    # The sayings that are open besides the offers' own phrases.
    expected: Expected = {}
    next_seat: int | None = None
    # The host makes this move itself, after a pause.
    automatic: bool = False


class Throw(NamedTuple):
    seat: int
    # The number of sides of each die.
    dice: tuple[int, ...]
    # For real dice: how each face is called, and the game's own ways to call a result.
    faces: Mapping[str, tuple[str, ...]] = PIPS
    calls: Expected = {}


class Over(NamedTuple):
    prompt: str
    winners: tuple[int, ...]


Question = Choose | Throw | Over


class Advice(NamedTuple):
    move: Move
    why: str


@dataclass(frozen=True, kw_only=True)
class Evening(Generic[S]):
    """How a game bends to a real evening. Without it, the table says that the game cannot."""

    # Called with the new seats after one player joins, leaves, returns or moves.
    reseat: Callable[[S, Seats], Outcome[S]]
    skip: Callable[[S], Outcome[S]]
    last_lap: Callable[[S], Outcome[S]]
    # The commands that people still have to give, and a way to get by with so many.
    moves_left: Callable[[S], float]
    fit: Callable[[S, float], Outcome[S]]
    seconds_per_move: float


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    name: str
    title: str
    summary: str
    state_type: type[S]

    setup: Callable[[Seats, Any], Outcome[S]]
    ask: Callable[[S], Question]
    # Raises Refused, with the reason, for a move that is not legal.
    apply: Callable[[S, Move | Faces], Outcome[S]]
    show: Callable[[S], Board]
    advise: Callable[[S], Advice]
    # A player's score, gifts or chips.
    standing: Callable[[S, int], PlayerView]

    least_players: int = 1
    credit: str = ""
    picture: str = ""
    other_names: tuple[str, ...] = ()
    # The rules in words, for the options in force.
    rules: Callable[[Any], tuple[Rule, ...]] = lambda _options: ()
    phrases: tuple[str, ...] = ()
    options_type: type[GameOptions] = GameOptions
    options: tuple[Option, ...] = ()
    # More fields of the game's card, such as its faces.
    card: Callable[[S], Mapping[str, Any]] = lambda _state: {}

    sayings: tuple[Saying, ...] = (ROLL_SAYING,)
    lists: Callable[[S], Lists] = lambda _state: {}
    # By intent: what can be asked, and what can be put right or switched, out of turn.
    questions: Mapping[str, Callable[[S, Move], Sequence[Say]]] = field(default_factory=dict)
    corrections: Mapping[str, Callable[[S, Move], Outcome[S]]] = field(default_factory=dict)
    # Those of them that make no sense just now.
    closed: Callable[[S], Collection[str]] = lambda _state: ()
    # Buttons for them, and forms whose ids are their intents.
    buttons: tuple[Offer, ...] = ()
    forms: Callable[[S], tuple[Form, ...]] = lambda _state: ()
    # Who is ahead, in a sentence.
    lead: Callable[[S], str] = lambda _state: ""
    # What people must do with their hands when undo or redo jumps from one state to another.
    rearrange: Callable[[S, S], Sequence[Say]] = lambda _before, _after: ()
    # Ways to play other than by `advise`; "easy" and "medium" are the weaker computer players.
    styles: Mapping[str, Callable[[S], Move]] = field(default_factory=dict)
    # What `simulate` reports of a finished game.
    measures: Callable[[S], Mapping[str, float]] = lambda _state: {}
    evening: Evening[S] | None = None

    def move_in_style(self, state: S, style: str) -> Move:
        return self.styles[style](state) if style in self.styles else self.advise(state).move


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def places(results: Mapping[int, int]) -> dict[int, int]:
    """Each seat's place, highest result first. Equal results share a place."""
    return {
        seat: 1 + sum(other > result for other in results.values())
        for seat, result in results.items()
    }
