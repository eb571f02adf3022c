"""What a game of Sleigh Ride looks like."""

from collections.abc import Mapping
from typing import Any

from sleighbell.rules.game import (
    Banner,
    Board,
    DiceTray,
    Die,
    Duel,
    Gift,
    Pick,
    Place,
    PlayerView,
    Podium,
    Ring,
    RingSeat,
    replace,
)
from sleighbell.rules.games.left_sleigh_right import board as chip_board
from sleighbell.rules.games.sleigh_ride import faces, finale, words
from sleighbell.rules.games.sleigh_ride.faces import EFFECTS, SIDES
from sleighbell.rules.games.sleigh_ride.state import State


def show(state: State) -> Board:
    players = (standing(state, seat) for seat in state.seats.present)
    ring = Ring(
        tuple(RingSeat(player.name, player.gifts, player.chips) for player in players),
        _gifts(state, state.sleigh if state.winner is None else ()),
        state.finale.sleigh if state.finale else None,
    )
    if state.phase == "over":
        banner = Banner(finale.verdict(state), words.LAST_SUBTITLE.text(), "sleigh")
        return Board(banner=banner, ring=ring, podium=_podium(state))
    if state.finale:
        return replace(chip_board.show(state.chip_game), ring=ring)
    if state.thrown is None:
        banner = Banner(words.TITLE.text(), words.FIRST_SUBTITLE.text(), "santa")
        return Board(banner=banner, dice=DiceTray(), ring=ring)
    (number, thrower), face = state.thrown, state.face
    effect = EFFECTS[face.effect]
    die = Die(number, sides=SIDES, name=face.title, symbol=effect.symbol)
    return Board(
        banner=Banner(face.title, effect.meaning, effect.symbol),
        dice=DiceTray((die,), owner=state.seats.name(thrower)),
        ring=ring,
        duel=_duel(state),
    )


def standing(state: State, seat: int) -> PlayerView:
    chips = state.finale.chips[seat] if state.finale else None
    return PlayerView(
        state.seats.name(seat), gifts=_gifts(state, state.takes_home(seat)), chips=chips
    )


def card(state: State) -> Mapping[str, Any]:
    return {
        "faces": faces.cards(state.options.faces),
        "effects": tuple(Pick(name, effect.name) for name, effect in EFFECTS.items()),
        "tags": len(state.holders()),
    }


def _gifts(state: State, held: tuple[int, ...]) -> tuple[Gift, ...]:
    return tuple(
        Gift(
            tag if state.options.tags else None, tag in state.opened, state.labels.get(tag, ""), tag
        )
        for tag in held
    )


def _duel(state: State) -> Duel | None:
    if state.fight is None or state.phase not in ("fighting", "spoils"):
        return None
    one, other = map(state.seats.name, state.fight.seats)
    first, second, *_ = (*state.fight.rolls, None, None)
    winner = None if second is None else state.seats.name(state.fight.ranked[0])
    return Duel((one, other), (first, second), winner)


def _podium(state: State) -> Podium:
    winner = state.winner
    places = tuple(
        Place(
            state.seats.name(seat),
            1 if winner in (None, seat) else 2,
            words.GIFT_COUNT.text(count=len(state.takes_home(seat))),
            finale.gift_list(state, state.takes_home(seat)),
        )
        for seat in sorted(state.seats.order, key=lambda seat: seat != winner)
    )
    weather = (words.BLIZZARDS.text(count=state.blizzards), words.FIGHTS.text(count=state.fights))
    return Podium(places, (words.TURNS.text(count=state.turns), *weather))
