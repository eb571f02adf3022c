"""Connects the service to the one microphone and the one speaker that the table chose."""

import itertools
import threading
import time
from pathlib import Path

from sleighbell.shared.bus import Bus
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import AUDIO_RATE, Lowering, MicAudio, SpeechClip, Turn
from sleighbell.shared.preferences import BROWSER, Preferences
from sleighbell.voice.audio.sound import (
    FRAME,
    FRAME_SECONDS,
    SPEECH_RATE,
    Samples,
    from_pcm,
    resample,
    silence,
    stream_recording,
    to_wav,
)
from sleighbell.voice.devices.intake import Intake, Lowered, Played
from sleighbell.voice.devices.sound_card import Device, Part, Playing, Port, list_devices
from sleighbell.voice.health import Health

LOOK_SECONDS = 2.0


class Switchboard:
    def __init__(self, bus: Bus, health: Health, intake: Intake) -> None:
        self._bus = bus
        self._settings = bus.settings
        self._health = health
        self._intake = intake
        self._preferences: Preferences | None = None
        self._playing = Playing()
        self._microphone = Port("microphone", intake.hear)
        self._speaker = Port("speaker", self._playing.take)
        self._page_playing = ""
        # When the clip began and will end, unless it has been lowered.
        self._loud: tuple[float, float] | None = None
        self._clip_lock = threading.Lock()
        self._changed = threading.Event()
        self._connected = threading.Event()
        bus.on(Turn, self._follow)
        bus.on(MicAudio, self._from_page)

    def run(self, stop: threading.Event) -> None:
        """Keep the devices as the preferences ask, until stopped."""
        no_mic = self._settings.no_mic and not self._settings.audio_in
        self._health.report(no_mic=no_mic, no_speaker=self._settings.no_speaker)
        if not no_mic:
            self._intake.wanted.set()
        while not stop.is_set():
            self._changed.clear()
            if self._preferences:
                self._connect(self._preferences)
            self._changed.wait(LOOK_SECONDS)
        self._microphone.close()
        self._speaker.close()

    def wake(self) -> None:
        self._changed.set()

    def is_open(self) -> bool:
        """Whether there is anywhere to speak."""
        if self._preferences is None:
            return False
        self._connected.wait(LOOK_SECONDS)
        return self._speaker.is_open or self._preferences.speaker.startswith(BROWSER)

    def play(self, samples: Samples, text: str) -> None:
        chosen = self._preferences.speaker if self._preferences else ""
        page = chosen if chosen.startswith(BROWSER) else ""
        if self._page_playing not in ("", page):
            self._bus.publish(SpeechClip(self._page_playing, b""))
        for_ear = resample(samples, SPEECH_RATE, AUDIO_RATE)
        with self._clip_lock:
            was_on_page, self._page_playing, now = self._page_playing, page, time.monotonic()
            self._loud = now, now + len(samples) / SPEECH_RATE
            cut_after = self._playing.start(silence(0) if page else samples)
            self._intake.put(Played(for_ear, text, None if was_on_page else cut_after))
            if page:
                wav = to_wav(samples, SPEECH_RATE) if len(samples) else b""
                self._bus.publish(SpeechClip(page, wav))

    def lower(self) -> None:
        """Say the rest of this clip more softly."""
        with self._clip_lock:
            loud, self._loud, now = self._loud, None, time.monotonic()
            if loud is None or now >= loud[1]:
                return
            # This reaches a page as late as its clip did, so the time since that was sent serves.
            after = now - loud[0] if self._page_playing else self._playing.lower()
            self._intake.put(Lowered(after))
            if self._page_playing:
                self._bus.publish(Lowering(self._page_playing, after))

    def play_recording(self, path: Path, stop: threading.Event) -> None:
        """Feed a file at a microphone's pace, and silence after it."""
        while not (self._preferences and self._intake.is_read):
            if stop.wait(0.05):
                return
        due = time.monotonic()
        try:
            for block in itertools.chain(stream_recording(path), itertools.repeat(silence(1))):
                for start in range(0, len(block), FRAME):
                    piece = block[start : start + FRAME]
                    due += FRAME_SECONDS * len(piece) / FRAME
                    if stop.wait(due - time.monotonic()):
                        return
                    if not self._preferences.microphone.startswith(BROWSER):
                        self._intake.hear(piece)
        except Refused as refusal:
            self._health.complain("microphone", "The recording broke off.", str(refusal))

    def _follow(self, turn: Turn) -> None:
        if turn.preferences != self._preferences:
            self._preferences = turn.preferences
            self._connected.clear()
            self._changed.set()

    def _connect(self, preferences: Preferences) -> None:
        settings, devices = self._settings, {}
        from_page = preferences.microphone.startswith(BROWSER)
        if from_page:
            self._intake.wanted.set()
        own_microphone = not (settings.no_mic or settings.audio_in)
        if own_microphone or not settings.no_speaker:
            devices = list_devices()
            self._health.report(
                microphones=tuple(devices["microphone"]) if own_microphone else (),
                speakers=() if settings.no_speaker else tuple(devices["speaker"]),
            )
        listens = own_microphone and not from_page and not preferences.muted
        speaks = not settings.no_speaker and not preferences.speaker.startswith(BROWSER)
        self._set(self._microphone, preferences.microphone if listens else None, devices)
        if self._speaker.is_stalled or not self._speaker.is_open:
            # The rest of a clip would come too late for the ear to know it as the host's.
            self._playing.start(silence(0))
        self._set(self._speaker, preferences.speaker if speaks else None, devices)
        self._connected.set()
        has_source = self._microphone.is_open or from_page or bool(settings.audio_in)
        self._health.report(listening=self._intake.is_read and has_source and not preferences.muted)

    def _set(self, port: Port, name: str | None, devices: dict[Part, dict[str, Device]]) -> None:
        if name is None:
            port.close()
        elif problem := port.keep_open(name, devices[port.part]):
            self._health.complain(problem.part, problem.what, problem.fix)
            return
        self._health.mend(port.part)

    def _from_page(self, audio: MicAudio) -> None:
        chosen = self._preferences.microphone if self._preferences else ""
        if audio.device == chosen and chosen.startswith(BROWSER):
            self._intake.hear(from_pcm(audio.pcm))
