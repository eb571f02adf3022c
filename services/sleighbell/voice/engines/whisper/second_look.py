"""A word or two in doubt are scored again, slower and faster. Mistakes seldom hold at all three."""

from statistics import fmean

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import Samples, resample
from sleighbell.voice.engines.whisper.decoding import Decoding
from sleighbell.voice.engines.whisper.model import WhisperModel
from sleighbell.voice.engines.whisper.search import Found

SPEEDS = (0.9, 1.1)


def second_look(
    model: WhisperModel, samples: Samples, prompt: str, texts: list[Found]
) -> list[Found]:
    sounds = (model.encode(resample(samples, AUDIO_RATE * x, AUDIO_RATE)) for x in SPEEDS)
    looks = [Decoding(model, sound, prompt).scores([x.said for x in texts]) for sound in sounds]
    return [
        found._replace(score=fmean([found.score, *scores]))
        for found, scores in zip(texts, zip(*looks, strict=True), strict=True)
    ]
