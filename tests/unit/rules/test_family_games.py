"""Each rule of the folk games, by name."""

import pytest

from sleighbell.shared.requests import DescribeGame
from tests.unit.rules.stage import NAMES, Stage, exchange

ONE_EACH = ([1], [2], [3], [4])
TWO_EACH = ([1, 2], [3, 4], [5, 6], [7, 8])
ALL = range(1, 5)


def swap_with(face, **options):
    """A dice swap in which a one has this face."""
    return exchange("dice-swap", ONE_EACH, faces={"1": face}, **options)


def opened(stage):
    return {gift.tag for player in stage.turn.players for gift in player.gifts if gift.open}


def locked(stage):
    return {g.tag for player in stage.turn.players for g in player.gifts if g.locked is True}


class TestDiceSwap:
    def test_everyone_takes_a_wrapped_gift(self):
        stage = Stage("dice-swap", NAMES)
        for number in ("three", "one", "four"):
            stage.say(f"number {number}")
        assert (stage.hands, opened(stage)) == ([[3], [1], [4], [2]], set())

    @pytest.mark.parametrize(("face", "hands"), [(1, [4, 1, 2, 3]), (2, [2, 3, 4, 1])])
    def test_on_one_and_two_all_pass_left_and_right(self, face, hands):
        (stage := exchange("dice-swap", ONE_EACH)).say("roll", face)
        assert stage.hands == [[gift] for gift in hands]

    @pytest.mark.parametrize(("face", "hands"), [(3, [2, 1, 3, 4]), (4, [4, 2, 3, 1])])
    def test_on_three_and_four_swap_with_the_left_and_right_neighbour(self, face, hands):
        (stage := exchange("dice-swap", ONE_EACH)).say("roll", face)
        assert stage.hands == [[gift] for gift in hands]

    def test_on_five_swap_with_anyone(self):
        (stage := exchange("dice-swap", ONE_EACH)).say("roll", 5)
        stage.say("I'll have Cy's")
        assert stage.hands == [[3], [2], [1], [4]]

    def test_on_six_open_yours_and_nobody_elses(self):
        (stage := exchange("dice-swap", ONE_EACH, [2])).say("roll", 6)
        assert "Bob has nothing to open" in stage.say("roll", 6)
        assert (opened(stage), stage.turn.player) == ({1, 2}, "Cy")

    def test_it_ends_when_all_are_open(self):
        (stage := exchange("dice-swap", ONE_EACH, [2, 3, 4])).say("roll", 6)
        assert stage.turn.over

    def test_after_a_set_number_of_laps_all_open_theirs(self):
        stage = exchange("dice-swap", ONE_EACH, laps=2)
        for _ in range(7):
            stage.say("roll", 3)
        assert (stage.turn.over, stage.turn.signs) == (False, ("Lap 2 of 2",))
        assert "Everyone, open your gifts!" in stage.say("roll", 3)
        assert (stage.turn.over, opened(stage)) == (True, {*ALL})


