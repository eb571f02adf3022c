"""Opens an ONNX graph so that it shares a small machine with the other services."""

from pathlib import Path

import onnxruntime


def open_session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # An arena would keep the memory of the longest utterance for good.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    # Threads that went on spinning after a pass would starve the other services.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # This fused step takes several times as long as its two parts.
    unwanted = ["BiasGeluFusion"]
    # These would widen for good the weights that are kept at half precision.
    unwanted += ["ConstantFolding", "FuseFp16InitializerToFp32NodeTransformer"]
    return onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"], disabled_optimizers=unwanted
    )
