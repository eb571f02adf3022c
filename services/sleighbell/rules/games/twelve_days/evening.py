"""How 12 Days bends to a real evening: corrections, comings and goings, and the clock."""

from sleighbell.rules.game import (
    Audience,
    Evening,
    Field,
    Form,
    Move,
    Outcome,
    Seats,
    replace,
    say,
    with_item,
)
from sleighbell.rules.games.twelve_days import coach, rules, standings, words
from sleighbell.rules.games.twelve_days.state import Sheet, State, with_sheet

FORMS = (
    Form(
        "set-score",
        "Correct a score",
        (
            Field("player", "Player", "player"),
            Field("round", "Day", "number", least=1, most=12),
            Field("points", "Points", "number", least=0, most=72),
        ),
    ),
)


def set_score(state: State, move: Move) -> Outcome[State]:
    """Points that are added or taken off are those of the player's last round."""
    seat = move.number("player")
    name, sheet = state.seats.name(seat), state.sheets[seat]
    scores = zip(state.options.rounds, sheet.scores, strict=True)
    played = [day for day, score in scores if score is not None]
    day = int(move.values.get("round", played[-1] if played else state.day))
    if day not in played:
        raise words.NO_SCORE_YET.refusal(name=name, day=day)
    at = state.options.rounds.index(day)
    before = sheet.scores[at] or 0
    gained = int(move.values.get("more", 0)) - int(move.values.get("fewer", 0))
    points = int(move.values.get("points", before + gained))
    if points < 0:
        raise words.SCORE_TOO_LOW.refusal(name=name, points=before, day=day)
    if points > 6 * day:
        raise words.SCORE_TOO_HIGH.refusal(day=day, most=6 * day)
    state = with_sheet(state, seat, scores=with_item(sheet.scores, at, points))
    if points and at in sheet.busted:
        busted = tuple(other for other in sheet.busted if other != at)
        state = with_sheet(state, seat, busts=sheet.busts - 1, busted=busted)
    change = words.SCORE_CORRECTED(name=name, day=day, points=points, before=before)
    return Outcome(state, [change, say(standings.lead(state))])


def reseat(state: State, seats: Seats) -> Outcome[State]:
    """A missed round scores the table's average. A leaver banks what they hold and keeps it."""
    arrived = set(seats.present) - set(state.seats.present)
    blank = Sheet((None,) * len(state.options.rounds))
    sheets = state.sheets + (blank,) * (len(seats.players) - len(state.sheets))
    state = replace(state, seats=seats, sheets=sheets)
    hand = rules.hand_of(state)
    if hand.seat in seats.away:
        return _cash_in(state) if hand.kept or hand.showing else rules.pass_dice(state)
    return _make_up_rounds(state, arrived.pop()) if arrived else Outcome(state)


def skip(state: State) -> Outcome[State]:
    """A skipped player goes last in the round. One who is last already scores nothing."""
    hand = rules.hand_of(state)
    if hand.kept or hand.showing:
        return _cash_in(state)
    if state.to_play == [hand.seat] or hand.seat in state.skipped:
        return rules.bank(rules.lose_sight(state), 0)
    line = words.PLAYS_LAST(name=state.seats.name(hand.seat))
    return Outcome(replace(state, skipped=(*state.skipped, hand.seat)), [line]).then(
        rules.pass_dice
    )


def skip_cost(state: State) -> str:
    hand = rules.hand_of(state)
    is_unwarned = state.to_play == [hand.seat] and hand.seat not in state.skipped
    if is_unwarned and not (hand.kept or hand.showing):
        return words.SKIP_COSTS.text(name=state.seats.name(hand.seat))
    return ""


def last_lap(state: State) -> Outcome[State]:
    return Outcome(_with_rounds_to_come(state, ()), [words.LAST_LAP])


def moves_left(state: State) -> float:
    if state.hand is None:
        return 0
    later = sum(map(_moves_in_turn, state.options.rounds[state.round + 1 :]))
    return len(state.to_play) * _moves_in_turn(state.day) + len(state.seats.present) * later


def fit(state: State, moves: float) -> Outcome[State]:
    """Thin out the rounds to come, evenly, keeping the biggest for the end."""
    later = state.options.rounds[state.round + 1 :]
    for count in range(len(later), 0, -1):
        days = tuple(later[round(len(later) * (step + 1) / count) - 1] for step in range(count))
        shorter = _with_rounds_to_come(state, days)
        if moves_left(shorter) <= moves:
            return Outcome(shorter, [words.FEWER_DAYS(days=days)])
    return last_lap(state)


def _moves_in_turn(dice: int) -> float:
    # A fit to simulated turns with joined commands.
    return min(dice, 1.6 * dice**0.5)


def _with_rounds_to_come(state: State, days: tuple[int, ...]) -> State:
    so_far = state.round + 1
    options = replace(state.options, rounds=state.options.rounds[:so_far] + days)
    sheets = (replace(s, scores=s.scores[:so_far] + (None,) * len(days)) for s in state.sheets)
    return replace(state, options=options, sheets=tuple(sheets))


def _cash_in(state: State) -> Outcome[State]:
    """End a turn that has begun. Starting it again later would buy a new roll."""
    state, hand = rules.lose_sight(state), rules.hand_of(state)
    if hand.phase != "keeping":
        return rules.bank(state)
    face = coach.play_for_points(state).number("face")
    return rules.bank(replace(state, hand=hand.set_aside(face)))


def _make_up_rounds(state: State, seat: int) -> Outcome[State]:
    sheet = state.sheets[seat]
    missed = [at for at in range(state.round) if sheet.scores[at] is None]
    if not missed:
        return Outcome(state)
    scores = list(sheet.scores)
    for at in missed:
        others = [score for other in state.sheets if (score := other.scores[at]) is not None]
        scores[at] = sum(others) // len(others)
    unseen, averaged = (*sheet.unseen, *missed), (*sheet.averaged, *missed)
    made_up = replace(sheet, scores=tuple(scores), unseen=unseen, averaged=averaged)
    gained = made_up.total - sheet.total
    line = words.MADE_UP(name=state.seats.name(seat), rounds=len(missed), points=gained)
    return Outcome(replace(state, sheets=with_item(state.sheets, seat, made_up)), [line])


EVENING = Evening(
    reseat=reseat,
    skip=skip,
    last_lap=last_lap,
    moves_left=moves_left,
    fit=fit,
    seconds_per_move=5,
    skip_cost=skip_cost,
    audience=Audience(from_age=7, best_with=(1, 5)),
)
