"""What to do about words that may not have been meant for the host."""

from typing import Literal

from sleighbell.shared.phrases import Vocabulary
from sleighbell.shared.understanding.book import Book, Certainty
from sleighbell.shared.understanding.meaning import Meaning, understand
from sleighbell.shared.understanding.moment import Moment
from sleighbell.shared.words import normalise

# To explain is to pass the words on, so that the table says why not, or asks which was meant.
# A miss gets no answer, but is counted.
Response = Literal["act", "ask", "explain", "miss"]

# Someone who is trying to give a command keeps it short.
MOST_TRYING_WORDS = 5
TRYING_SECONDS = 12.0
# What is asked of the table on behalf of such a player.
HELP = "what can I say"
DID_YOU_MEAN = "Did you mean “{}”?"


def respond(text: str, meaning: Meaning | None, *, addressed: bool) -> Response | None:
    if meaning is None:
        return "miss" if addressed else None
    if not meaning.is_legal or meaning.rivals:
        return "explain" if addressed or meaning.is_set_phrase else None
    if addressed or meaning.certainty == Certainty.SURE:
        return "act"
    if meaning.certainty == Certainty.LIKELY:
        return "ask"
    return "miss" if meaning.is_gist and len(normalise(text)) <= MOST_TRYING_WORDS else None


def answer_in(text: str, book: Book) -> bool | None:
    """Whether some words are a yes or a no, if they are either."""
    moment = Moment(Vocabulary(), {}, {"yes": ("yes",), "no": ("no",)}, (book,))
    meaning = understand(text, moment)
    is_answer = meaning and meaning.is_legal and meaning.certainty > Certainty.ADDRESSED
    return meaning.move.intent == "yes" if meaning and is_answer else None


class Misses:
    """Two close together, with no move between them, are a player who needs telling what to say."""

    def __init__(self) -> None:
        self._last: tuple[int, float] | None = None

    def is_second(self, rev: int, seconds: float = 0) -> bool:
        """Count one, at this revision and time."""
        last, self._last = self._last, (rev, seconds)
        if last and last[0] == rev and seconds - last[1] < TRYING_SECONDS:
            self._last = None
            return True
        return False

    def forget(self) -> None:
        self._last = None
