"""Whether the host is understood: Whisper transcribes a whole game's announcements."""

import importlib.util
import random

import jellyfish

from sleighbell.cli.local import LocalTable
from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.settings import Settings
from sleighbell.shared.words import normalise
from sleighbell.voice.engines.whisper_model import WhisperModel
from sleighbell.voice.health import Health
from sleighbell.voice.models.catalogue import PIPER_VOICES, WHISPER_SMALL
from sleighbell.voice.sound import SPEECH_RATE, resample
from sleighbell.voice.speaking.voices import SYSTEM, Voices, sentences, voice_names
from tests.bench.hearing.baseline import whisper_transcript
from tests.harness.audio import no_progress, with_pauses

# Whisper is at its best on its full window, so lines are heard together up to this length.
BATCH_SECONDS = 20
WINDOW_SECONDS = 30


def word_error_rates(share):
    """For each speech engine, the percentage of words wrong, and the number of words."""
    lines = announcements()
    lines = lines[: max(round(len(lines) * share), 1)]
    engines = {"pyttsx3": SYSTEM}
    if importlib.util.find_spec("piper"):
        engines["Piper"] = voice_names()[0]
        PIPER_VOICES[engines["Piper"]].fetch(no_progress)
    model = WhisperModel(WHISPER_SMALL.fetch(no_progress), threads=2)
    return {engine: _error_rate(model, voice, lines) for engine, voice in engines.items()}


def announcements():
    """A four-player Sleigh Ride, with its finale."""
    table, chance, lines = LocalTable(seed=1), random.Random(1), {}
    turn = table.start("sleigh-ride", ["Ann", "Bob", "Lucy", "Peter"], {"deal": True, "chips": 2})
    while True:
        lines |= {line.n: line.spoken or line.text for line in turn.lines}
        if turn.over:
            return list(lines.values())
        turn = table.say(chance.choice(turn.choices).phrases[0])


def transcribe(model, samples):
    sound = model.encode(samples, WINDOW_SECONDS)
    return whisper_transcript(model, sound, len(samples) / AUDIO_RATE, may_start_over=True)


def word_errors(said, heard):
    """The edit distance in words, with one letter standing for each word."""
    letters = {word: chr(0x4E00 + n) for n, word in enumerate({*said, *heard})}
    spelt = ("".join(letters[word] for word in words) for words in (said, heard))
    return jellyfish.levenshtein_distance(*spelt)


def _error_rate(model, voice, lines):
    voices = Voices(Health(Bus(Settings(), "voice")))
    voices.choose(voice)
    errors, words, batch = 0, 0, []
    parts = [sentence for line in lines for sentence in sentences(line)]
    for number, sentence in enumerate(parts, 1):
        batch.append((sentence, resample(voices.render(sentence, 100), SPEECH_RATE, AUDIO_RATE)))
        sound = with_pauses(*(clip for _, clip in batch), seconds=0.2)
        if len(sound) > BATCH_SECONDS * AUDIO_RATE or number == len(parts):
            said = normalise(" ".join(text for text, _ in batch))
            errors += word_errors(said, normalise(transcribe(model, sound)))
            words, batch = words + len(said), []
    voices.close()
    return 100 * errors / words, words
