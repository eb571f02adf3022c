"""Whisper in torch, with a low-rank adapter on every attention and feed-forward layer.

Examples are laid end to end, not padded to one length, which nearly doubles the speed on a
processor.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

HEAD_WIDTH = 64
LAYERS = 6
# The encoder has noise to learn. A decoder with more room would learn our sentences by heart.
RANKS = {"encoder": 24, "decoder": 8}
# Products of matrices are twice as quick in 16 bits, on a processor that is made for them.
NUMBERS = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

# The keys and the values of one layer's attention, for each example.
Memory = tuple[Sequence[Tensor], Sequence[Tensor]]


class Example(NamedTuple):
    mel: Tensor
    # The prompt and the opening, and then what should be written, with its end.
    lead: Sequence[int]
    said: Sequence[int]


class Whisper:
    def __init__(self, published: Path) -> None:
        self._weights = {k.removeprefix("model."): w for k, w in load_file(published).items()}
        self._narrow = {key: weight.to(NUMBERS) for key, weight in self._weights.items()}
        # A layer's weight becomes itself plus up @ down.
        self.adapter: dict[str, Tensor] = {}
        for key, weight in self._weights.items():
            if key.endswith(("proj.weight", "fc1.weight", "fc2.weight")):
                name, rank = key.removesuffix(".weight"), RANKS[key.split(".")[0]]
                outputs, inputs = weight.shape
                down = torch.randn(rank, inputs) / (3 * inputs) ** 0.5
                self.adapter[f"{name}.down"] = down.requires_grad_()
                self.adapter[f"{name}.up"] = torch.zeros(outputs, rank, requires_grad=True)

    def loss(self, examples: Sequence[Example]) -> Tensor:
        """The negative log probability of all the transcripts."""
        sound, steps = self._encode([example.mel for example in examples])
        texts = [torch.tensor([*example.lead, *example.said[:-1]]) for example in examples]
        sizes = list(map(len, texts))
        table = self._weights["decoder.embed_tokens.weight"]
        x = torch.cat([self._placed(table[text], "decoder") for text in texts])
        for layer in range(LAYERS):
            name = f"decoder.layers.{layer}"
            x = x + self._attend(x, sizes, f"{name}.self_attn")
            memory = self._memory(sound, steps, f"{name}.encoder_attn")
            x = x + self._attend(x, sizes, f"{name}.encoder_attn", memory)
            x = x + self._feed_forward(x, name)
        ends = [
            rows[-len(each.said) :] for rows, each in zip(x.split(sizes), examples, strict=True)
        ]
        last = self._norm(torch.cat(ends), "decoder.layer_norm").to(NUMBERS)
        scores = functional.linear(last, self._narrow["decoder.embed_tokens.weight"]).float()
        wanted = torch.tensor([token for example in examples for token in example.said])
        return functional.cross_entropy(scores, wanted, reduction="sum")

    def _encode(self, mels: list[Tensor]) -> tuple[Tensor, list[int]]:
        sounds = []
        for x in mels:
            for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
                kernel, bias = self._narrow[f"{name}.weight"], self._narrow[f"{name}.bias"]
                windows = functional.pad(x.to(NUMBERS), (1, 1)).unfold(1, 3, stride).transpose(0, 1)
                x = functional.gelu(
                    functional.linear(windows.flatten(1), kernel.flatten(1), bias)
                ).T
            sounds.append(self._placed(x.T, "encoder"))
        x, steps = torch.cat(sounds), list(map(len, sounds))
        for layer in range(LAYERS):
            name = f"encoder.layers.{layer}"
            x = x + self._attend(x, steps, f"{name}.self_attn")
            x = x + self._feed_forward(x, name)
        return self._norm(x, "encoder.layer_norm"), steps

    def _memory(self, x: Tensor, sizes: list[int], name: str) -> Memory:
        keys, values = (self._heads(x, f"{name}.{it}_proj").split(sizes, 2) for it in "kv")
        return keys, values

    def _attend(
        self, x: Tensor, sizes: list[int], name: str, sound: Memory | None = None
    ) -> Tensor:
        x = self._norm(x, f"{name}_layer_norm")
        queries = self._heads(x, f"{name}.q_proj").split(sizes, 2)
        keys, values = sound or self._memory(x, sizes, name)
        is_causal = name.startswith("decoder") and not sound
        mixed = [
            functional.scaled_dot_product_attention(*each, is_causal=is_causal)[0].transpose(0, 1)
            for each in zip(queries, keys, values, strict=True)
        ]
        return self._linear(torch.cat(mixed).flatten(1), f"{name}.out_proj")

    def _heads(self, x: Tensor, name: str) -> Tensor:
        return self._linear(x, name).float().view(1, len(x), -1, HEAD_WIDTH).transpose(1, 2)

    def _feed_forward(self, x: Tensor, name: str) -> Tensor:
        wide = self._linear(self._norm(x, f"{name}.final_layer_norm"), f"{name}.fc1")
        return self._linear(functional.gelu(wide), f"{name}.fc2")

    def _placed(self, x: Tensor, stack: str) -> Tensor:
        return x + self._weights[f"{stack}.embed_positions.weight"][: len(x)]

    def _norm(self, x: Tensor, name: str) -> Tensor:
        scale, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return functional.layer_norm(x, scale.shape, scale, bias)

    def _linear(self, x: Tensor, name: str) -> Tensor:
        x = x.to(NUMBERS)
        down, up = (self.adapter[f"{name}.{part}"].to(NUMBERS) for part in ("down", "up"))
        y = functional.linear(x, self._narrow[f"{name}.weight"], self._narrow.get(f"{name}.bias"))
        return y.addmm_(x @ down.T, up.T)
