"""What a game of 12 Days looks like."""

from sleighbell.rules.game import (
    Banner,
    Board,
    DiceTray,
    Die,
    Place,
    PlayerView,
    Podium,
    ScoreRow,
    ScoreTable,
    places,
)
from sleighbell.rules.games.twelve_days import standings, words
from sleighbell.rules.games.twelve_days.state import State


def show(state: State) -> Board:
    day, place = state.day, places(state.totals)
    title = words.DAY_TITLE.text(ordinal=words.ORDINALS[day - 1])
    rows = tuple(
        ScoreRow(state.seats.name(seat), state.sheets[seat].scores, total, place[seat])
        for seat, total in state.totals.items()
    )
    return Board(
        banner=Banner(title, words.CAROL[day - 1], f"day-{day}"),
        dice=_tray(state),
        scores=ScoreTable(columns(state), rows, state.round if state.hand else None),
        podium=None if state.hand else _podium(state, place),
    )


def columns(state: State) -> tuple[str, ...]:
    return tuple(map(str, state.options.rounds))


def standing(state: State, seat: int) -> PlayerView:
    return PlayerView(state.seats.name(seat), score=state.sheets[seat].total)


def _tray(state: State) -> DiceTray:
    hand, last = state.hand, state.last_hand
    # A finished turn stays in sight until the next player rolls.
    if last and (last.kept or last.showing) and not (hand and (hand.kept or hand.showing)):
        hand = last
    if hand is None:
        return DiceTray()
    return DiceTray(
        dice=(*(Die(face, kept=True) for face in hand.kept), *map(Die, hand.showing)),
        waiting=0 if hand.phase in ("banked", "bust") else hand.left - len(hand.showing),
        owner=state.seats.name(hand.seat),
        at_stake=sum(hand.kept),
        bust=hand.phase == "bust",
    )


def _podium(state: State, place: dict[int, int]) -> Podium:
    results = tuple(
        Place(
            state.seats.name(seat),
            place[seat],
            words.RESULT.text(points=state.sheets[seat].total),
            standings.luck_and_skill(state, seat).capitalize(),
        )
        for seat in standings.ranked(state)
    )
    return Podium(results, _moments(state))


def _moments(state: State) -> tuple[str, ...]:
    name, sheets, seats = state.seats.name, state.sheets, state.seats.order
    rounds = [
        (score or 0, day, seat)
        for seat in seats
        for day, score in zip(state.options.rounds, sheets[seat].scores, strict=True)
    ]
    score, day, best = max(rounds)
    moments = [words.BEST_ROUND.text(name=name(best), points=score, day=day)]
    boldest = max(seats, key=lambda seat: sheets[seat].busts)
    if sheets[boldest].busts:
        moments.append(words.BOLDEST.text(name=name(boldest), busts=sheets[boldest].busts))
    if len(seats) > 1:
        shrewdest = min(seats, key=lambda seat: sheets[seat].slips)
        moments.append(words.SHREWDEST.text(name=name(shrewdest)))
    return tuple(moments)
