import shutil

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from sleighbell.voice.engines.decoding import Decoding
from sleighbell.voice.engines.whisper_model import WhisperModel
from sleighbell.voice.models.catalogue import WHISPER
from tests.harness.audio import no_progress, speak

PHRASES = (" Keep the fours.", " Keep the fives.", " Bank.")
PROMPTS = ("", "Bank. Roll.", "Bank. Undo.")


def scores(folder):
    model = WhisperModel(folder, threads=1)
    sound = model.encode(speak("Keep the fours."), 4)
    return Decoding(model, sound).score([*map(model.tokens.of, PHRASES)], PROMPTS)


def test_one_pass_scores_phrases_and_prompts_as_a_token_at_a_time_does():
    folder = WHISPER.fetch(no_progress)
    model = WhisperModel(folder, threads=1)
    sound = model.encode(speak("Keep the fours."), 4)

    def slowly(phrase, prompt):
        decoding, said = Decoding(model, sound, prompt), model.tokens.of(phrase)
        return sum(decoding.following([said[:at]])[0][token] for at, token in enumerate(said))

    expected = np.array([[slowly(phrase, prompt) for prompt in PROMPTS] for phrase in PHRASES])
    assert scores(folder) == pytest.approx(expected, abs=0.3)
    assert list(expected.argmax(axis=0)) == [0, 0, 0]


def test_a_decoder_with_the_table_inside_it_works_too(tmp_path):
    folder = WHISPER.fetch(no_progress)
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.bin"))
    model = onnx.load(folder / "decoder.onnx", load_external_data=False)
    table = np.fromfile(folder / "embeddings.bin", "<f2").reshape(-1, 512).astype(np.float32)
    model.graph.initializer.append(numpy_helper.from_array(table, "table"))
    model.graph.node.insert(0, helper.make_node("Gather", ["table", "tokens"], ["embedded"]))
    model.graph.input[0].CopyFrom(
        helper.make_tensor_value_info("tokens", TensorProto.INT64, ["new"])
    )
    onnx.save(model, tmp_path / "decoder.onnx")
    assert scores(tmp_path) == pytest.approx(np.array(scores(folder)), abs=0.01)
