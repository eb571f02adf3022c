"""12 Days: push your luck with one die on the first day and twelve on the twelfth."""

from statistics import mean

from sleighbell.rules.game import Game, Offer
from sleighbell.rules.games.twelve_days import board, coach, evening, rules, standings, words
from sleighbell.rules.games.twelve_days.state import OPTIONS, Options, State
from sleighbell.shared.phrases import Move

GAME = Game[State](
    name="twelve-days",
    title="12 Days",
    summary="Roll, keep one face, then bank your points or risk a bust. Each day adds a die.",
    credit="A traditional family game, known as the 12 Days of Christmas dice game.",
    picture="day-1",
    other_names=("12 days of Christmas",),
    rules=words.rule_book,
    phrases=("roll", "keep the fours", "keep fours and roll", "bank", "hint", "what's the score"),
    state_type=State,
    options_type=Options,
    options=OPTIONS,
    card=lambda state: {"columns": board.columns(state)},
    setup=rules.setup,
    ask=rules.ask,
    apply=rules.apply,
    show=board.show,
    advise=coach.advise,
    standing=board.standing,
    lead=standings.lead,
    sayings=words.SAYINGS,
    lists=lambda _state: words.LISTS,
    questions={
        "score": standings.read_scores,
        "score-of": standings.read_score_of,
        "kept": standings.read_kept,
    },
    buttons=(
        Offer(Move("score"), "Read the scores", ("what's the score",)),
        Offer(Move("kept"), "What have I kept?", ("what have I kept",)),
    ),
    corrections={"set-score": evening.set_score, "set-last-score": evening.set_score},
    forms=lambda _state: evening.FORMS,
    styles={
        "easy": coach.play_like_a_child,
        "medium": coach.play_by_thumb,
        "points": coach.play_for_points,
    },
    measures=lambda state: {
        "turns": len(state.sheets) * len(state.options.rounds),
        "busts a player": mean(sheet.busts for sheet in state.sheets),
    },
    evening=evening.EVENING,
)