class TestPrintedCards:
    @pytest.mark.parametrize(
        ("die", "result", "throw"),
        [("d4", 4, 4), (20, 17, 17), ("2d6", 7, [3, 4]), ("3d6", 18, [6, 6, 6])],
    )
    def test_they_use_one_die_the_sum_of_two_or_the_sum_of_three(self, die, result, throw):
        stage = exchange("dice-swap", ONE_EACH, die=die, faces={str(result): "open yours"})
        stage.say("roll", throw)
        assert opened(stage) == {1}

    @pytest.mark.parametrize("call", ["seven", "I got a seven", "three and four"])
    def test_a_sum_of_real_dice_is_called_whole_or_die_by_die(self, call):
        stage = exchange("dice-swap", ONE_EACH, die="2d6", faces={"7": "open-yours"}, dice="real")
        stage.say(call)
        assert opened(stage) == {1}

    @pytest.mark.parametrize("face", ["keep yours", "nothing happens"])
    def test_keep_yours_and_nothing_happens_move_nothing(self, face):
        (stage := swap_with(face)).say("roll", 1)
        assert (stage.hands, stage.turn.player) == (list(ONE_EACH), "Bob")

    def test_roll_again(self):
        (stage := swap_with("roll again")).say("roll", 1, 1, 6)
        assert (opened(stage), stage.turn.player) == ({1}, "Bob")

    def test_miss_a_turn(self):
        stage = swap_with("miss a turn")
        for face in (1, 3, 3):
            stage.say("roll", face)
        assert "Ann misses a turn" in stage.turn.signs
        assert "Ann misses a turn." in stage.say("roll", 3)
        for _ in range(3):
            stage.say("roll", 3)
        assert stage.turn.player == "Ann"

    def test_reverse_the_order(self):
        (stage := swap_with("reverse")).say("roll", 1)
        assert (stage.turn.player, stage.turn.next_player) == ("Dee", "Cy")
        stage.say("roll", 1)
        assert stage.turn.player == "Ann"

    @pytest.mark.parametrize(("side", "hands"), [("left", "45123"), ("right", "34512")])
    def test_all_pass_two_places(self, side, hands):
        five = {"players": (*NAMES, "Eve"), "faces": {"1": f"pass two {side}"}}
        stage = exchange("dice-swap", (*ONE_EACH, [5]), **five)
        assert f"two places to the {side}" in stage.say("roll", 1)
        assert stage.hands == [[int(gift)] for gift in hands]

    @pytest.mark.parametrize("said", [["Bob and Dee"], ["make Dee swap with Bob"], ["Bob", "Dee"]])
    def test_make_two_others_swap(self, said):
        (stage := swap_with("two others swap")).say("roll", 1)
        stage.refuses("Ann and Bob")
        for phrase in said:
            stage.say(phrase)
        assert stage.hands == [[1], [4], [3], [2]]

    def test_swap_with_the_person_opposite(self):
        (stage := swap_with("swap opposite")).say("roll", 1)
        assert stage.hands == [[3], [2], [1], [4]]

    def test_pick_someone_to_open(self):
        (stage := swap_with("pick to open")).say("roll", 1)
        assert stage.choices == ["choose Bob", "choose Cy", "choose Dee"]
        stage.say("Cy")
        assert opened(stage) == {3}

    def test_lock_yours(self):
        (stage := swap_with("lock yours")).say("roll", 1)
        assert "no gift to move" in stage.say("roll", 4)
        assert "Pass over Ann." in stage.say("roll", 2)
        assert (stage.hands, locked(stage)) == ([[1], [3], [4], [2]], {1})

    def test_a_forfeit_such_as_singing_a_carol(self):
        assert swap_with("sing a carol").say("roll", 1).startswith("Ann, sing us a carol!")
        own = {"effect": "words", "announcement": "{player}, tell a {joke}!", "picture": "star"}
        assert swap_with(own).say("roll", 1).startswith("Ann, tell a {joke}!")

    def test_a_plain_steal_is_a_swap_where_nobody_can_spare_one(self):
        (stage := swap_with("steal")).say("roll", 1)
        stage.say("steal from Cy")
        assert stage.hands == [[3], [2], [1], [4]]
        (stage := swap_with("steal", keep_one=False, most_held="any")).say("roll", 1)
        stage.say("steal from Cy")
        assert stage.hands == [[1, 3], [2], [], [4]]

    def test_one_bonus_gift_moves_like_the_others(self):
        stage = exchange("dice-swap", bonus_gifts=1)
        assert sorted(map(len, stage.hands)) == [1, 1, 1, 2]
        stage.arrange(hands=((5, 1), (2,), (3,), (4,)))
        stage.say("roll", 1)
        assert stage.hands == [[1, 4], [5], [2], [3]]


