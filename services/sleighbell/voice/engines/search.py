"""A beam search that holds Whisper to the legal phrases, beside its own free transcript."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sleighbell.shared.words import Words
from sleighbell.voice.engines.phrasebook import Phrasebook, Place, is_whole, next_words, walk
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.spellings import Spellings
from sleighbell.voice.engines.tokens import Tokens
from sleighbell.voice.engines.whisper_model import Decoding, Said, Tensor

BEAM = 10
# A path is dropped when its log probability is this far below that of the free transcript,
BELOW_TRANSCRIPT = 12.0
# or this far below that of a better path or a whole phrase.
BELOW_BEST = 7.0


class Findings(NamedTuple):
    # The log probability of each legal phrase, summed over its spellings.
    phrases: dict[Words, float]
    # The likeliest spelling of each.
    spellings: dict[Words, Said]
    free: Said
    transcript: str
    transcript_score: float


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


class Search:
    """Made once for what can be said, and run on each utterance."""

    def __init__(self, tokens: Tokens, sayable: Sayable) -> None:
        self._tokens = tokens
        self._start = Phrasebook(sayable).start
        phrases = [phrase for phrases in sayable.fixed.values() for phrase in phrases]
        self._spellings = Spellings([*phrases, *sayable.names], sayable.names)
        self._forks: dict[tuple[Place, bool], _Fork] = {}
        self._stops = [tokens.of(mark)[0] for mark in ".!?"]

    def run(self, decoding: Decoding, most_tokens: int) -> Findings:
        paths = [_Path(0, (), (), self._start, self._fork(self._start, first=True))]
        phrases: dict[Words, float] = {}
        spellings: dict[Words, Said] = {}
        free: Said = ()
        free_score, free_done = 0.0, False
        for _ in range(most_tokens):
            rows = decoding.following([p.said for p in paths] + ([] if free_done else [free]))
            if not free_done:
                token = int(rows[-1][: self._tokens.end + 1].argmax())
                free_done = token == self._tokens.end or self._starts_again(free, token)
                free_score += self._ending(free, rows[-1]) if free_done else float(rows[-1][token])
                free = free if free_done else (*free, token)
            for path, row in zip(paths, rows, strict=False):
                if path.words and (path.fork is None or self._may_stop(path)):
                    score = path.score + self._ending(path.said, row)
                    if score > phrases.get(path.words, -np.inf):
                        spellings[path.words] = path.said
                    phrases[path.words] = np.logaddexp(phrases.get(path.words, -np.inf), score)
            floor = max(
                free_score - BELOW_TRANSCRIPT, max(phrases.values(), default=-np.inf) - BELOW_BEST
            )
            paths = self._extend(paths, rows, floor)
            if free_done and not paths:
                break
        return Findings(phrases, spellings, free, self._tokens.text(free), free_score)

    def _extend(self, paths: list[_Path], rows: list[Tensor], floor: float) -> list[_Path]:
        moves = []
        for index, (path, row) in enumerate(zip(paths, rows, strict=False)):
            if path.fork:
                tokens = [*path.fork.onward, *(self._stops if self._may_stop(path) else ())]
                scores = (row[tokens] + path.score).tolist()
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
        if fork is None or fork.onward:
            yield _Path(score, said, path.words, path.place, fork)
        for words in fork.meanings if fork else ():
            place = walk(path.place, words)
            # Nothing can follow "the" or a comma but another word.
            place = place if words else frozenset(at for at in place if at[0].onward)
            yield _Path(score, said, (*path.words, *words), place, self._fork(place, first=False))

    def _may_stop(self, path: _Path) -> bool:
        return is_whole(path.place) and path.fork is self._fork(path.place, first=False)

    def _starts_again(self, said: Said, token: int) -> bool:
        return bool(said) and said[-1] in self._stops and token == said[0]

    def _ending(self, said: Said, row: Tensor) -> float:
        """How likely it is that nothing more was said. On a short window Whisper repeats itself."""
        if said and said[-1] in self._stops:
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
