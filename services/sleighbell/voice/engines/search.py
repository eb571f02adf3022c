"""A beam search that holds Whisper to the legal phrases, beside its own free transcript."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sleighbell.shared.words import Words
from sleighbell.voice.engines.decoding import Decoding, Said
from sleighbell.voice.engines.phrasebook import (
    Phrasebook,
    Place,
    is_whole,
    next_words,
    takes_any_words,
    walk,
)
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.spellings import Spellings
from sleighbell.voice.engines.tokens import Tokens
from sleighbell.voice.engines.whisper_model import Tensor

BEAM = 10
# A path is dropped when its log probability is this far below that of the free transcript,
BELOW_TRANSCRIPT = 12.0
# or this far below that of a better path, or of a whole phrase.
BELOW_BEST = 7.0
BELOW_PHRASE = 5.5
# Once no legal path is left, a transcript longer than this is talk.
MOST_FREE_TOKENS = 16
SPARE_TOKENS = 10
MOST_TOKENS_A_SECOND = 7
# A transcript sparser than this has not reached the end: "Four. Four." is then two dice.
LEAST_TOKENS_A_SECOND = 1.3


class Found(NamedTuple):
    text: str
    # Its log probability, summed over its spellings, and the likeliest of those.
    score: float
    said: Said


class Findings(NamedTuple):
    # The likeliest first.
    phrases: list[Found]
    transcript: Found


@dataclass(eq=False)
class _Fork:
    """A tree of the tokens that spell whatever may come next."""

    onward: dict[int, "_Fork"] = field(default_factory=dict)
    # What the tokens up to here can mean. "The" and a comma mean no word.
    meanings: list[Words] = field(default_factory=list)


class _Path(NamedTuple):
    score: float
    said: Said
    words: Words
    place: Place
    # How far it is into the spelling of a word; none after its full stop.
    fork: _Fork | None


class _Free(NamedTuple):
    """A path that takes the likeliest token each time, after some legal words or none."""

    score: float
    said: Said
    words: Words
    free_from: int


class Search:
    """Made once for what can be said, and run on each utterance."""

    def __init__(self, tokens: Tokens, sayable: Sayable) -> None:
        self._tokens = tokens
        self._start = Phrasebook(sayable).start
        phrases = [phrase for phrases in sayable.fixed.values() for phrase in phrases]
        self._spellings = Spellings([*phrases, *sayable.names], sayable.names)
        self._forks: dict[tuple[Place, bool], _Fork] = {}
        self._stops = [tokens.of(mark)[0] for mark in ".!?"]

    def run(self, decoding: Decoding, seconds: float) -> Findings:
        paths = [_Path(0, (), (), self._start, self._fork(self._start, first=True))]
        frees = [_Free(0, (), (), 0)]
        transcript, phrases = Found("", 0, ()), dict[str, Found]()
        for length in range(int(SPARE_TOKENS + MOST_TOKENS_A_SECOND * seconds)):
            may_repeat = length >= LEAST_TOKENS_A_SECOND * seconds
            frees += [_Free(p.score, p.said, p.words, len(p.said)) for p in self._opening(paths)]
            saids = [*(path.said for path in paths), *(free.said for free in frees)]
            rows = dict(zip(saids, decoding.following(saids), strict=True))
            for free in frees[:]:
                found, longer = self._go_free(free, rows[free.said], may_repeat)
                frees.remove(free)
                frees += [longer] if longer else []
                if not free.words:
                    transcript = found
                elif not longer and len(free.said) > free.free_from:
                    _add(phrases, found)
            for path in paths:
                if path.words and (path.fork is None or self._may_stop(path)):
                    score = path.score + self._ending(path.said, rows[path.said], may_repeat)
                    _add(phrases, Found(" ".join(path.words), score, path.said))
            best = max((found.score for found in phrases.values()), default=-np.inf)
            floor = max(transcript.score - BELOW_TRANSCRIPT, best - BELOW_PHRASE)
            paths = self._extend(paths, rows, floor)
            frees = [free for free in frees if not free.words or free.score > floor]
            if not paths and all(len(free.said) > MOST_FREE_TOKENS for free in frees):
                break
        return Findings(sorted(phrases.values(), key=lambda found: -found.score), transcript)

    def _opening(self, paths: list[_Path]) -> list[_Path]:
        """The best path, if it has come to a place for free text."""
        return [
            path for path in paths[:2] if takes_any_words(path.place) and self._is_between(path)
        ]

    def _go_free(self, free: _Free, row: Tensor, may_repeat: bool) -> tuple[Found, _Free | None]:
        """What it says so far, and the path a token longer unless it has ended."""
        token = int(row[: self._tokens.end + 1].argmax())
        starts_again = bool(free.said) and free.said[-1] in self._stops and token == free.said[0]
        ended = token == self._tokens.end or (may_repeat and starts_again)
        score = free.score + (
            self._ending(free.said, row, may_repeat) if ended else float(row[token])
        )
        said = free.said if ended else (*free.said, token)
        text = " ".join((*free.words, self._tokens.text(said[free.free_from :])))
        return Found(text, score, said), None if ended else free._replace(score=score, said=said)

    def _extend(self, paths: list[_Path], rows: dict[Said, Tensor], floor: float) -> list[_Path]:
        moves = []
        for index, path in enumerate(paths):
            if path.fork:
                tokens = [*{*path.fork.onward, *(self._stops if self._may_stop(path) else ())}]
                scores = (rows[path.said][tokens] + path.score).tolist()
                moves += [(s, index, t) for s, t in zip(scores, tokens, strict=True) if s > floor]
        best = heapq.nlargest(BEAM, moves)
        return [
            longer
            for score, index, token in best
            if score > best[0][0] - BELOW_BEST
            for longer in self._take(paths[index], token, score)
        ]

    def _take(self, path: _Path, token: int, score: float) -> Iterator[_Path]:
        said = (*path.said, token)
        fork = path.fork.onward.get(token) if path.fork else None
        if token in self._stops and self._may_stop(path):
            yield _Path(score, said, path.words, path.place, None)
        if fork and fork.onward:
            yield _Path(score, said, path.words, path.place, fork)
        for words in fork.meanings if fork else ():
            place = walk(path.place, words)
            # Nothing can follow "the" or a comma but another word.
            place = place if words else frozenset(at for at in place if at[0].onward)
            yield _Path(score, said, (*path.words, *words), place, self._fork(place, first=False))

    def _may_stop(self, path: _Path) -> bool:
        return is_whole(path.place) and self._is_between(path)

    def _is_between(self, path: _Path) -> bool:
        return path.fork is self._fork(path.place, first=False)

    def _ending(self, said: Said, row: Tensor, may_repeat: bool) -> float:
        """How likely it is that nothing more was said. On a short window Whisper repeats itself."""
        if may_repeat and said and said[-1] in self._stops:
            return float(np.logaddexp(row[self._tokens.end], row[said[0]]))
        return float(row[self._tokens.end])

    def _fork(self, place: Place, *, first: bool) -> _Fork:
        if (place, first) not in self._forks:
            root = self._forks[place, first] = _Fork()
            for text, words in self._texts(place, first):
                fork = root
                for token in self._tokens.of(text):
                    fork = fork.onward.setdefault(token, _Fork())
                if words not in fork.meanings:
                    fork.meanings.append(words)
        return self._forks[place, first]

    def _texts(self, place: Place, first: bool) -> Iterator[tuple[str, Words]]:
        words = sorted(next_words(place))
        if words:
            yield from ((filler, ()) for filler in ((" The",) if first else (" the", ",")))
        for word in words:
            for spelling, meant in self._spellings.starting(word):
                if len(meant) == 1 or walk(place, meant):
                    capital = spelling[0].upper() + spelling[1:]
                    yield from ((f" {text}", meant) for text in (spelling, capital))
                    if not first:
                        yield from ((f"-{text}", meant) for text in (spelling, capital))
                    if not first and spelling.isdecimal():
                        yield spelling, meant


def _add(phrases: dict[str, Found], found: Found) -> None:
    if known := phrases.get(found.text):
        likelier = max(known, found, key=lambda each: each.score)
        found = likelier._replace(score=float(np.logaddexp(known.score, found.score)))
    phrases[found.text] = found
