"""Works out which move a command means, whether it was said, typed, tapped or filled in."""

from typing import NamedTuple

from sleighbell.rules.game import Offer
from sleighbell.rules.games import all_games
from sleighbell.rules.options import quoted, read_keyword, read_number, read_words
from sleighbell.rules.play import prompts
from sleighbell.rules.play.names import tidy
from sleighbell.rules.play.running_game import CALL
from sleighbell.rules.play.table_state import TableState
from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import Turn
from sleighbell.shared.phrases import Grammar, Move, Vocabulary
from sleighbell.shared.requests import FillForm
from sleighbell.shared.view import Field


class Meant(NamedTuple):
    move: Move
    # In words, for the log and for undo.
    said: str


def from_text(table: TableState, turn: Turn, text: str) -> Meant:
    if len(text) > limits.PHRASE_LENGTH:
        raise Refused(
            f"That is too long for a command. Use {limits.PHRASE_LENGTH} characters at most.",
            "unknown",
        )
    # A phrase that is known but not open is passed on, so that it is refused with the reason.
    move = turn.grammar().match(text) or Grammar(turn.vocabulary).match(text)
    if move is None:
        raise _not_understood(table, text)
    if move.intent == CALL and "last" in move.values:
        move = Move(CALL, {"faces": f"{move.values['faces']} {move.values['last']}"})
    for offer in _buttons(table):
        if move in (Move(offer.id), offer.move):
            return Meant(offer.move, offer.phrases[0])
    return Meant(move, tidy(text).rstrip(".!?"))


def from_choice(table: TableState, turn: Turn, choice: str) -> Meant:
    for offer in _buttons(table):
        if offer.id == choice:
            return Meant(offer.move, offer.phrases[0])
    for action in turn.actions:
        if action.id == choice:
            return Meant(Move(action.id), action.phrases[0])
    raise Refused(f"{quoted(choice)} is not one of the choices now.")


def from_form(turn: Turn, filled: FillForm) -> Meant:
    form = next((form for form in turn.forms if form.id == filled.form), None)
    if form is None:
        raise Refused(f"The form {quoted(filled.form)} cannot be used now.")
    values = {}
    for field in form.fields:
        written = filled.values.get(field.key, "")
        if str(written).strip():
            values[field.key] = _read_field(turn, field, written)
        elif field.value is None:
            raise Refused(f"{field.label} is empty. Fill it in.", "invalid")
    return Meant(Move(form.id, values), form.label.lower())


def _read_field(turn: Turn, field: Field, written: str | int) -> str:
    if field.kind == "number":
        return str(read_number(field.label, written, field.least or 0, field.most or 999))
    if field.kind == "pick":
        return read_keyword(field.label, written, [pick.value for pick in field.picks])
    if field.kind != "player":
        return read_words(field.label, written, limits.PHRASE_LENGTH)
    # The vocabulary lists the seats in the same order as the view lists the players.
    for player, seat in zip(turn.players, turn.vocabulary.lists["player"], strict=True):
        if player.name.casefold() == tidy(str(written)).casefold():
            return seat
    raise Refused(f"Nobody here is called {quoted(written)}. Pick a player.", "invalid")


def _buttons(table: TableState) -> tuple[Offer, ...]:
    return (*prompts.offers(table), *(table.running.game.buttons if table.running else ()))


def _not_understood(table: TableState, text: str) -> Refused:
    if table.running is None:
        sayings = tuple(saying for game in all_games().values() for saying in game.sayings)
        if Grammar(Vocabulary(sayings)).match(text):
            return Refused("No game has started.")
    return Refused(f"I did not understand {quoted(text)}.", "unknown")
