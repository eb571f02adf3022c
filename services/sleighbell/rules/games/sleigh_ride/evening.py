"""How Sleigh Ride bends to a real evening: comings and goings, and the clock."""

from sleighbell.rules.game import (
    Evening,
    Outcome,
    Seats,
    replace,
    spell,
    with_item,
)
from sleighbell.rules.games.left_sleigh_right import evening as chip_evening
from sleighbell.rules.games.left_sleigh_right import rules as chip_rules
from sleighbell.rules.games.sleigh_ride import answers, finale, gifts, rules, words
from sleighbell.rules.games.sleigh_ride.faces import SIDES, EffectName, Face
from sleighbell.rules.games.sleigh_ride.state import State

# The faces to give up for more Open faces, when time is short: the quietest first.
_EXPENDABLE: tuple[EffectName, ...] = (
    *("nice-elf", "santas-bonus", "sneaky-elf", "naughty-elf", "regift-right", "regift-left"),
)
# Fitted to simulated games: the share of throws that stand, the wrapped gifts drawn from the
# sleigh for each one in hand, the commands in a turn, and a chip roll's time against a move's.
_THROWS_THAT_STAND = 0.85
_DRAWN = 0.8
_MOVES_A_TURN = 1.8
_CHIP_ROLL = 0.6


def carry_on(state: State) -> Outcome[State]:
    """Pick up after the table was changed from outside. A half-made choice starts again."""
    if state.phase in ("finale", "over"):
        return Outcome(state)
    state = replace(state, wishes=(), passing=())
    if state.phase in ("picking", "youngest"):
        return rules.go_on(replace(state, phase="picking"))
    fighters = state.fight.seats if state.fight and state.phase in ("fighting", "spoils") else ()
    if rules.all_open(state) or {state.roller, *fighters} & set(state.seats.away):
        return rules.end_turn(state)
    return rules.go_on(state) if state.phase in ("choosing", "spoils") else Outcome(state)


def reseat(state: State, seats: Seats) -> Outcome[State]:
    """A latecomer brings gifts and takes one. A leaver keeps one, and puts a second back."""
    joined = range(len(state.hands), len(seats.players))
    left = set(seats.away) - set(state.seats.away)
    if joined and state.finale:
        raise words.TOO_LATE_TO_JOIN.refusal()
    if state.finale:
        return finale.follow(state, chip_evening.reseat(state.chip_game, seats))
    outcome = Outcome(replace(state, seats=seats))
    if joined:
        outcome = outcome.then(_bring_gifts)
    if left:
        outcome = outcome.then(lambda state: _leave(state, min(left)))
    return outcome.then(carry_on)


def skip(state: State) -> Outcome[State]:
    """A face that was thrown must still be carried out, so the host chooses for the player."""
    if state.finale:
        return finale.follow(state, chip_rules.next_turn(state.chip_game))
    if state.phase in ("ready", "throwing", "fighting"):
        return rules.end_turn(state)
    outcome = rules.apply(state, answers.advise(state).move)
    return skip(outcome.state) if outcome.state.wishes else outcome


def last_lap(state: State) -> Outcome[State]:
    if state.finale:
        return finale.follow(state, chip_evening.last_lap(state.chip_game))
    if state.last_lap is not None:
        raise words.LAST_LAP_ALREADY.refusal()
    return Outcome(replace(state, last_lap=state.seats.present), [words.LAST_LAP])


def turns_left(state: State) -> float:
    present = state.seats.present
    wrapped = sum(
        len(state.wrapped(state.hands[seat])) or not state.hands[seat] for seat in present
    )
    opens = sum(face.effect == "open" for face in state.options.faces)
    drawn = min(wrapped * _DRAWN * 2 / opens, len(state.wrapped(state.sleigh)))
    turns = (wrapped + drawn) * SIDES * _THROWS_THAT_STAND / opens
    return turns if state.last_lap is None else min(turns, len(state.last_lap))


def moves_left(state: State) -> float:
    if state.phase == "over":
        return 0
    if state.finale:
        return _CHIP_ROLL * chip_evening.moves_left(state.chip_game)
    rolls_each = chip_evening.ROLLS_A_CHIP * state.options.chips if state.last_lap is None else 1
    return turns_left(state) * _MOVES_A_TURN + _CHIP_ROLL * rolls_each * len(state.seats.present)


def fit(state: State, moves: float) -> Outcome[State]:
    """Turn the quietest faces into Open faces, then cut the chips, and else call the last lap."""
    if state.finale:
        return finale.follow(state, chip_evening.fit(state.chip_game, moves / _CHIP_ROLL))
    if moves_left(state) <= moves or state.last_lap is not None:
        return Outcome(state)
    faces, opened = state.options.faces, []
    # The face that is being carried out has to stay what it is.
    busy = (
        state.thrown[0] - 1 if state.thrown and state.phase not in ("ready", "throwing") else None
    )
    for effect in _EXPENDABLE:
        for at in (at for at, face in enumerate(faces) if face.effect == effect and at != busy):
            opened.append(faces[at].title)
            faces = with_item(faces, at, Face("open"))
        for chips in range(state.options.chips, max(0, state.options.chips - len(opened)), -1):
            shorter = replace(state, options=replace(state.options, faces=faces, chips=chips))
            if moves_left(shorter) <= moves:
                return Outcome(shorter, [words.SHORTENED(faces=opened, chips=chips)])
    return last_lap(state)


def _bring_gifts(state: State) -> Outcome[State]:
    seat, first = len(state.hands), len(state.holders()) + 1
    tags = tuple(range(first, first + state.options.gifts))
    request = words.LATECOMER_WITH_TAGS if state.options.tags else words.LATECOMER
    line = request(name=state.seats.name(seat), count=len(tags), tags=[*map(spell, tags)])
    lap = None if state.last_lap is None else (*state.last_lap, seat)
    state = replace(state, hands=(*state.hands, ()), sleigh=state.sleigh + tags, last_lap=lap)
    brought = Outcome(state, [line])
    if state.phase in ("picking", "youngest"):
        return brought
    return brought.then(
        lambda state: gifts.hand_over(state, {state.wrapped(state.sleigh)[0]: seat})
    )


def _leave(state: State, seat: int) -> Outcome[State]:
    hand = state.hands[seat]
    moves = dict.fromkeys(hand[1:]) if hand else {state.sleigh[0]: seat}
    state, lines = gifts.hand_over(state, moves)
    kept = words.gift_name(state, state.hands[seat][0])
    return Outcome(state, [*lines, words.LEAVER(name=state.seats.name(seat), gift=kept)])


EVENING = Evening(
    reseat=reseat, skip=skip, last_lap=last_lap, moves_left=moves_left, fit=fit, seconds_per_move=8
)
