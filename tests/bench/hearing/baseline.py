"""The plain way to listen: the same model's free transcript, and an exact match."""

import json

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.decoding import Decoding
from sleighbell.voice.sound import to_pcm

TOKENS_A_SECOND = 7


def whisper_transcript(model, sound, seconds, *, may_start_over=False):
    """Greedy, with no prompt. A transcript that starts over, as short windows make it, is cut."""
    decoding, said = Decoding(model, sound), ()
    while len(said) < 8 + TOKENS_A_SECOND * seconds:
        token = int(decoding.following([said])[0][: model.tokens.end + 1].argmax())
        starts_over = said and token == said[0] and model.tokens.text(said[-1:]) in (".", "!", "?")
        if token == model.tokens.end or (starts_over and not may_start_over):
            break
        said += (token,)
    return model.tokens.text(said)


class WithBaseline:
    """The product's engine, which also notes a free transcript of each utterance that it gets."""

    def __init__(self, engine, folder):
        self.transcripts = []
        if engine == "whisper":
            from sleighbell.voice.engines.whisper_engine import WhisperEngine

            self._engine = WhisperEngine(folder, threads=1)
            self._recognise = self._with_whisper
        else:
            import vosk

            from sleighbell.voice.engines.vosk_engine import VoskEngine

            self._engine = VoskEngine(folder)
            self._free = vosk.KaldiRecognizer(vosk.Model(str(folder)), AUDIO_RATE)
            self._recognise = self._with_vosk

    def recognise(self, utterance, sayable):
        guess, transcript = self._recognise(utterance, sayable)
        self.transcripts.append(transcript)
        return guess

    def _with_whisper(self, utterance, sayable):
        sound, seconds = self._engine.encode(utterance), len(utterance.samples) / AUDIO_RATE
        transcript = whisper_transcript(self._engine.model, sound, seconds)
        return self._engine.guess(sound, utterance, sayable), transcript

    def _with_vosk(self, utterance, sayable):
        self._free.AcceptWaveform(to_pcm(utterance.samples))
        transcript = json.loads(self._free.FinalResult())["text"]
        return self._engine.recognise(utterance, sayable), transcript
