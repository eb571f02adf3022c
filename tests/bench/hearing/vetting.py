"""Drops synthesised commands that do not say their phrase, by a rule that owes the product nothing.

A clip is kept if PocketSphinx, hearing it clean, prefers its phrase to each of a plain list.
"""

import random
import re
from functools import cache

from pocketsphinx import Decoder

from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import to_pcm
from tests.bench.hearing.corpus import PITCHES, SPEEDS
from tests.bench.hearing.script import WORD_LIST
from tests.harness.audio import speak, with_pauses


class Takes:
    """Says each phrase at a speed and a pitch drawn afresh, as the other commands are."""

    def __init__(self):
        self.dropped = 0
        self._draw = random.Random(0)

    def __call__(self, phrase, voice):
        sound = _vetted(phrase, voice, self._draw.choice(SPEEDS), self._draw.choice(PITCHES))
        self.dropped += sound is None
        return sound


@cache
def _vetted(phrase, voice, speed, pitch):
    sound = speak(f"{phrase}.", voice, speed, pitch)
    return sound if says_its_phrase(sound, phrase) else None


def says_its_phrase(sound, phrase):
    decoder = _decoder()
    said = " ".join(re.findall(r"[a-z']+", phrase.lower().replace("é", "e")))
    said = " ".join(w if decoder.lookup_word(w) else w.removesuffix("'s") for w in said.split())
    rivals = [rival.lower() for rival in WORD_LIST if normalise(rival) != normalise(phrase)]
    rule = " | ".join([said, *rivals])
    decoder.add_jsgf_string("choice", f"#JSGF V1.0; grammar choice; public <said> = {rule};")
    decoder.activate_search("choice")
    decoder.reinit_feat()
    decoder.start_utt()
    decoder.process_raw(to_pcm(with_pauses(sound, seconds=0.2)), full_utt=True)
    decoder.end_utt()
    return (heard := decoder.hyp()) is not None and heard.hypstr == said


@cache
def _decoder():
    decoder = Decoder(
        lm=None, loglevel="FATAL", bestpath=False, beam=1e-80, pbeam=1e-80, wbeam=1e-60
    )
    for word, sounds in (("threes", "TH R IY Z"), ("redo", "R IY D UW")):
        if not decoder.lookup_word(word):
            decoder.add_word(word, sounds)
    return decoder
