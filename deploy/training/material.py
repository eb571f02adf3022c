"""All the speech and noise, and how often each kind is drawn."""

import pickle
import random
from collections import defaultdict
from dataclasses import dataclass, field

from deploy.training import people
from deploy.training.clips import WORK, Clip
from deploy.training.noise import noises
from deploy.training.synthesis import LINES, synthesised
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.words import UNITS
from sleighbell.voice.audio.sound import Samples

# In percent. Half is general speech, so that new phrases need no new training.
SHARES = {
    "kokoro commands": 14, "piper commands": 15, "robot commands": 9,
    "kokoro talk": 1.5, "piper talk": 7, "robot talk": 5,
    "words": 6.5, "wake words": 2, "numbers": 6, "children": 5.5, "children's digits": 1,
    "learners": 4.5, "long learners": 1, "readings": 21, "long readings": 1,
}  # fmt: skip
# The second round has more of the shortest moves, and of the talk that is most like them.
LATER_SHARES = SHARES | {
    "kokoro words": 5, "robot words": 4, "words": 11,
    "kokoro sound-alike": 2, "piper sound-alike": 8, "robot sound-alike": 8,
}  # fmt: skip
# Time goes by the second of sound, and commands are short.
LONG_SECONDS = 2.6

_GROUPS = {"near miss": "talk", "talk": "talk", "overheard": "talk"} | {
    kind: kind for kind in ("words", "sound-alike")
}


@dataclass
class Material:
    clips: dict[str, list[Clip]]
    readings: list[people.Reading]
    noises: dict[str, list[Samples]]
    shares: dict[str, float] = field(default_factory=SHARES.copy)

    def speech(self, draw: random.Random) -> Clip:
        (kind,) = draw.choices(list(self.shares), list(self.shares.values()))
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
            clips[f"{engine} {_GROUPS.get(kind, 'commands')}"].append(clip)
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
