"""Learns a stand-in for sound, under which the adapted Whisper writes only what it is used to."""

import random

import torch
from safetensors.torch import load_file

from deploy.training.adapter import example
from deploy.training.descent import Schedule, descend, publish
from deploy.training.material import gather
from deploy.training.rounds import LAST
from deploy.training.sources import from_hub
from deploy.training.whisper import HEAD_WIDTH, LAYERS, Memory, Whisper
from sleighbell.voice.engines.whisper.tokens import Tokens, published_spellings
from sleighbell.voice.models.catalogue import WHISPER_BASE
from sleighbell.voice.trained import ADAPTER, HABITS

HEADS, STEPS = 8, 8
SCHEDULE = Schedule(rate=0.03, steady_steps=100, cooling_steps=200)
BATCH_SIZE = 24


def train_habits(seed: int) -> None:
    material = gather(seed, LAST)
    torch.manual_seed(seed)
    model = Whisper(from_hub(WHISPER_BASE, "model.safetensors"))
    model.adapter = {key: weights.float() for key, weights in load_file(ADAPTER).items()}
    tokens = Tokens(published_spellings(from_hub(WHISPER_BASE, "tokenizer.json")))
    habits = {
        f"sound_{part}{layer}": (torch.randn(HEADS, STEPS, HEAD_WIDTH) / 3).requires_grad_()
        for layer in range(LAYERS)
        for part in ("keys", "values")
    }

    def memory(layer: int) -> Memory:
        keys, values = habits[f"sound_keys{layer}"], habits[f"sound_values{layer}"]
        return [keys[None]] * BATCH_SIZE, [values[None]] * BATCH_SIZE

    def batch_loss(draw: random.Random) -> torch.Tensor:
        examples = [example(material.speech(draw), tokens, draw) for _ in range(BATCH_SIZE)]
        return model.loss_given(memory, examples) / BATCH_SIZE

    descend(f"habits-{seed}", habits, batch_loss, SCHEDULE)
    publish(habits, HABITS)
