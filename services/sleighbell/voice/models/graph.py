"""Writes an ONNX graph of transformer layers, with int8 weights, from a safetensors file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import helper, numpy_helper
from safetensors.numpy import load_file

from sleighbell.voice.audio.spectrum import Tensor

# A graph's inputs: the type and shape of each, with a name for every size that varies.
Inputs = Mapping[str, tuple[int, Sequence[int | str]]]

_RUNTIME = "com.microsoft"


class Weights:
    """A published model, with a low-rank adapter merged into it."""

    def __init__(self, published: Path, adapter: Path) -> None:
        self._published, self._adapter = load_file(published), load_file(adapter)

    def __contains__(self, name: str) -> bool:
        return f"model.{name}" in self._published

    def __getitem__(self, name: str) -> Tensor:
        weight, layer = self._published[f"model.{name}"], name.removesuffix(".weight")
        if f"{layer}.up" not in self._adapter:
            return weight
        up, down = (self._adapter[f"{layer}.{part}"].astype(np.float32) for part in ("up", "down"))
        return np.asarray(weight + up @ down)


def quantise(rows: Tensor) -> tuple[NDArray[np.int8], Tensor]:
    """Whole numbers, and the scale of each row."""
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-8) / 127
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def save_mapped(model: onnx.ModelProto, path: Path) -> None:
    """Weights in a file of their own are mapped into memory instead of being copied."""
    weights = path.with_suffix(".weights")
    onnx.save(model, path, save_as_external_data=True, location=weights.name)
    weights.chmod(path.stat().st_mode)


class Graph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", x, scale, bias)

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain=_RUNTIME)

    def linear(self, x: str, name: str) -> str:
        # Each row gets its own scale, so a token's result does not depend on its batch.
        peak = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        step, zero = np.float32(1 / 127), np.uint8(128)
        levels = self.op("QuantizeLinear", self.op("Div", x, peak), step, zero)
        matrix, scales = quantise(self.weights[f"{name}.weight"])
        product = self.op(
            "MatMulIntegerToFloat", levels, matrix.T, step, scales, zero, domain=_RUNTIME
        )
        y = self.op("Mul", product, peak)
        return (
            self.op("Add", y, self.weights[f"{name}.bias"]) if f"{name}.bias" in self.weights else y
        )

    def save(self, path: Path, inputs: Inputs, outputs: Mapping[str, str]) -> None:
        # An Identity node would give a result its name too, but by copying it.
        names = {x: name for name, x in outputs.items()}
        for node in self._nodes:
            for edges in (node.input, node.output):
                edges[:] = [names.get(x, x) for x in edges]
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [helper.make_tensor_value_info(name, *kind) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, None) for x in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        save_mapped(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)

    def _constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
