"""All the speech and noise, and how often each kind is drawn."""

import pickle
import random
from collections import defaultdict
from dataclasses import dataclass

from deploy.training import people
from deploy.training.clips import WORK, Clip
from deploy.training.noise import noises
from deploy.training.synthesis import LINES, synthesised
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import UNITS
from sleighbell.voice.sound import Samples

# In percent. Half is general speech, so that new phrases need no new training.
SHARES = {
    "kokoro commands": 14, "piper commands": 15, "robot commands": 9,
    "kokoro talk": 1.5, "piper talk": 7, "robot talk": 5,
    "words": 6.5, "wake words": 2, "numbers": 6, "children": 5.5, "children's digits": 1,
    "learners": 4.5, "long learners": 1, "readings": 21, "long readings": 1,
}  # fmt: skip
# Time goes by the second of sound, and commands are short.
LONG_SECONDS = 2.6


@dataclass
class Material:
    clips: dict[str, list[Clip]]
    readings: list[people.Reading]
    noises: dict[str, list[Samples]]

    def speech(self, draw: random.Random) -> Clip:
        (kind,) = draw.choices(list(SHARES), list(SHARES.values()))
        if kind in self.clips:
            return draw.choice(self.clips[kind])
        seconds = draw.uniform(0.3, 1.6) if kind == "readings" else draw.uniform(3, 8)
        return draw.choice(self.readings).cut(draw, seconds)


def gather(seed: int) -> Material:
    kept = WORK / f"material-{seed}.pickle"
    if not kept.exists():
        material = Material(_clips(seed), list(people.readings()), noises(random.Random(seed)))
        kept.write_bytes(pickle.dumps(material))
    material = pickle.loads(kept.read_bytes())
    assert isinstance(material, Material)
    return material


def _clips(seed: int) -> dict[str, list[Clip]]:
    clips = defaultdict(list)
    for engine in LINES:
        for kind, clip in synthesised(engine, seed):
            is_talk = kind in ("near miss", "talk", "overheard")
            clips[f"{engine} {'talk' if is_talk else 'commands'}"].append(clip)
    clips["words"] = list(people.single_words())
    clips["wake words"] = list(people.wake_words())
    clips["numbers"] = list(people.numbers())
    for is_child, clip in people.learners():
        if is_child:
            is_digits = set(clip.text.split()) <= set(UNITS)
            clips["children's digits" if is_digits else "children"].append(clip)
        else:
            is_long = len(clip.samples) > LONG_SECONDS * AUDIO_RATE
            clips["long learners" if is_long else "learners"].append(clip)
    return dict(clips)
