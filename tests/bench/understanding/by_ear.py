"""Speaks cases to the product's listener in a quiet room, and plays what it hears."""

import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from sleighbell.rules.pipeline.language import language
from sleighbell.shared.errors import Refused
from sleighbell.voice.listening.listener import Listener
from sleighbell.voice.phrases.sayable import Sayable
from tests.bench.hearing.parts import VOICES
from tests.bench.understanding import situations
from tests.bench.understanding.marking import mark_outcome
from tests.harness.audio import speak, with_pauses
from tests.harness.audio_listening import whisper

JOBS = 2
BLOCK = 512


def measure(cases, part):
    """For each case, its mark and what the listener passed on."""
    voices = VOICES["tune" if part == "seen" else "report"]
    work = [(case, random.Random(case.said).choice(voices)) for case in cases]
    with ProcessPoolExecutor(JOBS, get_context("spawn")) as pool:
        return list(pool.map(hear, *zip(*work, strict=True), chunksize=8))


def hear(case, voice):
    return hear_sound(case, with_pauses(speak(case.said, voice), seconds=1.5))


def hear_sound(case, sound):
    """The table answers each verdict at once, so a sentence cut in two is heard as it is live."""
    before = case.table()
    table, listener = situations.fork(before), Listener(whisper())
    listener.expect(Sayable.of_turn(table.turn, language()))
    texts, results = [], set()
    for at in range(0, len(sound), BLOCK):
        for verdict in listener.feed(sound[at : at + BLOCK]):
            texts.append(verdict.text)
            results.add(_play(table, verdict))
            listener.expect(Sayable.of_turn(table.turn, language()))
    if "taken" in results:
        return mark_outcome(case, before, table), texts
    if "asked" in results:
        return "asked", texts
    return "missed" if case.means else "answered" if results else "ignored", texts


def _play(table, verdict):
    if verdict.decision == "ask":
        return "asked"
    try:
        table.send(text=verdict.text, source="voice")
    except Refused:
        return "refused"
    return "refused" if verdict.decision == "help" else "taken"
