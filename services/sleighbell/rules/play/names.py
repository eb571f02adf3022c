"""Checks players' names: refuses what cannot work, and warns of what will be misheard."""

import re
from collections.abc import Sequence
from itertools import chain, combinations, count, product
from typing import cast, get_args

from msgspec.structs import replace

from sleighbell.rules.games import all_sound_alikes
from sleighbell.rules.options import quoted
from sleighbell.rules.play.words import WORDS
from sleighbell.shared import limits
from sleighbell.shared.requests import Player, Strength
from sleighbell.shared.words import accents, normalise, tidy

# Unlike `str.title`, it leaves alone what follows a mark, and the end of "Ann's".
_WORD_START = re.compile(r"(?:^|(?<=[\s-])|(?<=\b\w['’]))\w")


def read_players(entries: Sequence[str | Player]) -> tuple[Player, ...]:
    if len(entries) > limits.PLAYERS:
        raise WORDS.TOO_MANY_PLAYERS.refusal("invalid", count=len(entries), most=limits.PLAYERS)
    players = tuple(_read_player(entry, place) for place, entry in enumerate(entries, 1))
    for earlier, later in combinations(players, 2):
        for one, other in product(_all_names(earlier), _all_names(later)):
            if _are_one_name(one, other):
                raise WORDS.SAME_NAME.refusal("invalid", name=other)
    return players


def is_called(player: Player, name: str) -> bool:
    return _are_one_name(player.name, tidy(name))


def seat_of(players: Sequence[Player], name: str) -> int | None:
    """By their name, or failing that, by a nickname."""
    by_name = (seat for seat, player in enumerate(players) if player.name == name)
    alike = (
        seat
        for seat, player in enumerate(players)
        if any(_are_one_name(own, tidy(name)) for own in _all_names(player))
    )
    return next(chain(by_name, alike), None)


def seat_sounding_like(players: Sequence[Player], name: str) -> int | None:
    """The latest of them."""
    seats = (seat for seat, player in enumerate(players) if _sound_alike(player.name, name))
    return max(seats, default=None)


def renames(before: Sequence[Player], after: Sequence[Player]) -> dict[str, str]:
    """A name that has given way to a new one in the same seat was corrected."""
    if before == after:
        return {}
    was, now = [player.name for player in before], [player.name for player in after]
    pairs = zip(was, now, strict=False)
    return {old: new for old, new in pairs if old not in now and new not in was}


def spoken_name(said: str) -> str:
    """A name from a phrase. Recognisers and thumbs often leave out the capitals."""
    return tidy(_WORD_START.sub(lambda x: x[0].title(), said) if said.islower() else said)


def elf(seated: Sequence[Player], strength: Strength) -> Player:
    """A computer player with a name that nobody at the table has."""
    taken = {normalise(name) for player in seated for name in _all_names(player)}
    names = chain(WORDS.own["elves"], (f"Elf {number}" for number in count(1)))
    return Player(next(name for name in names if normalise(name) not in taken), computer=strength)


def with_elves(players: tuple[Player, ...], strengths: str) -> tuple[Player, ...]:
    """Seat a computer player for each strength in a list such as "easy,hard"."""
    for strength in strengths.casefold().replace(",", " ").split():
        if strength not in get_args(Strength):
            raise WORDS.NO_SUCH_ELF.refusal("invalid", strength=strength)
        players += (elf(players, cast(Strength, strength)),)
    return players


def confusions(players: Sequence[Player]) -> list[str]:
    """Warnings about names that sound like each other or like a one-word command."""
    # A player with a nickname can be called by that instead.
    sounds = [(p.name, p.spoken or p.name) for p in players if not p.nicknames]
    warnings = [
        WORDS.NAMES_ALIKE.text(one=first, other=second)
        for (first, one), (second, other) in combinations(sounds, 2)
        if _sound_alike(one, other)
    ]
    commands = all_sound_alikes()
    for name, sound in sounds:
        if not normalise(sound):
            warnings.append(WORDS.NAME_UNSAYABLE.text(name=name))
        elif command := next((word for word in commands if _sound_alike(sound, word)), None):
            warnings.append(WORDS.NAME_LIKE_COMMAND.text(name=name, command=command))
    return warnings


def _read_player(entry: str | Player, place: int) -> Player:
    given = Player(entry) if isinstance(entry, str) else entry
    if len(given.nicknames) > limits.NICKNAMES:
        raise WORDS.TOO_MANY_NICKNAMES.refusal("invalid", place=place, most=limits.NICKNAMES)
    nicknames = tuple(filter(None, map(tidy, given.nicknames)))
    player = replace(given, name=tidy(given.name), spoken=tidy(given.spoken), nicknames=nicknames)
    if not player.name:
        raise WORDS.NO_NAME.refusal("invalid", place=place)
    if len(longest := max(_all_names(player), key=len)) > limits.NAME_LENGTH:
        raise WORDS.LONG_NAME.refusal(
            "invalid", name=quoted(longest[:20] + "…"), most=limits.NAME_LENGTH
        )
    return player


def _all_names(player: Player) -> list[str]:
    return [name for name in (player.name, player.spoken, *player.nicknames) if name]


def _are_one_name(one: str, other: str) -> bool:
    """Hùng and Hưng are two, but Jose may be how José is typed."""
    if (normalise(one) or one.casefold()) != (normalise(other) or other.casefold()):
        return False
    return accents(one) == accents(other) or not (accents(one) and accents(other))


def _sound_alike(first: str, second: str) -> bool:
    import jellyfish

    one, other = "".join(normalise(first)), "".join(normalise(second))
    if not (one.isascii() and other.isascii() and one and other):
        return False
    # A slip of one letter (Hank, bank) or the same consonants in a like spelling (Jon, John).
    slips = jellyfish.levenshtein_distance(one, other)
    same_consonants = jellyfish.metaphone(one) == jellyfish.metaphone(other)
    return slips <= 1 or (same_consonants and slips <= (min(len(one), len(other)) + 1) // 2)
