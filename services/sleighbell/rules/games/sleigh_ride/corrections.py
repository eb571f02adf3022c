"""Brings the game back in step with the real presents: holders, wrapping and labels."""

from msgspec.structs import replace

from sleighbell.rules.game import Outcome
from sleighbell.rules.games.sleigh_ride import evening, gifts, words
from sleighbell.rules.games.sleigh_ride.state import MOST_HELD, State
from sleighbell.rules.options import read_words
from sleighbell.rules.wording import say, sentence
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import NUMBERS, Move
from sleighbell.shared.view import Field, Form, Pick
from sleighbell.shared.words import normalise

LABEL_LENGTH = 30

_TAG = Field("gift", "Gift number", "number", least=1, most=96)
_WRAPPING = (Pick(words.OPEN, "Open"), Pick(words.WRAPPED, "Wrapped"))
_PLAYER = Field("player", "Is held by", "player")
_IS_REALLY = Field("wrapping", "Is really", "pick", _WRAPPING)
_OWNER = Field("owner", "The screen gives it to", "player", value="", help="Empty for the sleigh.")
_KIND = Field("gift", "The gift", "pick", _WRAPPING)
_IN_PLACE = "Only if two gifts were mixed up."

TAGGED_FORMS = (
    Form("label", "Label a gift", (_TAG, Field("label", "What it is", "text"))),
    Form(
        "set-holder",
        "Correct who has a gift",
        (_TAG, _PLAYER, replace(_TAG, key="instead", label="Instead of", value="", help=_IN_PLACE)),
    ),
    Form("set-in-sleigh", "A gift is in the sleigh", (_TAG,)),
    Form("set-wrapping", "Correct a gift's wrapping", (_TAG, _IS_REALLY)),
)
TAGLESS_FORMS = (
    Form(
        "set-holder",
        "Correct who has a gift",
        (
            _KIND,
            _OWNER,
            _PLAYER,
            replace(_KIND, key="instead", label="Instead of", value="", help=_IN_PLACE),
        ),
    ),
    Form("set-in-sleigh", "A gift is in the sleigh", (_KIND, _OWNER)),
    Form("set-wrapping", "Correct a gift's wrapping", (_KIND, _OWNER, _IS_REALLY)),
)


def label(state: State, move: Move) -> Outcome[State]:
    gift = _named(state, move) if "gift" in move.values else next(reversed(state.opened), None)
    if gift not in state.opened or gift is None:
        raise Refused("Only an open gift can be given a label.")
    text = read_words("label", move.values["label"], LABEL_LENGTH)
    said = normalise(text)
    if not said or said in NUMBERS or said[0] in ("number", "wrapped", "open", "opened"):
        raise Refused("That label could be taken for another gift. Say what the gift is.")
    line = sentence(f"{words.gift_name(replace(state, labels={}), gift)} is now “{text}”")
    return Outcome(replace(state, labels=state.labels | {gift: text}), [say(line)])


def set_wrapping(state: State, move: Move) -> Outcome[State]:
    gift, wrapping = _named(state, move), move.values["wrapping"]
    others = tuple(other for other in state.opened if other != gift)
    line = say(sentence(f"{words.gift_name(state, gift)} counts as {wrapping}"))
    if wrapping == words.OPEN:
        state = replace(state, opened=(*others, gift))
    else:
        labels = {other: text for other, text in state.labels.items() if other != gift}
        state = replace(state, opened=others, labels=labels)
    return Outcome(state, [line]).then(evening.carry_on)


def set_holder(state: State, move: Move) -> Outcome[State]:
    """The real table is right, so nobody is told to move anything."""
    gift = _named(state, move)
    taker = move.number("player") if "player" in move.values else None
    giver = next((seat for seat, hand in enumerate(state.hands) if gift in hand), None)
    place = "in the sleigh" if taker is None else f"with {state.seats.name(taker)}"
    if giver == taker:
        raise Refused(sentence(f"{words.gift_name(state, gift)} is {place} already"))
    if taker is None and state.phase == "over" and state.winner is None:
        raise Refused("Nobody won the sleigh, so every gift needs a holder. Say who has it.")
    moves = {gift: taker}
    if taker is not None and "instead" in move.values:
        moves[_find(state, state.hands[taker], move.values["instead"])] = giver
    corrected = gifts.moved(state, moves)
    for seat in {giver, taker} - {None}:
        assert seat is not None
        held = len(corrected.hands[seat])
        will_pick = state.phase == "picking" and seat in state.seats.present
        if held > MOST_HELD or (held == 0 and not will_pick):
            raise Refused(
                f"That would leave {state.seats.name(seat)} with {held} gifts. If two were mixed "
                "up, say it like “Ann has number four instead of number seven”."
            )
    if state.phase == "picking" and len(corrected.sleigh) < corrected.hands.count(()):
        raise Refused("That would leave too few gifts in the sleigh for everyone to pick one.")
    line = say(sentence(f"noted: {words.gift_name(state, gift)} is {place}"))
    return Outcome(corrected, [line]).then(evening.carry_on)


def _named(state: State, move: Move) -> int:
    """With no owner given, a tag or label is sought everywhere, and "wrapped" in the sleigh."""
    description = move.values["gift"]
    if "owner" in move.values:
        return _find(state, state.takes_home(move.number("owner")), description)
    vague = description in (words.WRAPPED, words.OPEN)
    return _find(state, state.sleigh if vague else tuple(state.holders()), description)


def _find(state: State, among: tuple[int, ...], description: str) -> int:
    found = [gift for gift in among if gifts.fits(state, gift, description)]
    if len({gifts.description(state, gift) for gift in found}) != 1:
        raise Refused("Which gift? Give its number." if found else "There is no such gift there.")
    return found[0]
