"""The operating system's voice, through pyttsx3. Give each sentence a fresh process."""

import tempfile
import threading
import time
from pathlib import Path

import pyttsx3

from sleighbell.voice.audio.sound import SPEECH_RATE, Samples, read_recording

WORDS_A_MINUTE = 160
SETTING_SECONDS = 1.0


class SystemVoice:
    def __init__(self) -> None:
        self._engine = pyttsx3.init()

    def render(self, text: str, speed: float) -> Samples:
        # On Linux `runAndWait` returns before the file is written.
        finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: finished.set())
        self._set_rate(round(WORDS_A_MINUTE * speed))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "sentence.wav"
            self._engine.save_to_file(text, str(path))
            self._engine.runAndWait()
            finished.wait()
            return read_recording(path, SPEECH_RATE)

    def _set_rate(self, rate: int) -> None:
        """At once, since `runAndWait` cancels a setting that a busy espeak has yet to take up."""
        self._engine.proxy.setBusy(False)
        self._engine.setProperty("rate", rate)
        self._engine.proxy.setBusy(True)
        deadline = time.monotonic() + SETTING_SECONDS
        while self._engine.getProperty("rate") != rate and time.monotonic() < deadline:
            time.sleep(0.002)
