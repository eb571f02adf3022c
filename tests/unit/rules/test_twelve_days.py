import pytest

from tests.unit.rules.stage import Stage


def game(*rounds, players=("Ann", "Bob"), **options):
    return Stage("twelve-days", players, rounds=list(rounds), **options)


def test_there_are_twelve_rounds_and_round_n_has_n_dice():
    stage = Stage("twelve-days", ["Ann"])
    for day in range(1, 13):
        stage.say("roll")
        assert stage.table.roll_request.dice == (6,) * day
        stage.table.land((2,) * day)
    assert stage.turn.over
    assert stage.scores == [2 * 78]


def test_every_die_with_the_named_face_is_kept():
    stage = game(5)
    stage.say("roll", [4, 1, 4, 6, 4])
    assert stage.choices == ["keep the sixes", "keep the fours", "keep the ones"]
    stage.say("keep the fours")
    assert [(die.face, die.kept) for die in stage.turn.board.dice.dice] == [(4, True)] * 3
    stage.say("roll")
    assert len(stage.table.roll_request.dice) == 2


def test_banking_scores_the_sum_of_the_kept_dice():
    stage = game(5)
    stage.say("roll", [4, 1, 4, 6, 4])
    stage.say("keep fours and roll", [5, 2])
    assert "17" in stage.say("keep fives and bank")
    assert (stage.scores, stage.turn.player) == ([17, 0], "Bob")


def test_a_face_can_be_kept_only_once():
    stage = game(5)
    stage.say("roll", [4, 1, 2, 6, 3])
    stage.say("keep fours and roll", [4, 4, 1, 2])
    assert "already kept" in stage.refuses("keep the fours")


def test_a_roll_of_only_kept_faces_is_a_bust():
    stage = game(3)
    stage.say("roll", [6, 1, 2])
    assert "Bust" in stage.say("keep sixes and roll", [6, 6])
    assert stage.turn.board.scores.rows[0].cells == (0,)
    assert stage.turn.board.dice.bust
    assert stage.turn.player == "Bob"


def test_the_highest_total_wins():
    stage = game(1)
    stage.say("roll", 2)
    assert "Bob wins with 5!" in stage.say("roll", 5)
    assert (stage.turn.over, stage.turn.player, stage.turn.choices) == (True, None, ())
    assert "The game is over" in stage.refuses("roll")


def test_a_keep_is_compulsory_and_comes_before_banking():
    stage = game(4)
    assert "nothing to bank" in stage.refuses("bank")
    stage.say("roll", [1, 2, 3, 4])
    stage.say("keep fours and roll", [1, 2, 3])
    for phrase in ("bank", "roll"):
        assert "kept first. You can say “keep the threes”" in stage.refuses(phrase)


def test_the_turn_banks_by_itself_when_no_die_is_left():
    stage = game(2)
    stage.say("roll", [6, 1])
    stage.say("keep sixes and roll", 3)
    assert (stage.scores, stage.turn.player) == ([9, 0], "Bob")


def test_the_turn_banks_by_itself_when_all_six_faces_are_kept():
    stage = game(8)
    stage.say("roll", [1, *[6] * 7])
    stage.say("keep ones")
    for face in range(2, 7):
        stage.say("roll", [face, *[1] * (8 - face)])
    assert (stage.scores, stage.turn.player) == ([21, 0], "Bob")


def test_a_roll_with_one_legal_face_is_kept_by_itself():
    stage = game(4)
    stage.say("roll", [6, 1, 2, 3])
    stage.say("keep sixes and roll", [6, 5, 6])
    assert stage.choices == ["roll", "bank"]
    assert stage.turn.board.dice.at_stake == 11


def test_a_player_may_still_name_the_face_that_was_kept_by_itself():
    stage = game(4)
    stage.say("roll", [6, 1, 2, 3])
    stage.say("keep sixes and roll", [6, 5, 6])
    stage.say("keep fives and bank")
    assert stage.scores == [11, 0]


def test_the_automatic_keep_can_be_turned_off():
    stage = game(1, auto_keep=False)
    stage.say("roll", 5)
    assert stage.choices == ["keep the fives"]


def test_a_joined_roll_is_dropped_when_the_keep_ends_the_turn():
    stage = game(2, auto_keep=False)
    stage.say("roll", [5, 5])
    stage.say("keep fives and roll")
    assert (stage.turn.player, stage.table.roll_request) == ("Bob", None)


def test_players_with_equal_totals_share_the_place():
    stage = game(1, players=("Ann", "Bob", "Cy"))
    for face in (5, 2):
        stage.say("roll", face)
    assert "Ann and Cy share the win" in stage.say("roll", 5)
    assert [row.place for row in stage.turn.board.scores.rows] == [1, 3, 1]


@pytest.mark.parametrize(
    ("written", "days"),
    [([12, 3], "3 12"), ("short", "2 4 6 8 10 12"), ("1 - 3, 7", "1 2 3 7"), (2, "1 2")],
)
def test_the_rounds_to_play_are_an_option(written, days):
    assert Stage("twelve-days", rounds=written).turn.board.scores.columns == tuple(days.split())


