"""Misheard words and pauses in everyday speech, without the sound."""

import math

import numpy as np
import pytest

from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.whisper.search import Found
from sleighbell.voice.engines.whisper.weighing import candidates, likeliest
from sleighbell.voice.listening.afterthoughts import Obeyed
from tests.harness.audio_listening import sayable_at


def at(second):
    return Utterance(np.zeros(0, np.float32), second, second + 1, 9)


def acted_on(situation, chances, seconds=0.8, loud_seconds=math.inf):
    """Given Whisper's chance for each text."""
    sayable = sayable_at(situation)
    texts = [Found(text, math.log(chance), ()) for text, chance in chances.items()]
    utterance = Utterance(np.zeros(0, np.float32), 0, seconds, 9, loud_seconds=loud_seconds)
    best = likeliest(candidates(texts, sayable, utterance))
    return best.text if best and best.odds >= 0 and sayable.is_sure(best.text) else None


@pytest.mark.parametrize(
    ("situation", "chances", "meant"),
    [
        ("start", {"gave us a wee hint": 0.6, "give us a wee hint": 0.2}, "give us a wee hint"),
        ("start", {"harden me": 0.5, "pardon me": 0.4}, "pardon me"),
        ("start", {"rule": 0.5, "roll": 0.45}, "roll"),
        ("chipcall", {"left not centre": 0.6, "left dot centre": 0.3}, "left dot centre"),
        ("start", {"rule": 0.9, "roll": 0.05}, "roll"),
        ("start", {"rule": 0.95, "roll": 0.02}, None),
        ("start", {"no": 0.9, "roll": 0.05}, None),
        ("chipcall", {"dot dot dot": 0.9, "dot dot dot dot": 0.07}, "dot dot dot"),
        ("keep", {"keep the fives": 0.7, "keep the fours": 0.3}, None),
        ("keep", {"keep the fives": 0.9, "keep the fours": 0.1}, "keep the fives"),
        ("start", {"oh": 0.9, "roll": 0.05}, None),
        ("keep", {"I'll take a bite": 0.9, "I'll take the five": 0.01}, None),
        ("keep", {"take the sixes Maya": 0.9, "take the sixes": 0.03}, None),
        ("start", {"roll up your sleeves": 0.8, "roll up please": 0.1}, None),
        ("decide", {"you should roll again": 0.9, "we should roll again": 0.05}, None),
    ],
)
def test_a_command_outweighs_only_the_talk_that_sounds_nearly_the_same(situation, chances, meant):
    assert acted_on(situation, chances) == meant


@pytest.mark.parametrize(
    ("situation", "heard", "near", "below", "is_taken"),
    [
        ("start", "gave us a wee hint", "give us a wee hint", 2, True),
        ("start", "gave us a wee hint", "give us a wee hint", 5.5, False),
        ("start", "harden me", "pardon me", 0.5, True),
        ("keep", "I'll take a bite", "I'll take the five", 2, False),
        ("start", "roll up your sleeves", "roll up please", 2, False),
        ("decide", "you should totally roll again", "we should totally roll again", 2, False),
    ],
)
def test_the_more_a_transcript_reads_as_talk_the_less_it_is_mended(
    situation, heard, near, below, is_taken
):
    assert sayable_at(situation).is_sure(near)
    chances = {heard: math.exp(-1), near: math.exp(-1 - below)}
    assert (acted_on(situation, chances) == near) == is_taken


def test_an_offered_move_outweighs_another_command_that_sounds_a_little_likelier():
    assert acted_on("decide", {"hint": 0.5, "bank": 0.4}) == "bank"


def test_two_commands_that_sound_as_likely_are_neither_acted_on():
    assert acted_on("keep", {"keep the fours": 0.5, "keep the fives": 0.45}) is None


def test_two_ways_to_say_one_move_are_no_rivals():
    assert acted_on("keep", {"keep the fives": 0.5, "keep fives": 0.45})


def test_one_word_does_not_account_for_a_long_sound():
    chances = {"roll": 0.5, "rule": 0.4}
    assert [acted_on("start", chances, seconds) for seconds in (0.5, 3)] == ["roll", None]


def test_a_softer_voice_around_a_word_does_not_make_it_long():
    assert acted_on("start", {"roll": 0.9}, seconds=3, loud_seconds=0.3) == "roll"


def test_only_what_leans_towards_a_command_is_waited_for_as_half_of_one():
    said = "in round two Pete", "pass the gravy", "roll"
    assert [sayable_at("start").only_leads_in(text) for text in said] == [True, False, False]


def test_an_answer_in_other_words_is_no_second_command():
    obeyed, after = Obeyed("never mind", 1, sayable_at("confirm")), sayable_at("start")
    assert after.meaning("cancel that").intent == "undo"
    assert obeyed.is_restated_by("cancel that", at(1.5), after)
    assert not obeyed.is_restated_by("cancel that", at(3), after)


@pytest.mark.parametrize(
    ("obeyed", "correction"),
    [("roll", "no, I meant bank"), ("louder", None), ("what's the score", None)],
)
def test_only_a_players_move_is_taken_back_by_an_afterthought(obeyed, correction):
    sayable = sayable_at("decide")
    assert Obeyed(obeyed, 1, sayable).corrected_by("no bank", at(1.5), sayable) == correction


def test_a_sentence_that_ends_in_a_slip_is_waited_for():
    sayable = sayable_at("keep")
    said = "the fives no wait", "the fives", "wait"
    assert [sayable.ends_in_slip(text) for text in said] == [True, False, False]
