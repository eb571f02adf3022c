"""Gets the models that the tests use, so that no test waits: python -m tests.harness.models."""

from sleighbell.voice.models.catalogue import PIPER_VOICES, WHISPER
from tests.harness.audio import no_progress

if __name__ == "__main__":
    for model in (WHISPER, PIPER_VOICES["ljspeech"]):
        model.fetch(no_progress)
