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
            from sleighbell.voice.engines.whisper_pair import WhisperPair

            self._engine = WhisperPair(folder, threads=1)
            self._transcribe = self._with_whisper
        else:
            import vosk

            from sleighbell.voice.engines.vosk_engine import VoskEngine

            self._engine = VoskEngine(folder)
            self._free = vosk.KaldiRecognizer(vosk.Model(str(folder)), AUDIO_RATE)
            self._transcribe = self._with_vosk

    def recognise(self, utterance, sayable):
        self.transcripts.append(self._transcribe(utterance))
        return self._engine.recognise(utterance, sayable)

    def reconsider(self, *arguments):
        return self._engine.reconsider(*arguments)

    def _with_whisper(self, utterance):
        largest, seconds = self._engine.largest, len(utterance.samples) / AUDIO_RATE
        return whisper_transcript(largest.model, largest.encode(utterance), seconds)

    def _with_vosk(self, utterance):
        self._free.AcceptWaveform(to_pcm(utterance.samples))
        return json.loads(self._free.FinalResult())["text"]