class TestDoubles:
    def test_a_double_takes_a_wrapped_gift_from_the_pile(self):
        (stage := exchange("doubles")).say("roll", [2, 5])
        stage.say("roll", [3, 3])
        stage.say("number two")
        assert (stage.hands, opened(stage)) == ([[], [2], [], []], set())

    def test_those_who_have_one_are_skipped(self):
        (stage := exchange("doubles", deal=True)).say("roll", [1, 1])
        for _ in range(3):
            stage.say("roll", [1, 2])
        assert stage.turn.player == "Bob"

    def test_the_last_player_gets_the_last_gift_and_all_open(self):
        stage = exchange("doubles", deal=True)
        said = [stage.say("roll", [4, 4]) for _ in range(3)][-1]
        assert said.index("Dee, take number") < said.index("Everyone, open your gifts!")
        assert (sorted(stage.hands), opened(stage)) == (list(ONE_EACH), {*ALL})

    def test_in_the_second_part_a_double_swaps_with_anyone(self):
        (stage := exchange("doubles", ONE_EACH, ALL)).say("roll", [2, 2])
        stage.say("swap with Cy")
        assert (stage.hands, locked(stage)) == ([[3], [2], [1], [4]], set())

    def test_a_double_six_also_locks_the_gift_that_it_won(self):
        (stage := exchange("doubles", ONE_EACH, ALL)).say("roll", [6, 6])
        stage.say("Cy")
        stage.say("roll", [1, 1])
        assert (locked(stage), stage.choices) == ({3}, ["choose Cy", "choose Dee"])

    def test_a_gift_locks_at_its_third_swap(self):
        stage = exchange("doubles", ONE_EACH, ALL)
        for _ in range(3):
            assert not locked(stage)
            stage.say("roll", [5, 5])
            stage.say("number four")
        assert (locked(stage), stage.hands[2]) == ({4}, [4])

    def test_it_ends_after_ten_minutes(self):
        (stage := exchange("doubles", ONE_EACH, ALL)).say("roll", [1, 2])
        assert stage.wait(599) == "One minute left!"
        assert stage.wait(1).startswith("Time's up!")
        assert stage.turn.over


class TestPakkeleg:
    def test_a_six_takes_a_gift_from_the_pile_until_it_is_empty(self):
        stage = exchange("pakkeleg", deal=True)
        stage.say("roll", 5)
        said = [stage.say("roll", 6) for _ in range(8)]
        assert [*map(len, stage.hands)] == [2, 2, 2, 2]
        assert ["Part two" in each for each in said] == [False] * 7 + [True]

    def test_in_the_second_part_a_six_steals_a_wrapped_gift_from_anyone(self):
        (stage := exchange("pakkeleg", TWO_EACH, [3, 4])).say("roll", 6)
        assert stage.choices == ["choose Cy", "choose Dee"]
        stage.say("steal Cy's six")
        assert stage.hands == [[1, 2, 6], [3, 4], [5], [7, 8]]

    def test_there_is_no_limit_to_what_one_holds_and_some_end_with_none(self):
        (stage := exchange("pakkeleg", ([*range(1, 8)], [8], [], []))).say("roll", 6)
        stage.wait(400)
        assert (stage.turn.over, stage.hands) == (True, [[*range(1, 9)], [], [], []])

    def test_as_an_option_everyone_keeps_one(self):
        (stage := exchange("pakkeleg", ([1], [2], [3, 4, 5, 6, 7], [8]), keep_one=True)).say(
            "roll", 6
        )
        assert "which of Cy's" in stage.turn.prompt
        stage = exchange("pakkeleg", keep_one=True, deal=True, dice="real")
        for _ in range(5):
            stage.say("Ann got a six")
        assert "kept for those who have none" in stage.say("Ann got a six")

    def test_it_ends_at_a_hidden_time_of_about_a_minute_for_each_player_and_then_all_open(self):
        times = set()
        for lot in range(6):
            (stage := exchange("pakkeleg", TWO_EACH, state={"lot": lot})).say("roll", 1)
            while not stage.turn.over:
                assert stage.turn.timer.seconds_left is None
                assert "minute" not in stage.wait(10)
            times.add(stage.clock.now)
            assert opened(stage) == {*range(1, 9)}
        assert len(times) > 3
        assert 180 <= min(times) < max(times) <= 300


