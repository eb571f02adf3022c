from contextlib import closing

import numpy as np
import psutil
import pytest
from piper import PiperVoice, SynthesisConfig

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.settings import Settings
from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import SPEECH_RATE, resample
from sleighbell.voice.health import Health
from sleighbell.voice.models.catalogue import PIPER_VOICES
from sleighbell.voice.speaking import voices as voices_module
from sleighbell.voice.speaking.piper_voice import PIECE, Piper, load_piper
from sleighbell.voice.speaking.voices import SYSTEM, Voices
from tests.bench.hearing.clarity import transcribe
from tests.harness.audio import no_progress, with_pauses
from tests.harness.audio_listening import transcriber
from tests.harness.waiting import until

LINE = "Everyone pass a gift to the left."


@pytest.fixture
def voices():
    PIPER_VOICES["ljspeech"].fetch(no_progress)
    with closing(Voices(Health(Bus(Settings(), "voice")))) as voices:
        yield voices


def piper_process():
    def is_piper(process):
        return any("espeakbridge" in mapped.path for mapped in process.memory_maps())

    return until(lambda: next(filter(is_piper, psutil.Process().children()), None), "Piper")


@pytest.mark.parametrize("name", ["ljspeech", SYSTEM])
def test_each_engine_can_speak_slower(voices, name):
    voices.choose(name)
    assert len(voices.render(LINE, 60)) > 1.15 * len(voices.render(LINE, 100)) > SPEECH_RATE


def test_each_engine_is_understood_word_for_word(voices):
    voices.choose(SYSTEM)
    piper = Piper(PIPER_VOICES["ljspeech"].folder, steady=True)
    for sound in (piper.render(LINE, 1), voices.render(LINE, 100)):
        sound = with_pauses(resample(sound, SPEECH_RATE, AUDIO_RATE), seconds=0.2)
        assert normalise(transcribe(transcriber(), sound)) == normalise(LINE)


def test_a_voice_cut_in_two_sounds_as_it_did_whole():
    model = PIPER_VOICES["ljspeech"]
    for download in model.downloads:
        download.fetch(model.downloads_folder, no_progress)
    whole = PiperVoice.load(next(model.downloads_folder.glob("*.onnx")))
    steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
    expected, found = (
        next(voice.synthesize(LINE, steady)).audio_float_array
        for voice in (whole, load_piper(model.fetch(no_progress), threads=1))
    )
    assert len(expected) > 3 * PIECE * 256
    assert np.linalg.norm(found - expected) < 0.03 * np.linalg.norm(expected)


def test_a_hung_engine_does_not_silence_its_line_or_the_next(voices, monkeypatch):
    voices.choose("ljspeech")
    voices.render("Hello.", 100)
    piper_process().suspend()
    monkeypatch.setattr(voices_module, "HUNG_SECONDS", 4)
    assert len(voices.render(LINE, 100)) > SPEECH_RATE
    assert len(voices.render("Bob, your roll.", 100)) > SPEECH_RATE / 2
