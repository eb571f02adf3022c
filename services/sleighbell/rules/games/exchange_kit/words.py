"""Gives the rest of the game what is in words.toml: `hand` there is `words.HAND`."""

import re
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

from sleighbell.rules.game import NUMBERS, PIPS, Lists, Say, normalise, plural, read_wording, spell
from sleighbell.rules.games.exchange_kit.dice import dice_of
from sleighbell.rules.games.exchange_kit.effects import MISS, Face
from sleighbell.rules.games.exchange_kit.state import State
from sleighbell.rules.games.left_sleigh_right.words import SAYINGS as CHIP_SAYINGS

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
WRAPPED, OPEN, LABEL = "wrapped", "open", "="
ANY_DOUBLE = "double"
_ARTICLE = re.compile(r"(?i)^(?:an?|the|some) (?=\S)")
SAYINGS = (*CHIP_SAYINGS, *WORDS.sayings)


def __getattr__(name: str) -> Say:
    return WORDS.line(name)


def lists(state: State) -> Lists:
    tags = _tags(len(state.holders()) if state.options.tags else 0)
    labels = _labels(tuple(state.labels.values()))
    part = state.part
    is_called_whole = state.options.race or len(part.dice.thrown) > 1
    results, hit = result_calls(part.die) if is_called_whole else {}, _the_hit(state)
    if hit and "1" in results:
        # "Ann got one" is the hit, and only "a one" is the number.
        results = results | {"1": tuple(way for way in results["1"] if way != "one")}
    return {
        "tag": tags,
        "gift": {**tags, **WORDS.lists["gift"], **labels},
        "face": face_calls(part.faces, part.dice.results[0]),
        "result": results,
        "hit": {hit: ("one", "another", "another one")} if hit else {},
        "pip": PIPS if len(part.dice.thrown) == 2 else {},
        "wrapping": WORDS.lists["wrapping"],
        "lock": WORDS.lists["lock"],
    }


def _the_hit(state: State) -> str | None:
    """What everyone in a race is rolling for, if that is one thing."""
    part = state.part
    hits = [str(number) for number, face in enumerate(part.faces, 1) if not face.is_miss]
    if not state.options.race or (hits[1:] and not part.dice.is_doubles):
        return None
    return ANY_DOUBLE if part.dice.is_doubles else next(iter(hits), None)


@lru_cache(maxsize=16)
def face_calls(faces: tuple[Face, ...], lowest: int = 1) -> dict[str, tuple[str, ...]]:
    """Each face by its name, unless an earlier face has that name, and by its number."""
    calls: dict[str, tuple[str, ...]] = {}
    taken = {normalise(spell(number)) for number in range(lowest, lowest + len(faces))} | {()}
    for number, face in enumerate(faces, 1):
        named = () if normalise(face.title) in taken or face == MISS else (face.title.lower(),)
        taken.add(normalise(face.title))
        calls[str(number)] = (*named, spell(lowest + number - 1))
    return calls


@cache
def result_calls(die: str) -> dict[str, tuple[str, ...]]:
    """How each face is called by what the dice came to. The first way has its article."""
    dice = dice_of(die)
    if not dice.is_doubles:
        results = enumerate(map(spell, dice.results), 1)
        return {str(face): (_with_article(said), said) for face, said in results}
    each = WORDS.lists["double-of"]["number"]
    return {
        **WORDS.lists["doubles"],
        **{
            str(n): tuple(way.format(one=spell(n), many=plural(spell(n))) for way in each)
            for n in dice.results
        },
    }


def rolled(state: State) -> str:
    """What the last throw came to."""
    assert state.thrown
    part, number = state.options.parts[state.thrown_in], state.thrown[0]
    if part.dice.is_doubles and number == 0 and state.pips:
        return WORDS.TWO_DICE.text(one=state.pips[0], other=state.pips[1])
    is_vague = part.dice.is_doubles and number and not state.pips
    return result_calls(part.die)[ANY_DOUBLE if is_vague else str(number)][0]


def _with_article(number: str) -> str:
    return f"{'an' if number.startswith('e') else 'a'} {number}"


def wrapped_gifts(count: int) -> str:
    return (WORDS.ONE_WRAPPED if count == 1 else WORDS.MANY_WRAPPED).text(count=count)


def tagged(state: State, tags: tuple[int, ...]) -> str:
    """What follows some gifts that are brought in."""
    if not state.options.tags:
        return ""
    if len(tags) > 4:
        return WORDS.TAGGED_FROM.text(first=tags[0], last=tags[-1])
    return WORDS.TAGGED.text(tags=[*map(spell, tags)])


@lru_cache(maxsize=16)
def _tags(count: int) -> dict[str, tuple[str, ...]]:
    return {str(tag): (spell(tag),) for tag in range(1, count + 1)}


@lru_cache(maxsize=16)
def _labels(labels: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Woolly socks are also "the socks", unless there are others."""
    nouns = Counter(normalise(label)[-1:] for label in set(labels))
    return {
        described(label): (label, *noun) if nouns[noun] == 1 and _is_own(noun, label) else (label,)
        for label in labels
        for noun in [normalise(label)[-1:]]
    }


def _is_own(noun: tuple[str, ...], label: str) -> bool:
    return noun not in (*NUMBERS, normalise(label), (WRAPPED,), (OPEN,))


def described(label: str) -> str:
    return LABEL + " ".join(normalise(label))


def gift_name(state: State, gift: int) -> str:
    if not state.options.tags:
        return WORDS.OPEN_GIFT.text() if gift in state.opened else WORDS.WRAPPED_GIFT.text()
    if label := state.labels.get(gift):
        return WORDS.LABELLED_GIFT.text(tag=gift, label=label)
    return WORDS.TAGGED_GIFT.text(tag=gift)


def called(state: State, gift: int) -> str:
    """As people would: "the socks", and by its number only until it has a label of its own."""
    label = _own_label(state, gift)
    return WORDS.THE_GIFT.text(label=label) if label else gift_name(state, gift)


def owned(state: State, gift: int) -> str:
    """What follows "your" or "Bob's"."""
    if not state.options.tags:
        return WORDS.OWNED_GIFT.text(wrapping=OPEN if gift in state.opened else WRAPPED)
    # "Your one" and "your two" would sound like a count.
    is_bare = gift > 2 and gift not in state.labels
    return spell(gift) if is_bare else _own_label(state, gift) or gift_name(state, gift)


def among(state: State, gift: int) -> str:
    """As one answer to a question."""
    if not state.options.tags:
        return WORDS.WHICH_ONE.text(wrapping=OPEN if gift in state.opened else WRAPPED)
    return called(state, gift) if _own_label(state, gift) else spell(gift)


def _own_label(state: State, gift: int) -> str:
    """Without its article, and only if no other gift has it."""
    if (label := state.labels.get(gift)) is None:
        return ""
    bare = _ARTICLE.sub("", label)
    alike = [
        it for it in state.labels.values() if normalise(_ARTICLE.sub("", it)) == normalise(bare)
    ]
    return bare if len(alike) == 1 else ""


def holder_name(state: State, seat: int | None) -> str:
    return WORDS.THE_SLEIGH.text() if seat is None else state.seats.name(seat)
