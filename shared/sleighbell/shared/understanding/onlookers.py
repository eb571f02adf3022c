"""Talk round a game that has the very words of a move: hopes, praise, pleas and advice."""

import re

from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.clauses import follows_only_padding, is_all_lead, is_only
from sleighbell.shared.understanding.corrections import INSTEAD
from sleighbell.shared.understanding.english import in_full_text
from sleighbell.shared.understanding.moment import FACES, UP
from sleighbell.shared.understanding.sentence import Sentence

# In a gift exchange, the move that steals, and the list of gifts.
TAKE, GIFT = "take", "gift"
# The slot of a new player's name.
NAME = "name"

_ENDS_IN_AN_OWNER = re.compile(r"\w['’]s\W*$")


def is_a_hope(sentence: Sentence) -> bool:
    """As "come on, six!" and "I need a hat" are, while the die is shaken."""
    return sentence.moment.awaits_a_throw and is_only(sentence, "hope")


def opens_with(sentence: Sentence, frame: str) -> bool:
    """As "is Oliver back", "just say bank" and "I could steal the socks" do."""
    if len(sentence.pauses) > 2 or "but" in sentence.words or sentence.spans_of("in earnest"):
        return False
    return any(follows_only_padding(sentence, start) for start, _ in sentence.spans_of(frame))


def is_for_another_machine(sentence: Sentence, move: Move) -> bool:
    """ "Alexa, roll" can only be meant for the host, but "Alexa, louder" is not."""
    moment = sentence.moment
    is_a_service = moment.is_hosts_job(move) or moment.cost(move) != "move"
    return is_a_service and any(start < 2 for start, _ in sentence.spans_of("other machine"))


def is_for_a_player(sentence: Sentence, move: Move) -> bool:
    # "Ooh, socks!" still labels a gift just opened, but "this is Dad's" adds nobody.
    if sentence.took_free_text(move) and move.intent != INSTEAD:
        return bool(NAME in move.values and _ENDS_IN_AN_OWNER.search(sentence.text))
    return is_never_a_move(sentence, move) or _is_a_remark(sentence) or _is_advice(sentence, move)


def is_never_a_move(sentence: Sentence, move: Move) -> bool:
    """Not even if it is a set phrase."""
    return is_only(sentence, "aside") or _is_a_plea(sentence, move) or _is_a_filler(sentence, move)


def _is_a_remark(sentence: Sentence) -> bool:
    """ "Nice roll" is praise, where "nice, roll" is a command."""
    insides = (range(start + 1, end) for start, end in sentence.spans_of("remark"))
    return any(map(sentence.pauses.isdisjoint, insides)) and is_only(sentence, "remark")


def _is_advice(sentence: Sentence, move: Move) -> bool:
    """The player who is to act is told to by name: "take the candle, Nana"."""
    text, moment = sentence.text, sentence.moment
    if "," not in text or moment.is_hosts_job(move):
        return False
    clauses = [in_full_text(clause) for clause in re.split("[,.!?]", text)]
    is_named = any(clause in moment.entries(UP) for clause in clauses)
    is_own = any(word in ("i", "me", "my", "we", "he", "she") for x in clauses for word in x)
    return is_named and not is_own and moment.lists[UP].keys().isdisjoint(move.values.values())


def _is_a_plea(sentence: Sentence, move: Move) -> bool:
    """As "please take my socks" is, while another player may steal them."""
    moment = sentence.moment
    stolen = set(moment.expected.get(TAKE, {}).get(TAKE, ())).intersection(move.values.values())
    return any(
        stolen.intersection(moment.entries(GIFT).get(sentence.words[at:end], ()))
        for start, end in sentence.spans_of("own gift")
        for at in range(start + 1, end)
    )


def _is_a_filler(sentence: Sentence, move: Move) -> bool:
    """ "Right" is a face, but "right then" and "all right" call no three dice."""
    is_doubtful = sentence.moment.miscounts(move) or "all" in sentence.words
    return FACES in move.values and is_doubtful and is_all_lead(sentence)
