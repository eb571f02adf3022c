"""12 Days: push your luck with one die on the first day and twelve on the twelfth."""

from pathlib import Path
from statistics import mean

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
from sleighbell.rules.games.twelve_days import board, coach, evening, rules, standings, words
from sleighbell.rules.games.twelve_days.invariants import broken_rules
from sleighbell.rules.games.twelve_days.state import OPTIONS, Options, State
from sleighbell.rules.games.twelve_days.words import WORDS

GAME = Game[State](
    name="twelve-days",
    about=WORDS.about(rules=words.rule_book, card=lambda state: {"columns": board.columns(state)}),
    flow=Flow(State, rules.setup, rules.ask, rules.apply, coach.advise, broken_rules=broken_rules),
    look=Look(
        board.show,
        board.standing,
        standings.lead,
        read_pictures(Path(__file__).parent / "pictures"),
        stage=standings.stage,
        signs=board.signs,
    ),
    hearing=Hearing(
        words.SAYINGS,
        lambda _state: words.LISTS,
        WORDS.sound_alikes,
        (Path(__file__).parent / "everyday.toml",),
    ),
    out_of_turn=OutOfTurn(
        questions={
            "score": standings.read_scores,
            "score-of": standings.read_score_of,
            "kept": standings.read_kept,
            "dice-left": standings.read_dice_left,
            "luck": standings.read_luck,
        },
        corrections=dict.fromkeys(("set-score", "set-last-score", "add-points"), evening.set_score),
        buttons=tuple(WORDS.offer(Move(intent)) for intent in ("score", "kept", "luck")),
        forms=lambda _state: evening.FORMS,
    ),
    house_rules=HouseRules(Options, OPTIONS),
    computer=Computer(
        styles={
            "easy": coach.play_like_a_child,
            "medium": coach.play_by_thumb,
            "points": coach.play_for_points,
        },
        measures=lambda state: {
            "turns": len(state.sheets) * len(state.options.rounds),
            "busts a player": mean(sheet.busts for sheet in state.sheets),
        },
    ),
    evening=evening.EVENING,
)
