"""Turns what there is to say into numbered lines, as chatty as the table likes."""

import re
from collections.abc import Iterable, Sequence

from sleighbell.rules.wording import Say, Weight
from sleighbell.shared.preferences import Chattiness
from sleighbell.shared.requests import Player
from sleighbell.shared.view import Line

_LIGHTEST: dict[Chattiness, Weight] = {
    "brief": Weight.NEWS,
    "normal": Weight.DETAIL,
    "chatty": Weight.COLOUR,
}


def select(says: Iterable[Say], chattiness: Chattiness, taught: Sequence[str]) -> list[Say]:
    chosen: list[Say] = []
    for line in says:
        lessons = (*taught, *(earlier.lesson for earlier in chosen))
        if line.weight >= _LIGHTEST[chattiness] and not (line.lesson and line.lesson in lessons):
            chosen.append(line)
    return chosen


def number(
    says: Iterable[Say], first: int, variety: int, players: Sequence[Player], *, asked: bool
) -> tuple[Line, ...]:
    """`variety` picks among a line's variants, so that the same game gets the same words."""
    sounds = {player.name: player.spoken for player in players if player.spoken}
    lines = []
    for n, line in enumerate(says, first):
        text = line.variants[(variety + n - first) % len(line.variants)]
        spoken = _pronounce(text, sounds) if sounds else text
        vital = line.weight == Weight.VITAL
        lines.append(Line(n, text, "" if spoken == text else spoken, line.cue, vital, asked))
    return tuple(lines)


def _pronounce(text: str, sounds: dict[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: sounds[found[0]], text)
