"""All that bears on a phrase's meaning at one moment: what is known, and which of it is open."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from sleighbell.shared.pattern_reader import Entries, Lists
from sleighbell.shared.patterns import NUMBER, Either, Pattern, Slot, parse, slots
from sleighbell.shared.phrases import NUMBERS, Cost, Expected, Grammar, Move, Vocabulary
from sleighbell.shared.understanding.book import Book, Ways
from sleighbell.shared.understanding.english import english, in_full_text
from sleighbell.shared.understanding.index import (
    Index,
    index_of,
    index_of_frames,
    index_of_set_phrases,
)
from sleighbell.shared.words import Words

# The lists of the players, of the one who is to act (by name, and as "I"), and of a die's faces.
PLAYER, UP, ME, CALLED = "player", "up", "me", "called"
# The slot of a whole throw, and the name that it is reported under.
DICE, FACES = "dice", "faces"
# The list of what may be thrown, in a game where everyone throws at once.
RESULT = "result"
KIN, NEIGHBOUR = "kin", "neighbour"
# The players who are present, going left.
SEATED = "seated"
ANSWERS = ("yes", "no")

_NO_WAYS = Ways()
_BLANK = re.compile(r"\{([^:=}]+)([:=]?)([^}]*)\}")


class Moment:
    """`dice` is how many real dice are waiting to be called, and `player` who is to act.

    "I" is the `speaker`, or if that is not known, the player who is to act.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        expected: Expected,
        fixed: Mapping[str, Sequence[str]],
        books: Sequence[Book] = (),
        dice: int | None = None,
        player: str | None = None,
        speaker: str | None = None,
    ) -> None:
        self.vocabulary = vocabulary
        self.expected = expected
        self.fixed = fixed
        self.books = books
        self.dice = dice
        self.player = player
        self.speaker = speaker or player
        self.grammar = Grammar(vocabulary, expected, fixed)
        self._entries: dict[str, Entries] = {NUMBER: NUMBERS}

    @cached_property
    def indexes(self) -> tuple[Index, ...]:
        return (*map(index_of, self.books), index_of_set_phrases(self.vocabulary.sayings))

    @cached_property
    def lists(self) -> Lists:
        """A book can add ways to say the entries of a turn's list, but no new entries.

        It knows an entry by its value, or by the first way to say it.
        """
        lists = {name: dict(entries) for name, entries in self.vocabulary.lists.items()}
        for extra in (english().lists, *(book.lists for book in self.books)):
            for name, entries in extra.items():
                known, is_new = lists.setdefault(name, {}), name not in self.vocabulary.lists
                if is_new and not known:
                    known.update(entries)
                    continue
                for key, ways in entries.items():
                    named = [value for value, said in known.items() if key in (value, said[0])]
                    for value in named or ([key] if is_new else []):
                        known[value] = (*known.get(value, ()), *ways)
        players = lists[PLAYER] = _with_kin(lists.get(PLAYER, {}))
        for seat, ways in self._neighbours():
            players[seat] += ways
        lists[UP] = {seat: ways for seat, ways in players.items() if self.player in ways[:1]}
        lists[ME] = {
            s: ("i", "me", "my") for s, ways in players.items() if self.speaker in ways[:1]
        }
        return lists

    def _neighbours(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """The speaker's two, each with the ways to say "the person on my left" or right."""
        seated = self.vocabulary.lists.get(SEATED, {})
        seats = list(seated)
        for at, seat in enumerate(seats):
            if self.speaker in seated[seat] and seats[1:]:
                for side, step in (("left", 1), ("right", -1)):
                    yield seats[(at + step) % len(seats)], english().lists[NEIGHBOUR][side]

    def entries(self, kind: str) -> Entries:
        if kind not in self._entries:
            listed = tuple([(value, tuple(x)) for value, x in self.lists.get(kind, {}).items()])
            self._entries[kind] = _entries(listed, owners=kind in (PLAYER, UP))
        return self._entries[kind]

    @cached_property
    def openings_of_names(self) -> set[str]:
        """Not those of "player two" or "my left hand neighbour"."""
        places = {said[0] for said in self.entries(NEIGHBOUR)} | {"player", "seat"}
        return {said[0] for said in self.entries(PLAYER)} - places

    @property
    def awaits_a_throw(self) -> bool:
        return bool(self.dice or self.lists.get(RESULT))

    def is_open(self, move: Move) -> bool:
        if (held := self.expected.get(move.intent)) is None:
            return move.intent in self.fixed and not move.values
        if self.miscounts(move):
            return False
        return all(
            value in held[slot] or set(value.split()) <= set(held[slot])
            for slot, value in move.values.items()
            if slot in held
        )

    def miscounts(self, move: Move) -> bool:
        """Whether it calls more or fewer dice than were thrown."""
        called = len(move.values.get(FACES, "").split())
        return bool(self.dice and called and called != self.dice)

    def is_answer(self, move: Move) -> bool:
        """To a question that the host has asked. It goes before any other reading."""
        return move.intent in ANSWERS and self.is_open(move)

    def is_hosts_job(self, move: Move) -> bool:
        """Whether nobody would tell a player to do it."""
        return any(book.intents.get(move.intent, _NO_WAYS).hosts_job for book in self.books)

    def knows(self, word: str) -> bool:
        in_patterns = any(word in index.words for index in (*self.indexes, index_of_frames()))
        return in_patterns or word in self._listed_words

    @cached_property
    def _listed_words(self) -> set[str]:
        kinds = (NUMBER, *self.lists.keys() - {KIN, NEIGHBOUR})
        return {word for kind in kinds for said in self.entries(kind) for word in said}

    def cost(self, move: Move) -> Cost:
        """That of the intent's first set phrase, or else of its everyday ways."""
        own = (saying.cost for saying in self.vocabulary.sayings if saying.intent == move.intent)
        given = (book.intents.get(move.intent, _NO_WAYS).cost for book in self.books)
        return next(chain(own, filter(None, given)), "move")

    def joined(self, first: Move, then: Move) -> Move | None:
        """What two moves come to, when they are said in one breath."""
        for fuller, other in ((first, then), (then, first)):
            is_same_thing = other.values or first.intent == then.intent
            is_within = is_same_thing and other.values.items() <= fuller.values.items()
            if is_within and (first.intent, then.intent) not in self._joins:
                return fuller
        intent = self._joins.get((first.intent, then.intent))
        if intent == first.intent and first.values.keys() == then.values.keys():
            # More of the same makes a list, as in "I'm Ann, and this is Bob".
            both = {slot: f"{it}, {then.values[slot]}" for slot, it in first.values.items()}
            return Move(intent, both)
        agree = all(first.values.get(slot, value) == value for slot, value in then.values.items())
        return Move(intent, first.values | then.values) if intent and agree else None

    def instead_of(self, move: Move) -> Move | None:
        """What a player means who will not make this move."""
        if not self.is_open(move):
            return None
        intents = (each for book in self.books for each in book.intents.items())
        return next((Move(it) for it, ways in intents if ways.instead_of == move.intent), None)

    def phrase_for(self, move: Move) -> str | None:
        """The plain way to say a move."""
        for book in self.books:
            for template in book.intents[move.intent].means if move.intent in book.intents else ():
                blanks = _BLANK.findall(template)
                if {name for name, _, _ in blanks} == move.values.keys() and all(
                    move.values[name] == value for name, sign, value in blanks if sign == "="
                ):
                    return _BLANK.sub(lambda blank: self._word(move, blank), template).strip()
        if move.values:
            return None
        if move.intent in self.fixed:
            return self.fixed[move.intent][0]
        sayings = (saying for saying in self.vocabulary.sayings if saying.intent == move.intent)
        return next((_first_reading(parse(saying.patterns[0])) for saying in sayings), None)

    def forms_of(self, intent: str) -> list[tuple[Slot, ...]]:
        """The sets of slots that it can have, the fullest first."""
        templates = (it for book in self.books for it in book.intents.get(intent, _NO_WAYS).means)
        return sorted((tuple(slots(parse(it))) for it in templates), key=len, reverse=True)

    @cached_property
    def _joins(self) -> dict[tuple[str, str], str]:
        intents = (each for book in self.books for each in book.intents.items())
        return {pair: intent for intent, ways in intents for pair in ways.joins}

    def _word(self, move: Move, blank: re.Match[str]) -> str:
        name, sign, kind = blank.groups()
        value = move.values[name]
        if sign == "=":
            return ""
        if kind == DICE:
            return ", ".join(self.lists[CALLED][face][0] for face in value.split())
        return self.lists.get(kind or name, {}).get(value, (value,))[0]


def _with_kin(players: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Grandma answers to Granny too, and Oliver to Ollie, unless someone else might."""
    named = dict(players)
    lowered = {seat: {way.lower() for way in ways} for seat, ways in players.items()}
    for kin in english().lists[KIN].values():
        seats = [seat for seat, ways in lowered.items() if not ways.isdisjoint(kin)]
        if len(seats) == 1:
            named[seats[0]] += kin
    return named


@lru_cache(maxsize=512)
def _entries(listed: tuple[tuple[str, tuple[str, ...]], ...], *, owners: bool) -> Entries:
    """An apostrophe may be left out, as in "Anns" and "santas bonus"."""
    written: dict[Words, tuple[str, ...]] = {}
    careless: dict[Words, tuple[str, ...]] = {}
    for value, ways in listed:
        for way in ways:
            if said := in_full_text(way):
                written[said] = tuple(dict.fromkeys((*written.get(said, ()), value)))
                careless[in_full_text(f"{way}s" if owners else re.sub("['’]", "", way))] = (value,)
    return careless | written


def _first_reading(pattern: Pattern) -> str:
    parts = (_first_reading(x.options[0]) if isinstance(x, Either) else x for x in pattern)
    return " ".join(part for part in parts if part and isinstance(part, str))
