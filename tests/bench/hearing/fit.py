"""Fits the weights in `voice/engines/odds.py` to the tune part, and prints them."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from multiprocessing import get_context

import numpy as np

from sleighbell.voice.engines.choice import models_for
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.engines.whisper_engine import WhisperEngine
from sleighbell.voice.listening.listener import Listener
from tests.bench.hearing import accuracy, corpus
from tests.bench.hearing.room import QUIET, Room
from tests.bench.hearing.situations import Situation
from tests.harness.audio import no_progress

# How hard the weights are pulled towards zero.
SHRINKAGE = 0.3
STEPS = 40


def conditions(size):
    """The benchmark's in open mode, and the same speech against a plain list of its phrases."""
    chosen = {k: each for k, each in accuracy.conditions("tune", size).items() if not each.wake}
    commands, talk = chosen["quiet"].trials[:120], chosen["table talk"].trials[:92]
    listed = Situation(Sayable.of_phrases(trial.phrase for trial in commands))
    for name, trials, ratio in (("listed", commands, 12), ("listed talk", talk, QUIET)):
        chosen[name] = accuracy.Condition([replace(t, situation=listed) for t in trials], ratio)
    return chosen.values()


class Witness:
    """A recogniser that only notes the evidence."""

    def __init__(self, folder):
        self._engine = WhisperEngine(folder, threads=1)
        self.heard = []

    def recognise(self, utterance, sayable):
        if candidates := self._engine.gather(utterance, sayable):
            self.heard.append(candidates)


def collect(folder, noise, condition):
    """For each utterance, the evidence for each candidate and whether that one was said."""
    witness, examples = _witness(folder), []
    listener, room = Listener(witness), Room(corpus.noises("tune")[noise], condition.ratio)
    for trial in condition.trials:
        witness.heard.clear()
        listener.expect(trial.situation.sayable)
        listener.feed(room.stage(trial.sound()))
        for found in witness.heard:
            results = [trial.phrase and trial.situation.compare(trial.phrase, x) for x in found]
            examples.append((list(found.values()), [result == "right" for result in results]))
    return examples


def fit(examples):
    """Newton's method on a choice among the candidates and talk, whose evidence is all zero."""
    choices = [
        (np.pad(np.array(evidence, float), ((0, 1), (0, 0))), np.array([*right, not any(right)]))
        for evidence, right in examples
    ]
    weights = np.zeros(choices[0][0].shape[1])
    for _ in range(STEPS):
        slope, curve = SHRINKAGE * weights, SHRINKAGE * np.eye(len(weights))
        for evidence, right in choices:
            scores = evidence @ weights
            shares = _shares(scores)
            spread = evidence - shares @ evidence
            slope -= _shares(scores[right]) @ spread[right]
            curve += (spread.T * shares) @ spread
        weights -= np.linalg.solve(curve, slope) / 2
    return weights


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.hearing.fit", description=__doc__)
    parser.add_argument("--whisper-size", choices=("small", "base"), default="small")
    parser.add_argument("--size", type=float, default=1, help="the share of the trials to use")
    options = parser.parse_args()
    folder = models_for("whisper", options.whisper_size)[-1].fetch(no_progress)
    noises = list(corpus.noises("tune"))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [
            pool.submit(
                collect, folder, noise, replace(each, trials=each.trials[at :: len(noises)])
            )
            for each in conditions(options.size)
            for at, noise in enumerate(noises)
        ]
        weights = fit([example for job in jobs for example in job.result()])
    print(f'"{options.whisper_size}": Evidence{tuple(weights.round(2).tolist())},')


def _shares(scores):
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


_witness = cache(Witness)

if __name__ == "__main__":
    main()
