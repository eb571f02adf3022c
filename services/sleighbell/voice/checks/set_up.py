"""What `sleighbell doctor` says about hearing and speaking. It downloads nothing."""

import contextlib

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.messages import Problem
from sleighbell.shared.settings import Settings
from sleighbell.voice.devices.sound_card import Part, list_devices, missing
from sleighbell.voice.engines.choice import MODELS, checked_vosk_folder, settled
from sleighbell.voice.models.catalogue import PIPER_VOICES
from sleighbell.voice.processes.child import Child, ChildFailed
from sleighbell.voice.speaking.voices import (
    HUNG_SECONDS,
    NO_SPEECH_FIX,
    SYSTEM_MAKER,
    voice_names,
)

# A part with what was found, or what is wrong with it.
Finding = tuple[str, str] | Problem

FETCH = "Run `sleighbell models` while this machine is online."
CHECK = "`sleighbell doctor --hearing` checks both engines."


def check(settings: Settings) -> list[Finding]:
    unused: dict[Part, bool] = {"microphone": settings.no_mic, "speaker": settings.no_speaker}
    findings: list[Finding] = []
    for part, devices in list_devices().items():
        if unused[part]:
            findings.append((part, "not used"))
        else:
            findings.append((part, ", ".join(devices)) if devices else missing(part))
    return [*findings, *_model(settings), _speech()]


def _model(settings: Settings) -> list[Finding]:
    choice = settled(settings.engine, settings.vosk_model)
    if choice is None and MODELS["whisper"].is_whole():
        # Vosk's is tried first, but a machine that is offline does without it.
        choice = settled("whisper", None)
    if choice is None:
        return [Problem("model", "The speech model is not downloaded.", FETCH)]
    model = MODELS[choice.engine]
    if choice.folder == settings.vosk_model:
        try:
            checked_vosk_folder(choice.folder)
        except CannotStart as fault:
            return [Problem("model", "--vosk-model cannot be used.", str(fault))]
    elif (state := model.state()) != "ready":
        return [Problem("model", f"{model.title} is {state}.", FETCH)]
    found: list[Finding] = [("model", f"{choice.engine.title()}, in {choice.folder}")]
    if choice.needs_check or choice.warning:
        found.append(Problem("hearing", choice.warning or "Vosk has had no hearing check.", CHECK))
    return found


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
