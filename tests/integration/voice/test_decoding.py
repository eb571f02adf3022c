import numpy as np
import pytest

from sleighbell.voice.engines.whisper.decoding import Decoding
from tests.bench.hearing.clarity import transcribe
from tests.harness.audio import hiss, speak, with_pauses
from tests.harness.audio_listening import transcriber

PHRASES = (" keep the fours", " keep the fives", " bank")


@pytest.mark.parametrize("prompt", ["", "Ann, Bob"])
def test_one_pass_scores_many_phrases_as_a_token_at_a_time_does(prompt):
    model = transcriber()
    sound = model.encode(with_pauses(speak("Keep the fours."), seconds=0.2))
    texts = [model.tokens.of(phrase) for phrase in PHRASES]

    def slowly(said):
        decoding = Decoding(model, sound, prompt)
        return sum(decoding.following([said[:at]])[0][token] for at, token in enumerate(said))

    at_once = Decoding(model, sound, prompt).scores(texts)
    assert at_once == pytest.approx([slowly((*said, model.tokens.end)) for said in texts], abs=0.3)
    assert np.argmax(at_once) == 0


def test_whisper_writes_nothing_for_noise_and_plain_words_for_a_sentence_it_was_never_taught():
    sentence = "the reindeer are sleeping in the garden"
    assert transcribe(transcriber(), hiss(16_000, level=0.1)) == ""
    assert transcribe(transcriber(), with_pauses(speak(sentence), seconds=0.2)) == sentence
