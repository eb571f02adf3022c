"""`sleighbell play --overheard`: takes lines as voice takes what it hears in open mode."""

from typing import NamedTuple

from sleighbell.cli.local import LocalTable
from sleighbell.rules.pipeline.language import language
from sleighbell.shared import limits
from sleighbell.shared.messages import Turn
from sleighbell.shared.understanding.meaning import understand
from sleighbell.shared.understanding.overhearing import (
    DID_YOU_MEAN,
    HELP,
    Misses,
    answer_in,
    respond,
)
from sleighbell.shared.words import has_wake_word

IGNORED = "That was taken for talk. To speak to the host, begin with “Sleighbell”."


class NotActed(NamedTuple):
    error: str
    # The phrase that the host asks about.
    ask: str | None = None


class Overhearing:
    def __init__(self, table: LocalTable) -> None:
        self._table = table
        self._misses = Misses()
        # The words that were asked about, and the phrase that they were taken for.
        self._question: tuple[str, str] | None = None

    def hear(self, text: str) -> Turn | NotActed:
        """Raises Refused for a command that is not taken."""
        table, (question, self._question) = self._table, (self._question, None)
        if len(text) > limits.PHRASE_LENGTH and not has_wake_word(text):
            return NotActed(IGNORED)
        if question and (is_yes := answer_in(text, language().table)) is not None:
            return table.say(question[0]) if is_yes else NotActed("Very well.")
        if has_wake_word(text):
            return table.say(text)
        moment = language().moment(table.turn)
        meaning = understand(text, moment)
        response = respond(text, meaning, addressed=False)
        if response == "ask" and meaning and not table.turn.confirming:
            phrase = moment.phrase_for(meaning.move) or text
            if question and question[1] == phrase:
                return table.say(text)
            self._question = text, phrase
            return NotActed(DID_YOU_MEAN.format(phrase), phrase)
        if response in ("act", "explain"):
            self._misses.forget()
            return table.say(text)
        if response == "miss" and self._misses.is_second(table.turn.rev):
            heard = table.turn.lines[-1].n if table.turn.lines else 0
            return NotActed(" ".join(x.text for x in table.say(HELP).lines if x.n > heard))
        if response is None:
            self._misses.forget()
        return NotActed(IGNORED)
