"""How the players of 12 Days stand, in words: the lead, questions, and the final reckoning."""

from sleighbell.rules.game import places
from sleighbell.rules.games.twelve_days import coach, words
from sleighbell.rules.games.twelve_days.state import State
from sleighbell.rules.wording import Say, Weight, say
from sleighbell.shared.phrases import Move
from sleighbell.shared.words import counted, listed

# Beyond this many players, the reckoning is left to the screen unless the host is chatty.
_SMALL_TABLE = 8


def leaders(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, place in places(state.totals).items() if place == 1)


def ranked(state: State) -> list[int]:
    return sorted(state.seats.order, key=lambda seat: -state.sheets[seat].total)


def lead(state: State) -> str:
    ahead = leaders(state)
    names, total = listed([state.seats.name(seat) for seat in ahead]), state.totals[ahead[0]]
    if state.hand is None and state.in_last_round and not state.to_play:
        return f"{names} {'wins' if len(ahead) == 1 else 'share the win'} with {total}!"
    if total == 0:
        return "Nobody has scored yet."
    if len(ahead) > 3:
        return f"{len(ahead)} players share the lead with {total}."
    return f"{names} {'leads' if len(ahead) == 1 else 'share the lead'} with {total}."


def luck_and_skill(state: State, seat: int) -> str:
    """A total is what best play averages, less what the choices gave up, plus luck."""
    sheet = state.sheets[seat]
    played = zip(state.options.rounds, sheet.scores, strict=True)
    par = sum(coach.par(day) for day, score in played if score is not None)
    luck, slips = round(sheet.total - par + sheet.slips), round(sheet.slips)
    dice = f"luck {'gave' if luck > 0 else 'took'} {abs(luck)}" if luck else "even luck"
    return f"{dice}, {f'choices cost {slips}' if slips else 'perfect choices'}"


def final_words(state: State) -> list[Say]:
    weight = Weight.DETAIL if len(state.sheets) <= _SMALL_TABLE else Weight.COLOUR
    reckonings = [
        f"{state.seats.name(seat)}, {state.sheets[seat].total}: {luck_and_skill(state, seat)}."
        for seat in ranked(state)
    ]
    return [words.WINS(result=lead(state)), *(say(line, weight=weight) for line in reckonings)]


def read_scores(state: State, _move: Move) -> list[Say]:
    scores = [f"{state.seats.name(seat)} {state.sheets[seat].total}" for seat in ranked(state)]
    return [say(", ".join(scores[at : at + 4]) + ".") for at in range(0, len(scores), 4)]


def read_score_of(state: State, move: Move) -> list[Say]:
    seat = move.number("player")
    return [say(f"{state.seats.name(seat)} has {counted(state.sheets[seat].total, 'point')}.")]


def read_kept(state: State, _move: Move) -> list[Say]:
    if (hand := state.hand) is None:
        return [say(lead(state))]
    name, total = state.seats.name(hand.seat), state.sheets[hand.seat].total
    kept = f"{words.dice_in_words(hand.kept)}, worth {sum(hand.kept)}" if hand.kept else "nothing"
    return [say(f"{name} has kept {kept}, and has {total} in the bank.")]
