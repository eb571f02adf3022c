"""The voice service: it hears commands and speaks the turn's lines."""

import threading
from collections.abc import Callable

from sleighbell.shared.bus import Bus
from sleighbell.shared.client import TableClient
from sleighbell.shared.errors import CannotStart, Refused
from sleighbell.shared.messages import VoiceControl
from sleighbell.shared.settings import Settings
from sleighbell.voice.audio.sound import stream_recording
from sleighbell.voice.devices.switchboard import Switchboard
from sleighbell.voice.engine_keeper import EngineKeeper
from sleighbell.voice.engines.choice import checked_vosk_folder
from sleighbell.voice.health import Health
from sleighbell.voice.listening.conversation import Conversation
from sleighbell.voice.listening.ear import Ear
from sleighbell.voice.processes.heap import tune_heap
from sleighbell.voice.speaking.announcer import SOUND_TEST, Announcer
from sleighbell.voice.speaking.voices import Voices, voice_names


def run(settings: Settings, stop: threading.Event) -> None:
    tune_heap()
    _check_flags(settings)
    bus = Bus(settings, "voice")
    health = Health(bus)
    conversation = Conversation(TableClient(bus, "voice"), lambda text: announcer.remark(text))
    ear = Ear(bus, health, conversation)
    keeper = EngineKeeper(bus, health, ear)
    switchboard = Switchboard(bus, health, ear)
    announcer: Announcer = Announcer(bus, Voices(health), switchboard)

    def obey(control: VoiceControl) -> None:
        if control.action == "sound-test":
            announcer.remark(SOUND_TEST, asked=True)
        elif control.action == "talk-start":
            announcer.hush()

    bus.on(VoiceControl, obey)
    health.report(voices=voice_names())
    bus.start()
    _start(conversation.run, stop)
    _start(announcer.run, stop)
    _start(keeper.run, stop)
    _start(ear.run, stop, switchboard)
    if settings.audio_in:
        _start(switchboard.play_recording, settings.audio_in, stop)
    devices = _start(switchboard.run, stop)
    stop.wait()
    switchboard.wake()
    devices.join(3)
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
