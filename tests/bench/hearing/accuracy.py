"""Streams trials through the product's listener, and counts each loss by its stage."""

import itertools
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from multiprocessing import get_context

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.recogniser import load_engine
from sleighbell.voice.listening.listener import Listener
from tests.bench.hearing import corpus, script
from tests.bench.hearing.parts import VOICES
from tests.bench.hearing.room import LEAST_GAP, MOST_GAP, QUIET, Room
from tests.bench.hearing.vetting import says_its_phrase

STAGES = ("never found", "cut wrongly", "misrecognised", "taken for talk")
# In seconds. An utterance is cut wrongly if an end of it is this far inside or outside the speech.
INSIDE, OUTSIDE = 0.3, 1.0
KITCHEN, BABBLE_OR_MUSIC = ("dishes", "kitchen"), ("cafe", "music")


@dataclass(frozen=True)
class Condition:
    trials: list[corpus.Trial]
    ratio: int = QUIET
    # The beginnings of the names of the noises that it is heard in, in equal shares.
    noises: tuple[str, ...] = KITCHEN + BABBLE_OR_MUSIC
    far: bool = False
    wake: bool = False


def conditions(part, size):
    """By name, with the numbers of synthesised commands that were dropped and that were made."""

    def some(trials, share=1):
        trials = list(trials)
        return trials[: max(round(len(trials) * size * share), 1)]

    voices = VOICES[part]
    made = some(corpus.commands(voices, 300))
    commands = [trial for trial in made if says_its_phrase(trial.sound(), trial.phrase)]
    words, talk = some(corpus.words(part)), some(corpus.table_talk(part, voices, 184))
    found = {
        "words, quiet": Condition(words),
        "words, second talker": Condition(words[::2], 12, ("talker",)),
        "commands, quiet": Condition(commands),
        "commands, 12 dB": Condition(commands, 12),
        "commands, 6 dB": Condition(commands, 6),
        "commands, far": Condition(commands[: len(commands) // 2], 12, far=True),
        "commands, second talker": Condition(commands[: len(commands) // 3], 12, ("talker",)),
        "commands among talk": Condition(_among(commands[: len(commands) // 2], talk), 12),
        "children": Condition(some(corpus.child_calls(part))),
        "woken": Condition(some(corpus.commands(voices, 56, lead="Sleigh bell, ")), wake=True),
        "talk": Condition(some(corpus.chatter(part))),
        "talk, wake": Condition(some(corpus.chatter(part), 0.25), wake=True),
        "music": Condition(some(corpus.music(part))),
        "cuts": Condition(some(corpus.cuts(part, 100, plain=False))),
        "cuts, plain": Condition(some(corpus.cuts(part, 200, plain=True))),
        "table talk, quiet": Condition(talk),
        "table talk, 6 dB": Condition(talk[: len(talk) // 2], 6),
    }
    for name, lone in (("remarks", script.REMARKS), ("rhymes", script.RHYMES)):
        found[f"lone {name}, 12 dB"] = Condition(some(corpus.lone_words(voices, lone, 100)), 12)
    for name, noises in (("kitchen", KITCHEN), ("babble or music", BABBLE_OR_MUSIC)):
        found[f"words, {name}, 18 dB"] = Condition(words, 18, noises)
        found[f"words, {name}, 6 dB"] = Condition(words, 6, noises)
        found[f"words, {name}, far"] = Condition(words, 12, noises, far=True)
    return found, len(made) - len(commands), len(made)


def _among(commands, talk):
    """A line of table talk follows each command."""
    return [trial for pair in zip(commands, itertools.cycle(talk)) for trial in pair]


def measure(engine, folder, part, chosen, jobs):
    """The counts for each condition, and every mistake made."""
    work = []
    for name, each in chosen.items():
        noises = [noise for noise in corpus.noises(part) if noise.startswith(each.noises)]
        for at, noise in enumerate(noises):
            share = replace(each, trials=each.trials[at :: len(noises)])
            work.append((name, noise, (engine, folder, part, noise, share)))
    counts, mistakes = defaultdict(Counter), []
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        results = [(name, noise, pool.submit(_stream_in_noise, *job)) for name, noise, job in work]
        for name, noise, result in results:
            tally, notes = result.result()
            counts[name].update(tally)
            mistakes += [f"{name}, in {noise}: {note}" for note in notes]
    return counts, mistakes


def stream(recogniser, noise, condition):
    watched, tally, notes = _Watched(recogniser), Counter(), []
    listener = Listener(watched)
    # Talk comes thick and fast, and commands after long gaps.
    most_gap = MOST_GAP if any(trial.phrase for trial in condition.trials) else LEAST_GAP
    room = Room(noise, condition.ratio, far=condition.far, most_gap=most_gap)
    for trial in condition.trials:
        listener.expect(replace(trial.situation.sayable, needs_waking=condition.wake))
        watched.guesses.clear()
        sound = trial.sound()
        mixed, start, end = room.stage(sound)
        span = listener.now + start, listener.now + end
        verdicts = listener.feed(mixed)
        outcome = _outcome(trial, span, verdicts, watched.guesses)
        tally.update([*outcome, "trials" if trial.phrase else "talk"])
        tally.update(seconds=len(sound) / AUDIO_RATE)
        tally.update(gap_seconds=(len(mixed) - len(sound)) / AUDIO_RATE)
        if set(outcome) - {"right"}:
            heard = [
                f"{utterance.start - span[0]:+.2f} {utterance.end - span[1]:+.2f} {guess}"
                for utterance, guess in watched.guesses
                if overlaps(utterance, span)
            ]
            acted = [verdict.text for verdict in verdicts if verdict.decision == "act"]
            notes.append(f"{trial.phrase or 'talk'} [{trial.label}] {outcome} {acted} {heard[-3:]}")
    return tally, notes


class _Watched:
    """A recogniser that keeps what it was given, and what it made of it."""

    def __init__(self, recogniser):
        self._recogniser = recogniser
        self.guesses = []

    def recognise(self, utterance, sayable):
        self.guesses.append((utterance, self._recogniser.recognise(utterance, sayable)))
        return self.guesses[-1][1]


def _outcome(trial, span, verdicts, guesses):
    if trial.phrase is None:
        return ["false" if verdict.decision == "act" else "reaction" for verdict in verdicts]

    def result(heard):
        return trial.situation.compare(trial.phrase, heard.text)

    during = [verdict for verdict in verdicts if overlaps(verdict, span)]
    strays = ["stray" for v in verdicts if v.decision == "act" and v not in during]
    results = {result(verdict) for verdict in during if verdict.decision == "act"}
    if "right" in results and "wrong" not in results:
        return ["right", *strays]
    found = [(utterance, guess) for utterance, guess in guesses if overlaps(utterance, span)]
    whole = [guess for utterance, guess in found if fits(utterance, span)]
    recognised = [guess for guess in whole if guess and result(guess) == "right"]
    stage = STAGES[bool(found) + bool(whole) + bool(recognised)]
    if "wrong" in results:
        return [stage, "wrong", *strays]
    is_rescued = any(result(verdict) == "right" for verdict in during)
    return [stage, *["asked"] * is_rescued, *strays]


def overlaps(heard, span):
    return heard.start < span[1] + INSIDE and heard.end > span[0]


def fits(utterance, span):
    return all(-INSIDE < x < OUTSIDE for x in (span[0] - utterance.start, utterance.end - span[1]))


def _stream_in_noise(engine, folder, part, noise, condition):
    return stream(_recogniser(engine, folder), corpus.noises(part)[noise], condition)


@cache
def _recogniser(engine, folder):
    return load_engine(engine, folder, threads=1)
