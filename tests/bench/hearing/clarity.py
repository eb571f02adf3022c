"""Whether the host is understood: Whisper transcribes a whole game's announcements."""

import importlib.util
import random

import jellyfish

from sleighbell.cli.local import LocalTable
from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.settings import Settings
from sleighbell.shared.words import normalise
from sleighbell.voice.audio.sound import SPEECH_RATE, resample
from sleighbell.voice.engines.whisper.decoding import Decoding
from sleighbell.voice.engines.whisper.model import WhisperModel
from sleighbell.voice.health import Health
from sleighbell.voice.models.catalogue import PIPER_VOICES, WHISPER
from sleighbell.voice.speaking.voices import SYSTEM, Voices, sentences, voice_names
from tests.harness.audio import no_progress, with_pauses

TOKENS_A_SECOND = 7


def word_error_rates(share):
    """For each speech engine, the percentage of words wrong, and the number of words."""
    lines = announcements()
    lines = lines[: max(round(len(lines) * share), 1)]
    engines = {"pyttsx3": SYSTEM}
    if importlib.util.find_spec("piper"):
        engines["Piper"] = voice_names()[0]
        PIPER_VOICES[engines["Piper"]].fetch(no_progress)
    model = WhisperModel(WHISPER.fetch(no_progress), threads=2)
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
    decoding, said = Decoding(model, model.encode(samples)), ()
    while len(said) < 8 + TOKENS_A_SECOND * len(samples) / AUDIO_RATE:
        token = int(decoding.following([said])[0][: model.tokens.end + 1].argmax())
        if token == model.tokens.end:
            break
        said += (token,)
    return model.tokens.text(said)


def word_errors(said, heard):
    """The edit distance in words, with one letter standing for each word."""
    letters = {word: chr(0x4E00 + n) for n, word in enumerate({*said, *heard})}
    spelt = ("".join(letters[word] for word in words) for words in (said, heard))
    return jellyfish.levenshtein_distance(*spelt)


def _error_rate(model, voice, lines):
    voices = Voices(Health(Bus(Settings(), "voice")))
    voices.choose(voice)
    errors, words = 0, 0
    for sentence in (sentence for line in lines for sentence in sentences(line)):
        sound = resample(voices.render(sentence, 100), SPEECH_RATE, AUDIO_RATE)
        heard = transcribe(model, with_pauses(sound, seconds=0.2))
        errors += word_errors(normalise(sentence), normalise(heard))
        words += len(normalise(sentence))
    voices.close()
    return 100 * errors / words, words
