"""One thing that somebody said, and all the phrases and frames that are to be found in it."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from sleighbell.shared import words
from sleighbell.shared.name_lists import TITLES
from sleighbell.shared.pattern_reader import MOST_NAMES_WORDS, MOST_TEXT_WORDS, Reader, Values
from sleighbell.shared.patterns import NEW_NAMES, NUMBER, TEXT, Slot
from sleighbell.shared.phrases import Grammar, Move
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.english import in_full, words_called
from sleighbell.shared.understanding.free_text import as_label, as_names, is_long_winded
from sleighbell.shared.understanding.index import GAP, Index, Way, index_of_frames
from sleighbell.shared.understanding.moment import CALLED, DICE, PLAYER, UP, Moment
from sleighbell.shared.understanding.throws import read_throws

MOST_GAP_WORDS = 4
MOST_COLOUR_WORDS = 3
# As in {label:..present}: a few words that end in an entry of that list.
ENDING_IN = ".."

_SINGULARS = {words.plural(unit): unit for unit in words.UNITS}
PLURALS = frozenset(_SINGULARS)
_PAUSE = re.compile(r"[,;:.!?…—–]|\s-\s")
_CLIPPED_VERB = re.compile("['’]s$")
_DEFINITE = re.compile(r"\b(the|that|this)\s+$", re.IGNORECASE)
_PRONOUN = re.compile(r"\s+one\b", re.IGNORECASE)
_FULL_STOP = re.compile(r"[!?…—–]|\w{4}\.")


class Phrase(NamedTuple):
    start: int
    end: int
    move: Move
    # None for a cue.
    certainty: Certainty | None
    order: tuple[int, int] = (0, 0)
    # It opens with a number, a name or the like, and so has no verb for "I'll" to lead to.
    is_bare: bool = False
    # How many of its words could have been any, and whether it opens or ends with one of those.
    free_words: int = 0
    opens_freely: bool = False
    ends_freely: bool = False


class Sentence(Reader):
    def __init__(self, text: str, moment: Moment) -> None:
        found = [x._replace(text=part) for x in words.split(text) for part in in_full(x.text)]
        found = [word for word in found if word.text not in words_called("swearing")] or found
        found[1:] = [_without_verb(word, before) for before, word in pairwise(found)]
        if found[2:] and _CLIPPED_VERB.search(text[: found[0].end]):
            # As in "three's my lucky number".
            found[0] = found[0]._replace(text=_SINGULARS.get(found[0].text, found[0].text))
        super().__init__(text, found, moment.lists, moment.entries)
        self.moment = moment
        self._filled: dict[tuple[str, int], list[tuple[int, str]]] = {}
        self._phrases: dict[int, list[Phrase]] = {}
        self._frames: dict[int, set[tuple[str, int]]] = {}
        self._by_slot: dict[Index, list[tuple[Slot, list[Way]]]] = {}
        # For each free text that was read: how sure it is, and where it starts and ends.
        self._free: dict[str, tuple[Certainty, int, int]] = {}
        for at, word in enumerate(self.words):
            is_done_by_player = self.words[at - 1 : at] in moment.entries(UP)
            self.forms[at] = {word, *_stems(word, is_done_by_player=is_done_by_player)}
        self._all_forms = {form for forms in self.forms for form in forms}

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def pauses(self) -> set[int]:
        """The positions with punctuation before them, and the two ends."""
        inner = (at for at in range(1, len(self)) if _PAUSE.search(self._before(at)))
        return {0, *inner, len(self)}

    def frames(self, at: int) -> set[tuple[str, int]]:
        """The frames that begin here, each with its end."""
        if at not in self._frames:
            ways = self._ways(index_of_frames(), at)
            self._frames[at] = {
                (x.intent, end) for x in ways for end, _ in self.read(x.pattern, at)
            }
            self._frames[at] -= {(way.intent, at) for way in ways}
        return self._frames[at]

    def spans_of(self, frame: str) -> list[tuple[int, int]]:
        found = ((at, end) for at in range(len(self)) for x, end in self.frames(at) if x == frame)
        return sorted(found)

    def phrases(self, at: int) -> list[Phrase]:
        """The phrases and cues that begin here, whether or not they are legal now."""
        if at not in self._phrases:
            found = [
                self._phrase(way, rank, at, end, values)
                for rank, index in enumerate(self.moment.indexes)
                for way in self._ways(index, at)
                for end, values in set(self.read(way.pattern, at))
                if end > at
            ]
            self._phrases[at] = sorted(
                (*found, *self._fixed(at)), key=lambda x: (x.order, sorted(x.move.values.items()))
            )
        return self._phrases[at]

    def all_phrases(self) -> Iterator[Phrase]:
        return (phrase for at in range(len(self)) for phrase in self.phrases(at))

    def knows(self, at: int) -> bool:
        """Whether the word there is in any phrase or frame."""
        return any(map(self.moment.knows, self.forms[at]))

    def is_name(self, at: int) -> bool:
        """Whether the word there is part of a player's name, or is written as a stranger's is."""
        if self.knows(at):
            return self.words[at] in self.moment.openings_of_names
        return at not in self.pauses and self.written(at, at + 1)[0].isupper()

    @property
    def has_only_soft_colour(self) -> bool:
        """Whether `without_colour` drops no word that could have been anything."""
        return all(self.knows(at) or x in words_called("soft") for at, x in enumerate(self.words))

    def without_colour(self) -> "Sentence | None":
        """None if it has no such words, or too many. One that could change a number stays."""
        soft = words_called("soft")
        colour = [x for at, x in enumerate(self.found) if x.text in soft or not self.knows(at)]
        spans = sorted({(word.start, word.end) for word in colour}, reverse=True)
        if not 0 < len(colour) <= min(MOST_COLOUR_WORDS, len(self) - 1):
            return None
        if not all(_is_colour(self.text, word) for word in colour):
            return None
        text = self.text
        for start, end in spans:
            if _DEFINITE.search(text[:start]) and _PRONOUN.match(text[end:]):
                # Without its "big", "the big one" would be a number.
                return None
            text = text[:start] + text[end:]
        return Sentence(text, self.moment)

    def took_free_text(self, move: Move) -> bool:
        texts = {tagged.rpartition("\0")[2] for tagged in self._free}
        return any(not value.isdecimal() and value in texts for value in move.values.values())

    def fill(self, slot: Slot, at: int) -> Iterator[tuple[int, str]]:
        if (slot.kind, at) not in self._filled:
            self._filled[slot.kind, at] = list(self._fill(slot, at))
        return iter(self._filled[slot.kind, at])

    def _fill(self, slot: Slot, at: int) -> Iterator[tuple[int, str]]:
        kind = slot.kind
        if "=" in kind:
            yield at, ""
        elif kind == GAP:
            yield from ((end, "") for end in self._gap_ends(at))
        elif kind == DICE:
            yield from read_throws(self, at, self.moment.dice) if self.moment.dice else ()
        elif slot.is_free or kind.startswith(ENDING_IN):
            yield from self._free_text(kind, at)
        elif kind not in (NUMBER, "times", CALLED) and self._is_a_count(at):
            return
        elif kind in ("times", PLAYER) or not self._is_pronoun(at):
            yield from super().fill(slot, at)
            if kind in (PLAYER, UP) and any(map(_goes_before_a_name, self.words[at : at + 1])):
                yield from super().fill(slot, at + 1)

    def _gap_ends(self, at: int) -> range:
        """It skips no "not", so that "Pete isn't leaving" is not "Pete … leaving"."""
        ahead, barred = self.words[at : at + MOST_GAP_WORDS], words_called("never skipped")
        return range(at, at + len(list(takewhile(lambda word: word not in barred, ahead))) + 1)

    def _is_a_count(self, at: int) -> bool:
        """ "Those two" are two dice or two gifts, and neither is number two."""
        if at in self.pauses or self.words[at] not in words_called("counts"):
            return False
        return self.words[at - 1] in words_called("before a count")

    def _is_pronoun(self, at: int) -> bool:
        """ "The big ones" and "the one that says three" have no number one in them."""
        if self.words[at : at + 1] not in (("one",), ("ones",)):
            return False
        if self.moment.dice and self.words[at - 1 : at] == ("another",):
            return False
        if not words_called("before a pronoun").isdisjoint(self.words[at - 1 : at]):
            return at not in self.pauses
        after = self.words[at + 1 : at + 2]
        describing = words_called("after a pronoun")
        is_described = after in self.entries(PLAYER) or not describing.isdisjoint(after)
        is_definite = self.text[: self.found[at].start].lower().endswith("the ")
        return is_described and (is_definite or after == ("of",)) and at + 1 not in self.pauses

    def _free_text(self, kind: str, at: int) -> Iterator[tuple[int, str]]:
        are_names = kind == NEW_NAMES
        for end, text in self.any_text(at, MOST_NAMES_WORDS if are_names else MOST_TEXT_WORDS):
            if end - 1 > at and (_FULL_STOP if are_names else _PAUSE).search(self._last(end - 1)):
                return
            if end < len(self) and self.found[end].start == self.found[end - 1].start:
                continue
            has_capitals, knows = not self.text.islower(), self.moment.knows
            certainty = (
                as_names(text, knows, has_capitals=has_capitals) if are_names else as_label(text)
            )
            if kind not in (TEXT, NEW_NAMES) and certainty is not None:
                heads = self.entries(kind.removeprefix(ENDING_IN))
                is_listed = any(self.words[start:end] in heads for start in range(at, end))
                # "A bowl" may be a present, but "the bowl" is on the table.
                is_plain = is_listed and not is_long_winded(
                    text if at else self.text[: self.found[end - 1].end]
                )
                certainty = Certainty.SURE if is_plain else None
            last = self.words[end - 1]
            if certainty is not None:
                self._free[_tagged(kind, text)] = certainty, at, end
                yield end, _tagged(kind, text)
            elif last in words_called("small") and last not in words_called("joining"):
                return

    def _ways(self, index: Index, at: int) -> list[Way]:
        ways = [x for form in self.forms[at] for x in self._possible(index.by_word.get(form, []))]
        if index not in self._by_slot:
            filed = ((kind, self._possible(more)) for kind, more in index.by_slot.items())
            self._by_slot[index] = [(Slot(x, x, repeats=False), more) for x, more in filed if more]
        for slot, more in self._by_slot[index]:
            if next(self.fill(slot, at), None):
                ways += more
        return ways

    def _possible(self, ways: list[Way]) -> list[Way]:
        lacks, is_open = self._all_forms.isdisjoint, self.moment.expected.keys()
        worded = (way for way in ways if not any(map(lacks, way.musts)))
        return [way for way in worded if not way.needs or not is_open.isdisjoint(way.needs)]

    def _phrase(self, way: Way, rank: int, at: int, end: int, filled: Values) -> Phrase:
        values, certainty, first, last = {}, way.certainty, -1, -1
        for name, value in filled:
            name, _, constant = name.partition("=")
            if value in self._free:
                grade, first, last = self._free[value]
                certainty = None if certainty is None else min(certainty, grade)
                if last < end:
                    # In "Jo's playing", the end of her name is the verb.
                    value = _CLIPPED_VERB.sub("", value)
            if name != "_":
                values[name] = constant or value.rpartition("\0")[2]
        is_bare = any(self.words[at : at + 1] in self.entries(kind) for kind in ("number", PLAYER))
        is_bare |= self.words[at].removesuffix("s").removesuffix("xe") in (*words.UNITS, "si")
        move, order = Move(way.intent, values), (rank, way.order)
        return Phrase(
            at, end, move, certainty, order, is_bare, last - first, first == at, last == end
        )

    def _fixed(self, at: int) -> Iterator[Phrase]:
        """A button's phrase, as the same move that a pattern would give."""
        moment = self.moment
        for end in range(at + 1, min(at + MOST_TEXT_WORDS, len(self)) + 1):
            said = self.words[at:end]
            if intent := moment.grammar.fixed_intent(said, self.written(at, end)):
                patterns = Grammar(moment.vocabulary, moment.expected)
                move = (":" in intent and patterns.match(self.written(at, end))) or Move(intent)
                yield Phrase(at, end, move, Certainty.SURE, (len(moment.indexes), 0), ":" in intent)

    def _before(self, at: int) -> str:
        return self.text[self.found[at - 1].end : self.found[at].start]

    def _last(self, at: int) -> str:
        """The word before this position, and what follows it."""
        return self.text[self.found[at - 1].start : self.found[at].start]


def _without_verb(word: words.Word, before: words.Word) -> words.Word:
    """In "number two's open" there are no twos."""
    single = _SINGULARS.get(word.text)
    return word._replace(text=single) if single and before.text == "number" else word


def _goes_before_a_name(word: str) -> bool:
    return word in TITLES or word in words_called("before a name")


def _is_colour(text: str, word: words.Word) -> bool:
    """Not part of a number, nor a name that nobody here has."""
    is_name = text[word.start].isupper() and text[: word.start].strip()[-1:].isalpha()
    return (
        word.text.isalpha()
        and word.text.isascii()
        and word.text not in words_called("sums")
        and not is_name
    )


def _tagged(kind: str, text: str) -> str:
    return f"{kind}\0{text}"


def _stems(word: str, *, is_done_by_player: bool) -> tuple[str, ...]:
    """What "stopping" and, after her name, "keeps" may be forms of. The past is no command."""
    if word.endswith("ing") and len(word) > 4:
        stem = word.removesuffix("ing")
        return stem, f"{stem}e", stem[:-1] if stem[-1] == stem[-2] else stem
    return (word[:-1], word.removesuffix("es")) if is_done_by_player and word[-1] == "s" else ()
