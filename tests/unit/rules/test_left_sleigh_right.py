import pytest
from msgspec.structs import replace

from tests.unit.rules.stage import NAMES, Stage

DOT, LEFT, SLEIGH, RIGHT = 1, 4, 5, 6


def game(*chips):
    stage = Stage("left-sleigh-right", NAMES[: len(chips)])
    stage.arrange(play=replace(stage.state.play, chips=chips))
    return stage


def test_each_player_starts_with_three_chips_or_as_many_as_the_option_says():
    assert Stage("left-sleigh-right").chips == [3, 3]
    assert Stage("left-sleigh-right", chips=5).chips == [5, 5]


@pytest.mark.parametrize(("chips", "dice"), [(1, 1), (2, 2), (3, 3), (7, 3)])
def test_a_player_rolls_one_die_for_each_chip_and_three_at_most(chips, dice):
    stage = game(chips, 3)
    stage.say("roll")
    assert stage.table.roll_request.dice == (6,) * dice


def test_four_is_left_five_is_the_sleigh_and_six_is_right():
    stage = game(4, 3, 3)
    said = stage.say("roll", [LEFT, SLEIGH, RIGHT])
    assert "Ann, pass one to Bob, one to the sleigh and one to Cy." in said
    assert (stage.chips, stage.turn.board.ring.sleigh_chips) == ([1, 4, 4], 1)


def test_one_two_and_three_are_dots_that_keep_a_chip():
    stage = game(3, 3)
    stage.say("roll", [1, 2, 3])
    assert stage.chips == [3, 3]


def test_a_player_with_no_chips_is_skipped_but_stays_in():
    stage = game(2, 0, 2)
    stage.say("roll", [DOT, DOT])
    assert stage.turn.player == "Cy"
    stage.say("roll", [RIGHT, DOT])
    stage.say("roll", [DOT, DOT])
    assert (stage.turn.player, stage.chips) == ("Bob", [2, 1, 1])


def test_the_last_player_with_chips_wins_without_rolling():
    stage = game(1, 0, 2)
    assert "Cy" in stage.say("roll", SLEIGH)
    assert (stage.turn.over, stage.turn.board.podium.places[0].name) == (True, "Cy")


def test_the_end_is_checked_after_all_of_a_turns_dice():
    stage = game(2, 0, 1)
    stage.say("roll", [SLEIGH, LEFT])
    assert (stage.turn.over, stage.chips) == (False, [0, 1, 1])


def test_the_game_can_play_itself_and_be_taken_over_again():
    stage = game(3, 3)
    stage.say("play by itself")
    assert stage.table.moves_by_itself
    assert stage.turn.busy
    stage.say("we'll roll")
    assert not stage.table.moves_by_itself


@pytest.mark.parametrize(
    "name", ["LCR", "left center right", "Left, Sleigh, Right", "left right centre"]
)
def test_the_common_spoken_names_are_understood_but_our_own_is_shown(name):
    stage = Stage()
    stage.say(f"play {name}")
    assert stage.turn.title == "Left, Sleigh, Right"


def test_a_latecomer_gets_the_average_and_a_leavers_chips_go_into_the_sleigh():
    stage = game(1, 5, 0)
    stage.say("add player Dee")
    stage.say("Ann is leaving")
    assert (stage.chips, stage.state.play.sleigh, stage.turn.player) == ([0, 5, 0, 2], 1, "Bob")


def test_a_tie_after_the_last_lap_plays_on():
    stage = game(2, 2)
    stage.say("last lap")
    for _ in range(2):
        stage.say("roll", [DOT, DOT])
    assert not stage.turn.over
    stage.say("roll", [SLEIGH, DOT])
    assert stage.turn.prompt == "Bob wins!"


def test_corrected_chips_come_from_the_sleigh_or_go_to_it():
    stage = game(3, 3)
    assert "too few" in stage.refuses("Ann has four chips")
    stage.say("Bob has 2 chips")
    stage.say("Ann has four chips")
    assert (stage.chips, stage.state.play.sleigh) == ([4, 2], 0)
