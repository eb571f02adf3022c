from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from sleighbell.cli.local import LocalTable
from sleighbell.rules.pipeline.language import language
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.requests import Player
from sleighbell.shared.words import spell
from sleighbell.voice.audio.sound import Utterance
from sleighbell.voice.engines.recogniser import NOTHING, Guess
from sleighbell.voice.listening.listener import EAGER_SECONDS, Listener, hear_recording
from sleighbell.voice.phrases.sayable import Sayable
from tests.bench.hearing import accuracy, corpus
from tests.bench.understanding import by_ear
from tests.bench.understanding.cases import case_at
from tests.harness.audio import hiss, speak, with_pauses
from tests.harness.audio_listening import meanings, sayable_at, twelve_days, verdicts, whisper

GUESTS = (
    *(Player("Siobhan", spoken="Shivawn"), Player("Nguyen", spoken="Nwin"), "José", "Mary-Kate"),
    *("Grandpa Joe", "Mary Smith", "Mary Jones", "Rolf", "Hank"),
)
# Flite gives the same sound on every run, which Piper does not.
STEADY_VOICES = ("flite:awb", "flite:slt")
BASELINE = {"right": 30, "wrong": 0, "obeyed": 1}


@pytest.mark.parametrize(
    ("said", "seat"),
    [
        *(("Shivawn", 0), ("Nwin", 1), ("Ho-zay", 2), ("Mary-Kate", 3), ("Grandpa Joe", 4)),
        *(("Mary Smith", 5), ("Mary Jones", 6), ("Rolf", 7), ("Hank", 8), ("player three", 2)),
    ],
)
def test_any_name_is_heard(said, seat):
    sayable = twelve_days(players=GUESTS)
    (move,) = meanings(sayable, verdicts(sayable, f"{said} is leaving."))
    assert (move.intent, move.number("player")) == ("leave", seat)


@pytest.mark.parametrize("name", ["Anne-Marie", "Chloé"])
def test_a_name_with_marks_is_heard_as_surely_as_one_without(name):
    plain = name.replace("-", " ").replace("é", "e")
    utterance = Utterance(speak(f"{plain} is leaving.", "flite:awb"), 0, 1.5, 9)
    marked, unmarked = (
        whisper().recognise(utterance, twelve_days(players=("Bob", x, "Hank"))).odds
        for x in (name, plain)
    )
    assert marked > unmarked - 0.3 > 0


def test_calling_rolf_or_hank_neither_rolls_nor_banks():
    rolled = twelve_days("roll", players=GUESTS)
    sayable = twelve_days("roll", rolled.fixed[rolled.choices[0]][0], players=GUESTS)
    heard = verdicts(sayable, "Rolf.", "Hank.", "Roll.", "Bank.")
    assert [move.intent for move in meanings(sayable, heard)] == ["roll", "bank"]


def test_a_new_name_can_be_said_but_talk_adds_nobody():
    lobby = Sayable.of_turn(LocalTable().turn, language())
    heard = verdicts(lobby, "Add more salt.", "Add Oliver.", "Who let the cat in?", "Add Susan.")
    assert [move.values for move in meanings(lobby, heard)] == [
        {"name": "Oliver"},
        {"name": "Susan"},
    ]


def test_real_dice_can_be_read_out_with_pauses():
    sayable = twelve_days(real_dice=True)
    (move,) = meanings(sayable, verdicts(sayable, "Four, four, six,", "one, two, five.", pause=0.5))
    assert move.values == {"faces": "4 4 6 1 2 5"}


def test_a_gift_swap_is_heard_at_a_table_of_twenty_four():
    names = ["Ann", "Bob", *(f"Guest {letter}{letter}" for letter in "CDEFGHIJKLMNOPQRSTUVWX")]
    table = LocalTable(seed=1)
    turn = table.start("sleigh-ride", names, {"deal": True})
    while True:
        tags = {player.name: spell(player.gifts[0].tag) for player in turn.players}
        sayable = Sayable.of_turn(turn, language())
        phrase = f"Swap my {tags[turn.player]} for Bob's {tags['Bob']}."
        if len(turn.choices) > 20 and sayable.meaning(phrase):
            break
        turn = table.say(turn.choices[0].phrases[0])
    assert meanings(sayable, verdicts(sayable, phrase)) == [sayable.meaning(phrase)]


def test_a_clear_command_that_is_not_legal_now_is_passed_on_to_be_explained():
    (verdict,) = verdicts(twelve_days(), "Keep the sixes.")
    assert verdict.decision == "explain"


