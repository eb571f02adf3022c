"""The text that Whisper is told came just before: it sets the words and the style to expect."""

import random
from collections.abc import Iterable, Iterator

from sleighbell.shared.patterns import NUMBER, TEXT, Either, Pattern, Slot, parse
from sleighbell.shared.words import normalise
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.tokens import Tokens

# Every token delays the answer. Only moves, names and listed phrases may go past the first limit.
USUAL_TOKENS = 80
MOST_TOKENS = 200
# One sentence shows the wake word, or in wake-word mode one in so many.
WAKE_EVERY = 8
# Whisper does not expect to hear again what was said last, so no command comes last.
NEUTRAL = "Okay, your turn."
_EXAMPLES = {TEXT: "Aunt Helen", NUMBER: "two"}


def write_prompt(tokens: Tokens, sayable: Sayable) -> str:
    """As many of the legal words as fit, in whole phrases. The game's own moves get in first."""
    phrases = [ways[0] for ways in sayable.fixed.values() if ways]
    moves = len(sayable.choices) if sayable.expected else len(phrases)
    chosen: list[str] = []
    shown: set[str] = set()
    used = 0
    needed = (*phrases[:moves], *sayable.names)
    examples = list(_examples(sayable))
    awaited = filter(sayable.is_play, examples) if sayable.is_setting_up else ()
    for at, phrase in enumerate((*needed, *awaited, *phrases[moves:], *examples)):
        sentence = _sentence(phrase)
        size = len(tokens.of(f" {sentence}"))
        fits = used + size <= (MOST_TOKENS if at < len(needed) else USUAL_TOKENS)
        if fits and not shown.issuperset(normalise(phrase)):
            chosen.insert(0, sentence)
            shown.update(normalise(phrase))
            used += size
    # A list in order, such as "One. Two. Three.", would be continued instead of listened to.
    random.Random(0).shuffle(chosen)
    for at in range(0, len(chosen), WAKE_EVERY if sayable.needs_waking else MOST_TOKENS):
        chosen[at] = f"Sleigh bell, {chosen[at][0].lower()}{chosen[at][1:]}"
    return " ".join([*chosen, NEUTRAL])


def write_shortlist(phrases: Iterable[str]) -> str:
    """A prompt of a few phrases, which favours each of them alike."""
    return " ".join([*sorted(set(map(_sentence, phrases))), NEUTRAL])


def _sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:].rstrip('.!?')}."


def _examples(sayable: Sayable) -> Iterator[str]:
    for variety, saying in enumerate(sayable.grammar.sayings):
        words = list(_first_reading(sayable, parse(saying.patterns[0]), saying.intent, variety))
        if all(words):
            yield " ".join(words)


def _first_reading(sayable: Sayable, pattern: Pattern, intent: str, variety: int) -> Iterator[str]:
    """A slot that nothing can fill gives an empty word."""
    for part in pattern:
        if isinstance(part, Either):
            yield from _first_reading(sayable, part.options[0], intent, variety)
        elif isinstance(part, Slot):
            held = sayable.expected[intent].get(part.name)
            entries = sayable.vocabulary.lists.get(part.kind, {}).items()
            said = [ways[0] for value, ways in entries if ways and (held is None or value in held)]
            said = said or [_EXAMPLES.get(part.kind, "")]
            yield ", ".join(said[:6]) if part.repeats else said[variety % len(said)]
        else:
            yield part
