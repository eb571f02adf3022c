"""Streams trials through the product's listener, and counts what it and the baseline did."""

from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from multiprocessing import get_context

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.sayable import WAKE, has_wake_word
from sleighbell.voice.listening.listener import Listener
from tests.bench.hearing import corpus
from tests.bench.hearing.baseline import WithBaseline
from tests.bench.hearing.room import QUIET, Room


@dataclass(frozen=True)
class Condition:
    trials: list[corpus.Trial]
    ratio: int = QUIET
    wake: bool = False


def conditions(part, size):
    def some(trials):
        trials = list(trials)
        return trials[: max(round(len(trials) * size), 1)]

    voices = corpus.VOICES[part]
    commands = some(corpus.commands(voices, 350))
    chatter = some(corpus.chatter(part))
    talk = some(corpus.table_talk(part, voices, 184))
    return {
        "quiet": Condition(commands),
        "12 dB": Condition(commands, 12),
        "6 dB": Condition(commands, 6),
        "words": Condition(some(corpus.words(part))),
        "words 12 dB": Condition(some(corpus.words(part)), 12),
        "children": Condition(some(corpus.child_calls(part))),
        "woken": Condition(some(corpus.commands(voices, 56, lead="Sleigh bell, ")), wake=True),
        "chatter": Condition(chatter),
        "chatter, wake": Condition(chatter, wake=True),
        "cuts": Condition(some(corpus.cuts(part, 200, plain=False))),
        "cuts, plain": Condition(some(corpus.cuts(part, 200, plain=True))),
        "table talk": Condition(talk),
        "table talk 12 dB": Condition(talk, 12),
        "table talk 6 dB": Condition(talk, 6),
    }


def measure(engine, folder, part, chosen, jobs):
    """For each condition, the counts of "product" and "baseline", and every mistake made."""
    noises = list(corpus.noises(part))
    work = [
        (name, (engine, folder, part, noise, replace(each, trials=each.trials[at :: len(noises)])))
        for name, each in chosen.items()
        for at, noise in enumerate(noises)
    ]
    counts, mistakes = defaultdict(lambda: defaultdict(Counter)), []
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        results = [(name, pool.submit(_stream_in_noise, *job)) for name, job in work]
        for name, result in results:
            tallies, notes = result.result()
            mistakes += [f"{name}: {note}" for note in notes]
            for method, tally in tallies.items():
                counts[name][method].update(tally)
    return counts, mistakes


def stream(recogniser, noise, condition):
    listener, room = Listener(recogniser), Room(noise, condition.ratio)
    product, baseline, notes = Counter(), Counter(), []
    for trial in condition.trials:
        sayable, sound = (
            replace(trial.situation.sayable, needs_waking=condition.wake),
            trial.sound(),
        )
        listener.expect(sayable)
        recogniser.transcripts.clear()
        verdicts = listener.feed(room.stage(sound))
        acted = [verdict.text for verdict in verdicts if verdict.decision == "act"]
        asked = [verdict.text for verdict in verdicts if verdict.decision != "act"]
        plain = [
            text
            for text in recogniser.transcripts
            if sayable.meaning(text) not in (None, WAKE) and has_wake_word(text) >= condition.wake
        ]
        outcome = _outcome(trial, acted, asked)
        product.update(outcome, trials=1, seconds=len(sound) / AUDIO_RATE)
        baseline.update(_outcome(trial, plain, []), trials=1, seconds=len(sound) / AUDIO_RATE)
        if outcome and "right" not in outcome:
            notes.append(f"{trial.phrase or 'talk'} [{trial.label}] {outcome} {acted or asked}")
    return {"product": product, "baseline": baseline}, notes


def _outcome(trial, acted, asked):
    if trial.phrase is None:
        return ["false"] * len(acted) + ["reaction"] * len(asked)
    results = {trial.situation.compare(trial.phrase, text) for text in acted}
    if "wrong" in results:
        return ["wrong"]
    if "right" in results:
        return ["right"]
    rescued = any(trial.situation.compare(trial.phrase, text) == "right" for text in asked)
    return ["missed", "asked"] if rescued else ["missed"]


def _stream_in_noise(engine, folder, part, noise, condition):
    return stream(_recogniser(engine, folder), corpus.noises(part)[noise], condition)


_recogniser = cache(WithBaseline)
