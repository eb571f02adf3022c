"""Gives what is in english.toml: the words that go round any command, in any game."""

import re
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from sleighbell.shared.words import Words, normalise

_DRAWN_OUT = re.compile(r"([a-z])\1\1+")


class English(Struct, frozen=True, forbid_unknown_fields=True):
    parts: dict[str, str]
    frames: dict[str, tuple[str, ...]]
    lists: dict[str, dict[str, tuple[str, ...]]]
    same: dict[str, str]
    words: dict[str, str]


@cache
def english() -> English:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=English)


@cache
def words_called(name: str) -> frozenset[str]:
    return frozenset(english().words[name].split())


@lru_cache(maxsize=4096)
def in_full(word: str) -> Words:
    """The word as patterns have it: "gonna" is `going to`, and "nooo" is `no`."""
    word = _DRAWN_OUT.sub(r"\1", word)
    same = english().same.get(word)
    return (word,) if same is None else normalise(same)


def in_full_text(text: str) -> Words:
    return tuple(part for word in normalise(text) for part in in_full(word))
