"""A name is kept as typed, and a number is read rightly or refused."""

import pytest

from sleighbell.rules.pipeline.language import language
from sleighbell.shared.phrases import Move
from sleighbell.shared.requests import FillForm
from sleighbell.shared.understanding.meaning import understand
from tests.unit.rules.stage import Stage, sleigh_ride

SNOWBALL_FIGHT, OPEN = 8, 11


def names(stage):
    return [player.name for player in stage.turn.players]


def away(stage):
    seats = stage.state.seats
    return [it.name for seat, it in enumerate(seats.players) if seat not in seats.present]


@pytest.mark.parametrize(
    "phrase",
    [
        "I scored -5",
        "I scored \N{MINUS SIGN}5",
        "I scored minus five",
        "I scored 20.3",
        "I scored 1.5",
        "I scored 1/2",
        "I scored 5½",
        "I scored five and a half",
        "I scored two hundred",
        "I scored 1,005",
        "I scored 105",
        "well I scored -5 I think",
        "set Ann's round one to -4",
        "set Ann's round one to 4.5",
        "we have -10 minutes",
        "we have 2.5 minutes",
    ],
)
def test_a_number_that_cannot_be_right_changes_nothing(phrase):
    stage = Stage("twelve-days", dice="real", rounds="1,6")
    stage.say("I scored 3")
    stage.say("I scored 2")
    stage.refuses(phrase, reason=None)


@pytest.mark.parametrize(
    "name", ["सीता", "มานี", "Zoë🎄", "Thế", "O’Neil", "Łukasz", "小明", "عائشة"]
)
def test_a_name_is_kept_as_typed(name):
    stage = Stage("twelve-days")
    stage.say(f"add player {name}")
    assert names(stage) == ["Ann", "Bob", name]
    stage.say("undo")
    stage.say(f"rename Ann to {name}")
    assert names(stage) == [name, "Bob"]


@pytest.mark.parametrize(
    "pair", [("मीना", "मोना"), ("ケン", "ゲン"), ("Hùng", "Hưng"), ("रीना", "रानी")]
)
def test_names_that_differ_by_a_mark_are_two_people(pair):
    for name in pair:
        stage = Stage("twelve-days", (*pair, "Cy"))
        stage.say(f"{name} is leaving")
        assert away(stage) == [name]


@pytest.mark.parametrize(
    ("seated", "said"),
    [(("रीना", "Bob"), "रानी"), (("Hùng", "Hưng"), "Hung"), (("Hùng", "Bob"), "Hưng")],
)
def test_a_name_that_may_be_someone_elses_is_refused(seated, said):
    Stage("twelve-days", (*seated, "Cy")).refuses(f"{said} is leaving", reason=None)


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("Łukasz", "Lukasz is leaving"),
        ("Søren", "Soren is leaving"),
        ("José", "jose is leaving"),
        ("Tom", "Tom's leaving"),
        ("Tom", "Tom’s leaving"),
    ],
)
def test_marks_and_apostrophes_need_not_be_typed(name, phrase):
    stage = Stage("twelve-days", ("Ann", "Bob", name))
    stage.say(phrase)
    assert away(stage) == [name]


def test_an_apostrophe_can_be_left_out():
    assert "Ann has 0 points" in Stage("twelve-days").say("what is Anns score")
    assert "Santa's bonus" in sleigh_ride(dice="real").say("santas bonus")


@pytest.mark.parametrize("game", [None, "twelve-days"])
@pytest.mark.parametrize(
    ("phrase", "added"),
    [
        ("add Sue", ["Sue"]),
        ("add Sue please", ["Sue"]),
        ("add Sue too", ["Sue"]),
        ("add player Sue, thanks", ["Sue"]),
        ("add players Gus and Hal", ["Gus", "Hal"]),
        ("add player Dee, Fay", ["Dee", "Fay"]),
    ],
)
def test_people_are_added_before_a_game_and_during_it(game, phrase, added):
    stage = Stage(game)
    before = names(stage)
    stage.say(phrase)
    assert names(stage) == before + added


def test_the_form_for_a_newcomer_takes_a_list_and_one_undo_takes_it_back():
    stage = Stage("twelve-days")
    stage.send(request=FillForm("join", {"name": "Dee, Fay"}))
    assert names(stage) == ["Ann", "Bob", "Dee", "Fay"]
    stage.say("undo")
    assert names(stage) == ["Ann", "Bob"]


@pytest.mark.parametrize("phrase", ["add five points to Bob", "add more salt", "add it up"])
def test_what_is_no_name_is_no_player(phrase):
    Stage().refuses(phrase, reason=None)


@pytest.mark.parametrize("phrase", ["label it a candle please", "it's a candle", "ooh, a candle!"])
def test_a_label_is_just_the_thing(phrase):
    stage = sleigh_ride()
    stage.say("roll", OPEN)
    stage.say(phrase)
    assert stage.turn.players[0].gifts[0].label == "candle"


@pytest.mark.parametrize(
    ("hands", "phrase", "same"),
    [
        ([[1, 4], [2, 5], [3]], "trade one", "swap one"),
        ([[3], [1, 5], [2]], "steal one", "take one"),
    ],
)
def test_one_after_a_won_fight_is_not_gift_number_one(hands, phrase, same):
    asked = []
    for words in (phrase, same):
        stage = sleigh_ride(hands)
        stage.say("roll", SNOWBALL_FIGHT)
        stage.say("Bob", 6, 1)
        asked.append(stage.say(words))
        assert stage.hands == hands
    assert asked[0] == asked[1]
    assert asked[0].endswith("?")


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        ("an hour and a half", 90),
        ("a quarter of an hour", 15),
        ("1.5 hours", 90),
        ("1/2 an hour", 30),
        ("45 mins", 45),
        ("a dozen minutes", 12),
    ],
)
def test_a_time_is_read_as_people_give_it(words, minutes):
    moment = language().moment(Stage("twelve-days").turn)
    assert understand(f"we have {words}", moment).move == Move("fit", {"minutes": str(minutes)})


@pytest.mark.parametrize(("rounds", "count"), [("6", 6), (6, 6), ("6-6", 1), ("2,4", 2)])
def test_one_number_of_rounds_is_a_count(rounds, count):
    assert len(Stage("twelve-days", rounds=rounds).state.options.rounds) == count
