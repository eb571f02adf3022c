"""How the players of 12 Days stand, in words: the lead, questions, and the final reckoning."""

from sleighbell.rules.game import Move, Say, Weight, places, say
from sleighbell.rules.games.twelve_days import coach, words
from sleighbell.rules.games.twelve_days.state import State

# Beyond this many players, the reckoning is left to the screen unless the host is chatty.
_SMALL_TABLE = 8


def leaders(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, place in places(state.totals).items() if place == 1)


def ranked(state: State) -> list[int]:
    return sorted(state.seats.order, key=lambda seat: -state.sheets[seat].total)


def lead(state: State) -> str:
    ahead = leaders(state)
    names, total = [state.seats.name(seat) for seat in ahead], state.totals[ahead[0]]
    if state.hand is None and state.in_last_round and not state.to_play:
        return words.WINNERS.text(names=names, total=total)
    if total == 0:
        return words.NO_LEADER.text()
    if len(ahead) > 3:
        return words.MANY_LEADERS.text(count=len(ahead), total=total)
    return words.LEADERS.text(names=names, total=total)


def luck_and_skill(state: State, seat: int) -> str:
    """A total is what best play averages, less what the choices gave up, plus luck."""
    sheet = state.sheets[seat]
    played = zip(state.options.rounds, sheet.scores, strict=True)
    par = sum(coach.par(day) for day, score in played if score is not None)
    luck, slips = round(sheet.total - par + sheet.slips), round(sheet.slips)
    dice = words.GOOD_LUCK if luck > 0 else words.BAD_LUCK if luck else words.EVEN_LUCK
    choices = words.SLIPS if slips else words.NO_SLIPS
    return f"{dice.text(points=abs(luck))}, {choices.text(points=slips)}"


def final_words(state: State) -> list[Say]:
    weight = Weight.DETAIL if len(state.sheets) <= _SMALL_TABLE else Weight.COLOUR
    reckonings = [
        words.RECKONING(
            name=state.seats.name(seat),
            total=state.sheets[seat].total,
            verdict=luck_and_skill(state, seat),
        )
        for seat in ranked(state)
    ]
    return [words.WINS(result=lead(state)), *(line._replace(weight=weight) for line in reckonings)]


def read_scores(state: State, _move: Move) -> list[Say]:
    scores = [f"{state.seats.name(seat)} {state.sheets[seat].total}" for seat in ranked(state)]
    return [say(", ".join(scores[at : at + 4]) + ".") for at in range(0, len(scores), 4)]


def read_score_of(state: State, move: Move) -> list[Say]:
    seat = move.number("player")
    return [words.SCORE_OF(name=state.seats.name(seat), points=state.sheets[seat].total)]


def read_kept(state: State, _move: Move) -> list[Say]:
    if (hand := state.hand) is None:
        return [say(lead(state))]
    name, total = state.seats.name(hand.seat), state.sheets[hand.seat].total
    line = words.HAS_KEPT if hand.kept else words.HAS_KEPT_NOTHING
    return [
        line(name=name, dice=words.dice_in_words(hand.kept), points=sum(hand.kept), total=total)
    ]


def read_dice_left(state: State, _move: Move) -> list[Say]:
    if (hand := state.hand) is None:
        return [say(lead(state))]
    return [words.DICE_LEFT(name=state.seats.name(hand.seat), dice=hand.left)]


def stage(state: State) -> str:
    left = len(state.options.rounds) - state.round - 1
    line = words.DAYS_LEFT if left else words.NO_DAYS_LEFT
    return line.text(day=state.day, left=left) if state.hand else ""
