"""Left, Sleigh, Right: pass chips as the dice say, until one player holds them all."""

from pathlib import Path

from sleighbell.rules.game import (
    Computer,
    Flow,
    Game,
    Hearing,
    HouseRules,
    Look,
    Move,
    OutOfTurn,
    read_pictures,
)
from sleighbell.rules.games.left_sleigh_right import board, evening, rules, words
from sleighbell.rules.games.left_sleigh_right.invariants import broken_rules
from sleighbell.rules.games.left_sleigh_right.state import OPTIONS, Options, State
from sleighbell.rules.games.left_sleigh_right.words import WORDS

GAME = Game[State](
    name="left-sleigh-right",
    about=WORDS.about(least_players=2, rules=words.rule_book),
    flow=Flow(State, rules.setup, rules.ask, rules.apply, rules.advise, broken_rules=broken_rules),
    look=Look(
        board.show,
        board.standing,
        board.lead,
        read_pictures(Path(__file__).parent / "pictures"),
        signs=board.signs,
    ),
    hearing=Hearing(
        words.SAYINGS,
        sound_alikes=WORDS.sound_alikes,
        everyday=(Path(__file__).parent / "everyday.toml",),
    ),
    out_of_turn=OutOfTurn(
        questions={
            "chips": board.read_chips,
            "chips-of": board.read_chips,
            "sleigh-chips": board.read_sleigh,
        },
        corrections={
            "set-chips": evening.set_chips,
            "autoplay": rules.set_autoplay,
            "manual": rules.set_autoplay,
        },
        closed=evening.closed,
        buttons=tuple(WORDS.offer(Move(intent)) for intent in ("autoplay", "manual", "chips")),
        forms=lambda _state: evening.FORMS,
        rearrange=board.rearrange,
        suggested=evening.suggested,
    ),
    house_rules=HouseRules(Options, OPTIONS),
    computer=Computer(measures=lambda state: {"turns": state.play.turns}),
    evening=evening.EVENING,
)
