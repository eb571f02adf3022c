"""Checks players' names: refuses what cannot work, and warns of what will be misheard."""

import unicodedata
from collections.abc import Sequence
from itertools import chain, combinations, count
from typing import cast, get_args

from msgspec.structs import replace

from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.requests import Player, Strength
from sleighbell.shared.words import normalise

_EMOJI_JOINER = "\u200d"
_ELVES = ("Jingle", "Tinsel", "Pudding", "Snowdrop", "Nutmeg", "Sprout")
_BARE_COMMANDS = (
    *("roll", "bank", "bust", "stop", "keep", "take", "swap", "left", "right", "dot", "open"),
    *("undo", "redo", "skip", "pause", "hint", "help", "repeat", "quiet", "start", "yes", "no"),
)


def tidy(text: str) -> str:
    """Text without stray spaces or invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    hidden = ("Cc", "Cf", "Cs")
    visible = (c for c in spaced if c == _EMOJI_JOINER or unicodedata.category(c) not in hidden)
    return " ".join("".join(visible).strip(_EMOJI_JOINER).split())


def read_players(entries: Sequence[str | Player]) -> tuple[Player, ...]:
    if len(entries) > limits.PLAYERS:
        raise Refused(
            f"That is {len(entries)} players, and a table seats {limits.PLAYERS}. "
            "Play in pairs, or start a second table.",
            "invalid",
        )
    players = tuple(_read_player(entry, place) for place, entry in enumerate(entries, 1))
    owners: dict[object, int] = {}
    for seat, player in enumerate(players):
        for name in _all_names(player):
            if owners.setdefault(normalise(name) or name.casefold(), seat) != seat:
                raise Refused(
                    f"Two players are called {name}. Tell them apart, as in "
                    f"“Big {name}” and “Little {name}”.",
                    "invalid",
                )
    return players


def spoken_name(said: str) -> str:
    """A name from a phrase. Recognisers and thumbs often leave out the capitals."""
    return tidy(said.title() if said.islower() else said)


def elf(seated: Sequence[Player], strength: Strength) -> Player:
    """A computer player with a name that nobody at the table has."""
    taken = {normalise(name) for player in seated for name in _all_names(player)}
    names = chain(_ELVES, (f"Elf {number}" for number in count(1)))
    return Player(next(name for name in names if normalise(name) not in taken), computer=strength)


def with_elves(players: tuple[Player, ...], strengths: str) -> tuple[Player, ...]:
    """Seat a computer player for each strength in a list such as "easy,hard"."""
    for strength in strengths.casefold().replace(",", " ").split():
        if strength not in get_args(Strength):
            raise Refused(f"An elf cannot be “{strength}”. Use easy, medium or hard.", "invalid")
        players += (elf(players, cast(Strength, strength)),)
    return players


def confusions(players: Sequence[Player]) -> list[str]:
    """Warnings about names that sound like each other or like a one-word command."""
    sounds = [(player.name, player.spoken or player.name) for player in players]
    warnings = [
        f"{first} and {second} sound alike. Give one a nickname, or use seat numbers."
        for (first, one), (second, other) in combinations(sounds, 2)
        if _sound_alike(one, other)
    ]
    for name, sound in sounds:
        if not normalise(sound):
            warnings.append(f"{name} cannot be said aloud. Add a nickname, or use the seat number.")
        elif command := next((word for word in _BARE_COMMANDS if _sound_alike(sound, word)), None):
            warnings.append(f"{name} sounds like “{command}”. A nickname would be safer.")
    return warnings


def _read_player(entry: str | Player, place: int) -> Player:
    given = Player(entry) if isinstance(entry, str) else entry
    if len(given.nicknames) > limits.NICKNAMES:
        raise Refused(f"Player {place} has too many nicknames. Keep {limits.NICKNAMES}.", "invalid")
    nicknames = tuple(filter(None, map(tidy, given.nicknames)))
    player = replace(given, name=tidy(given.name), spoken=tidy(given.spoken), nicknames=nicknames)
    if not player.name:
        raise Refused(f"Player {place} has no name. Type one, or remove the seat.", "invalid")
    if any(len(name) > limits.NAME_LENGTH for name in _all_names(player)):
        raise Refused(
            f"Player {place}'s name is too long. Use {limits.NAME_LENGTH} characters at most.",
            "invalid",
        )
    return player


def _all_names(player: Player) -> list[str]:
    return [name for name in (player.name, player.spoken, *player.nicknames) if name]


def _sound_alike(first: str, second: str) -> bool:
    import jellyfish

    one, other = "".join(normalise(first)), "".join(normalise(second))
    if not (one.isascii() and other.isascii() and one and other):
        return False
    # A slip of one letter (Hank, bank) or the same consonants in a like spelling (Jon, John).
    slips = jellyfish.levenshtein_distance(one, other)
    same_consonants = jellyfish.metaphone(one) == jellyfish.metaphone(other)
    return slips <= 1 or (same_consonants and slips <= (min(len(one), len(other)) + 1) // 2)
