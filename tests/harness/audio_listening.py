"""The product's listening path with its real recogniser, for tests that need no broker."""

from functools import cache

from sleighbell.cli.local import LocalTable
from sleighbell.rules.pipeline.language import language
from sleighbell.voice.engines.choice import fetch_model
from sleighbell.voice.engines.whisper.engine import WhisperEngine
from sleighbell.voice.listening.listener import hear_recording
from sleighbell.voice.phrases.sayable import Sayable
from tests.bench.understanding import situations
from tests.harness.audio import no_progress, speak, with_pauses


@cache
def whisper():
    return WhisperEngine(fetch_model("whisper", None, no_progress), threads=1)


def transcriber():
    return whisper().model


def twelve_days(*phrases, players=("Ann", "Bob"), **set_up):
    """What can be said in a round of six dice, after some phrases."""
    table = LocalTable(seed=1, **set_up)
    table.start("twelve-days", players, {"rounds": [6, 8]})
    for phrase in phrases:
        table.say(phrase)
    return Sayable.of_turn(table.turn, language())


def sayable_at(situation):
    return Sayable.of_turn(situations.reach(situation).turn, language())


def verdicts(sayable, *phrases, voice="flite:rms", pause=1.5):
    sound = with_pauses(*(speak(phrase, voice) for phrase in phrases), seconds=pause)
    return list(hear_recording(whisper(), sayable, [sound]))


def meanings(sayable, heard):
    return [sayable.meaning(verdict.text) for verdict in heard if verdict.decision == "act"]