@pytest.mark.parametrize(
    "phrase",
    [
        *("keep fours", "Keep the 4s.", "I'll take the fours", "I’ll keep the 4’s, please", "4"),
        *("  KEEP   FOURS\r", "fours", "Sleighbell, keep the fours!", "keep two fours", "keep 4"),
        *("\ufeffkeep both fours", "OK, hold the fours"),
    ],
)
def test_a_keep_can_be_said_as_people_say_it(phrase):
    stage = game(3)
    stage.say("roll", [4, 1, 4])
    stage.say(phrase)
    assert stage.state.hand.kept == (4, 4)


@pytest.mark.parametrize(
    "phrase", ["pass the rolls", "I went to the bank", "", "keep", "4 forks ok?!x"]
)
def test_talk_is_not_a_command_and_the_answer_says_what_is(phrase):
    assert "You can say “roll”" in game(3).refuses(phrase, "unknown")


def test_a_face_that_is_not_showing_cannot_be_kept():
    stage = game(3)
    stage.say("roll", [4, 1, 4])
    assert "no fives showing" in stage.refuses("keep fives and roll")
    assert "two fours" in stage.refuses("keep one four")


def test_questions_about_the_score_change_nothing():
    stage = game(3)
    stage.say("roll", [4, 4, 4])
    stage.say("roll", [5, 5, 1])
    stage.say("fives")
    before = stage.turn.rev, stage.state
    assert stage.say("what's the score?") == "Ann 12, Bob 0."
    assert stage.say("who's winning") == "Ann leads with 12."
    assert stage.say("what is Ann's score") == "Ann has 12 points."
    assert "two fives, worth 10" in stage.say("what have I kept")
    assert "Bob, roll 1 die or bank 10" in stage.say("whose turn is it")
    assert "highest total wins" in stage.say("how do we play")
    assert (stage.turn.rev, stage.state) == before


def test_a_past_score_is_corrected_without_undoing_later_play():
    stage = game(1, 2)
    stage.say("roll", 2)
    stage.say("roll", 3)
    stage.say("roll", [6, 1])
    assert "now 5, not 2" in stage.say("set Ann's round one to five")
    assert (stage.scores, stage.state.hand.showing) == ([5, 3], (6, 1))
    assert "6 at most" in stage.refuses("Bob scored 7 in round 1")
    assert "no score for day 2" in stage.refuses("Bob scored 7 in round 2")


def test_a_correction_after_the_end_can_change_the_winner():
    stage = game(1)
    stage.say("roll", 2)
    stage.say("roll", 3)
    assert "Ann wins with 6" in stage.say("change Ann's last score to 6")


def test_a_latecomer_gets_the_average_for_missed_rounds_and_plays_this_one():
    stage = game(1, 2)
    stage.say("roll", 2)
    stage.say("roll", 5)
    assert "average for 1 missed round: 3" in stage.say("add player cy")
    stage.say("roll", [1, 1])
    stage.say("roll", [1, 1])
    assert (stage.turn.player, stage.scores) == ("Cy", [4, 7, 3])


def test_a_leaver_banks_what_they_hold_and_is_made_up_on_return():
    stage = game(2, 3, 4, players=("Ann", "Bob", "Cy"))
    stage.say("roll", [6, 1])
    stage.say("Ann is leaving")
    for dice in ([2, 2], [2, 2], [3] * 3, [1] * 3):
        stage.say("roll", dice)
    assert (stage.turn.player, stage.scores[0]) == ("Bob", 6)
    stage.say("Ann is back")
    assert stage.turn.board.scores.rows[0].cells == (6, 6, None)


def test_a_skipped_player_goes_last_and_then_scores_nothing():
    stage = game(1, 2)
    stage.say("skip Ann")
    stage.say("roll", 4)
    assert stage.turn.player == "Ann"
    stage.say("skip")
    assert stage.turn.board.scores.rows[0].cells == (0, None)


def test_skipping_in_mid_turn_buys_no_new_roll():
    stage = game(3)
    stage.say("roll", [1, 1, 2])
    stage.say("skip")
    assert stage.turn.board.scores.rows[0].cells == (2,)


def test_the_last_lap_ends_the_game_after_equal_turns():
    stage = Stage("twelve-days")
    stage.say("roll", 3)
    stage.say("last lap")
    assert not stage.turn.over
    stage.say("roll", 4)
    assert (stage.turn.over, stage.scores) == (True, [3, 4])


def test_a_time_limit_thins_out_the_rounds_and_keeps_the_twelfth():
    stage = Stage("twelve-days", [f"Guest {n}" for n in range(12)])
    stage.say("we have twenty minutes")
    days = stage.turn.board.scores.columns
    assert (days[0], days[-1]) == ("1", "12")
    assert len(days) < 7
    assert 14 <= int(stage.say("how long is left").split()[1]) <= 20
