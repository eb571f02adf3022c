"""Answers to questions about a game of Sleigh Ride, and advice."""

from sleighbell.rules.game import ROLL, Advice
from sleighbell.rules.games.left_sleigh_right import board as chip_board
from sleighbell.rules.games.left_sleigh_right import rules as chip_rules
from sleighbell.rules.games.sleigh_ride import choosing, finale, gifts, words
from sleighbell.rules.games.sleigh_ride.deals import Deal, chooser
from sleighbell.rules.games.sleigh_ride.faces import AUTHORS_FACES, CLASSIC, EFFECTS
from sleighbell.rules.games.sleigh_ride.state import State
from sleighbell.rules.wording import Say, say, sentence
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move
from sleighbell.shared.words import counted

_REASONS = {
    "take": "two gifts are better than one",
    "swap-all": "you would end up with more",
    "leave": "a swap would gain you nothing",
    "fight": "they have the most to lose",
    "start": "if they are the youngest",
}


def advise(state: State) -> Advice:
    """Prefer more gifts, and then wrapped ones, since nobody has been let down by those yet."""
    if state.phase == "finale":
        return chip_rules.advise(state.chip_game)
    if state.phase == "ready":
        return Advice(ROLL, "Roll: the die decides what you may do.")
    best = max(choosing.remaining(state), key=lambda deal: _gain(state, deal))
    offer = choosing.towards(state, best)
    reason = _REASONS.get(best.kind, "a wrapped gift still holds a surprise, so keep those")
    return Advice(offer.move, f"Say “{offer.phrases[0]}”: {reason}.")


def lead(state: State) -> str:
    if state.phase == "over":
        return finale.verdict(state)
    if state.finale:
        return chip_board.lead(state.chip_game)
    wrapped = sum(len(state.wrapped(state.hands[seat])) for seat in state.seats.present)
    return f"{counted(wrapped, 'gift')} to open, and {len(state.sleigh)} in the sleigh."


def read_holdings(state: State, move: Move) -> list[Say]:
    if move.values:
        return [finale.holding(state, move.number("player"))]
    lines = [finale.holding(state, seat) for seat in state.seats.order]
    left = (
        []
        if state.phase == "over"
        else [say(f"{counted(len(state.sleigh), 'gift')} in the sleigh.")]
    )
    return lines + left


def read_sleigh(state: State, _move: Move) -> list[Say]:
    held = state.sleigh if state.winner is None else ()
    return [say(f"The sleigh holds {finale.gift_list(state, held)}.")]


def find_gift(state: State, move: Move) -> list[Say]:
    found = {g: s for g, s in state.holders().items() if gifts.fits(state, g, move.values["gift"])}
    lines = [
        sentence(
            f"{'the sleigh' if s is None else state.seats.name(s)} has {words.gift_name(state, g)}"
        )
        for g, s in found.items()
    ]
    return [say(line) for line in dict.fromkeys(lines)] or [say("There is no such gift.")]


def explain(state: State, move: Move) -> list[Say]:
    if not (move.values or state.thrown):
        raise Refused("Nothing has been rolled yet. Name a face, as in “what does nice elf mean”.")
    number = state.thrown[0] if state.thrown and not move.values else move.number("face")
    face = state.options.faces[number - 1]
    ours = face == CLASSIC[number - 1] and number > AUTHORS_FACES
    note = [say("That face is our own guess: the published rules stop at eight.")] if ours else []
    return [say(f"{face.title}: {EFFECTS[face.effect].meaning}"), *note]


def _gain(state: State, deal: Deal) -> float:
    def worth(*held: int | None) -> float:
        return sum(1 if gift in state.opened else 1.1 for gift in held if gift is not None)

    if deal.other is not None and deal.kind in ("swap-all", "fight"):
        return worth(*state.hands[deal.other]) - worth(*state.hands[chooser(state)])
    return worth(deal.take) - worth(deal.give)
