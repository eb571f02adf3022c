"""All the speech and noise, and how often each kind is drawn."""

import pickle
import random
from collections import defaultdict
from dataclasses import dataclass

from deploy.training import people
from deploy.training.clips import WORK, Clip
from deploy.training.noise import noises
from deploy.training.readings import Reading, chapters, readings
from deploy.training.rounds import Lines, Round
from deploy.training.synthesis import synthesised
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import UNITS
from sleighbell.voice.audio.sound import Samples

# Time goes by the second of sound, and commands are short.
LONG_SECONDS = 2.6
PHRASE_SECONDS = 0.25, 2.0

_GROUPS = {
    **dict.fromkeys(("near miss", "talk", "overheard", "dinner"), "talk"),
    **dict.fromkeys(("words", "short"), "words"),
    "sound-alike": "sound-alike",
}


@dataclass
class Material:
    clips: dict[str, list[Clip]]
    readings: list[Reading]
    noises: dict[str, list[Samples]]
    shares: dict[str, float]

    def speech(self, draw: random.Random) -> Clip:
        (kind,) = draw.choices(list(self.shares), list(self.shares.values()))
        if kind in self.clips:
            return draw.choice(self.clips[kind])
        seconds = draw.uniform(0.3, 1.6) if kind == "readings" else draw.uniform(3, 8)
        return draw.choice(self.readings).cut(draw, seconds)


def gather(seed: int, chosen: Round) -> Material:
    kept = WORK / f"recorded-{seed}.pickle"
    if not kept.exists():
        read = list(chapters())
        clips = _recorded() | {"read phrases": _phrases(read)}
        kept.write_bytes(pickle.dumps((clips, [*readings(), *read], noises(random.Random(seed)))))
    clips, read, noise = pickle.loads(kept.read_bytes())
    clips |= _synthesised(chosen.lines, f"{seed}-{chosen.name}")
    return Material(clips, read, noise, chosen.shares)


def _phrases(read: list[Reading]) -> list[Clip]:
    shortest, longest = (seconds * AUDIO_RATE for seconds in PHRASE_SECONDS)
    return [x for reading in read for x in reading.phrases() if shortest < len(x.samples) < longest]


def _synthesised(lines: Lines, seed: str) -> dict[str, list[Clip]]:
    clips = defaultdict(list)
    for engine, counts in lines.items():
        for kind, clip in synthesised(engine, counts, seed):
            clips[f"{engine} {_GROUPS.get(kind, 'commands')}"].append(clip)
    return dict(clips)


def _recorded() -> dict[str, list[Clip]]:
    clips = defaultdict(list)
    clips["words"] = list(people.single_words())
    clips["crowd words"] = list(people.crowd_words())
    clips["wake words"] = list(people.wake_words())
    clips["numbers"] = list(people.numbers())
    for is_child, clip in people.learners():
        if is_child:
            clips["children's digits" if _is_digits(clip) else "children"].append(clip)
        else:
            is_long = len(clip.samples) > LONG_SECONDS * AUDIO_RATE
            clips["long learners" if is_long else "learners"].append(clip)
    digits = people.cut_words([*filter(_is_digits, clips["numbers"]), *clips["children's digits"]])
    # A word that is drawn more often is heard more often, so these balance the crowd's.
    crowd = {clip.text for clip in clips["crowd words"]}
    clips["other words"] = [x for x in (*digits, *clips["words"]) if x.text not in crowd]
    return dict(clips)


def _is_digits(clip: Clip) -> bool:
    return set(clip.text.split()) <= {*UNITS, "oh"}
