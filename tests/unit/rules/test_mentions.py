"""A move that is only spoken of is not made, whichever move it is."""

import pytest

from tests.bench.understanding import cases
from tests.bench.understanding.marking import mark

MOVES = (
    ("decide", "bank"),
    ("decide", "roll again"),
    ("keep", "keep the sixes"),
    ("swap", "swap with Pete"),
    ("elephant", "steal the candle"),
    ("ready", "start the game"),
)


def marks(situation, said, means=""):
    """Addressed, then overheard; as it is typed, then as a recogniser writes it."""
    bare = said.replace(",", "").replace("?", "")
    return {
        mark(cases.case_at(situation, text, means), overheard=it)
        for text in (said, bare)
        for it in (False, True)
    }


@pytest.mark.parametrize(
    "frame",
    [
        "do I have to {}?",
        "Mum, must I {}?",
        "why would I {}?",
        "I'm not sure I should {}",
        "I don't think we need to {}",
        "I'm scared to {}",
        "I usually {}",
        "everyone wants me to {}",
        "only a fool would {}",
        "nobody {}",
        "before we {}",
        "next time I'll {}",
        "I'll {} next time",
        "we'll {} after dinner",
    ],
)
def test_a_move_that_is_asked_about_doubted_or_put_off_is_not_made(frame):
    for situation, move in MOVES:
        assert "changed" not in marks(situation, frame.format(move)), move


@pytest.mark.parametrize(
    ("situation", "said", "means"),
    [
        ("decide", "do I have to bank? No, I'll roll", "roll"),
        ("decide", "I usually bank, but I'll roll", "roll"),
        ("decide", "I refuse to bank", "roll"),
        ("decide", "is it okay if I bank?", "bank"),
        ("start", "come back to Maya later", "skip"),
        ("plan", "let's play Snowman later", "then Snowman"),
    ],
)
def test_a_move_that_is_asked_for_beside_such_words_is_made(situation, said, means):
    assert marks(situation, said, means) == {"right"}
