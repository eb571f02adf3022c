"""A beam search that holds Whisper to the legal phrases, beside its own free transcript."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sleighbell.shared.words import Words
from sleighbell.voice.audio.spectrum import Tensor
from sleighbell.voice.engines.whisper.decoding import Decoding, Said
from sleighbell.voice.engines.whisper.tokens import Tokens
from sleighbell.voice.phrases.phrasebook import (
    Place,
    is_whole,
    next_words,
    takes_any_words,
    walk,
)
from sleighbell.voice.phrases.sayable import Sayable
from sleighbell.voice.phrases.spellings import Spellings

BEAM = 6
# A path is dropped when its log probability is this far below that of any other text.
BELOW_BEST = 7.0
# Once no legal path is left, a transcript longer than this goes on only if it could be a command.
MOST_FREE_TOKENS = 8
MOST_TOKENS = 60


class Found(NamedTuple):
    text: str
    # Its log probability, summed over its spellings, and the likeliest of those.
    score: float
    said: Said


class Findings(NamedTuple):
    # The likeliest first.
    phrases: list[Found]
    transcript: Found
    # Whether the transcript was taken to its end.
    is_whole: bool


@dataclass(eq=False)
class _Fork:
    """A tree of the tokens that spell whatever may come next."""

    onward: dict[int, "_Fork"] = field(default_factory=dict)
    # What the tokens up to here can mean. "The" means no word.
    meanings: list[Words] = field(default_factory=list)


class _Path(NamedTuple):
    score: float
    said: Said
    words: Words
    place: Place
    # How far it is into the spelling of a word.
    fork: _Fork


class _Free(NamedTuple):
    """A path that takes the likeliest token each time, after some legal words or none."""

    score: float
    said: Said
    after: _Path


class Search:
    """Made once for what can be said, and run on each utterance."""

    def __init__(self, tokens: Tokens, sayable: Sayable) -> None:
        self._tokens = tokens
        self._sayable = sayable
        self._spellings = Spellings(sayable)
        self._forks: dict[Place, _Fork] = {}
        start = sayable.phrasebook.start
        self._start = _Path(0, (), (), start, self._fork(start))

    def run(self, decoding: Decoding) -> Findings:
        paths, frees = [self._start], [_Free(0, (), self._start)]
        transcript, phrases = Found("", 0, ()), dict[str, Found]()
        for _ in range(MOST_TOKENS):
            between = [path for path in paths if path.fork is self._fork(path.place)]
            frees += [_Free(p.score, p.said, p) for p in between[:2] if takes_any_words(p.place)]
            saids = [*(path.said for path in paths), *(free.said for free in frees)]
            rows = dict(zip(saids, decoding.following(saids), strict=True))
            steps = [(free, *self._go_free(free, rows[free.said])) for free in frees]
            for free, found, longer in steps:
                if not free.after.words:
                    transcript = found
                elif not longer and free.said != free.after.said:
                    _add(phrases, found)
            for path in between:
                if is_whole(path.place):
                    score = path.score + float(rows[path.said][self._tokens.end])
                    _add(phrases, Found(" ".join(path.words), score, path.said))
            floor = max(found.score for found in (transcript, *phrases.values())) - BELOW_BEST
            paths = self._extend(paths, rows, floor)
            frees = [x for _, _, x in steps if x and (x.score > floor or not x.after.words)]
            is_open = any(free.after.words for free in frees)
            if not paths and not is_open and (not frees or self._is_talk(transcript)):
                break
        ranked = sorted(phrases.values(), key=lambda found: -found.score)
        return Findings(ranked, transcript, is_whole=not frees)

    def _is_talk(self, transcript: Found) -> bool:
        is_long = len(transcript.said) > MOST_FREE_TOKENS
        return is_long and not self._sayable.could_be_command(transcript.text)

    def _go_free(self, free: _Free, row: Tensor) -> tuple[Found, _Free | None]:
        """What it says so far, and the path a token longer unless it has ended."""
        token, after = int(row[: self._tokens.end + 1].argmax()), free.after
        ended, score = token == self._tokens.end, free.score + float(row[token])
        said = free.said if ended else (*free.said, token)
        text = " ".join((*after.words, self._tokens.text(said[len(after.said) :])))
        found = Found(text, score, said)
        return found, None if ended else _Free(score, said, after)

    def _extend(self, paths: list[_Path], rows: dict[Said, Tensor], floor: float) -> list[_Path]:
        moves = []
        for index, path in enumerate(paths):
            tokens = list(path.fork.onward)
            scores = (rows[path.said][tokens] + path.score).tolist()
            moves += [(s, index, t) for s, t in zip(scores, tokens, strict=True) if s > floor]
        return [
            longer
            for score, index, token in heapq.nlargest(BEAM, moves)
            for longer in self._take(paths[index], token, score)
        ]

    def _take(self, path: _Path, token: int, score: float) -> Iterator[_Path]:
        said, fork = (*path.said, token), path.fork.onward[token]
        if fork.onward:
            yield _Path(score, said, path.words, path.place, fork)
        for words in fork.meanings:
            place = walk(path.place, words)
            # Nothing can follow "the" but another word.
            place = place if words else frozenset(at for at in place if at[0].onward)
            yield _Path(score, said, (*path.words, *words), place, self._fork(place))

    def _fork(self, place: Place) -> _Fork:
        if place not in self._forks:
            root = self._forks[place] = _Fork()
            for text, words in self._texts(place):
                fork = root
                for token in self._tokens.of(f" {text}"):
                    fork = fork.onward.setdefault(token, _Fork())
                if words not in fork.meanings:
                    fork.meanings.append(words)
        return self._forks[place]

    def _texts(self, place: Place) -> Iterator[tuple[str, Words]]:
        if words := sorted(next_words(place)):
            yield "the", ()
        for word in words:
            for spelling, meant in self._spellings.starting(word):
                if len(meant) == 1 or walk(place, meant):
                    # Whisper gives a capital to what it takes for a name.
                    for text in (spelling, spelling.lower(), spelling.capitalize()):
                        yield text, meant


def _add(phrases: dict[str, Found], found: Found) -> None:
    if known := phrases.get(found.text):
        likelier = max(known, found, key=lambda each: each.score)
        found = likelier._replace(score=float(np.logaddexp(known.score, found.score)))
    phrases[found.text] = found
