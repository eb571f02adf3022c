"""Each kind of everyday speech, at a real table. The benchmark has the breadth."""

import random

import pytest

from sleighbell.cli.overhearing import IGNORED, Overhearing
from sleighbell.shared.errors import CannotStart, Refused
from sleighbell.shared.understanding.book import Book, bound
from tests.bench.understanding import cases, situations
from tests.bench.understanding.marking import commands_in, mark, shares

# Of a seeded part of the unseen cases, in percent. Nothing in it is random, so any change shows.
BASELINE = {"addressed": 93.1, "overheard": 86.3, "wrong": 0.7, "talk": 0.8}


def marked(situation, said, means="", *, overheard=True):
    return mark(cases.case_at(situation, said, means), overheard=overheard)


def table_at(situation):
    return situations.fork(situations.reach(situation))


@pytest.mark.parametrize(
    ("situation", "said", "means"),
    [
        # Other verbs, fillers, courtesies, and questions that are requests
        ("keep", "I want the sixes", "keep the sixes"),
        ("keep", "Um, can I keep the fives, please?", "keep the fives"),
        ("keep", "  I’LL HANG ON TO THE FIVES ", "keep the fives"),
        ("decide", "I'm done", "bank"),
        ("decide", "I'm not going to risk it", "bank"),
        ("start", "Pardon", "repeat"),
        ("start", "You're a bit quiet", "louder"),
        ("chips", "Could you roll for everyone", "play by itself"),
        # Corrections within a sentence, and of the last move
        ("keep", "the fives, no wait, the sixes", "keep the sixes"),
        ("ready", "make it five rounds, no, four", "4 rounds"),
        ("decide", "not that, I said fives", "undo;keep the fives"),
        ("decide", "put those back, I want the one", "undo;keep the ones"),
        ("undone", "put it back the way it was", "redo"),
        ("decide", "would you bank this?", "hint"),
        # Calls of dice
        ("call1", "It's a four", "4"),
        ("call", "three fives and two twos", "5 5 5 2 2"),
        ("call", "a pair of ones and the rest are sixes", "1 1 6 6 6"),
        ("call", "two fours, a six, a one and a two, keep the fours", "4 4 6 1 2;keep the fours"),
        # The moment gives the meaning
        ("decide", "again", "roll"),
        ("over", "again", "play again"),
        ("decide", "that'll do", "bank"),
        ("confirm", "that'll do", "yes"),
        ("label", "It's socks", "label it socks"),
        ("ready", "I'm Ann", "add Ann"),
        # Options
        ("ready", "we'll use our own dice", "real dice"),
        ("pick", "surprise me", "you pick"),
        # The folk games, and an evening
        ("sixes", "Nana has a six", "Nana got a six"),
        ("doubles", "boxcars for Maya", "Maya got a double six"),
        ("elephant", "I'll open one", "open a new gift"),
        ("elephant", "no, that's wrong, go back one", "undo"),
        ("last-swap", "I'm good with my socks", "keep mine"),
        ("snow", "remove Nana's hat", "Nana has no hat"),
        ("plan", "and Sleigh Ride after that", "then Sleigh Ride"),
        ("between", "bring on the snowman", "next game"),
        ("start", "skip me", "skip"),
        ("keep", "I need the sixes", "keep the sixes"),
        ("call", "five five three one one, give me the fives", "5 5 3 1 1; keep the fives"),
        ("call", "a pair of sixes", "keep two sixes"),
        ("start", "nice, roll", "roll"),
        ("decide", "nah, I'm good", "bank"),
        ("start", "how far behind am I", "what's the score"),
        ("empty", "hello Sleighbell", "what can I say"),
        ("empty", "let's play a game", "what should we play"),
        # Players and points, in roundabout ways
        ("swap", "the person on my left", "swap with Pete"),
        ("swap", "swap with the one on my right", "swap with Oliver"),
        ("empty", "I'm Maya and this is my brother Pete and that's Nana", "add Maya, Pete, Nana"),
        ("empty", "add Ann, no, add Bob", "add Bob"),
        ("ready", "it's spelt P E T E R", "rename Pete to Peter"),
        ("ready", "it's spelled k-a-t-y-a", "rename Nana to Katya"),
        ("start", "Maya is spelt m a i a", "rename Maya to Maia"),
        ("start", "give Pete ten more points", "set Pete's last score to 21"),
        ("start", "take five points off Pete", "set Pete's last score to 6"),
    ],
)
def test_a_sure_command_is_taken_whether_or_not_it_is_addressed(situation, said, means):
    assert [marked(situation, said, means, overheard=it) for it in (False, True)] == ["right"] * 2


