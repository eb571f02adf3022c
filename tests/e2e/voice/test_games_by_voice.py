"""Whole games by voice, with one try for each phrase, and what the host then says aloud."""

from contextlib import closing

import numpy as np
import pytest

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import Heard, RollResult, SpeechClip, Turn
from sleighbell.shared.settings import Settings
from sleighbell.voice.audio.sound import SPEECH_RATE, to_wav
from sleighbell.voice.health import Health
from sleighbell.voice.speaking.voices import SYSTEM, Voices, sentences
from tests.harness.browser import open_page
from tests.harness.page_sound import ROOM, Room, hearing_a_page
from tests.harness.spoken_games import play_an_exchange, play_sleigh_ride, play_twelve_days
from tests.harness.waiting import until

# A seed whose Sleigh Ride is soon over.
SHORT_GAME = 18
QUICK = {"deal": True, "chips": 2, "autoplay": True, "faces": {"4": "open", "7": "open"}}
FOUR = ("Ann", "Bob", "Lucy", "Peter")


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    flags = "--seed", SHORT_GAME, "--pace", 0, "--show-hearing"
    with hearing_a_page(tmp_path_factory.mktemp("table"), *flags) as product:
        yield product


@pytest.fixture
def room(product):
    with Room(product) as room:
        yield room


def clips(room):
    return [clip.wav for clip in room.table.all(SpeechClip) if clip.wav]


def as_spoken(text):
    """The system's voice says a sentence in just the same way each time."""
    with closing(Voices(Health(Bus(Settings(), "voice")))) as voices:
        voices.choose(SYSTEM)
        sounds = [voices.render(sentence, 100) for sentence in sentences(text)]
    return [to_wav(sound * np.float32(0.7**2), SPEECH_RATE) for sound in sounds]


def test_two_players_speak_a_game_of_twelve_days_to_its_end(product, room, browser):
    totals = play_twelve_days(product, room, (2, 4), FOUR[:2])
    page = open_page(browser, product.url)
    with page.context:
        for name, total in totals.items():
            page.wait_for_selector(f'[data-player="{name}"][data-total="{total}"]')
    winner = max(totals, key=totals.get)
    assert room.table.turn.prompt == f"{winner} wins with {totals[winner]}!"


def test_four_players_speak_a_sleigh_ride_and_its_finale(product, room):
    last = play_sleigh_ride(product, room, FOUR, QUICK)
    assert any(player.chips for turn in room.table.all(Turn) for player in turn.players)
    assert sum(len(player.gifts) for player in last.players) == 2 * len(FOUR)
    assert len(room.table.all(Heard)) >= 5


def test_four_players_speak_a_white_elephant_to_its_end(product, room):
    last = play_an_exchange(product, room, "white-elephant", FOUR)
    assert [[gift.open for gift in player.gifts] for player in last.players] == [[True]] * 4
    assert any("steal from" in heard.phrase for heard in room.table.all(Heard))


def test_the_result_is_spoken_word_for_word_after_its_sounds(room):
    room.start_game("twelve-days", ["Ann"], {"rounds": [1]})
    until(room.table.host_has_finished, "the welcome to be dropped")
    room.prefer(speaker=ROOM, voice=SYSTEM, chattiness="brief")
    room.command("roll the dice")
    until(room.table.host_has_finished, "the last announcement")
    rolled, banked, won = room.table.turn.lines[-3:]
    assert [line.cue for line in (rolled, banked, won)] == ["dice", "bank", "win"]
    assert won.text == f"Ann wins with {room.table.turn.players[0].score}!"
    assert clips(room)[1::2] == as_spoken(f"{rolled.text} {banked.text} {won.text}")


def test_the_host_recaps_aloud_after_rules_restarts(product, room):
    room.start_game("twelve-days", FOUR)
    until(room.table.host_has_finished, "the welcome to be dropped")
    room.prefer(speaker=ROOM, voice=SYSTEM)
    product.part("rules").kill()
    recap = as_spoken("Back to 12 Days. Nobody has scored yet. Ann, roll 1 die.")
    until(lambda: len(clips(room)) >= len(recap), "the recap")
    assert clips(room) == recap


def test_the_running_product_hears_words_that_are_no_set_phrase(product, room):
    room.start_game("twelve-days", FOUR[:2], {"rounds": [12]})
    assert room.table.turn.grammar().match("go ahead and throw them") is None
    room.say("Go ahead and throw them")
    until(lambda: room.table.all(RollResult), "the dice to be thrown")
    assert "malformed" not in product.output()
    assert "Heard “go ahead and throw them” in " in product.output()
