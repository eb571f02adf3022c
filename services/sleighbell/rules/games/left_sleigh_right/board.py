"""What a game of Left, Sleigh, Right looks like, and how it is read out."""

from sleighbell.rules.game import places
from sleighbell.rules.games.left_sleigh_right.state import LEFT, RIGHT, SLEIGH, State
from sleighbell.rules.wording import Say, say
from sleighbell.shared.board import Banner, Board, DiceTray, Die, Place, Podium, Ring, RingSeat
from sleighbell.shared.phrases import Move
from sleighbell.shared.view import PlayerView
from sleighbell.shared.words import counted, listed

_DICE = {
    LEFT: Die(LEFT, name="Left", symbol="left"),
    SLEIGH: Die(SLEIGH, name="Sleigh", symbol="sleigh"),
    RIGHT: Die(RIGHT, name="Right", symbol="right"),
}


def show(state: State) -> Board:
    play, seats = state.play, state.seats
    ring = tuple(RingSeat(seats.name(seat), chips=play.chips[seat]) for seat in seats.present)
    dice = tuple(_DICE.get(face) or Die(face, name="Dot", symbol="dot") for face in play.last_roll)
    aim = "The last one with chips wins" if play.last_lap is None else "Last lap: most chips wins"
    return Board(
        banner=Banner("Left, Sleigh, Right", aim, "sleigh"),
        dice=DiceTray(dice, owner="" if play.last_roller is None else seats.name(play.last_roller)),
        ring=Ring(ring, sleigh_chips=play.sleigh),
        podium=None if play.winner is None else _podium(state),
    )


def standing(state: State, seat: int) -> PlayerView:
    return PlayerView(state.seats.name(seat), chips=state.play.chips[seat])


def lead(state: State) -> str:
    play, most = state.play, max(state.play.chips)
    if play.winner is not None:
        return f"{state.seats.name(play.winner)} wins!"
    ahead = [state.seats.name(seat) for seat in state.seats.present if play.chips[seat] == most]
    who = f"{len(ahead)} players" if len(ahead) > 3 else listed(ahead)
    return f"{who} {'has' if len(ahead) == 1 else 'have'} the most, {counted(most, 'chip')}."


def read_chips(state: State, move: Move) -> list[Say]:
    asked = [move.number("player")] if move.values else sorted(state.holders)
    return [
        say(f"{state.seats.name(seat)} has {counted(state.play.chips[seat], 'chip')}.")
        for seat in asked
    ]


def rearrange(before: State, after: State) -> list[Say]:
    was = dict(enumerate(before.play.chips))
    changed = [seat for seat in after.seats.present if after.play.chips[seat] != was.get(seat)]
    counts = [f"{after.seats.name(seat)} has {after.play.chips[seat]}" for seat in changed]
    return [say(f"Chips: {listed(counts)}.")] if counts else []


def _podium(state: State) -> Podium:
    chips = {seat: state.play.chips[seat] for seat in state.seats.order}
    ranked = sorted(places(chips).items(), key=lambda entry: entry[1])
    return Podium(
        tuple(Place(state.seats.name(s), place, counted(chips[s], "chip")) for s, place in ranked),
        (counted(state.play.turns, "roll"), f"{counted(state.play.sleigh, 'chip')} in the sleigh"),
    )