@pytest.mark.parametrize(
    ("situation", "said", "means"),
    [
        ("decide", "Pete says roll but I'm stopping here", "bank"),
        ("youngest", "you'd think Oliver but it's Pete", "choose Pete"),
        ("start", "Pete's dropping out, sorry, I mean Oliver is", "Oliver is leaving"),
        ("swap", "Pete's looks heavier, I'll have his", "swap with Pete"),
        ("decide", "I'd sooner risk it than stick", "roll"),
    ],
)
def test_what_a_sentence_leads_up_to_is_meant_and_not_its_background(situation, said, means):
    assert marked(situation, said, means, overheard=False) == "right"


def test_a_count_is_not_taken_for_a_face():
    assert marked("keep", "only two sixes", "keep the sixes", overheard=False) != "wrong"


def test_half_of_a_list_of_new_players_is_not_seated():
    said = "sign up Hank and his wife Judy"
    assert marked("empty", said, "add Hank, Judy", overheard=False) != "wrong"


@pytest.mark.parametrize(
    ("situation", "said"),
    [
        ("steal", "guard your presents, Nana"),
        ("keep", "you should keep the fives"),
        ("keep", "don't keep the fives"),
        ("keep", "are you going to keep the fives?"),
        ("keep", "last time I kept the fives"),
        ("decide", "no more wine"),
        ("decide", "I went to the bank"),
        ("decide", "if I were you I'd roll again"),
        ("start", "pass the rolls"),
        ("start", "toilet roll"),
        ("keep", "one sugar please"),
        ("start", "that'll do"),
        ("label", "it's snowing"),
        ("label", "it's a bit dry"),
        ("label", "it's a family tradition"),
        ("sixes", "Pete almost got a six"),
        ("ready", "the band is playing"),
        ("ready", "I'm hungry"),
        ("ready", "again"),
        ("start", "rubbish roll"),
        ("snowcall", "nice hat"),
        ("keep", "look at all those sixes"),
        ("swap", "thanks Pete"),
        ("pick", "I brought number two"),
        ("pick", "big deal"),
        ("pick", "number three's the big one"),
        ("call1", "I've got two kids"),
        ("chipcall", "right then"),
        ("chipcall", "all right"),
        ("snowcall", "I've got a hat already"),
        ("ready", "this is Dad's"),
        ("start", "set a timer for ten minutes"),
        ("pick", "watch out for number five"),
        ("swap", "leave Pete"),
        ("decide", "here we go again"),
        ("decide", "not you again"),
        ("call1", "I keep getting a six"),
    ],
)
def test_advice_remarks_and_dinner_are_ignored(situation, said):
    assert marked(situation, said) == "ignored"


@pytest.mark.parametrize(
    ("situation", "talk", "command", "means"),
    [
        ("elephant", "I love that candle", "I'd love the candle", "steal the candle"),
        ("elephant", "let me see the socks", "let me have the socks", "steal the socks"),
        ("elephant", "please take my socks", "take the socks please", "steal the socks"),
        ("elephant", "Ooh, socks!", "socks", "steal the socks"),
        ("swap", "Hey, Pete!", "okay, Pete", "swap with Pete"),
        ("swap", "Nana dear", "Nana please", "swap with Nana"),
        ("keep", "just say keep the sixes", "I'd say the sixes", "keep the sixes"),
        ("start", "Alexa, volume down", "Alexa, roll the dice", "roll"),
    ],
)
def test_talk_is_told_from_the_move_that_has_its_words(situation, talk, command, means):
    assert (marked(situation, talk), marked(situation, command, means)) == ("ignored", "right")


