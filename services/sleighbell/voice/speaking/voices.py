"""Turns sentences into sound: with Piper if it is installed and working, else with pyttsx3."""

import contextlib
import importlib.util
import logging
import re
import threading
from collections import OrderedDict

import numpy as np

from sleighbell.shared.errors import CannotStart
from sleighbell.voice.audio.sound import SPEECH_RATE, Samples, silence
from sleighbell.voice.health import Health
from sleighbell.voice.models.catalogue import PIPER_VOICES
from sleighbell.voice.models.progress import progress_bars
from sleighbell.voice.processes.child import Child, ChildFailed

log = logging.getLogger(__name__)

SYSTEM = "system"
PIPER_MAKER = "sleighbell.voice.speaking.piper_voice:Piper"
SYSTEM_MAKER = "sleighbell.voice.speaking.system_voice:SystemVoice"
NO_SPEECH_FIX = "Install espeak-ng, or Piper with `pip install piper-tts`."
HUNG_SECONDS = 15.0
# A voice on disk loads within this time. While one downloads, the system's voice stands in.
LOADING_SECONDS = 10.0
CACHED_SAMPLES = 90 * SPEECH_RATE
BREATH_SECONDS = 0.12

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
# Engines read brackets as phonemes or commands, and a player's name must stay a name.
_MARKUP = re.compile(r"[\[\]<>\\“”\"\x00-\x1f]")


def voice_names() -> tuple[str, ...]:
    """The first is the default."""
    return (*PIPER_VOICES, SYSTEM) if importlib.util.find_spec("piper") else (SYSTEM,)


def sentences(text: str) -> list[str]:
    parts = _SENTENCE_END.split(_MARKUP.sub("", text).strip())
    return [part for part in parts if any(map(str.isalnum, part))]


class Voices:
    """Use from one thread."""

    def __init__(self, health: Health) -> None:
        self._health = health
        self._names = voice_names()
        self._name = ""
        self._piper: Child | None = None
        self._loading = threading.Lock()
        self._cache: OrderedDict[tuple[str, int], Samples] = OrderedDict()

    def choose(self, name: str) -> None:
        """Start loading a voice. A name that is not on offer gives the default."""
        name = name if name in self._names else self._names[0]
        if name == self._name:
            return
        self.close()
        self._name = name
        self._health.mend("voice")
        if name != SYSTEM:
            on_disk = PIPER_VOICES[name].folder.exists()
            loading = threading.Thread(target=self._load, args=(name,), daemon=True)
            loading.start()
            loading.join(LOADING_SECONDS if on_disk else 0)

    def render(self, sentence: str, speed: int) -> Samples | None:
        """`speed` is in percent. It gives nothing if no engine can say the sentence."""
        key = sentence, speed
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        if piper := self._piper:
            try:
                return self._keep(
                    key, piper.call("render", sentence, speed / 100, seconds=HUNG_SECONDS)
                )
            except ChildFailed as failure:
                log.warning("Piper was restarted (%s).", failure)
        try:
            with contextlib.closing(Child(SYSTEM_MAKER, patience=HUNG_SECONDS)) as system:
                samples = system.call("render", sentence, speed / 100, seconds=HUNG_SECONDS)
        except ChildFailed as failure:
            self._health.complain("speech", f"The host cannot speak ({failure}).", NO_SPEECH_FIX)
            return None
        return self._keep(key, samples) if self._name == SYSTEM else _tidy(samples)

    def close(self) -> None:
        with self._loading:
            if self._piper:
                self._piper.close()
            self._piper, self._name = None, ""
        self._cache.clear()

    def _keep(self, key: tuple[str, int], samples: Samples) -> Samples:
        self._health.mend("speech")
        self._cache[key] = samples = _tidy(samples)
        while sum(map(len, self._cache.values())) > CACHED_SAMPLES:
            self._cache.popitem(last=False)
        return samples

    def _load(self, name: str) -> None:
        try:
            with progress_bars() as progress:
                piper = Child(PIPER_MAKER, PIPER_VOICES[name].fetch(progress))
        except (CannotStart, ChildFailed) as failure:
            what = f"The voice {name} could not be loaded, so the system's voice stands in."
            self._health.complain("voice", what, str(failure))
            return
        with self._loading:
            if name == self._name and self._piper is None:
                self._piper = piper
            else:
                piper.close()


def _tidy(samples: Samples) -> Samples:
    """Start at once, and end with a breath."""
    samples = np.nan_to_num(samples)
    heard = np.flatnonzero(np.abs(samples) > 0.004)
    speech = samples[max(heard[0] - 200, 0) : heard[-1] + 1] if len(heard) else silence(0)
    return np.concatenate([speech, silence(BREATH_SECONDS, SPEECH_RATE)])
