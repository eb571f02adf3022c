"""What the weights are fitted on: the benchmarks' tune and seen parts, heard by the listener."""

import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from multiprocessing import get_context
from typing import Any, NamedTuple

from deploy.training.lines import draw_line
from sleighbell.rules.pipeline.language import language
from sleighbell.shared.words import spell
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.engines.whisper.weighing import Candidate, Effect, candidates, effect_of
from sleighbell.voice.listening.decision import doubt
from sleighbell.voice.listening.listener import Listener
from sleighbell.voice.phrases.sayable import Sayable
from tests.bench.hearing import accuracy, corpus
from tests.bench.hearing.parts import MATERIAL, VOICES
from tests.bench.hearing.room import LEAST_GAP, QUIET, Room
from tests.bench.hearing.script import NAMES
from tests.bench.hearing.situations import Situation, situations
from tests.bench.understanding import cases
from tests.harness.audio import speak
from tests.harness.audio_listening import whisper

JOBS = 2
# Decibels above the noise, and whether from across the room.
ROOMS = (QUIET, False), (QUIET, False), (12, False), (12, True), (6, False)


class Heard(NamedTuple):
    kind: str
    candidates: list[Candidate]
    # What the words that were said would have done, if anything.
    effect: Effect | None
    # For each candidate, what the listener takes off its odds.
    doubts: list[float]


def hear_all() -> list[Heard]:
    with ProcessPoolExecutor(JOBS, get_context("spawn")) as pool:
        return [heard for share in pool.map(_hear_share, range(JOBS)) for heard in share]


def _hear_share(job: int) -> list[Heard]:
    noises = list(corpus.noises("tune").values())
    rooms = [Room(x, ratio, far=far, most_gap=LEAST_GAP) for x in noises for ratio, far in ROOMS]
    trials = random.Random(0).sample(all_trials := list(_trials()), len(all_trials))[job::JOBS]
    return [
        heard for at, room in enumerate(rooms) for heard in _hear_in(room, trials[at :: len(rooms)])
    ]


def _hear_in(room: Any, trials: list[tuple[str, Any]]) -> Iterator[Heard]:
    ear = _Ear()
    listener = Listener(ear)
    for kind, trial in trials:
        listener.expect(trial.situation.sayable)
        mixed, start, end = room.stage(trial.sound())
        span = listener.now + start, listener.now + end
        began = listener.now
        listener.feed(mixed)
        while ear.heard:
            utterance, found = ear.heard.pop()
            doubts = [doubt(x.text, utterance) if x.effect else 0 for x in found]
            if utterance.start < began:
                # Noise has drawn the last trial out.
                continue
            if trial.phrase is None:
                yield Heard(kind, found, None, doubts)
            elif not accuracy.overlaps(utterance, span):
                yield Heard("noise", found, None, doubts)
            elif accuracy.fits(utterance, span):
                yield Heard(kind, found, effect_of(trial.phrase, trial.situation.sayable), doubts)


class _Ear:
    """It keeps the candidates, and never tells the listener of a command."""

    def __init__(self) -> None:
        self.heard: list[tuple[Utterance, list[Candidate]]] = []

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess:
        transcript, texts = whisper().find(utterance, sayable)
        self.heard.append((utterance, list(candidates(texts, sayable, utterance))))
        return Guess("", float("-inf"), transcript)


def _trials() -> Iterator[tuple[str, Any]]:
    draw, voices, seen = random.Random(0), VOICES["tune"], cases.as_written("seen")
    lines = cases.real_talk(MATERIAL / "phrases", "seen")
    alikes = (draw_line("sound-alike", draw).text for _ in range(300))
    kinds = {
        "set phrases": corpus.commands(voices, 1200),
        "offered": (_offered(draw) for _ in range(1000)),
        "children": [*corpus.child_calls("tune")] * 4,
        "words": [*corpus.words("tune")] * 4,
        "words at a turn": (_at_a_turn(x, draw) for x in [*corpus.words("tune")] * 4),
        "numbers": (_at_a_turn(_number(draw), draw) for _ in range(200)),
        "names": filter(_is_talk, (_call_for_a_player(draw) for _ in range(400))),
        "everyday": _spoken(draw.sample([x for x in seen if x.means], 1000)),
        "near misses": _spoken(draw.sample([x for x in seen if not x.means], 500)),
        "real lines": _spoken(draw.sample(lines, 300)),
        "short lines": _spoken(
            random.Random(1).sample([x for x in lines if " " not in x.said], 600)
        ),
        "table talk": filter(_is_talk, corpus.table_talk("tune", voices, 276)),
        "sound-alikes": (_said(x, draw.choice(situations()), is_talk=True) for x in alikes),
        "cuts": [*corpus.cuts("tune", 250, plain=False), *corpus.cuts("tune", 250, plain=True)],
    }
    return ((kind, trial) for kind, trials in kinds.items() for trial in trials if trial)


def _offered(draw: random.Random) -> Any:
    """One of the moves that the host offers, in its words. They are most of an evening."""
    situation = draw.choice([it for it in situations() if it.sayable.offered])
    return _in_some_manner(draw.choice(situation.sayable.offered), situation, draw)


def _number(draw: random.Random) -> Any:
    return _in_some_manner(spell(draw.randint(1, 16)), corpus.PLAIN, draw)


def _call_for_a_player(draw: random.Random) -> Any:
    return replace(
        _in_some_manner(draw.choice(NAMES), draw.choice(situations()), draw), phrase=None
    )


def _at_a_turn(trial: Any, draw: random.Random) -> Any:
    """The trial at some turn where it is a move, if one is soon found."""
    turns = draw.sample(situations(), 40)
    legal = (it for it in turns if it.sayable.is_sure(trial.phrase))
    return replace(trial, situation=next(legal, turns[0]))


def _in_some_manner(phrase: str, situation: Any, draw: random.Random) -> Any:
    manner = draw.choice(VOICES["tune"]), draw.choice(corpus.SPEEDS), draw.choice(corpus.PITCHES)
    return corpus.Trial(partial(speak, f"{phrase}.", *manner), situation, phrase, phrase)


def _is_talk(trial: Any) -> bool:
    return bool(_said(trial.label.partition(" (")[0], trial.situation, is_talk=True))


def _spoken(chosen: list[Any]) -> Iterator[Any]:
    return (_said(case.said, _situation(case.table()), is_talk=not case.means) for case in chosen)


def _said(text: str, situation: Any, *, is_talk: bool) -> Any:
    """None if the words are mistaken even as text, which is not the ear's to mend."""
    effect = effect_of(text, situation.sayable)
    if bool(effect and effect.response) == is_talk:
        return None
    sound = partial(speak, text, random.Random(text).choice(VOICES["tune"]))
    return corpus.Trial(sound, situation, None if is_talk else text, text)


@cache
def _situation(table: Any) -> Any:
    return Situation(Sayable.of_turn(table.turn, language()))
