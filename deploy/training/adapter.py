"""Teaches Whisper short windows, noise, rooms and names, and to write nothing for noise."""

import random
from dataclasses import replace
from functools import partial

import torch

from deploy.training import scenes
from deploy.training.clips import Clip
from deploy.training.descent import Schedule, descend, publish
from deploy.training.lines import draw_name
from deploy.training.material import LAST_SHARES, LATER_SHARES, SHARES, Material, gather
from deploy.training.sources import from_hub
from deploy.training.whisper import Example, Whisper
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.whisper.features import log_mel, prompt
from sleighbell.voice.engines.whisper.tokens import Tokens, published_spellings
from sleighbell.voice.models.catalogue import WHISPER_BASE
from sleighbell.voice.trained import ADAPTER

# Each round goes on from the weights of the one before. Their mean hears better than either.
ROUNDS = {
    "": (Schedule(rate=1e-3, steady_steps=400, cooling_steps=750), SHARES),
    "-later": (Schedule(rate=7e-4, steady_steps=250, cooling_steps=700), LATER_SHARES),
}
# It goes on from that mean with other material, and is mixed with it again in this share.
LAST_ROUND = Schedule(rate=6e-4, steady_steps=450, cooling_steps=900)
LAST_SHARE = 0.7
BATCH_SECONDS = 13
# About as many examples as that holds.
BATCH_SIZE = 8


def train_adapter(seed: int) -> None:
    material = gather(seed)
    torch.manual_seed(seed)
    model = Whisper(from_hub(WHISPER_BASE, "model.safetensors"))
    tokens = Tokens(published_spellings(from_hub(WHISPER_BASE, "tokenizer.json")))

    def batch_loss(material: Material, draw: random.Random) -> torch.Tensor:
        clips: list[Clip] = []
        while sum(len(clip.samples) for clip in clips) < BATCH_SECONDS * AUDIO_RATE:
            clips.append(scenes.utterance(material, draw))
        return model.loss([example(clip, tokens, draw) for clip in clips]) / BATCH_SIZE

    mean = {key: torch.zeros_like(weights) for key, weights in model.adapter.items()}
    for name, (schedule, shares) in ROUNDS.items():
        loss = partial(batch_loss, replace(material, shares=shares))
        descend(f"adapter-{seed}{name}", model.adapter, loss, schedule)
        for key, weights in model.adapter.items():
            mean[key] += weights.detach() / len(ROUNDS)
    for key, weights in model.adapter.items():
        weights.data = mean[key].clone()
    last = replace(gather(seed, is_last=True), shares=LAST_SHARES)
    descend(f"adapter-{seed}-last", model.adapter, partial(batch_loss, last), LAST_ROUND)
    publish({key: mean[key].lerp(it, LAST_SHARE) for key, it in model.adapter.items()}, ADAPTER)


def example(clip: Clip, tokens: Tokens, draw: random.Random) -> Example:
    said = tokens.of(f" {clip.text}") if clip.text else ()
    lead = tokens.lead(prompt(_players(clip, draw)))
    return Example(torch.from_numpy(log_mel(clip.samples)), lead, (*said, tokens.end))


def _players(clip: Clip, draw: random.Random) -> list[str]:
    """Mostly a small table or none, because every name takes time."""
    if draw.random() < (0.08 if clip.names else 0.5):
        return []
    others = draw.randint(6, 20) if draw.random() < 0.08 else draw.randint(1, 5)
    players = [*clip.names, *(draw_name(draw) for _ in range(others))]
    return draw.sample(players, len(players))
