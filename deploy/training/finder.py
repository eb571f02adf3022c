"""Teaches the finder where the nearest voice speaks, through clatter, music and other voices."""

import random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from deploy.training import scenes
from deploy.training.descent import Schedule, descend, publish
from deploy.training.material import gather
from deploy.training.rounds import FIRST
from sleighbell.voice.audio.sound import FRAME
from sleighbell.voice.listening.finder import BANDS, LAG_FRAMES, STEPS, Features
from sleighbell.voice.trained import FINDER

SCHEDULE = Schedule(rate=2e-3, steady_steps=700, cooling_steps=1100)
STREAMS = 2200
BATCH_SIZE = 12
WIDTH = 80
# In frames. A voice has just begun for this long, if it was silent for the second.
BEGINNING, SILENCE_BEFORE = 6, 9
# A far talker is known to be far only this soon after a nearer one.
NEARER_REMEMBERED = 35
UNKNOWN = -1


def train_finder(seed: int) -> None:
    material = gather(seed, FIRST)
    torch.manual_seed(seed)
    shapes = {"in": (2 * BANDS, WIDTH), "out": (WIDTH, 2)}
    shapes |= {str(layer): (3 * WIDTH, WIDTH) for layer in range(len(STEPS))}
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        weights[f"{name}.weight"] = (
            torch.randn(inputs, outputs) / inputs**0.5 / 2
        ).requires_grad_()
        weights[f"{name}.bias"] = torch.zeros(outputs, requires_grad=True)
    streams = [
        _labelled(scenes.stream(material, random.Random(f"{seed} stream {index}")))
        for index in range(STREAMS)
    ]

    def batch_loss(draw: random.Random) -> Tensor:
        features, labels = map(torch.stack, zip(*draw.sample(streams, BATCH_SIZE), strict=True))
        # Some bands are hidden, so that it leans on none.
        for row in features.view(BATCH_SIZE, -1, 2, BANDS):
            first = draw.randrange(BANDS)
            row[..., first : first + draw.randrange(10)] = 0
        known = labels != UNKNOWN
        scores = _scores(weights, features.float())
        return functional.binary_cross_entropy_with_logits(scores[known], labels[known])

    descend(f"finder-{seed}", weights, batch_loss, SCHEDULE)
    publish(weights, FINDER)


def _scores(weights: dict[str, Tensor], features: Tensor) -> Tensor:
    """As the product's `Finder` works them out, for whole streams at once."""

    def linear(x: Tensor, name: str) -> Tensor:
        return functional.linear(x, weights[f"{name}.weight"].T, weights[f"{name}.bias"])

    x = linear(features, "in")
    for layer, step in enumerate(STEPS):
        seen = functional.pad(x.relu(), (0, 0, 2 * step, 0))
        taps = seen[:, : -2 * step], seen[:, step:-step], seen[:, 2 * step :]
        x = x + linear(torch.cat(taps, 2), str(layer))
    return linear(x.relu(), "out")


def _labelled(stream: scenes.Stream) -> tuple[Tensor, Tensor]:
    features = Features()(stream.samples)
    labels = np.full((len(features), 2), UNKNOWN if stream.has_far_talker else 0, np.float32)
    spans = [[round(at / FRAME) + LAG_FRAMES for at in span] for span in stream.spans]
    for _, last in spans:
        labels[last : last + NEARER_REMEMBERED] = 0
    ended = -SILENCE_BEFORE
    for first, last in spans:
        labels[first:last] = 1, 0
        labels[first : first + BEGINNING, 1] = 1 if first - ended >= SILENCE_BEFORE else UNKNOWN
        ended = last
    return torch.from_numpy(features).half(), torch.from_numpy(labels)
