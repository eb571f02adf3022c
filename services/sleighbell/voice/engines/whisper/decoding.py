"""The texts that are tried for one sound, as a tree in which they share their beginnings."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sleighbell.voice.audio.spectrum import Tensor
from sleighbell.voice.engines.whisper.model import Encoded, WhisperModel

# The tokens of a transcript so far.
Said = tuple[int, ...]

# Each row of a pass has a number for every token there is, so more would take much memory.
MOST_ROWS = 12

_ROOT = -1


class Decoding:
    """A pass of the decoder costs much the same for one token or ten."""

    def __init__(self, model: WhisperModel, sound: Encoded, prompt: str = "") -> None:
        self._model = model
        self._sound = sound
        self._memory = {name.removeprefix("sound_"): x[:, :0] for name, x in sound.items()}
        self._lead = model.tokens.lead(prompt)
        self._size = 0
        # Where a token is in the memory, by the place of the one before it and by itself.
        self._places: dict[tuple[int, int], int] = {}

    def scores(self, transcripts: Sequence[Said]) -> list[float]:
        """For each, its log probability as all that was said."""
        ended = [(*said, self._model.tokens.end) for said in transcripts]
        onward: dict[Said, set[int]] = defaultdict(set)
        for said in ended:
            for at, token in enumerate(said):
                onward[said[:at]].add(token)
        openings, steps = list(onward), dict[Said, float]()
        for first in range(0, len(openings), MOST_ROWS):
            some = openings[first : first + MOST_ROWS]
            for said, row in zip(some, self.following(some), strict=True):
                steps |= {(*said, token): row.item(token) for token in onward[said]}
        return [sum(steps[said[: at + 1]] for at in range(len(said))) for said in ended]

    def following(self, transcripts: Sequence[Said]) -> list[Tensor]:
        """For each transcript, the log probability of every next token."""
        texts = [self._lead + said for said in transcripts]
        tokens: list[int] = []
        # For each of those, the places of all that it follows, and its own.
        sights: list[list[int]] = []
        wanted: dict[Said, int] = {}
        for text in sorted(set(texts), key=len):
            places = [_ROOT]
            for count, token in enumerate(text, 1):
                step = places[-1], token
                is_new = step not in self._places or count == len(text)
                if is_new:
                    self._places[step] = self._size + len(tokens)
                places.append(self._places[step])
                if is_new:
                    tokens.append(token)
                    sights.append(places[1:])
            wanted[text] = len(tokens) - 1
        self._size += len(tokens)
        mask = np.full((len(tokens), self._size), -1e9, np.float32)
        for row, places in enumerate(sights):
            mask[row, places] = 0
        inputs = {
            "positions": np.array([len(places) - 1 for places in sights]),
            "mask": mask,
            "wanted": np.array(list(wanted.values())),
        }
        following, self._memory = self._model.decode(tokens, inputs | self._sound, self._memory)
        rows = dict(zip(wanted, following, strict=True))
        return [rows[text] for text in texts]