class TestTimedParts:
    @pytest.mark.parametrize(("game", "miss"), [("doubles", [1, 2]), ("pakkeleg", 1)])
    def test_a_cap_in_laps_ends_it_where_there_is_no_clock(self, game, miss):
        stage = exchange(game, ONE_EACH, gifts=1, minutes=1)
        for _ in range(40):
            stage.say("roll", miss)
        assert stage.turn.over

    @pytest.mark.parametrize(
        ("game", "call"),
        [
            ("pakkeleg", "Cy got a six"),
            ("pakkeleg", "that's a 6 for Cy!"),
            ("doubles", "Cy got a double"),
            ("doubles", "Cy rolled two threes"),
            ("doubles", "Cy got a four and a four"),
        ],
    )
    def test_with_real_dice_a_hit_is_taken_from_any_player_with_no_misses_called(self, game, call):
        (stage := exchange(game, dice="real", deal=True)).say(call)
        assert [*map(len, stage.hands)] == [0, 0, 1, 0]

    def test_a_hit_with_no_name_is_the_speakers_or_is_asked_about(self):
        stage = exchange("pakkeleg", dice="real", deal=True)
        assert stage.say("three") == "No luck. Keep rolling!"
        assert stage.say("I got a six") == "Who got it?"
        stage.say("Bob")
        stage.send(text="I got a six", player="Dee")
        assert "Cy's move" in stage.refuses("Cy got a six", player="Dee")
        assert [*map(len, stage.hands)] == [0, 1, 0, 1]

    def test_a_hit_that_is_called_during_a_choice_waits_its_turn(self):
        (stage := exchange("pakkeleg", dice="real")).say("Cy got a six")
        assert stage.send(text="I got a six", player="Bob") == "Bob is next."
        stage.say("number two")
        stage.say("number five")
        assert stage.hands == [[], [5], [2], []]

    def test_beside_the_hosts_dice_a_real_hit_still_counts_out_of_turn(self):
        (stage := exchange("pakkeleg", deal=True)).say("Cy uses real dice")
        stage.refuses("Bob got a six")
        stage.say("Cy got a six")
        assert [*map(len, stage.hands)] == [0, 0, 1, 0]


def elephant(*moves, **options):
    stage = exchange("white-elephant", **options)
    for move in moves:
        stage.say(move)
    return stage


class TestWhiteElephant:
    def test_there_are_no_dice_and_the_order_is_drawn(self):
        players = [f"Guest {letter}" for letter in "BCDEFGH"]
        stage, order = Stage("white-elephant", players, deal=True), []
        announced = next(line.text for line in stage.turn.lines if "drawn the order" in line.text)
        while stage.state.phase == "choosing":
            order.append(stage.turn.player)
            stage.say("open a new gift")
        assert order == sorted(players, key=announced.index)[1:] != players[1:]
        assert stage.turn.throws == 0

    def test_on_a_turn_open_a_gift_from_the_pile_or_steal_an_open_one(self):
        stage = elephant("number one", "it's a candle")
        assert stage.turn.prompt == "Bob, open a new gift, or steal Ann's candle?"
        stage.say("I'll open number three")
        stage.say("steal the candle")
        assert (stage.hands, opened(stage)) == ([[], [3], [1], []], {1, 3})

    def test_whoever_is_robbed_does_the_same_at_once(self):
        stage = elephant("number one", "number two", "steal from Ann")
        assert (stage.turn.player, stage.choices) == ("Ann", ["open a new gift", "steal from Bob"])
        stage.say("number four")
        assert (stage.hands[0], stage.turn.player) == ([4], "Dee")

    def test_the_robbed_cannot_take_back_what_they_just_lost(self):
        elephant("number one", "number two", "steal from Ann").refuses("steal from Cy")

    def test_a_gift_moves_once_in_a_turn(self):
        stage = elephant("number one", "number two", "steal from Ann", "steal from Bob")
        assert stage.choices == ["number three", "number four"]
        stage.say("number three")
        assert "steal from Cy" in stage.choices

    def test_a_gift_locks_at_its_third_steal(self):
        stage = elephant("number one", "number one", "number two", "number one", "number three")
        assert not locked(stage)
        assert "Locked! Dee keeps number one for good." in stage.say("number one")
        stage.say("open a new gift")
        assert "choose Dee" not in stage.choices

    def test_when_all_have_a_gift_the_first_player_has_one_last_chance_to_swap(self):
        stage = elephant("number one", "number two", "number three", "open a new gift")
        assert (stage.turn.player, stage.choices[0]) == ("Ann", "keep mine")
        stage.say("swap with Cy")
        assert (stage.turn.over, stage.hands) == (True, [[3], [2], [1], [4]])
        stage.say("undo")
        stage.say("I'm happy with mine")
        assert (stage.turn.over, stage.hands) == (True, list(ONE_EACH))

    def test_in_a_yankee_swap_you_open_first_and_then_choose_whether_to_swap(self):
        stage = elephant("number one", yankee=True)
        stage.refuses("steal from Ann")
        stage.say("number two")
        assert (opened(stage), stage.choices) == ({1, 2}, ["keep mine", "choose Ann"])
        stage.say("swap with Ann")
        assert (stage.hands, stage.turn.player) == ([[2], [1], [], []], "Cy")

    def test_a_yankee_swap_is_chosen_by_its_name(self):
        (stage := Stage()).say("let's play Yankee Swap")
        assert (stage.turn.lobby.game, stage.turn.lobby.options["yankee"]) == (
            "white-elephant",
            True,
        )


