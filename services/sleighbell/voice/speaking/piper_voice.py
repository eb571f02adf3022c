"""The natural voice. Piper is an extra, so import this only where it is installed."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from sleighbell.voice.sound import SPEECH_RATE, Samples, resample, silence


def load_piper(folder: Path, threads: int) -> PiperVoice:
    weights = next(folder.glob("*.onnx"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # An arena would keep the memory of the longest sentence for good.
    options.enable_cpu_mem_arena = False
    # Threads that spin would starve the other services on a small machine.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return PiperVoice(
        config=PiperConfig.from_dict(json.loads(weights.with_suffix(".onnx.json").read_bytes())),
        session=onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"]),
    )


class Piper:
    def __init__(self, folder: Path) -> None:
        self._voice = load_piper(folder, threads=2)

    def render(self, text: str, speed: float) -> Samples:
        chunks = self._voice.synthesize(text, SynthesisConfig(length_scale=1 / speed))
        samples = np.concatenate([silence(0), *(chunk.audio_float_array for chunk in chunks)])
        return resample(samples, self._voice.config.sample_rate, SPEECH_RATE)