def test_a_player_can_ask_to_go_first_unless_the_rules_say_who_starts():
    table = table_at("ready")
    table.say("let Nana go first")
    turn = table.say("start")
    assert (turn.player, [it.name for it in turn.players]) == ("Nana", ["Nana", "Maya", "Pete"])
    with pytest.raises(Refused, match="The rules of Sleigh Ride say who starts"):
        table_at("sready").say("Nana goes first")


@pytest.mark.parametrize("answer", ["that's Nana", "it was Nana", "Nana did"])
def test_the_host_is_told_who_got_it(answer):
    table = table_at("doubles")
    assert table.say("two ones").prompt == "Who got it?"
    assert Overhearing(table).hear(answer).player == "Nana"


@pytest.mark.parametrize("said", ["the big one", "I'll take the red one", "the smaller one"])
def test_a_gift_that_is_described_is_not_taken_for_number_one(said):
    with pytest.raises(Refused, match="did not understand"):
        table_at("pick").say(said)


@pytest.mark.parametrize("said", ["let's play", "can we play", "let's get started"])
def test_a_wish_to_play_starts_the_game_or_is_told_what_is_missing(said):
    assert marked("ready", said, "start") == marked("empty", said, "what can I say") == "right"


def test_the_opposite_of_what_was_said_is_not_done():
    assert marked("give", "I'll keep number one", "number 5") == "right"
    assert marked("last-swap", "I'll keep my socks", "keep mine") == "right"
    for situation, said in (
        ("start", "Pete isn't leaving"),
        ("start", "Pete doesn't want to leave"),
        ("away", "is Oliver back"),
        ("confirm", "I'm not sure"),
        ("last-swap", "I don't want Pete's candle"),
    ):
        assert marked(situation, said, overheard=False) != "changed", said


def test_a_player_who_thinks_aloud_is_asked():
    assert marked("elephant", "I could steal the candle", "steal the candle") == "asked"
    assert marked("elephant", "I might as well steal the candle", "steal the candle") == "right"


def test_all_three_is_a_count_and_not_a_face():
    assert marked("chipcall", "all three right", "right right right") == "right"


def test_those_two_are_not_number_two():
    assert marked("pick", "I'll have those two", overheard=False) != "changed"


@pytest.mark.parametrize(
    ("situation", "doubtful", "plain"),
    [
        ("start", "Oliver needs to go", "Oliver needs to go home"),
        ("hit", "Pete didn't get a double", "no, Pete didn't get a double"),
    ],
)
def test_words_that_are_as_often_talk_are_asked_about(situation, doubtful, plain):
    assert (marked(situation, doubtful), marked(situation, plain)) == ("asked", "changed")


def test_a_cry_at_an_opening_labels_the_gift():
    assert marked("label", "Ooh, socks!", "label it socks") == "right"


@pytest.mark.parametrize(
    ("situation", "said"),
    [
        ("call1", "I need a six"),
        ("call1", "come on, six, come on"),
        ("call", "give me five sixes"),
        ("scall", "I want a snowball fight"),
        ("snowcall", "all I need is a nose"),
        ("doubles", "I need doubles"),
        ("call1", "watch me roll a six"),
        ("call1", "I'm going to get a six"),
        ("snowcall", "a hat would do"),
    ],
)
def test_what_is_hoped_for_is_not_taken_as_thrown(situation, said):
    assert marked(situation, said) == "ignored"
    assert marked(situation, said, overheard=False) != "changed"


def test_two_faces_are_not_taken_as_the_first_of_them():
    with pytest.raises(Refused, match="“keep the sixes” or “keep the fives”"):
        table_at("keep").say("keep the sixes and the fives")


@pytest.mark.parametrize(
    ("situation", "said"),
    [
        ("keep", "get rid of the fives"),
        ("keep", "lose those two fives"),
        ("keep", "reroll the sixes"),
        ("keep", "toss the sixes away"),
        ("keep", "leave the fives out"),
        ("keep", "the sixes are no good"),
        ("keep", "keep everything but the sixes"),
        ("keep", "those lovely fives aren't staying with me"),
        ("decide", "banking isn't my style"),
        ("pick", "number five isn't the one for me"),
        ("keep", "I refuse to keep the sixes"),
        ("over", "I don't want to play again"),
        ("over", "let's not play again"),
        ("start", "don't start a new game"),
    ],
)
def test_what_is_turned_down_is_not_chosen_even_when_addressed(situation, said):
    assert marked(situation, said, overheard=False) != "changed"


