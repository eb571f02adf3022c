import random

import pytest

from sleighbell.shared.phrases import Grammar, Move
from sleighbell.shared.words import normalise
from sleighbell.voice.phrases.phrasebook import (
    is_whole,
    next_words,
    takes_any_words,
    walk,
)
from sleighbell.voice.phrases.sayable import Sayable
from sleighbell.voice.phrases.spellings import Spellings
from tests.bench.hearing import corpus, script
from tests.bench.hearing.parts import VOICES
from tests.bench.hearing.situations import situations
from tests.harness.audio_listening import twelve_days


def allows(sayable, text):
    return is_whole(walk(sayable.phrasebook.start, normalise(text)))


def test_every_choice_of_every_game_can_be_walked():
    for situation in situations()[::7]:
        start = situation.sayable.phrasebook.start
        for phrases in situation.sayable.fixed.values():
            assert all(is_whole(walk(start, normalise(phrase))) for phrase in phrases)


def test_whatever_can_be_walked_the_matcher_takes():
    chance = random.Random(1)
    for situation in situations()[::23]:
        start = situation.sayable.phrasebook.start
        for _ in range(20):
            place, words = start, []
            while not (is_whole(place) or takes_any_words(place)):
                words.append(chance.choice(sorted(next_words(place))))
                place = walk(place, words[-1:])
            words += [] if is_whole(place) else ["Peter"]
            meaning = situation.sayable.understand(" ".join(words))
            # Any number of dice can be walked.
            assert meaning.is_legal or "faces" in meaning.move.values, words


def test_a_phrase_that_is_not_legal_now_cannot_be_walked():
    assert allows(twelve_days(), "okay roll the dice please")
    assert not allows(twelve_days(), "bank")


def test_a_call_of_real_dice_can_be_any_length():
    sayable = twelve_days(real_dice=True)
    assert allows(sayable, "four four six one two two")
    assert sayable.takes_calls
    assert not twelve_days().takes_calls


def test_two_ways_to_say_a_choice_have_one_meaning():
    sayable = twelve_days("roll")
    face = sayable.fixed[sayable.choices[0]][0].split()[-1]
    assert sayable.meaning(f"keep the {face}") == sayable.meaning(f"I'll take the {face}")


def test_a_choice_costs_a_move_and_ending_the_game_costs_more():
    sayable = twelve_days()
    assert [sayable.cost(t) for t in ("roll", "hint", "end the game")] == ["move", "free", "high"]


def test_a_plain_phrase_means_itself_as_it_was_written():
    assert Sayable.of_phrases(["Keep the 4s."]).meaning("keep fours") == Move("Keep the 4s.")


@pytest.mark.parametrize(
    ("word", "spelling"),
    [("jose", "José"), ("jose", "jose's"), ("i", "I'll"), ("obrien", "O'Brien")],
)
def test_a_word_is_listened_for_as_it_would_be_written(word, spelling):
    assert spelling in dict(Spellings(Sayable({}, names=("José", "Pat O’Brien"))).starting(word))


def test_the_benchmark_says_every_kind_of_phrase():
    trials = corpus.commands(VOICES["tune"], 2 * len(script.OTHERS))
    phrases = {trial.phrase for trial in trials}
    unsaid = {
        saying.intent: each.sayable
        for each in situations()
        for saying in each.sayable.vocabulary.sayings
        if saying.intent in each.sayable.expected
    }
    for intent, sayable in list(unsaid.items()):
        if any(map(Grammar(sayable.vocabulary, {intent: {}}).match, phrases)):
            del unsaid[intent]
    assert not list(unsaid)


def test_a_call_is_part_done_until_every_die_is_named():
    sayable = twelve_days(real_dice=True)
    said = "four four", "four four six one two five", "pause"
    assert [sayable.is_part_of_call(text) for text in said] == [True, False, False]


def test_a_capital_within_a_listed_phrase_marks_a_name():
    assert Sayable.of_phrases(["What can I say", "what is Siobhán's score"]).names == ("Siobhán",)
