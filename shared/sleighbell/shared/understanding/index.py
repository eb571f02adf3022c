"""Patterns, filed under what they can begin with, so that few are tried at any one word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from sleighbell.shared.patterns import Either, Pattern, Slot, parse, slots, starts
from sleighbell.shared.phrases import Saying
from sleighbell.shared.understanding.book import Book, Certainty
from sleighbell.shared.understanding.english import english, in_full

GAP = "*"
_PART = "<part>"


class Way(NamedTuple):
    """One pattern of an intent or of a frame."""

    intent: str
    pattern: Pattern
    # None for a cue, which is no whole phrase.
    certainty: Certainty | None
    # Of two that fit equally well, the earlier is taken.
    order: int
    # It counts only while one of these intents is open.
    needs: tuple[str, ...] = ()
    # A sentence that it fits has a word from each of these, which is quicker to see than the fit.
    musts: tuple[frozenset[str], ...] = ()


class Source(NamedTuple):
    intent: str
    pattern: str
    certainty: Certainty | None = Certainty.SURE
    needs: tuple[str, ...] = ()


class Index:
    """Raises ValueError for a mistake in a pattern."""

    def __init__(self, patterns: Iterable[Source], parts: Mapping[str, str]) -> None:
        self.by_word: dict[str, list[Way]] = defaultdict(list)
        self.by_slot: dict[str, list[Way]] = defaultdict(list)
        self.words: set[str] = set()
        self._parts: dict[str, Pattern] = {}
        for name, source in parts.items():
            self._parts[name] = self._compile(f"the part {name}", source)
        for order, (intent, source, certainty, needs) in enumerate(patterns):
            whole = self._compile(intent, source)
            only = whole[0] if len(whole) == 1 else None
            for pattern in only.options if isinstance(only, Either) else (whole,):
                self._file(Way(intent, pattern, certainty, order, needs, tuple(_musts(pattern))))

    def _file(self, way: Way) -> None:
        firsts = set(starts(way.pattern))
        for word in (first for first in firsts if isinstance(first, str)):
            self.by_word[word].append(way)
        for kind in {first.kind for first in firsts if isinstance(first, Slot)}:
            self.by_slot[kind].append(way)

    def _compile(self, where: str, source: str) -> Pattern:
        marked = re.sub(r"<(.*?)>", rf"{{\1:{_PART}}}", source.replace(GAP, f"{{_:{GAP}}}"))
        try:
            return self._expand(parse.__wrapped__(marked))
        except KeyError as name:
            raise ValueError(f"{where} uses <{name.args[0]}>, which is not under [parts]") from None
        except ValueError as error:
            raise ValueError(f"in {where}, {error}") from None

    def _expand(self, pattern: Pattern) -> Pattern:
        expanded: list[str | Slot | Either] = []
        for part in pattern:
            if isinstance(part, str):
                expanded += in_full(part)
                self.words.update(in_full(part))
            elif isinstance(part, Either):
                expanded.append(Either(tuple([self._expand(option) for option in part.options])))
            else:
                expanded += self._parts[part.name] if part.kind == _PART else (part,)
        return tuple(expanded)


def _musts(pattern: Pattern) -> Iterator[frozenset[str]]:
    for part in pattern:
        if isinstance(part, str):
            yield frozenset((part,))
        elif isinstance(part, Either) and all(part.options):
            firsts = [next(_musts(option), None) for option in part.options]
            if None not in firsts:
                yield frozenset().union(*filter(None, firsts))


def index_of(book: Book) -> Index:
    """Equal books share one, since voice gets its books anew with every utterance."""
    return _index_of(msgspec.json.encode(msgspec.structs.replace(book, leanings=())))


@lru_cache(maxsize=32)
def _index_of(written: bytes) -> Index:
    book = msgspec.json.decode(written, type=Book)
    return Index(_patterns_in(book), english().parts | book.parts)


def _patterns_in(book: Book) -> Iterator[Source]:
    for intent, ways in book.intents.items():
        for sources, certainty in (
            ((*ways.means, *ways.sure), Certainty.SURE),
            (ways.likely, Certainty.LIKELY),
            (ways.addressed, Certainty.ADDRESSED),
            (ways.cues, None),
        ):
            yield from (
                Source(ways.stands_for or intent, x, certainty, ways.needs) for x in sources
            )


@lru_cache(maxsize=32)
def index_of_set_phrases(sayings: tuple[Saying, ...]) -> Index:
    """Without the calls of dice, which the books read better."""
    patterns = ((saying.intent, source) for saying in sayings for source in saying.patterns)
    single = (each for each in patterns if not any(x.repeats for x in slots(parse(each[1]))))
    return Index((Source(*each) for each in single), {})


@cache
def index_of_frames() -> Index:
    frames = english().frames.items()
    patterns = (Source(frame, source) for frame, sources in frames for source in sources)
    return Index(patterns, english().parts)