@pytest.mark.parametrize(
    ("situation", "said", "means", "overheard"),
    [
        ("decide", "I reckon my luck will hold for another", "roll", "right"),
        ("decide", "I reckon I can risk a bit more", "roll", "asked"),
        ("start", "you sound like a foghorn at that volume", "softer", "asked"),
        ("start", "I missed what you were telling us", "repeat", "right"),
    ],
)
def test_words_that_fit_no_pattern_are_taken_as_they_lean(situation, said, means, overheard):
    marks = [marked(situation, said, means, overheard=it) for it in (False, True)]
    assert marks == ["right", overheard]


@pytest.mark.parametrize("said", ["my heart is set on lucky 5.5", "my heart is set on Gerald"])
def test_a_leaning_never_guesses_a_number_or_a_name(said):
    assert marked("pick", "my heart is set on lucky five", "number five") == "right"
    assert marked("pick", said, overheard=False) != "changed"


@pytest.mark.parametrize(
    ("situation", "said", "answer"),
    [
        ("keep", "what did I roll", "Two sixes, two fives"),
        ("decide", "how many dice are left", "Maya has 6 dice left."),
        ("start", "which round is it", "eight"),
        ("start", "who is next", "Then Pete."),
        ("sroll", "what has Pete got", "number two"),
        ("empty", "what games are there", "Sleigh Ride"),
        ("decide", "what's a bust", "you bust, scoring 0"),
        ("decide", "what happens if we tie", "share a place"),
        ("decide", "what's a lock", "no rule about that"),
        ("chips", "what does the dot mean", "you keep that chip"),
        ("chips", "am I out", "may pass you back in"),
        ("chips", "how many in the middle", "The sleigh has 0 chips."),
        ("chips", "who's on my left", "Pete is on Maya's left, and Oliver on the right."),
        ("elephant", "what does locked mean", "three times"),
        ("sready", "what do we need", "two wrapped gifts"),
        ("ready", "do we need dice", "I can roll the dice"),
        ("over", "what did I get", "Maya 4"),
        ("over", "thank you", "You're welcome."),
    ],
)
def test_a_question_gets_its_answer(situation, said, answer):
    table = table_at(situation)
    heard = table.turn.lines[-1].n if table.turn.lines else 0
    assert answer in " ".join(line.text for line in table.say(said).lines if line.n > heard)


def test_the_dice_can_be_heard_again_after_a_hint():
    table = table_at("keep")
    table.say("hint")
    assert "Two sixes, two fives" in table.say("repeat").lines[-1].text


def test_options_that_are_said_reach_the_game():
    table = table_at("sready")
    for phrase in ("real dice", "three gifts each", "Pete is the youngest", "start"):
        table.say(phrase)
    options = table.table.state.running.state.options
    assert (options.dice, options.gifts, options.youngest) == ("real", 3, "Pete")


def test_an_option_out_of_range_is_refused():
    with pytest.raises(Refused, match="nearest valid value is 4"):
        table_at("sready").say("nine gifts each")


def test_a_correction_is_one_move_which_one_undo_takes_back():
    table = table_at("decide")
    table.say("not that, I said fives")
    assert table.say("undo").choices == situations.reach("keep").turn.choices


def test_a_correction_that_cannot_be_made_takes_nothing_back():
    table = table_at("decide")
    table.say("undo")
    table.say("keep the fives")
    before = table.table.turn
    with pytest.raises(Refused):
        table.say("no, I said keep the three sixes")
    assert table.table.turn == before


def test_of_two_readings_the_host_asks_which():
    with pytest.raises(Refused, match=r"“keep the (fives|sixes)” or “keep the (fives|sixes)”"):
        table_at("keep").say("either fives or sixes I suppose")


@pytest.mark.parametrize(
    ("answer", "moves"), [("yes please", True), ("fire away", True), ("no", False)]
)
def test_a_likely_move_is_asked_about(answer, moves):
    table = table_at("start")
    overhearing, before = Overhearing(table), table.turn.rev
    assert overhearing.hear("fire away").ask == "roll"
    overhearing.hear(answer)
    assert (table.turn.rev > before) == moves


