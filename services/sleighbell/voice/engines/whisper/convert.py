"""Turns Whisper's published weights and our adapter into two int8 ONNX graphs, without torch.

The decoder takes any tree of tokens with a mask of each one's ancestors. That lets one pass
continue many phrases at once, sharing the prompt and the sound between them.
"""

import json
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path

import numpy as np
from onnx import TensorProto

from sleighbell.voice.engines.whisper.features import MELS
from sleighbell.voice.engines.whisper.tokens import published_spellings
from sleighbell.voice.models.graph import Graph, Inputs, Weights
from sleighbell.voice.trained import ADAPTER

HEAD_WIDTH = 64


def convert_whisper(downloads: Path, folder: Path) -> None:
    weights = Weights(downloads / "model.safetensors", ADAPTER)
    _write_encoder(Graph(weights), folder / "encoder.onnx")
    _write_decoder(Graph(weights), folder / "decoder.onnx")
    weights["decoder.embed_tokens.weight"].astype("<f2").tofile(folder / "embeddings.bin")
    spellings = published_spellings(downloads / "tokenizer.json")
    (folder / "tokens.json").write_text(json.dumps(spellings))


def _write_encoder(graph: Graph, path: Path) -> None:
    x = "mel"
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = graph.weights[f"{name}.weight"], graph.weights[f"{name}.bias"]
        x = graph.gelu(graph.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, [0]), perm=[1, 0])
    x = _place(graph, x, "encoder")
    for layer in _layers(graph, "encoder"):
        name = f"encoder.layers.{layer}"
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        memory = _keys_and_values(graph, normed, f"{name}.self_attn")
        x = graph.op("Add", x, _attend(graph, normed, f"{name}.self_attn", *memory))
        x = _feed_forward(graph, x, name)
    x = graph.norm(x, "encoder.layer_norm")
    outputs = {}
    for layer in _layers(graph, "decoder"):
        memory = _keys_and_values(graph, x, f"decoder.layers.{layer}.encoder_attn")
        outputs[f"sound_keys{layer}"], outputs[f"sound_values{layer}"] = memory
    inputs: Inputs = {
        "mel": (TensorProto.FLOAT, [1, MELS, "frames"]),
        "positions": (TensorProto.INT64, ["steps"]),
    }
    graph.save(path, inputs, outputs)


def _write_decoder(graph: Graph, path: Path) -> None:
    x = _place(graph, "embedded", "decoder")
    inputs: Inputs = {
        "embedded": (TensorProto.FLOAT, ["new", "width"]),
        "positions": (TensorProto.INT64, ["new"]),
        "mask": (TensorProto.FLOAT, ["new", "all"]),
        "wanted": (TensorProto.INT64, ["wanted"]),
    }
    outputs = {}
    for layer in _layers(graph, "decoder"):
        name = f"decoder.layers.{layer}"
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        keys, values = _keys_and_values(graph, normed, f"{name}.self_attn")
        keys = outputs[f"all_keys{layer}"] = graph.op("Concat", f"keys{layer}", keys, axis=1)
        values = outputs[f"all_values{layer}"] = graph.op(
            "Concat", f"values{layer}", values, axis=1
        )
        x = graph.op("Add", x, _attend(graph, normed, f"{name}.self_attn", keys, values, "mask"))
        normed = graph.norm(x, f"{name}.encoder_attn_layer_norm")
        sound = f"sound_keys{layer}", f"sound_values{layer}"
        x = graph.op("Add", x, _attend(graph, normed, f"{name}.encoder_attn", *sound))
        x = _feed_forward(graph, x, name)
        inputs = {
            **inputs,
            **dict.fromkeys(sound, (TensorProto.FLOAT, ["heads", "steps", HEAD_WIDTH])),
            f"keys{layer}": (TensorProto.FLOAT, ["heads", "old", HEAD_WIDTH]),
            f"values{layer}": (TensorProto.FLOAT, ["heads", "old", HEAD_WIDTH]),
        }
    x = graph.norm(graph.op("Gather", x, "wanted"), "decoder.layer_norm")
    following = graph.op("LogSoftmax", graph.linear(x, "decoder.embed_tokens"))
    graph.save(path, inputs, {"following": following, **outputs})


def _layers(graph: Graph, stack: str) -> Iterator[int]:
    return takewhile(lambda layer: f"{stack}.layers.{layer}.fc1.weight" in graph.weights, count())


def _place(graph: Graph, x: str, stack: str) -> str:
    places = graph.op("Gather", graph.weights[f"{stack}.embed_positions.weight"], "positions")
    return graph.op("Add", x, places)


def _heads(graph: Graph, x: str, name: str) -> str:
    split = graph.op("Reshape", graph.linear(x, name), [0, -1, HEAD_WIDTH])
    return graph.op("Transpose", split, perm=[1, 0, 2])


def _keys_and_values(graph: Graph, x: str, name: str) -> tuple[str, str]:
    return _heads(graph, x, f"{name}.k_proj"), _heads(graph, x, f"{name}.v_proj")


def _attend(graph: Graph, x: str, name: str, keys: str, values: str, mask: str = "") -> str:
    queries = graph.op("Mul", _heads(graph, x, f"{name}.q_proj"), np.float32(HEAD_WIDTH**-0.5))
    scores = graph.op("MatMul", queries, graph.op("Transpose", keys, perm=[0, 2, 1]))
    shares = graph.op("Softmax", graph.op("Add", scores, mask) if mask else scores)
    mixed = graph.op("Transpose", graph.op("MatMul", shares, values), perm=[1, 0, 2])
    return graph.linear(graph.op("Reshape", mixed, [0, -1]), f"{name}.out_proj")


def _feed_forward(graph: Graph, x: str, name: str) -> str:
    wide = graph.gelu(graph.linear(graph.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
    return graph.op("Add", x, graph.linear(wide, f"{name}.fc2"))
