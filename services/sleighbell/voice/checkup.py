"""What `sleighbell doctor` says about hearing and speaking. It downloads nothing."""

import contextlib

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.messages import Problem
from sleighbell.shared.settings import Settings
from sleighbell.voice.child import Child, ChildFailed
from sleighbell.voice.devices.sound_card import Part, list_devices, missing
from sleighbell.voice.engines.choice import checked_vosk_folder, models_for, settled_engine
from sleighbell.voice.models.catalogue import PIPER_VOICES
from sleighbell.voice.speaking.voices import (
    HUNG_SECONDS,
    NO_SPEECH_FIX,
    SYSTEM_MAKER,
    voice_names,
)

# A part with what was found, or what is wrong with it.
Finding = tuple[str, str] | Problem

FETCH = "Run `sleighbell models` while this machine is online."


def check(settings: Settings) -> list[Finding]:
    unused: dict[Part, bool] = {"microphone": settings.no_mic, "speaker": settings.no_speaker}
    findings: list[Finding] = []
    for part, devices in list_devices().items():
        if unused[part]:
            findings.append((part, "not used"))
        else:
            findings.append((part, ", ".join(devices)) if devices else missing(part))
    return [*findings, _model(settings), _speech()]


def _model(settings: Settings) -> Finding:
    engine = settled_engine(settings.engine, settings.vosk_model)
    if engine == "vosk" and settings.vosk_model:
        try:
            return "model", f"Vosk, in {checked_vosk_folder(settings.vosk_model)}"
        except CannotStart as fault:
            return Problem("model", "--vosk-model cannot be used.", str(fault))
    models = models_for(engine or "whisper", settings.whisper_size)
    for model in models:
        if (state := model.state()) != "ready":
            title = model.title if engine else "The speech model"
            return Problem("model", f"{title} is {state}.", FETCH)
    return "model", f"{(engine or 'whisper').title()}, in {models[-1].folder}"


def _speech() -> Finding:
    piper = PIPER_VOICES.get(voice_names()[0])
    if piper and piper.is_whole():
        return "speech", f"Piper, in {piper.folder}"
    try:
        with contextlib.closing(Child(SYSTEM_MAKER, patience=HUNG_SECONDS)) as system:
            system.call("render", "Hello.", 1.0, seconds=HUNG_SECONDS)
    except ChildFailed as failure:
        return Problem(
            "speech", f"The host cannot speak ({failure}).", FETCH if piper else NO_SPEECH_FIX
        )
    return "speech", "the system's voice" + (f"; Piper's is {piper.state()}" if piper else "")
