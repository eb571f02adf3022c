"""All the speech and noise, and how often each kind is drawn."""

import pickle
import random
from collections import defaultdict
from dataclasses import dataclass, field

from deploy.training import people
from deploy.training.clips import WORK, Clip
from deploy.training.noise import noises
from deploy.training.synthesis import LAST_LINES, LINES, synthesised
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
LAST_SHARES = {
    "kokoro commands": 9, "piper commands": 13, "robot commands": 9,
    "kokoro words": 7, "piper words": 1.5, "robot words": 3,
    "kokoro sound-alike": 1.5, "piper sound-alike": 3, "robot sound-alike": 3,
    "kokoro talk": 0.5, "piper talk": 3, "robot talk": 2.5,
    "crowd words": 12, "other words": 11, "wake words": 1, "numbers": 2.5,
    "children": 4.5, "children's digits": 0.5, "learners": 4, "long learners": 0.5,
    "readings": 14, "long readings": 0.5,
}  # fmt: skip
# Time goes by the second of sound, and commands are short.
LONG_SECONDS = 2.6

_GROUPS = {
    **dict.fromkeys(("near miss", "talk", "overheard", "dinner"), "talk"),
    **dict.fromkeys(("words", "short"), "words"),
    "sound-alike": "sound-alike",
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


def gather(seed: int, *, is_last: bool = False) -> Material:
    name = f"{seed}-last" if is_last else str(seed)
    kept = WORK / f"material-{name}.pickle"
    if not kept.exists():
        clips = _synthesised(LAST_LINES if is_last else LINES, name) | _recorded()
        material = Material(clips, list(people.readings()), noises(random.Random(seed)))
        kept.write_bytes(pickle.dumps(material))
    material = pickle.loads(kept.read_bytes())
    assert isinstance(material, Material)
    return material


def _synthesised(lines: dict[str, dict[str, int]], seed: str) -> dict[str, list[Clip]]:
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
