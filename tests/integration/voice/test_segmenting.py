"""What the listener hands to a recogniser, and what it makes of the room."""

import tracemalloc

import numpy as np
import pytest

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import FRAME, loudest, silence
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.listening.finder import Finder
from sleighbell.voice.listening.listener import Listener
from sleighbell.voice.phrases.sayable import Sayable
from tests.harness.audio import hiss, reverberate, speak

LEVEL = 0.1


class Notes:
    def __init__(self):
        self.utterances = []
        self.listener = Listener(self)
        self.listener.expect(Sayable.of_phrases(["roll again"]))

    def recognise(self, utterance, _sayable):
        self.utterances.append(utterance)
        return Guess("something else", -99, "something else")


def in_noise(speech, decibels, *, after=2.0, then=2.0):
    sound = np.concatenate([silence(after), speech * (LEVEL / loudest(speech)), silence(then)])
    return sound + hiss(len(sound), LEVEL / 10 ** (decibels / 20))


@pytest.mark.parametrize("after", [0.1, 3, 60])
@pytest.mark.parametrize("decibels", [6, 18, 200])
def test_one_word_is_found_in_any_noise_after_any_wait(decibels, after):
    notes, word = Notes(), speak("Bank.")
    notes.listener.feed(in_noise(word, decibels, after=after))
    (found,) = notes.utterances
    assert (found.start, found.end) == pytest.approx(
        (after, after + len(word) / AUDIO_RATE), abs=0.25
    )


def test_a_phrase_ends_with_the_voice_and_not_with_the_rooms_echo():
    notes, phrase = Notes(), speak("Roll again.")
    notes.listener.feed(in_noise(reverberate(phrase, 0, 0.7), 30))
    (found,) = notes.utterances
    assert found.end == pytest.approx(2 + len(phrase) / AUDIO_RATE, abs=0.2)


def test_the_finder_forgets_all_but_the_last_few_seconds():
    sound = in_noise(speak("Roll again."), 12, after=8)[: 300 * FRAME]
    fresh, weary = Finder(), Finder()
    weary.chances(hiss(2000 * FRAME, level=0.3, seed=1))
    assert weary.chances(sound)[-60:] == pytest.approx(fresh.chances(sound)[-60:], abs=1e-3)


def test_sound_gives_the_same_utterances_however_it_is_cut_up():
    sound, found = in_noise(speak("Roll again."), 12), []
    for pieces in (1, 7, 400):
        notes = Notes()
        for piece in np.array_split(sound, pieces):
            notes.listener.feed(piece)
        found.append([(utterance.start, utterance.end) for utterance in notes.utterances])
    assert found[0]
    assert found == [found[0]] * 3


def test_the_room_is_too_loud_while_voices_hardly_stand_above_it():
    listener, loudness = Notes().listener, []
    for decibels in (25, 2, 25):
        listener.feed(np.tile(in_noise(speak("Roll again."), decibels, after=4), 3))
        loudness.append(listener.noise_level.is_too_loud)
    assert loudness == [False, True, False]


def test_a_microphones_sound_is_not_kept_many_times_over():
    listener = Notes().listener
    frames = hiss(400 * FRAME).reshape(-1, FRAME)
    tracemalloc.start()
    for frame in frames:
        listener.feed(frame)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 3 * frames.nbytes
