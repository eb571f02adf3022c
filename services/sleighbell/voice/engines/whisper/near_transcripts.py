"""What else Whisper thinks was nearly as likely: "what day are we on" for "what they are we on"."""

import heapq
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from sleighbell.voice.audio.spectrum import Tensor
from sleighbell.voice.engines.whisper.decoding import Decoding, Said
from sleighbell.voice.engines.whisper.search import Found
from sleighbell.voice.engines.whisper.tokens import Tokens

BEAM = 8
TOKENS_TRIED = 6
# In log probability: how far below the transcript, and how much a word that is in no phrase weighs.
BELOW_TRANSCRIPT = 6.0
UNKNOWN_WORD = 2.5
MOST_EXTRA_TOKENS = 4


class _Text(NamedTuple):
    # Its score, less what its unknown words weigh. It only steers the search.
    promise: float
    score: float
    said: Said


def near_transcripts(
    decoding: Decoding, tokens: Tokens, transcript: Found, knows: Callable[[str], bool]
) -> list[Found]:
    """The likeliest first. The search favours words for which `knows` is true."""
    floor = transcript.score - BELOW_TRANSCRIPT
    beam, ended = [_Text(0, 0, ())], list[_Text]()
    for _ in range(len(transcript.said) + MOST_EXTRA_TOKENS):
        rows = decoding.following([text.said for text in beam])
        longer = [
            each
            for text, row in zip(beam, rows, strict=True)
            for each in _longer(text, row[: tokens.end + 1], floor, tokens, knows)
        ]
        ended += [text for text in longer if text.said[-1] == tokens.end]
        if not (beam := heapq.nlargest(BEAM, (x for x in longer if x.said[-1] != tokens.end))):
            break
    best = sorted(heapq.nlargest(BEAM, ended), key=lambda text: -text.score)
    return [Found(tokens.text(text.said), text.score, text.said[:-1]) for text in best]


def _longer(
    text: _Text, row: Tensor, floor: float, tokens: Tokens, knows: Callable[[str], bool]
) -> Iterator[_Text]:
    possible = np.flatnonzero(row > floor - text.score).tolist()
    is_unknown = not knows(tokens.text(text.said).rpartition(" ")[2])
    for token in heapq.nlargest(TOKENS_TRIED, possible, key=row.item):
        step, ends_word = row.item(token), token == tokens.end or tokens.opens_word(token)
        promise = text.promise + step - UNKNOWN_WORD * (is_unknown and ends_word)
        yield _Text(promise, text.score + step, (*text.said, token))
