"""What can be said at one moment, in the forms that a recogniser needs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property

from sleighbell.shared.messages import Language, Turn
from sleighbell.shared.patterns import Slot, parse, slots
from sleighbell.shared.phrases import Cost, Expected, Grammar, Move, Vocabulary
from sleighbell.shared.understanding.book import Book, Certainty
from sleighbell.shared.understanding.clauses import is_all_lead
from sleighbell.shared.understanding.corrections import as_complaint, end_of_opening_slip
from sleighbell.shared.understanding.leanings import chances
from sleighbell.shared.understanding.meaning import Meaning, understand
from sleighbell.shared.understanding.moment import Moment
from sleighbell.shared.understanding.sentence import Sentence
from sleighbell.shared.understanding.whole import read_whole
from sleighbell.shared.words import WAKE_WORDS, normalise
from sleighbell.voice.phrases.phrasebook import Phrasebook

# The wake word alone, which opens the host's ear for the next phrase.
WAKE = Move("wake word")
# A sentence with more words that are in no phrase is talk.
MOST_UNKNOWN_WORDS = 3
# Words that mean nothing yet, but are less likely than this to be talk, are half a command.
MOST_TALK_IN_HALF = 0.5
MOST_REMEMBERED = 200

# With nothing after it, a recogniser cannot tell which "to" it has heard.
_ROUND_TO = re.compile(r"\b(round|day|number) too?\b")
_FIGURES = re.compile(r"\d+")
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
    # The everyday ways to say things, and who is to act.
    books: tuple[Book, ...] = ()
    player: str | None = None
    # Whatever is heard is understood as the rest of this.
    said_before: str = ""

    @classmethod
    def of_turn(cls, turn: Turn, language: Language) -> "Sayable":
        return cls(
            {choice.id: choice.phrases for choice in (*turn.choices, *turn.actions)},
            turn.vocabulary,
            turn.expected,
            tuple(choice.id for choice in turn.choices),
            tuple(name for ways in ways_to_name(turn) for name in ways),
            turn.preferences.listening == "wake",
            turn.keypad.count if turn.keypad else None,
            language.books_for(turn.game),
            turn.up,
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
    def offered(self) -> tuple[str, ...]:
        """The usual phrase for each of the game's moves, with its numbers in words."""
        usual = (self.fixed[intent][0] for intent in self.choices if self.fixed[intent])
        return tuple(_FIGURES.sub(lambda it: " ".join(normalise(it[0])), x) for x in usual)

    @cached_property
    def offered_moves(self) -> list[Move]:
        return [move for phrase in self.offered if (move := self.meaning(phrase))]

    @cached_property
    def _patterns_alone(self) -> Grammar:
        return Grammar(self.vocabulary, self.expected)

    @cached_property
    def _everything(self) -> Grammar:
        return Grammar(self.vocabulary)

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook(self.grammar, needs_waking=self.needs_waking)

    @cached_property
    def _moment(self) -> Moment:
        known = self.vocabulary, self.expected, self.fixed, self.books
        return Moment(*known, self.dice, self.player)

    @cached_property
    def _meanings(self) -> dict[str, Meaning | None]:
        """No `lru_cache`, whose cycle would keep this and its books until the next collection."""
        return {}

    def understand(self, text: str) -> Meaning | None:
        """What the table would make of some words. A plain list is taken as it is."""
        if len(self._meanings) > MOST_REMEMBERED:
            self._meanings.clear()
        if text not in self._meanings:
            self._meanings[text] = self._understand(text)
        return self._meanings[text]

    def prepare(self) -> None:
        """Do now what the first utterance would wait for."""
        self._moment.knows("")

    def _understand(self, text: str) -> Meaning | None:
        if normalise(text.lower().removeprefix("hey")) in WAKE_WORDS:
            return Meaning(WAKE, Certainty.SURE, is_set_phrase=True)
        if self.vocabulary.sayings:
            whole = f"{self.said_before}, {text}" if self.said_before else text
            return understand(whole, self._moment)
        move = self.grammar.match(text)
        return Meaning(move, Certainty.SURE, is_set_phrase=True) if move else None

    def meaning(self, text: str) -> Move | None:
        """What a phrase does now. Two ways to say one thing get the same answer."""
        meaning = self.understand(text)
        if meaning is None or not meaning.is_legal or meaning.rivals:
            return None
        if (move := meaning.move).intent in self.fixed and not move.values:
            return self._patterns_alone.match(self.fixed[move.intent][0]) or move
        return move

    def cost(self, text: str) -> Cost:
        meaning = self.understand(text)
        if meaning is None or (meaning.move.intent in self.choices and not meaning.move.values):
            return "move"
        reading = (self._patterns_alone if meaning.is_legal else self._everything).read(text)
        return (
            reading.saying.cost if reading and reading.saying else self._moment.cost(meaning.move)
        )

    def plainly(self, text: str) -> str:
        """The set phrase for some words, if they are not one already."""
        meaning = self.understand(text)
        return (
            text
            if not meaning or meaning.is_set_phrase
            else self._moment.phrase_for(meaning.move) or text
        )

    def is_sure(self, text: str) -> bool:
        """Whether it is a legal command even when it is overheard."""
        meaning = self.understand(text)
        return bool(meaning and meaning.is_legal and meaning.certainty == Certainty.SURE)

    def is_a_players_move(self, text: str) -> bool:
        """Not a question, nor a request that only the host could meet."""
        move = self.meaning(text)
        return (
            move is not None and self.cost(text) != "free" and not self._moment.is_hosts_job(move)
        )

    def gives_a_reason(self, text: str) -> bool:
        """Any words can follow "because"."""
        return bool(Sentence(text, self._moment).spans_of("reason"))

    def chance_of_talk(self, text: str) -> float:
        """By how its words lean."""
        return chances(Sentence(text, self._moment)).of_talk

    def takes_free_text(self, text: str) -> bool:
        """Whether it gives a new name or a label."""
        move = self.meaning(text)
        return move is not None and any(slot.is_free for slot in self._slots(move.intent))

    def as_correction(self, text: str) -> str | None:
        return as_complaint(Sentence(text, self._moment))

    def knows(self, word: str) -> bool:
        return not self._unknown(word)

    def could_be_command(self, opening: str) -> bool:
        """Whether a sentence that begins so is worth hearing to its end."""
        return bool(self.books) and self._unknown(opening) <= MOST_UNKNOWN_WORDS

    def _unknown(self, text: str) -> int:
        sentence = Sentence(text, self._moment)
        return sum(not sentence.knows(at) for at in range(len(sentence)))

    def only_leads_in(self, text: str) -> bool:
        """As "well, I think I'll" and "in round two, Pete" do."""
        if not (self.books and text):
            return False
        sentence = Sentence(_ROUND_TO.sub(r"\1 two", text), self._moment)
        is_half = not self.meaning(text) and chances(sentence).of_talk < MOST_TALK_IN_HALF
        return is_half or is_all_lead(sentence)

    def is_a_name(self, text: str) -> bool:
        return bool(self.books) and normalise(text) in map(normalise, self.names)

    def opens_with_slip(self, text: str) -> bool:
        """As "no, wait, the sixes" does."""
        return bool(self.books and end_of_opening_slip(Sentence(text, self._moment)))

    def is_only_a_slip(self, text: str) -> bool:
        sentence = Sentence(text, self._moment)
        return bool(self.books) and 0 < end_of_opening_slip(sentence) == len(sentence)

    def ends_in_slip(self, text: str) -> bool:
        """As "the fives, no wait" does."""
        if not self.books:
            return False
        sentence = Sentence(text, self._moment)
        starts = [start for start, end in sentence.spans_of("slip") if end == len(sentence)]
        return min(starts, default=0) > 0

    @cached_property
    def takes_calls(self) -> bool:
        """Whether a row of dice may be read out."""
        return any(slot.repeats for intent in self.expected for slot in self._slots(intent))

    def is_part_of_call(self, text: str) -> bool:
        """Whether this calls some dice, and there may be more to come."""
        if not self.takes_calls:
            return False
        moves = [move for move, _ in read_whole(Sentence(text, self._moment))]
        calls = [
            " ".join(move.values.values()).split()
            for move in (self.grammar.match(text), *moves)
            if move and any(slot.repeats for slot in self._slots(move.intent))
        ]
        return bool(calls) and (self.dice is None or max(map(len, calls)) < self.dice)

    def _slots(self, intent: str) -> Iterator[Slot]:
        for saying in self.vocabulary.sayings:
            if saying.intent == intent:
                for pattern in saying.patterns:
                    yield from slots(parse(pattern))


def ways_to_name(turn: Turn) -> list[tuple[str, ...]]:
    """Each player's name and nicknames, without the seat numbers, which always work."""
    seats = turn.vocabulary.lists.get("player", {}).values()
    named = ([way for way in ways if not way.startswith(("player ", "seat "))] for ways in seats)
    return [tuple(ways) for ways in named if ways]
