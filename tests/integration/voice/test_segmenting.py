"""What the listener hands to a recogniser."""

import tracemalloc

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.engines.sayable import Sayable
from sleighbell.voice.listening.listener import Listener
from sleighbell.voice.listening.segmenter import FRAME
from sleighbell.voice.sound import silence
from tests.harness.audio import hiss, speak, with_pauses

NOISY = 0.04


class Notes:
    def __init__(self):
        self.utterances = []
        self.listener = Listener(self)
        self.listener.expect(Sayable.of_phrases(["roll again"]))

    def recognise(self, utterance, _sayable):
        self.utterances.append(utterance)


def utterances(*phrases, noise, pause=2.0):
    notes, sound = Notes(), with_pauses(*map(speak, phrases), seconds=pause)
    sound = np.concatenate([silence(2), sound])
    notes.listener.feed(sound + hiss(len(sound), noise, seed=1))
    return [utterance for utterance in notes.utterances if utterance.start > 2]


def test_a_recogniser_gets_the_noise_before_a_phrase_only_in_a_noisy_room():
    (noisy,), (quiet,) = utterances("Roll again.", noise=NOISY), utterances("Roll again.", noise=0)
    assert len(noisy.room) > 0.7 * AUDIO_RATE
    assert len(quiet.room) == 0


def test_that_noise_holds_no_earlier_speech():
    _, second = utterances("Pass the gravy.", "Roll again.", noise=NOISY, pause=0.9)
    assert np.abs(second.room).max(initial=0) < 5 * NOISY


def test_a_microphones_sound_is_not_kept_many_times_over():
    listener = Notes().listener
    frames = hiss(400 * FRAME).reshape(-1, FRAME)
    tracemalloc.start()
    for frame in frames:
        listener.feed(frame)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 3 * frames.nbytes
