"""The speaker's output reaches the microphone late, and with the room's reverberation."""

from itertools import product

import numpy as np
import pytest

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import SPEECH_RATE, decibels, loudest, resample, silence
from sleighbell.voice.listening.echo import EchoCanceller
from sleighbell.voice.listening.frames import Framer
from sleighbell.voice.listening.listener import Listener
from sleighbell.voice.phrases.sayable import Sayable
from sleighbell.voice.speaking.cues import CueSounds
from tests.harness.audio import hiss, reverberate, speak, with_pauses
from tests.harness.audio_listening import twelve_days, whisper

SAYABLE = Sayable.of_phrases(["roll", "roll again", "bank", "bank it", "keep the fours", "undo"])
HOST = "flite:slt"
LONG_LINE = "Ann, you have twelve points so far, and you can say roll or bank."
DELAYS = pytest.mark.parametrize("delay", [0.03, 0.2, 0.8])


def heard(lines, room, *, answer=None, at=1.6, tell=True):
    """What is acted on while the host says its lines. `room` gives what the microphone gets."""
    clips = [np.concatenate([speak(line, HOST), silence(0.6)]) for line in lines]
    played = np.concatenate([*clips, silence(2.5)])
    sound = room(played)[: len(played)] + hiss(len(played))
    if answer:
        voice, start = speak(answer), round(at * AUDIO_RATE)
        sound[start : start + len(voice)] += voice * max(loudest(sound), 0.1) / loudest(voice)
    listener = Listener(whisper())
    listener.expect(SAYABLE)
    verdicts = listener.feed(hiss(AUDIO_RATE))
    for line, clip in zip(lines, clips, strict=True):
        if tell:
            listener.echo.host_says(clip, line)
        verdicts += listener.feed(sound[: len(clip)])
        sound = sound[len(clip) :]
    return [(verdict.decision, verdict.text) for verdict in verdicts + listener.feed(sound)]


def test_the_hosts_words_would_be_obeyed_if_the_listener_were_not_told_of_them():
    assert heard(["Keep the fours."], reverberate, tell=False) == [("act", "keep the fours")]


@DELAYS
def test_the_host_never_obeys_its_own_voice(delay):
    lines = ["Roll again.", "Say: keep the fours.", "Bank.", LONG_LINE, "Undo."]
    assert heard(lines, lambda played: reverberate(played, delay)) == []


def test_the_host_does_not_obey_a_distorting_speaker_with_a_drifting_clock():
    def room(played):
        return reverberate(resample(np.tanh(4 * played) / 4, AUDIO_RATE, AUDIO_RATE * 1.0002))

    found = heard(["Roll again.", "Keep the fours.", LONG_LINE, "Bank it."], room)
    assert found == []


@DELAYS
@pytest.mark.parametrize(
    ("answer", "meant"), [("Roll.", "roll"), ("Keep the fours.", "keep the fours")]
)
def test_a_player_as_loud_as_the_host_is_heard_before_the_line_ends(delay, answer, meant):
    found = heard([LONG_LINE], lambda x: reverberate(x, delay), answer=answer, at=1.6 + delay)
    assert found == [("act", meant)]


def test_an_echo_that_was_first_placed_wrongly_is_placed_again():
    canceller, framer, clip = EchoCanceller(), Framer(), speak(LONG_LINE, HOST)
    sound = np.concatenate([silence(0.3), clip / 2, silence(1)])
    sound += hiss(len(sound))
    misleading = sound.copy()
    misleading[2800:4800] += clip[:2000] / 4
    for each in (sound, sound, misleading):
        canceller.host_says(clip, LONG_LINE)
        cleaned = canceller.clean(framer(each))
    left, second = np.concatenate([frame for frame, _ in cleaned]), slice(16_000, 32_000)
    assert decibels(left[second]) < decibels(sound[second]) - 15


def test_a_player_is_heard_when_the_microphone_cannot_hear_the_host():
    assert heard([LONG_LINE], np.zeros_like, answer="Bank.") == [("act", "bank")]


def test_a_chime_is_not_taken_for_the_hosts_voice():
    chime, listener = resample(CueSounds().of("bank"), SPEECH_RATE, AUDIO_RATE), Listener(whisper())
    listener.expect(SAYABLE)
    listener.echo.host_says(chime, "")
    assert listener.feed(np.concatenate([reverberate(chime), hiss(AUDIO_RATE)])) == []
    assert not listener.echo.was_speaking(0, listener.now)


