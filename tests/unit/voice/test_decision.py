import math
from dataclasses import replace

from sleighbell.cli.local import LocalTable
from sleighbell.rules.pipeline.language import language
from sleighbell.voice.audio.sound import Utterance, silence
from sleighbell.voice.engines.recogniser import Guess
from sleighbell.voice.listening.decision import NEAR_MISS, decide
from sleighbell.voice.phrases.sayable import Sayable
from tests.harness.audio_listening import twelve_days

LOBBY = Sayable.of_turn(LocalTable().turn, language())
ROLLING = twelve_days()


def decision(text, odds, sayable=ROLLING, *, pause=math.inf, above_room=20, invited=False):
    utterance = Utterance(silence(0), 0, 1, pause, above_room=above_room)
    return decide(Guess(text, odds), utterance, sayable, invited=invited)


def test_a_near_miss_is_asked_about_and_talk_gets_no_reaction():
    odds = (0.1, -NEAR_MISS / 2, -NEAR_MISS - 0.1)
    assert [decision("roll", each) for each in odds] == ["act", "ask", None]


def test_a_costly_command_needs_more_evidence():
    assert decision("last lap", 0.1) == "ask"


def test_a_word_at_the_end_of_a_sentence_is_talk():
    assert decision("roll", 0.5, pause=0.4) is None


def test_words_no_louder_than_the_room_need_more_evidence_or_the_wake_word():
    assert decision("roll", 2, above_room=1) is None
    assert decision("roll", 4, above_room=1) == "act"
    assert decision("sleighbell roll", 0, above_room=1) == "act"


def test_a_clear_phrase_that_is_not_legal_now_is_sent_to_be_explained():
    assert decision("bank", 5) == "explain"
    assert decision("bank", 0.1) is None


def test_a_bare_number_that_is_not_legal_now_is_talk():
    assert decision("four", 5) is None


def test_wake_word_mode_needs_the_wake_word_or_an_invitation():
    asleep = replace(ROLLING, needs_waking=True)
    assert decision("roll", 9, asleep) is None
    assert decision("sleighbell roll", 1, asleep) == "act"
    assert decision("roll", 1, asleep, invited=True) == "act"


def test_free_text_must_look_like_a_name():
    assert decision("Add Grandpa Joe.", 5, LOBBY) == "act"
    assert decision("Add more salt.", 5, LOBBY) is None
    assert decision("The radio is playing.", 5, LOBBY) is None