def test_a_player_who_is_missed_twice_running_is_told_what_to_say():
    overhearing = Overhearing(table_at("keep"))
    said = "fives look nicest", "pass the gravy", "fives look nicest", "fives look nicest"
    *ignored, told = (overhearing.hear(text).error for text in said)
    assert ignored == [IGNORED] * 3
    assert "“keep the sixes”" in told


def test_two_files_cannot_give_one_name_to_different_parts():
    with pytest.raises(CannotStart, match="<who>"):
        bound([Book(parts={"who": "(me|him)"}), Book(parts={"who": "{player}"})])


def test_a_seeded_part_of_the_benchmark_keeps_its_baseline():
    chosen = random.Random(0).sample(cases.own_cases("unseen"), 400)
    commands, talk = commands_in(chosen), [case for case in chosen if not case.means]
    addressed, overheard = (
        shares([mark(case, overheard=it) for case in commands]) for it in (False, True)
    )
    found = {
        "addressed": addressed["right"],
        "overheard": overheard["right"],
        "wrong": overheard["wrong"],
        "talk": shares([mark(case, overheard=True) for case in talk])["changed"],
    }
    assert {name: round(100 * share, 1) for name, share in found.items()} == BASELINE


@pytest.mark.parametrize(
    ("situation", "said", "means"),
    [
        ("hit", "Switch with Ollie", "swap with Oliver"),
        ("sixes", "This is Nana, dear, I've thrown a six", "Nana got a six"),
        ("hit", "Pete's swapping with Maya", "swap with Maya"),
        ("hit", "Undo that one, sorry", "undo"),
        ("doubles", "Three's locked now", "number three is locked"),
        ("last-swap", "I like my socks", "keep mine"),
        ("elephant", "Remind me what Oliver's holding", "what does Oliver have"),
        ("snow", "What's the score?", "who is winning"),
    ],
)
def test_the_folk_games_are_understood_as_people_put_them(situation, said, means):
    assert marked(situation, said, means) == "right"


@pytest.mark.parametrize("said", ["Take the candle, Nana!", "Go on, Nana, take his socks!"])
def test_advice_to_the_player_by_name_is_not_obeyed(said):
    assert marked("elephant", said) == "ignored"


def test_a_pet_name_that_two_players_might_have_is_neither():
    table = situations.played("twelve-days", ("Samuel", "Samantha", "Robert"), {}, 1, [])
    with pytest.raises(Refused):
        table.say("Sam is leaving")
    assert [x.name for x in table.say("Bob is leaving").players if x.away] == ["Robert"]


@pytest.mark.parametrize("names", ["Ann, Will, May", "Will, Ann", "Ann, Guest U, Bob"])
def test_a_name_that_is_also_a_small_word_does_not_cut_a_list_short(names):
    players = table_at("empty").say(f"add {names}").lobby.players
    assert ", ".join(player.name for player in players) == names


def test_a_neighbour_who_has_left_is_passed_over():
    table = table_at("away")
    table.say("the person on my right is leaving")
    assert table.turn.lines[-1].text == "Goodbye, Nana!"


@pytest.mark.parametrize(
    ("said", "means"), [("I said Peter", "rename Pete to Peter"), ("I said Jim", "add Jim")]
)
def test_a_name_that_is_said_again_was_either_misheard_or_missed(said, means):
    assert marked("ready", said, means, overheard=False) == "right"


def test_the_pair_is_kept_only_if_there_is_just_one():
    table = table_at("call")
    table.say("4 4 6 1 2")
    assert "8" in table.say("keep the pair").prompt
    with pytest.raises(Refused, match="One face is kept at a time"):
        table_at("keep").say("keep the pair")


def test_no_more_points_come_off_than_the_last_round_gave():
    with pytest.raises(Refused, match="Pete has only 11 for day 7"):
        table_at("start").say("take fifty points off Pete")


@pytest.mark.parametrize("said", ["thank you", "Merry Christmas", "goodnight"])
def test_a_pleasantry_is_answered_only_if_it_is_addressed(said):
    assert (marked("start", said), marked("start", said, overheard=False)) == (
        "ignored",
        "answered",
    )
