"""The text that Whisper is told came just before: it sets the words and the style to expect."""

from sleighbell.shared.words import normalise
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.tokens import Tokens

MOST_TOKENS = 110


def write_prompt(tokens: Tokens, sayable: Sayable) -> str:
    """As many of the legal words as fit, in whole phrases, with the game's own moves last."""
    phrases = [ways[0] for ways in sayable.fixed.values() if ways]
    moves = len(sayable.choices)
    wanted = [*phrases[:moves], *sayable.names, *phrases[moves:]]
    wanted += [way for intent in sayable.choices for way in sayable.fixed[intent][1:]]
    chosen: list[str] = []
    shown: set[str] = set()
    room = MOST_TOKENS
    for phrase in wanted:
        sentence = f"{phrase[:1].upper()}{phrase[1:].rstrip('.!?')}."
        size = len(tokens.of(f" {sentence}"))
        if size <= room and not shown.issuperset(normalise(phrase)):
            chosen.append(sentence)
            shown.update(normalise(phrase))
            room -= size
    return " ".join(reversed(chosen))
