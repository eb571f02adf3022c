"""A table command: something that can be said in any game, such as undo."""

from collections.abc import Callable
from typing import NamedTuple

from sleighbell.rules.commands.gates import Gate, always
from sleighbell.rules.game import Say, Wording
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Cost, Move, Saying
from sleighbell.shared.view import Choice, Field, Form

Act = Callable[[TableState, Move], Change]
# Gives the question to ask first, if the command would cost something now.
Confirm = Callable[[TableState, Move], Say | None]


class TableCommand(NamedTuple):
    act: Act
    gate: Gate
    # It changes nothing.
    is_question: bool
    button: Choice | None
    form: Form | None
    confirm: Confirm


class Commands(dict[str, TableCommand]):
    """A group of them, by intent."""

    def __init__(self, words: Wording) -> None:
        self.words = words

    def add(
        self,
        intent: str,
        *,
        gate: Gate = always,
        fields: tuple[Field, ...] = (),
        confirm: Confirm = lambda _table, _move: None,
        cost: Cost = "move",
    ) -> Callable[[Act], Act]:
        """A button with no phrases of its own says the first pattern. With fields, it is a form."""
        sayings = (each for each in self.words.sayings if each.intent == intent)
        # Some commands have only everyday ways, and so no set phrase to give their cost.
        saying = next(sayings, Saying(intent, (), cost))
        button, form = None, None
        if (shown := self.words.buttons.get(intent)) and fields:
            form = Form(intent, shown.label, fields)
        elif shown:
            button = Choice(intent, shown.label, shown.say or saying.patterns[:1])

        def register(act: Act) -> Act:
            self[intent] = TableCommand(act, gate, saying.cost == "free", button, form, confirm)
            return act

        return register