def snowman(*faces, players=("Ann",), **options):
    stage = Stage("snowman", players, **options)
    for face in faces:
        stage.say("roll", face)
    return stage


class TestSnowman:
    def test_each_number_is_its_part(self):
        names = [face.name for face in Stage().ask(DescribeGame("snowman")).faces]
        assert names == ["Body", "Head", "Eye", "Nose", "Arm", "Hat"]
        assert snowman(6, 1).turn.board.figures[0].layers[1:] == ("snowman-body", "snowman-hat")

    def test_two_eyes_and_two_arms_are_needed(self):
        stage = snowman(1, 2, 3, 4, 5, 6)
        assert stage.say("what do I need") == "Ann needs an eye and an arm."

    def test_a_part_that_is_not_needed_is_a_miss(self):
        assert snowman(1, 1, 3, 3, 3).scores == [3]

    def test_by_default_parts_come_in_any_order_and_the_first_to_finish_wins(self):
        assert snowman(6, 5, 5, 4, 3, 3, 2, 1).turn.prompt == "Ann wins!"

    def test_as_an_option_the_body_comes_first_and_the_head_before_the_face(self):
        assert snowman(2, 3, 4, 5, 6, in_order=True).scores == [0]
        assert snowman(1, 3, 4, in_order=True).scores == [1]
        assert snowman(1, 5, 2, 3, 4, in_order=True).scores == [5]

    def test_a_head_start_is_the_body(self):
        assert snowman(1, 2, head_start=True).scores == [2]
        assert snowman(2, head_start=True, in_order=True).scores == [2]

    @pytest.mark.parametrize(("last", "verdict"), [(6, "Ann and Bob win!"), (1, "Ann wins!")])
    def test_the_round_is_played_out_so_ties_share_the_win(self, last, verdict):
        stage = snowman(*sorted([1, 2, 3, 3, 4, 5, 5] * 2), 6, players=("Ann", "Bob"))
        assert not stage.turn.over
        stage.say("roll", last)
        assert stage.turn.prompt == verdict

    def test_it_needs_no_reading_and_no_arithmetic(self):
        stage = snowman(players=("Ann", "Bob"))
        said = " ".join(stage.say("roll", face) for face in (1, 2, 1, 3, 4, 5, 6, 6))
        assert not any(map(str.isdecimal, said))
        assert stage.turn.board.dice.dice[0].symbol == "part-hat"

    def test_a_real_die_is_called_by_its_number_or_its_part_and_can_be_put_right(self):
        stage = Stage("snowman", dice="real")
        for phrase in ("it's the hat", "two", "Ann has a nose", "Bob hasn't got a head"):
            stage.say(phrase)
        assert stage.state.snowmen == ((6, 4), ())

    def test_a_number_that_the_roller_has_is_a_call_and_no_correction(self):
        stage = Stage("snowman", dice="real")
        stage.say("Ann has a three")
        assert (stage.state.snowmen, stage.state.seat) == (((3,), ()), 1)
