"""The twelve-sided die: the effects that a face can have, and how a household sets them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from sleighbell.rules.options import mistake, read_keyword, read_table, read_words, slug
from sleighbell.shared.board import Symbol
from sleighbell.shared.errors import Refused
from sleighbell.shared.requests import FaceCard
from sleighbell.shared.view import Cue

EffectName = Literal[
    "blizzard-left",
    "blizzard-right",
    "regift-left",
    "regift-right",
    "regift-anyone",
    "sneaky-elf",
    "nice-elf",
    "snowball-fight",
    "naughty-elf",
    "santas-bonus",
    "open",
]
SIDES = 12
# The published rules stop after this face.
AUTHORS_FACES = 8


class Effect(NamedTuple):
    name: str
    announcement: str
    meaning: str
    symbol: Symbol
    cue: Cue = "dice"


EFFECTS: Mapping[EffectName, Effect] = {
    "blizzard-left": Effect(
        "Blizzard Left",
        "Blizzard!",
        "Everyone passes a gift to the left.",
        "blizzard-left",
        "blizzard-left",
    ),
    "blizzard-right": Effect(
        "Blizzard Right",
        "Blizzard!",
        "Everyone passes a gift to the right.",
        "blizzard-right",
        "blizzard-right",
    ),
    "regift-left": Effect(
        "Regift Left", "Regift left!", "Swap a gift with the player on your left.", "regift-left"
    ),
    "regift-right": Effect(
        "Regift Right",
        "Regift right!",
        "Swap a gift with the player on your right.",
        "regift-right",
    ),
    "regift-anyone": Effect(
        "Regift Anyone",
        "Regift anyone!",
        "Swap a gift with anyone. You pick both gifts.",
        "regift-anyone",
    ),
    "sneaky-elf": Effect(
        "Sneaky Elf", "Sneaky elf!", "Swap a gift with one in the sleigh.", "sneaky-elf"
    ),
    "nice-elf": Effect(
        "Nice Elf",
        "Nice elf!",
        "With two gifts, put one in the sleigh: a wrapped one if you can.",
        "nice-elf",
    ),
    "snowball-fight": Effect(
        "Snowball Fight",
        "Snowball fight!",
        "Challenge someone. The higher roll may swap, take a spare gift, or leave things be.",
        "snowball",
        "snowball",
    ),
    "naughty-elf": Effect(
        "Naughty Elf",
        "Naughty elf!",
        "With one gift, steal one from a player who has two.",
        "naughty-elf",
    ),
    "santas-bonus": Effect(
        "Santa's Bonus", "Santa's bonus!", "With one gift, take a second from the sleigh.", "santa"
    ),
    "open": Effect(
        "Open", "Open!", "Open one of your gifts. With none wrapped, pick someone else's.", "open"
    ),
}


class Face(Struct, frozen=True, omit_defaults=True):
    """A name or announcement that is left empty is the effect's own."""

    effect: EffectName
    name: str = ""
    announcement: str = ""

    @property
    def title(self) -> str:
        return self.name or EFFECTS[self.effect].name

    @property
    def cry(self) -> str:
        if self.announcement or self.name:
            return self.announcement or f"{self.name.rstrip('!.')}!"
        return EFFECTS[self.effect].announcement


CLASSIC = (*map(Face, EFFECTS), Face("open"))


def read_faces(key: str, written: object) -> tuple[Face, ...]:
    """A list of all twelve faces, or a table of those that differ, by number."""
    numbers = [str(number) for number in range(1, SIDES + 1)]
    if isinstance(written, list | tuple):
        if len(written) != SIDES:
            raise mistake(key, f"this lists {len(written)} faces", f"a list of {SIDES}")
        written = dict(zip(numbers, written, strict=True))
    given = read_table(key, written, numbers)
    faces = tuple(
        _read_face(f"{key}.{number}", given[number], usual) if number in given else usual
        for number, usual in zip(numbers, CLASSIC, strict=True)
    )
    if all(face.effect != "open" for face in faces):
        raise Refused(
            f'{key}: no face opens a gift, so the game could never end. Set 12 = "open".',
            "invalid",
        )
    return faces


def cards(faces: tuple[Face, ...]) -> tuple[FaceCard, ...]:
    return tuple(
        FaceCard(
            number,
            face.effect,
            face.title,
            face.cry,
            EFFECTS[face.effect].meaning,
            EFFECTS[face.effect].symbol,
            "house" if face != usual else "authors" if number <= AUTHORS_FACES else "ours",
        )
        for number, (face, usual) in enumerate(zip(faces, CLASSIC, strict=True), 1)
    )


def _read_face(key: str, written: object, usual: Face) -> Face:
    if not isinstance(written, Mapping):
        written = {"effect": written}
    parts = read_table(key, written, ("effect", "name", "announcement"))
    effect = read_keyword(f"{key}.effect", parts.get("effect", usual.effect), EFFECTS)
    name = read_words(f"{key}.name", parts.get("name", ""), 24)
    announcement = read_words(f"{key}.announcement", parts.get("announcement", ""), 120)
    # A form sends back the words that it was shown, which are no house rule.
    face = Face(effect, "" if slug(name) == slug(EFFECTS[effect].name) else name)
    return face if announcement in ("", face.cry) else Face(effect, face.name, announcement)
