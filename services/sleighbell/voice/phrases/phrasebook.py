"""The legal phrases as a network that is walked a word at a time. There are too many to list."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from sleighbell.shared.patterns import Either, Pattern, Slot, parse
from sleighbell.shared.phrases import Grammar
from sleighbell.shared.words import Words

# Fewer courtesies than the matcher allows: "oh", "so" and "then" mostly belong to talk.
_BEFORE = parse("[okay|um|uh|please]")
_AFTER = parse("[please]")
_WAKE = parse("[hey|okay] sleighbell")


@dataclass(eq=False)
class _Branch:
    """A tree of word sequences."""

    onward: dict[str, "_Branch"] = field(default_factory=dict)
    complete: bool = False


@dataclass(eq=False)
class _Step:
    """One of a tree's sequences, and then any of some other steps."""

    tree: _Branch
    then: list["_Step"]


# Every place in the network that the words so far can have reached.
Place = frozenset[tuple[_Branch, _Step]]

_END = _Step(_Branch(), [])
_ANY_WORDS = _Step(_Branch(), [])


class Phrasebook:
    """A walk can end where free text ends a phrase. Phrases with it elsewhere are left out."""

    def __init__(self, grammar: Grammar, *, needs_waking: bool = False) -> None:
        self._grammar = grammar
        self._ending = ending = self._link(_AFTER, [_END])
        phrases = [_Step(_tree(tuple(self._grammar.fixed)), ending)]
        for saying in self._grammar.sayings:
            for pattern in saying.patterns:
                phrases += self._link(parse(pattern), ending, saying.intent)
        first = self._link(_WAKE, [*phrases, _END] if needs_waking else phrases)
        if not needs_waking:
            first += self._link(_BEFORE, phrases)
        self.start: Place = frozenset((step.tree, step) for step in first)

    def _link(self, pattern: Pattern, then: list[_Step], intent: str = "") -> list[_Step]:
        for part in reversed(pattern):
            if isinstance(part, Either):
                options = [self._link(option, then, intent) for option in part.options]
                then = list(dict.fromkeys(step for option in options for step in option))
            elif isinstance(part, Slot) and part.is_free:
                then = [_ANY_WORDS] if then is self._ending else []
            elif isinstance(part, Slot):
                step = _Step(_tree(self._entries(part, intent)), list(then))
                if part.repeats:
                    step.then.append(step)
                then = [step] if then and step.tree.onward else []
            elif then:
                then = [_Step(_tree(((part,),)), then)]
        return then

    def _entries(self, slot: Slot, intent: str) -> tuple[Words, ...]:
        entries = self._grammar.entries(slot.kind)
        held = self._grammar.expected[intent].get(slot.name)
        if held is None:
            return tuple(entries)
        return tuple(said for said, values in entries.items() if not set(values).isdisjoint(held))


def next_words(place: Place) -> set[str]:
    return {word for branch, _ in place for word in branch.onward}


def is_whole(place: Place) -> bool:
    return (_END.tree, _END) in place


def takes_any_words(place: Place) -> bool:
    return (_ANY_WORDS.tree, _ANY_WORDS) in place


def walk(place: Place, words: Iterable[str]) -> Place:
    """Where some more words lead. It is empty if no phrase goes on that way."""
    for word in words:
        reached = set()
        for branch, step in place:
            if onward := branch.onward.get(word):
                reached.add((onward, step))
                if onward.complete:
                    reached.update((later.tree, later) for later in step.then)
        place = frozenset(reached)
    return place


def all_words(place: Place) -> set[str]:
    """Every word of every phrase that goes on from here."""
    seen, waiting = set(place), list(place)
    while waiting:
        reached = {(later.tree, later) for later in waiting.pop()[1].then}
        waiting += reached - seen
        seen |= reached
    return set().union(*map(_words_in, {branch for branch, _ in seen}))


@lru_cache(maxsize=2048)
def _words_in(tree: _Branch) -> frozenset[str]:
    return frozenset(tree.onward).union(*map(_words_in, tree.onward.values()))


@lru_cache(maxsize=2048)
def _tree(sequences: tuple[Words, ...]) -> _Branch:
    root = _Branch()
    for words in sequences:
        branch = root
        for word in words:
            branch = branch.onward.setdefault(word, _Branch())
        branch.complete = True
    return root
