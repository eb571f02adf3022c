"""Every legal way to carry out what is due: the rule book's table of faces, as code."""

from collections.abc import Iterable
from typing import NamedTuple

from sleighbell.rules.games.sleigh_ride import words
from sleighbell.rules.games.sleigh_ride.state import MOST_HELD, Kind, State


class Deal(NamedTuple):
    """The chooser takes one gift and gives one, to or from another player or else the sleigh."""

    kind: Kind
    other: int | None = None
    take: int | None = None
    give: int | None = None


def chooser(state: State) -> int:
    if state.phase == "picking":
        return next(seat for seat in state.seats.present if not state.hands[seat])
    if state.phase == "spoils" and state.fight:
        return state.fight.ranked[0]
    if state.phase == "choosing" and state.face.effect.startswith("blizzard"):
        return next(iter(undecided(state)), state.roller)
    return state.roller


def deals(state: State) -> list[Deal]:
    """Empty if the face cannot be carried out."""
    me = chooser(state)
    if state.phase == "picking":
        return _from_sleigh(state)
    if state.phase == "youngest":
        return [Deal("start", seat) for seat in state.seats.present]
    if state.phase == "spoils" and state.fight:
        return _spoils(state, *state.fight.ranked)
    return _face(state, me, state.hands[me], [seat for seat in state.seats.present if seat != me])


def undecided(state: State) -> list[int]:
    """In a blizzard, who has yet to choose a gift to pass."""
    if state.options.blizzard == "longest":
        return []
    with_two = [seat for seat in state.seats.present if len(state.hands[seat]) > 1]
    return [seat for seat in with_two if not set(state.hands[seat]) & set(state.passing)]


def why_not(state: State) -> str:
    """Why the face that was thrown cannot be carried out."""
    name, held = state.seats.name(state.roller), len(state.hands[state.roller])
    if state.face.effect == "nice-elf":
        return words.HAS_ONLY_ONE.text(name=name)
    if state.face.effect != "sneaky-elf" and held == MOST_HELD:
        return words.HAS_TWO.text(name=name)
    return (
        words.NOBODY_HAS_TWO if state.face.effect == "naughty-elf" else words.SLEIGH_IS_EMPTY
    ).text()


def _face(state: State, me: int, mine: tuple[int, ...], others: list[int]) -> list[Deal]:  # noqa: C901
    has_room = len(mine) < MOST_HELD
    match state.face.effect:
        case "blizzard-left" | "blizzard-right":
            return [Deal("pass", give=gift) for gift in (mine if undecided(state) else mine[:1])]
        case "regift-left":
            return _swaps(state, me, [state.seats.left_of(me)])
        case "regift-right":
            return _swaps(state, me, [state.seats.right_of(me)])
        case "regift-anyone":
            return _swaps(state, me, others)
        case "sneaky-elf":
            return [Deal("swap", None, take, give) for take in state.sleigh for give in mine]
        case "nice-elf":
            return [] if has_room else [Deal("give", give=g) for g in state.wrapped(mine) or mine]
        case "snowball-fight":
            return [Deal("fight", other) for other in others]
        case "naughty-elf":
            return _steals(state, me, others)
        case "santas-bonus":
            return _from_sleigh(state) if has_room else []
        case "open":
            holders = [me] if state.wrapped(mine) else others
            return [
                Deal("open", s, gift) for s in holders for gift in state.wrapped(state.hands[s])
            ]


def _spoils(state: State, winner: int, loser: int) -> list[Deal]:
    # With one gift each, swapping all is the same as swapping one.
    more_than_one = len(state.hands[winner] + state.hands[loser]) > 2
    everything = [Deal("swap-all", loser)] if more_than_one else []
    swaps, steals = _swaps(state, winner, [loser]), _steals(state, winner, [loser])
    return [Deal("leave", loser), *swaps, *everything, *steals]


def _swaps(state: State, me: int, others: Iterable[int]) -> list[Deal]:
    hands = state.hands
    return [Deal("swap", s, take, give) for s in others for take in hands[s] for give in hands[me]]


def _steals(state: State, me: int, others: Iterable[int]) -> list[Deal]:
    if len(state.hands[me]) == MOST_HELD:
        return []
    with_two = [seat for seat in others if len(state.hands[seat]) == MOST_HELD]
    return [Deal("take", seat, gift) for seat in with_two for gift in state.hands[seat]]


def _from_sleigh(state: State) -> list[Deal]:
    return [Deal("take", take=gift) for gift in state.sleigh]
