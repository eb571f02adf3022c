"""What a game of Left, Sleigh, Right looks like, and how it is read out."""

from sleighbell.rules.game import (
    Banner,
    Board,
    DiceTray,
    Die,
    Move,
    Place,
    PlayerView,
    Podium,
    Ring,
    RingSeat,
    Say,
    places,
)
from sleighbell.rules.games.left_sleigh_right import story, words
from sleighbell.rules.games.left_sleigh_right.state import LEFT, RIGHT, SLEIGH, State

_DICE = {
    LEFT: Die(LEFT, name="Left", symbol="left"),
    SLEIGH: Die(SLEIGH, name="Sleigh", symbol="sleigh"),
    RIGHT: Die(RIGHT, name="Right", symbol="right"),
}


def die(face: int) -> Die:
    return _DICE.get(face) or Die(face, name="Dot", symbol="dot")


def signs(state: State) -> tuple[str, ...]:
    holds = (
        (words.LAST_LAP_SIGN, state.play.last_lap is not None),
        (words.AUTOPLAY_SIGN, state.play.automatic),
    )
    return tuple(sign.text() for sign, is_so in holds if is_so)


def show(state: State) -> Board:
    play, seats = state.play, state.seats
    ring = tuple(RingSeat(seats.name(seat), chips=play.chips[seat]) for seat in seats.present)
    dice = tuple(map(die, play.last_roll))
    aim = words.AIM if play.last_lap is None else words.LAST_LAP_AIM
    return Board(
        banner=Banner(words.TITLE.text(), aim.text(), "sleigh"),
        dice=DiceTray(dice, owner="" if play.last_roller is None else seats.name(play.last_roller)),
        ring=Ring(ring, sleigh_chips=play.sleigh),
        podium=None if play.winner is None else _podium(state),
    )


def standing(state: State, seat: int) -> PlayerView:
    return PlayerView(state.seats.name(seat), chips=state.play.chips[seat])


def lead(state: State) -> str:
    play, most = state.play, max(state.play.chips)
    if play.winner is not None:
        return words.WINNER.text(name=state.seats.name(play.winner))
    ahead = [state.seats.name(seat) for seat in state.seats.present if play.chips[seat] == most]
    if len(ahead) > 3:
        return words.MANY_LEADERS.text(count=len(ahead), chips=most)
    return words.LEADERS.text(names=ahead, chips=most)


def read_chips(state: State, move: Move) -> list[Say]:
    asked = [move.number("player")] if move.values else sorted(state.holders)
    return [
        words.HAS_CHIPS(name=state.seats.name(seat), chips=state.play.chips[seat]) for seat in asked
    ]


def read_sleigh(state: State, _move: Move) -> list[Say]:
    return [words.SLEIGH_HOLDS(chips=state.play.sleigh)]


def rearrange(before: State, after: State) -> list[Say]:
    was = dict(enumerate(before.play.chips))
    changed = [seat for seat in after.seats.present if after.play.chips[seat] != was.get(seat)]
    counts = [
        words.RECOUNTED.text(name=after.seats.name(seat), chips=after.play.chips[seat])
        for seat in changed
    ]
    return [words.RECOUNT(counts=counts)] if counts else []


def _podium(state: State) -> Podium:
    chips = {seat: state.play.chips[seat] for seat in state.seats.order}
    ranked = sorted(places(chips).items(), key=lambda entry: entry[1])
    return Podium(
        tuple(
            Place(
                state.seats.name(s),
                place,
                words.CHIP_COUNT.text(count=chips[s]),
                story.praise(state, s).capitalize(),
            )
            for s, place in ranked
        ),
        (words.ROLLS.text(count=state.play.turns), words.IN_SLEIGH.text(chips=state.play.sleigh)),
    )
