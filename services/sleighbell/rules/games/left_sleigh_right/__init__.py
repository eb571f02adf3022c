"""Left, Sleigh, Right: pass chips as the dice say, until one player holds them all."""

from sleighbell.rules.game import Game, Offer
from sleighbell.rules.games.left_sleigh_right import board, evening, rules, words
from sleighbell.rules.games.left_sleigh_right.state import OPTIONS, Options, State
from sleighbell.shared.phrases import Move

GAME = Game[State](
    name="left-sleigh-right",
    title="Left, Sleigh, Right",
    summary="Roll, and pass chips left, right or into the sleigh. The last one with chips wins.",
    credit="A folk dice game.",
    picture="sleigh",
    other_names=("left centre right", "left right centre", "LCR", "L C R", "chip game"),
    least_players=2,
    rules=words.rule_book,
    phrases=("roll", "play by itself", "who has chips", "last lap"),
    state_type=State,
    options_type=Options,
    options=OPTIONS,
    setup=rules.setup,
    ask=rules.ask,
    apply=rules.apply,
    show=board.show,
    advise=rules.advise,
    standing=board.standing,
    lead=board.lead,
    rearrange=board.rearrange,
    sayings=words.SAYINGS,
    questions={"chips": board.read_chips, "chips-of": board.read_chips},
    corrections={
        "set-chips": evening.set_chips,
        "autoplay": rules.set_autoplay,
        "manual": rules.set_autoplay,
    },
    closed=evening.closed,
    buttons=(
        Offer(Move("autoplay"), "Play by itself", ("play by itself",)),
        Offer(Move("manual"), "We will roll", ("we will roll",)),
        Offer(Move("chips"), "Who has chips?", ("who has chips",)),
    ),
    forms=lambda _state: evening.FORMS,
    measures=lambda state: {"turns": state.play.turns},
    evening=evening.EVENING,
)
