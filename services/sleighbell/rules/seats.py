"""Who is at the table and where. A seat is a player's index, and never changes hands."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from sleighbell.shared.requests import Player
from sleighbell.shared.words import normalise, spell


class Seats(Struct, frozen=True):
    players: tuple[Player, ...]
    # Clockwise: each seat is followed by the one on its left.
    order: tuple[int, ...]
    away: tuple[int, ...] = ()

    @classmethod
    def of(cls, players: tuple[Player, ...]) -> "Seats":
        return cls(players, tuple(range(len(players))))

    @property
    def present(self) -> tuple[int, ...]:
        return self._without_the_absent(self.order)

    def name(self, seat: int) -> str:
        return self.players[seat].name

    def after(self, seat: int) -> tuple[int, ...]:
        """Everyone present, going left from this seat and ending with it."""
        at = self.order.index(seat) + 1
        return self._without_the_absent(self.order[at:] + self.order[:at])

    def left_of(self, seat: int) -> int:
        return self.after(seat)[0]

    def right_of(self, seat: int) -> int:
        return next((other for other in reversed(self.after(seat)) if other != seat), seat)

    def aliases(self, seat: int) -> tuple[str, ...]:
        """The ways to name this player and no other."""
        return aliases(self)[str(seat)]

    def _without_the_absent(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat not in self.away) if self.away else seats


@lru_cache(maxsize=256)
def aliases(seats: Seats) -> Mapping[str, tuple[str, ...]]:
    """For each seat: the name, nicknames, seat number, and any part of the name that is unique."""
    given = {seat: _given(seats.players[seat]) for seat in seats.order}
    implied = {
        seat: [f"player {spell(place)}", f"seat {spell(place)}", *_parts(seats.name(seat))]
        for place, seat in enumerate(seats.order, 1)
    }
    claims = Counter(
        said for seat in seats.order for said in set(map(normalise, given[seat] + implied[seat]))
    )
    return {
        str(seat): tuple(
            dict.fromkeys(given[seat] + [a for a in implied[seat] if claims[normalise(a)] == 1])
        )
        for seat in seats.order
    }


def _given(player: Player) -> list[str]:
    return [name for name in (player.name, player.spoken, *player.nicknames) if normalise(name)]


def _parts(name: str) -> list[str]:
    parts = [part for part in name.split() if part.isalpha() and len(part) > 2]
    return [part for part in parts if normalise(part) not in ((), ("player",), ("elf",))]
