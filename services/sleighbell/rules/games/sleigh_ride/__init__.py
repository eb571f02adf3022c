"""Sleigh Ride: a gift exchange with a twelve-sided die, and a chip game for what is left."""

from sleighbell.rules.game import Game, Offer, Outcome
from sleighbell.rules.games.left_sleigh_right import GAME as CHIP_GAME
from sleighbell.rules.games.sleigh_ride import (
    answers,
    board,
    corrections,
    evening,
    finale,
    gifts,
    rules,
    words,
)
from sleighbell.rules.games.sleigh_ride.state import OPTIONS, Options, State
from sleighbell.rules.wording import Say
from sleighbell.shared.phrases import Move


def _ask_chips(state: State, move: Move) -> list[Say]:
    return list(CHIP_GAME.questions[move.intent](state.chip_game, move))


def _correct_chips(state: State, move: Move) -> Outcome[State]:
    return finale.follow(state, CHIP_GAME.corrections[move.intent](state.chip_game, move))


def _closed(state: State) -> tuple[str, ...]:
    labels = () if state.options.tags and state.opened else ("label",)
    if state.finale:
        return (*labels, *CHIP_GAME.closed(state.chip_game))
    return (*labels, *CHIP_GAME.questions, *CHIP_GAME.corrections)


def _rearrange(before: State, after: State) -> list[Say]:
    both_in_finale = before.finale and after.finale
    counts = CHIP_GAME.rearrange(before.chip_game, after.chip_game) if both_in_finale else ()
    return [*gifts.rearrange(before, after), *counts]


GAME = Game[State](
    name="sleigh-ride",
    title="Sleigh Ride",
    summary="A gift exchange: blizzards, elves and snowballs move presents until all are open.",
    credit="After Santa's Sleigh Ride, a family's game published on Thingiverse.",
    picture="santa",
    other_names=("Santa's sleigh ride", "gift exchange"),
    least_players=3,
    rules=words.rule_book,
    phrases=(
        "roll",
        "swap my three for Bob's seven",
        "the wrapped one",
        "label it socks",
        "who has what",
        "what does that mean",
    ),
    state_type=State,
    options_type=Options,
    options=OPTIONS,
    card=board.card,
    setup=rules.setup,
    ask=rules.ask,
    apply=rules.apply,
    show=board.show,
    advise=answers.advise,
    standing=board.standing,
    lead=answers.lead,
    rearrange=_rearrange,
    sayings=words.SAYINGS,
    lists=words.lists,
    questions={
        "holdings": answers.read_holdings,
        "holdings-of": answers.read_holdings,
        "in-sleigh": answers.read_sleigh,
        "where": answers.find_gift,
        "explain": answers.explain,
        **dict.fromkeys(CHIP_GAME.questions, _ask_chips),
    },
    corrections={
        "label": corrections.label,
        "set-holder": corrections.set_holder,
        "set-in-sleigh": corrections.set_holder,
        "set-wrapping": corrections.set_wrapping,
        **dict.fromkeys(CHIP_GAME.corrections, _correct_chips),
    },
    closed=_closed,
    buttons=(
        Offer(Move("holdings"), "Who has what?", ("who has what",)),
        Offer(Move("explain"), "What does that mean?", ("what does that mean",)),
        *CHIP_GAME.buttons,
    ),
    forms=lambda state: (
        *(corrections.TAGGED_FORMS if state.options.tags else corrections.TAGLESS_FORMS),
        *(CHIP_GAME.forms(state.chip_game) if state.finale else ()),
    ),
    measures=lambda state: {
        "turns": state.turns,
        "gifts left in the sleigh": len(state.sleigh),
        "finale rolls": state.finale.turns if state.finale else 0,
    },
    evening=evening.EVENING,
)
