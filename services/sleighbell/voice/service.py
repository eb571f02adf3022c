"""The voice service: it hears commands and speaks the turn's lines.

It is wired one way: ear, conversation, announcer, devices. What the devices hear and play comes
back to the ear through the intake.
"""

import logging
import threading
from collections.abc import Callable

from sleighbell.shared.bus import Bus
from sleighbell.shared.client import TableClient
from sleighbell.shared.errors import CannotStart, Refused
from sleighbell.shared.lifetime import ending_with_any_thread
from sleighbell.shared.settings import Settings
from sleighbell.voice.audio.sound import stream_recording
from sleighbell.voice.devices.intake import Intake
from sleighbell.voice.devices.switchboard import Switchboard
from sleighbell.voice.engine_keeper import EngineKeeper
from sleighbell.voice.engines.choice import checked_vosk_folder
from sleighbell.voice.health import Health
from sleighbell.voice.listening.conversation import Conversation
from sleighbell.voice.listening.ear import Ear
from sleighbell.voice.listening.listener import Listener
from sleighbell.voice.processes.heap import tune_heap
from sleighbell.voice.speaking.announcer import Announcer
from sleighbell.voice.speaking.voices import Voices, voice_names


def run(settings: Settings, stop: threading.Event) -> None:
    tune_heap()
    _check_flags(settings)
    if settings.show_hearing:
        logging.getLogger(Listener.__module__).setLevel(logging.DEBUG)
    bus = Bus(settings, "voice")
    health = Health(bus)
    intake = Intake()
    devices = Switchboard(bus, health, intake)
    announcer = Announcer(bus, Voices(health), devices)
    conversation = Conversation(TableClient(bus, "voice"), announcer.remark)
    ear = Ear(bus, health, intake, conversation, devices)
    keeper = EngineKeeper(bus, health, ear)

    with ending_with_any_thread(stop):
        health.report(voices=voice_names())
        bus.start()
        for part in (conversation, announcer, keeper, ear):
            _start(part.run, stop)
        if settings.audio_in:
            _start(devices.play_recording, settings.audio_in, stop)
        closing_devices = _start(devices.run, stop)
        stop.wait()
        devices.wake()
        closing_devices.join(3)
        bus.stop()


def _check_flags(settings: Settings) -> None:
    if settings.vosk_model and settings.engine != "whisper":
        checked_vosk_folder(settings.vosk_model)
    try:
        if settings.audio_in:
            next(stream_recording(settings.audio_in))
    except Refused as refusal:
        raise CannotStart(f"--audio-in: {refusal}") from None


def _start(work: Callable[..., None], *arguments: object) -> threading.Thread:
    # A download or a line of speech must not hold up the exit. Children end with this process.
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