def test_wake_word_mode_hears_only_what_follows_the_wake_word():
    sayable = replace(twelve_days(), needs_waking=True)
    said = "Roll.", "Sleigh bell, pause.", "Roll.", "Sleigh bell.", "Repeat.", "Roll."
    assert [m.intent for m in meanings(sayable, verdicts(sayable, *said))] == ["pause", "repeat"]


def test_push_to_talk_hears_only_while_the_button_is_down():
    listener, roll = Listener(whisper()), with_pauses(speak("Roll."))
    listener.expect(twelve_days(), needs_button=True)
    assert not listener.feed(roll)
    listener.invite(20)
    assert listener.feed(roll)
    listener.invite(0)
    assert not listener.feed(roll)


def test_a_command_answers_the_revision_at_which_it_began():
    listener = Listener(whisper())
    first_half, second_half = np.array_split(with_pauses(speak("Roll the dice.")), 2)
    listener.expect(twelve_days(), 7)
    listener.feed(first_half)
    listener.expect(twelve_days("roll"), 8)
    assert [(verdict.text, verdict.rev) for verdict in listener.feed(second_half)] == [
        ("roll the dice", 7)
    ]


def test_long_talk_is_not_recognised_anew_at_every_breath():
    lengths = []

    def note(utterance, _sayable):
        lengths.append(utterance.seconds)
        return NOTHING

    listener = Listener(SimpleNamespace(recognise=note))
    listener.expect(twelve_days())
    talk = with_pauses(*[speak("and then she")] * 6, seconds=0.1)
    for frame in np.array_split(talk, len(talk) // 512):
        listener.feed(frame, eager=True)
    assert lengths
    assert max(lengths) <= EAGER_SECONDS


def test_a_faint_command_is_heard():
    listener = Listener(whisper())
    listener.expect(twelve_days())
    assert [v.text for v in listener.feed(with_pauses(speak("Roll again.")) / 60)] == ["roll again"]


def test_a_command_is_heard_over_softer_talk():
    talk = speak("and then she told us that the train had been late " * 3, "flite:slt") / 10
    command = speak("Roll again.")
    talk[40_000 : 40_000 + len(command)] += command
    listener = Listener(whisper())
    listener.expect(twelve_days())
    assert [verdict.text for verdict in listener.feed(talk)] == ["roll again"]


def test_half_a_phrase_is_given_time_to_finish():
    sayable = twelve_days()
    (move,) = meanings(sayable, verdicts(sayable, "We have", "twenty minutes.", pause=0.7))
    assert (move.intent, move.number("minutes")) == ("fit", 20)


def test_a_name_is_a_choice_only_if_nothing_follows_it():
    sayable = sayable_at("swap")
    assert verdicts(sayable, "Oliver,", "sit down properly.", pause=0.5) == []
    assert len(meanings(sayable, verdicts(sayable, "Oliver."))) == 1


def test_a_call_keeps_its_first_die_when_the_others_are_louder():
    sayable = sayable_at("call")
    sound = with_pauses(speak("Six.") / 4, speak("Four, four, two, one."), seconds=0.7)
    heard = hear_recording(whisper(), sayable, [sound])
    assert [move.values for move in meanings(sayable, heard)] == [{"faces": "6 4 4 2 1"}]


def test_a_throw_that_is_hoped_for_is_not_heard_as_called():
    sayable = sayable_at("call1")
    heard = verdicts(sayable, "I need a six.", "Come on, six!", "It's a four.")
    assert [move.values for move in meanings(sayable, heard)] == [{"faces": "4"}]


def test_everyday_speech_is_heard_and_advice_is_not():
    said = (
        "You should keep the sixes.",
        "I think I'll hang on to the fives.",
        "Whose go is it next?",
    )
    sayable = twelve_days("roll")
    assert [move.intent for move in meanings(sayable, verdicts(sayable, *said))] == [
        "keep",
        "whose-turn",
    ]


def test_a_word_that_is_nearly_heard_is_mended():
    sayable = twelve_days()
    # The near word itself is spoken, since Whisper's own slips depend on the processor.
    guess = whisper().recognise(Utterance(speak("Let them flight.", "flite:awb"), 0, 1, 9), sayable)
    assert not sayable.is_sure(guess.transcript)
    assert sayable.meaning(guess.text).intent == "roll"


@pytest.mark.parametrize(
    ("situation", "said", "means"),
    [
        ("pick", ("Number two.", "No, number six."), "number six"),
        ("scall", ("Blizzard right.", "No, sorry, left."), "blizzard left"),
        ("keep", ("Keep the sixes.", "No.", "The fives."), "keep the fives"),
        ("steal", ("Number two.", "Sorry, Pete."), "number two"),
        ("swap", ("Swap with Pete.", "Oh no, Nana."), "swap with Pete"),
        ("scall", ("Blizzard right.", "Actually, it's six o'clock."), "blizzard right"),
    ],
)
def test_an_afterthought_replaces_the_move_just_made_and_a_reaction_does_not(
    situation, said, means
):
    case = case_at(situation, " ".join(said), means)
    sound = with_pauses(*(speak(part, "flite:rms") for part in said), seconds=0.5)
    assert by_ear.hear_sound(case, np.concatenate([sound, hiss(AUDIO_RATE)]))[0] == "right"


@pytest.mark.parametrize(("second_half", "revs"), [("And then roll.", [7, 8]), ("Roll.", [7, 7])])
def test_the_second_half_of_a_move_answers_the_table_that_its_first_half_left(second_half, revs):
    listener, before = Listener(whisper()), twelve_days("roll")
    keep = before.fixed[before.choices[0]][0]
    sound, heard = with_pauses(speak(keep), speak(second_half), seconds=0.45), []
    # The table answers late, when the second half has begun.
    late = len(sound) - len(speak(second_half)) // 2 - round(0.45 * AUDIO_RATE)
    listener.expect(before, 7)
    heard += listener.feed(sound[:late])
    listener.expect(twelve_days("roll", keep), 8)
    heard += listener.feed(np.concatenate([sound[late:], hiss(2 * AUDIO_RATE)]))
    assert [verdict.rev for verdict in heard] == revs
    assert (heard[1].decision == "act") == (revs[1] == 8)


@pytest.mark.parametrize(
    ("second_half", "meant"), [("And roll.", ["keep", "roll"]), ("And pass the gravy.", ["keep"])]
)
def test_the_wake_word_covers_the_second_half_of_a_move(second_half, meant):
    listener, before = Listener(whisper()), twelve_days("roll")
    keep = before.fixed[before.choices[0]][0]
    sound = with_pauses(speak(f"Sleigh bell, {keep}."), speak(second_half), seconds=0.6)
    between = len(sound) - len(speak(second_half)) - round(0.7 * AUDIO_RATE)
    listener.expect(replace(before, needs_waking=True))
    heard = listener.feed(sound[:between])
    listener.expect(replace(twelve_days("roll", keep), needs_waking=True))
    heard += listener.feed(np.concatenate([sound[between:], hiss(2 * AUDIO_RATE)]))
    assert [verdict.move.intent for verdict in heard] == meant


@pytest.mark.parametrize(
    ("before", "most_odds", "decision"),
    [
        (["hint", "hint"], 9, "act"),
        (["hint", "hint"], -0.5, "ask"),
        (["hint", "hint", "more gravy"], 9, "ask"),
        (["hint"], 9, "ask"),
    ],
)
def test_a_near_miss_is_obeyed_after_a_run_of_commands_unless_another_move_rivals_it(
    before, most_odds, decision
):
    guesses = iter([*(Guess(text, 5, text) for text in before), Guess("roll", -0.5, "", most_odds)])
    recogniser = SimpleNamespace(recognise=lambda *_: next(guesses))
    sound = with_pauses(*[speak("Roll.")] * (len(before) + 1))
    *_, last = hear_recording(recogniser, twelve_days(), [sound])
    assert (last.text, last.decision) == ("roll", decision)


def test_half_an_everyday_command_is_given_time_to_finish():
    sayable = sayable_at("start")
    (verdict,) = verdicts(sayable, "In round two, Pete", "should have nine points.", pause=0.6)
    assert (verdict.decision, verdict.phrase) == ("act", "set Pete's round 2 to 9")


def test_a_player_who_is_missed_twice_gets_help():
    said = "Sleigh bell, make the magic happen.", "Sleigh bell, wiggle the thing."
    assert [verdict.decision for verdict in verdicts(twelve_days(), *said)] == ["help"]


def test_a_seeded_part_of_the_benchmark_keeps_its_baseline():
    def run(trials):
        condition = accuracy.Condition(list(trials), ratio=12)
        return accuracy.stream(whisper(), hiss(160_000, level=1), condition)[0]

    commands = run(corpus.commands(STEADY_VOICES, 36))
    talk = run(corpus.table_talk("tune", STEADY_VOICES, 16))
    found = {"right": commands["right"], "wrong": commands["wrong"], "obeyed": talk["false"]}
    # Processors round int8 sums differently, which can tip one trial. A gain fails too, so that
    # the baseline is raised with it.
    assert sum(abs(found[key] - BASELINE[key]) for key in BASELINE) <= 1, found