def left_of(clip, text, *, cut=None):
    """How many decibels of a clip's echo are left, in a room that three lines have taught."""
    canceller, framer, line = EchoCanceller(), Framer(), speak(LONG_LINE, HOST)

    def through_the_room(played, delay):
        sound = np.concatenate([reverberate(played, delay), silence(1)])
        return sound + hiss(len(sound))

    for _ in range(3):
        canceller.host_says(line, LONG_LINE)
        canceller.clean(framer(through_the_room(line, 0.2)))
    canceller.host_says(clip, text)
    sound = through_the_room(clip[: cut and round(cut * AUDIO_RATE)], 0.26)
    first, rest = np.split(sound, [AUDIO_RATE // 2])
    cleaned = canceller.clean(framer(first))
    if cut:
        canceller.host_says(silence(0), "", cut)
    cleaned += canceller.clean(framer(rest))
    return decibels(np.concatenate([frame for frame, _ in cleaned])) - decibels(sound)


@pytest.mark.parametrize("cue", ["dice", "bank", "bust", "win"])
def test_a_chime_is_cancelled_in_a_room_that_speech_has_taught(cue):
    assert left_of(resample(CueSounds().of(cue), SPEECH_RATE, AUDIO_RATE), "") < -10


def test_a_line_is_cancelled_to_where_the_speaker_cut_it_off():
    assert left_of(speak(LONG_LINE, HOST), LONG_LINE, cut=0.65) < -10


def test_a_prompt_whose_echo_was_never_placed_is_not_obeyed_when_a_word_of_it_is_misheard():
    """As when a microphone is plugged in, or the recogniser loads, in the middle of a sentence."""

    def acted(*, tell):
        listener = Listener(whisper())
        listener.expect(twelve_days())
        if tell:
            listener.echo.host_says(speak("Ann, roll 6 dice."), "Ann, roll 6 dice.")
        sound = with_pauses(speak("Roll six die.", HOST), seconds=0.7)
        return [verdict.decision for verdict in listener.feed(sound)]

    assert (acted(tell=False), acted(tell=True)) == (["act"], [])


def test_a_player_is_obeyed_who_says_what_the_host_has_not_come_to_yet():
    line, listener = "You can say it in a much shorter way: keep the fours.", Listener(whisper())
    first, rest = np.split(with_pauses(speak("Keep the fours."), seconds=1), [26_000])
    listener.expect(SAYABLE)
    listener.feed(first)
    listener.echo.host_says(speak(line, HOST), line)
    assert [verdict.text for verdict in listener.feed(rest)] == ["keep the fours"]


def test_only_scraps_and_the_first_lines_opening_are_the_hosts_whatever_their_words():
    canceller, framer, line = EchoCanceller(), Framer(), speak(LONG_LINE, HOST)
    sound = np.concatenate([reverberate(line, 0.2), silence(1)])
    player = np.concatenate([silence(0.2), speak("Undo that. " * 4)])[: len(sound)]
    sound[: len(player)] += player
    for _ in range(2):
        canceller.host_says(line, LONG_LINE)
        canceller.clean(framer(sound + hiss(len(sound))))
    second = len(sound) / AUDIO_RATE
    spans = (0.2, 0.7), (second + 0.2, second + 0.7), (second + 0.3, second + 0.4)
    assert [canceller.could_have_said("undo", *span) for span in spans] == [True, False, True]


def test_a_players_voice_is_never_taken_for_an_echo_that_is_not_there():
    lines = "Welcome to 12 Days!", "Twelve drummers drumming!", "Ann, your roll."
    phrases = "Go ahead and throw them.", "Roll the dice.", "Keep the fours."
    for line, phrase, voice, gap in product(lines, phrases, ("flite:rms", HOST), (0.2, 0.6)):
        canceller = EchoCanceller()
        canceller.host_says(speak(line, "espeak:en-us"), line)
        canceller.clean(Framer()(with_pauses(speak(phrase, voice), seconds=gap)))
        assert not canceller.was_speaking(0, 2), (line, phrase, voice, gap)
