"""Synthetic players: voices that say a phrase, and a room for it to be said in."""

import hashlib
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.settings import cache_dir
from sleighbell.voice.audio.sound import read_recording, resample, silence
from sleighbell.voice.models.catalogue import PIPER_VOICES


def no_progress(*_):
    pass


def speak(text, voice="flite:rms", speed=1.0, pitch=1.0):
    """A phrase with no silence around it. `pitch` moves the formants too, as size does."""
    # Flite drops letters that it does not know, and would say "Jos".
    text = text.replace("é", "e") if voice.startswith("flite") else text
    key = hashlib.sha256(f"{voice}|{speed}|{pitch}|{text}".encode()).hexdigest()[:24]
    path = cache_dir() / "test-speech" / f"{key}.flac"
    if not path.exists():
        samples = resample(synthesise(text, voice, speed / pitch), AUDIO_RATE * pitch, AUDIO_RATE)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            soundfile.write(
                file, trimmed(samples) / abs(samples).max() / 2, AUDIO_RATE, format="FLAC"
            )
        Path(file.name).replace(path)
    return read_recording(path)


def trimmed(samples):
    """Without the ends that are 40 dB below the loudest part."""
    power = np.convolve(samples**2, np.ones(160), "same")
    heard = np.flatnonzero(power > power.max() / 1e4)
    return samples[heard[0] : heard[-1] + 1]


def with_pauses(*clips, seconds=1.5):
    """Clips one after another in a quiet room."""
    joined = np.concatenate(
        [x for clip in clips for x in (silence(seconds), clip)] + [silence(seconds)]
    )
    return joined + hiss(len(joined))


def hiss(length, level=0.001, seed=0):
    return np.random.default_rng(seed).normal(0, level, length).astype(np.float32)


def reverberate(samples, delay=0.12, decay_seconds=0.4, seed=0):
    """As a microphone hears a speaker across a room. The echoes fall 60 dB in `decay_seconds`."""
    times = np.arange(int(decay_seconds * AUDIO_RATE)) / AUDIO_RATE
    response = np.random.default_rng(seed).normal(size=len(times)) * 1e-3 ** (times / decay_seconds)
    # Half of the energy comes straight from the speaker.
    response[0] = np.linalg.norm(response)
    response = np.concatenate([silence(delay), response / np.linalg.norm(response)])
    size = len(samples) + len(response)
    spectrum = np.fft.rfft(samples, size) * np.fft.rfft(response, size)
    return np.fft.irfft(spectrum, size).astype(np.float32)


def synthesise(text, voice, speed):
    engine, name = voice.split(":")
    if engine == "piper":
        from piper import SynthesisConfig

        chunks = list(_piper(name).synthesize(text, SynthesisConfig(length_scale=1 / speed)))
        samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
        return resample(samples, chunks[0].sample_rate, AUDIO_RATE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "said.wav"
        if engine == "flite":
            command = ["flite", "-voice", name, "--setf", f"duration_stretch={1 / speed}"]
            command += ["-t", text, "-o", path]
        else:
            command = ["espeak-ng", "-v", name, "-s", str(round(155 * speed)), "-w", path, text]
        subprocess.run(command, check=True)
        return read_recording(path)


@cache
def _piper(name):
    from sleighbell.voice.speaking.piper_voice import load_piper

    return load_piper(PIPER_VOICES[name].fetch(no_progress), threads=1)
