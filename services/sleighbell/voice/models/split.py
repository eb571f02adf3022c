"""Cuts a Piper voice in two, so that its vocoder can be run on a little speech at a time.

Run whole, the vocoder takes about 30 MB for each second of a sentence.
"""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from onnx.utils import Extractor

from sleighbell.voice.models.graph import save_mapped

VOCODER_ENTRY = "/dec/conv_pre/Conv"
LARGE_BYTES = 100_000


def split_piper(downloads: Path, folder: Path) -> None:
    whole = onnx.load(next(downloads.glob("*.onnx")))
    graph = whole.graph
    frames = next(node.input[0] for node in graph.node if node.name == VOCODER_ENTRY)
    shape: list[int | str] = [1, "channels", "frames"]
    graph.value_info.append(helper.make_tensor_value_info(frames, TensorProto.FLOAT, shape))
    parts = {
        "frames": ([value.name for value in graph.input], [frames]),
        "vocoder": ([frames], [value.name for value in graph.output]),
    }
    for name, ends in parts.items():
        part = _folded(Extractor(whole).extract_model(*ends))
        if name == "frames":
            _halve(part.graph)
        save_mapped(part, folder / f"{name}.onnx")
    shutil.copyfile(next(downloads.glob("*.onnx.json")), folder / "voice.onnx.json")


def _halve(graph: onnx.GraphProto) -> None:
    """Keep the large weights at half precision, each widened just before its first use."""
    large = {
        tensor.name: tensor
        for tensor in graph.initializer
        if tensor.data_type == TensorProto.FLOAT and len(tensor.raw_data) > LARGE_BYTES
    }
    for name, tensor in large.items():
        half = numpy_helper.to_array(tensor).astype(np.float16)
        tensor.CopyFrom(numpy_helper.from_array(half, f"{name}.half"))
        graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT))


def _folded(model: onnx.ModelProto) -> onnx.ModelProto:
    """Without the thousands of constant nodes that would cost memory at every start."""
    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(Path(scratch) / "folded.onnx")
        onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
        return onnx.load(options.optimized_model_filepath)
