"""What can be said at one moment, in the forms that a recogniser needs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property

from sleighbell.shared.messages import Turn
from sleighbell.shared.patterns import TEXT, Either, Pattern, Slot, parse
from sleighbell.shared.phrases import Cost, Expected, Grammar, Move, Vocabulary
from sleighbell.shared.words import WAKE_WORDS, normalise
from sleighbell.voice.phrases.phrasebook import Phrasebook

# The wake word alone, which opens the host's ear for the next phrase.
WAKE = Move("wake word")

_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Sayable:
    # Phrases that are taken word for word, by their intent. The first of each is the usual one.
    fixed: dict[str, tuple[str, ...]]
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    expected: Expected = field(default_factory=dict)
    # The intents in `fixed` that are the game's own moves.
    choices: tuple[str, ...] = ()
    # The players' names, spoken forms and nicknames.
    names: tuple[str, ...] = ()
    # Only a phrase with the wake word counts.
    needs_waking: bool = False
    # How many real dice are waiting to be called, if that is known.
    dice: int | None = None

    @classmethod
    def of_turn(cls, turn: Turn) -> "Sayable":
        return cls(
            {choice.id: choice.phrases for choice in (*turn.choices, *turn.actions)},
            turn.vocabulary,
            turn.expected,
            tuple(choice.id for choice in turn.choices),
            tuple(name for ways in ways_to_name(turn) for name in ways),
            turn.preferences.listening == "wake",
            turn.keypad.count if turn.keypad else None,
        )

    @classmethod
    def of_phrases(cls, phrases: Iterable[str], sound_alikes: Iterable[str] = ()) -> "Sayable":
        """A capital within a phrase is taken to mark a name."""
        fixed: dict[str, tuple[str, ...]] = {phrase: (phrase,) for phrase in phrases}
        inner = (word for phrase in fixed for word in _LETTERS.findall(phrase)[1:])
        names = tuple(dict.fromkeys(x for x in inner if x.istitle() and x != "I"))
        return cls(fixed, Vocabulary(sound_alikes=tuple(sound_alikes)), names=names)

    def __getstate__(self) -> dict[str, object]:
        """It is sent to the recogniser with every utterance, and without its grammars is small."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.vocabulary, self.expected, self.fixed)

    @cached_property
    def _patterns_alone(self) -> Grammar:
        return Grammar(self.vocabulary, self.expected)

    @cached_property
    def _everything(self) -> Grammar:
        return Grammar(self.vocabulary)

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook(self.grammar, needs_waking=self.needs_waking)

    def meaning(self, text: str) -> Move | None:
        """What a phrase does now. Two ways to say one thing get the same answer."""
        move = self.grammar.match(text)
        if move is None:
            return WAKE if normalise(text.lower().removeprefix("hey")) in WAKE_WORDS else None
        if move.intent in self.fixed and not move.values:
            return self._patterns_alone.match(self.fixed[move.intent][0]) or move
        return move

    def is_known(self, text: str) -> bool:
        """Whether the table understands a phrase, even though it may not be legal now."""
        move = self._everything.match(text)
        return move is not None and not self.free_text(move)

    def cost(self, text: str) -> Cost:
        move = self.grammar.match(text)
        if move and move.intent in self.choices and not move.values:
            return "move"
        reading = (self._patterns_alone if move else self._everything).read(text)
        return reading.saying.cost if reading and reading.saying else "move"

    def free_text(self, move: Move) -> list[str]:
        """The parts of a move that could have been any words at all."""
        open_slots = {slot.name for slot in self._slots(move.intent) if slot.kind == TEXT}
        return [value for name, value in move.values.items() if name in open_slots]

    def opens_free_text(self, text: str) -> bool:
        """Whether a phrase that holds free text may begin or end as this text does."""
        words = text.split()
        ends = ((words[:size], words[len(words) - size :]) for size in range(1, min(len(words), 6)))
        return any(
            self.grammar.match(" ".join(trial))
            for head, tail in ends
            for trial in ([*head, "someone"], ["someone", *tail])
        )

    @cached_property
    def takes_calls(self) -> bool:
        """Whether a row of dice may be read out."""
        return any(slot.repeats for intent in self.expected for slot in self._slots(intent))

    def is_part_of_call(self, text: str) -> bool:
        """Whether this calls some dice, and there may be more to come."""
        move = self.grammar.match(text)
        if move is None or not any(slot.repeats for slot in self._slots(move.intent)):
            return False
        return self.dice is None or len(" ".join(move.values.values()).split()) < self.dice

    def _slots(self, intent: str) -> Iterator[Slot]:
        for saying in self.vocabulary.sayings:
            if saying.intent == intent:
                for pattern in saying.patterns:
                    yield from _slots_of(parse(pattern))


def ways_to_name(turn: Turn) -> list[tuple[str, ...]]:
    """Each player's name and nicknames, without the seat numbers, which always work."""
    seats = turn.vocabulary.lists.get("player", {}).values()
    named = ([way for way in ways if not way.startswith(("player ", "seat "))] for ways in seats)
    return [tuple(ways) for ways in named if ways]


def _slots_of(pattern: Pattern) -> Iterator[Slot]:
    for part in pattern:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Either):
            for option in part.options:
                yield from _slots_of(option)


def has_wake_word(text: str) -> bool:
    said = normalise(text)
    return any(said[at : at + len(wake)] == wake for wake in WAKE_WORDS for at in range(len(said)))
