"""Teaches Whisper short windows, noise, rooms and names, and to write nothing for noise."""

import random

import torch

from deploy.training import scenes
from deploy.training.clips import Clip
from deploy.training.descent import descend, publish
from deploy.training.lines import draw_name
from deploy.training.material import gather
from deploy.training.rounds import ROUNDS, Round
from deploy.training.sources import from_hub
from deploy.training.voices import at_another_pace
from deploy.training.whisper import Example, Whisper
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.whisper.features import log_mel, prompt
from sleighbell.voice.engines.whisper.tokens import Tokens, published_spellings
from sleighbell.voice.models.catalogue import WHISPER_BASE
from sleighbell.voice.trained import ADAPTER

BATCH_SECONDS = 13
# About as many examples as that holds.
BATCH_SIZE = 8


def train_adapter(seed: int) -> None:
    torch.manual_seed(seed)
    model = Whisper(from_hub(WHISPER_BASE, "model.safetensors"))
    for each in ROUNDS:
        train_round(model, each, seed)
    publish(model.adapter, ADAPTER)


def train_round(model: Whisper, chosen: Round, seed: int) -> None:
    material = gather(seed, chosen)
    tokens = Tokens(published_spellings(from_hub(WHISPER_BASE, "tokenizer.json")))

    def batch_loss(draw: random.Random) -> torch.Tensor:
        clips: list[Clip] = []
        while sum(len(clip.samples) for clip in clips) < BATCH_SECONDS * AUDIO_RATE:
            clips.append(scenes.utterance(material, draw))
        return model.loss([example(clip, tokens, draw) for clip in clips]) / BATCH_SIZE

    before = {key: weights.detach().clone() for key, weights in model.adapter.items()}
    descend(f"adapter-{seed}-{chosen.name}", model.adapter, batch_loss, chosen.schedule)
    for key, weights in model.adapter.items():
        weights.data = before[key].lerp(weights.detach(), chosen.kept)


def example(clip: Clip, tokens: Tokens, draw: random.Random) -> Example:
    said = tokens.of(f" {clip.text}") if clip.text else ()
    lead = tokens.lead(prompt(_players(clip, draw)))
    mel = log_mel(clip.samples)
    mel = at_another_pace(mel, draw) if draw.random() < 0.5 else mel
    return Example(torch.from_numpy(mel), lead, (*said, tokens.end))


def _players(clip: Clip, draw: random.Random) -> list[str]:
    """Mostly a small table or none, because every name takes time."""
    if draw.random() < (0.08 if clip.names else 0.5):
        return []
    others = draw.randint(6, 20) if draw.random() < 0.08 else draw.randint(1, 5)
    players = [*clip.names, *(draw_name(draw) for _ in range(others))]
    return draw.sample(players, len(players))
