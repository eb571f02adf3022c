"""Phones as push-to-talk microphones, and the room, through the running product."""

import time
import urllib.request

import numpy as np
import pytest

from sleighbell.shared.messages import AUDIO_RATE, Heard, Lowering, MicAudio, SpeechClip
from sleighbell.voice.audio.sound import to_pcm
from sleighbell.voice.listening.ear import TOO_LOUD
from tests.harness.audio import hiss, speak, with_pauses
from tests.harness.audio_table import Onlooker
from tests.harness.product import Product
from tests.harness.waiting import until

ROOM = "browser:room"


class Party:
    """A page stands in for the room's microphone and speaker."""

    def __init__(self, product, table):
        self.product, self.table = product, table

    def press(self, phone):
        self.product.request("/api/voice", {"action": "talk-start", "device": f"browser:{phone}"})

    def release(self, phone, words, rev=None):
        rev = self.table.turn.rev if rev is None else rev
        sound = to_pcm(with_pauses(speak(words), seconds=0.2))
        return self.product.request(f"/ui/talk?page={phone}&rev={rev}", sound)

    def in_room(self, sound, *, in_real_time=False):
        for piece in np.array_split(sound, len(sound) // 2048):
            self.table.bus.publish(MicAudio(ROOM, to_pcm(piece)))
            time.sleep(in_real_time * len(piece) / AUDIO_RATE)

    def heard(self, count):
        until(lambda: len(self.table.all(Heard)) >= count, f"{count} things to be heard")
        return [(heard.phrase, heard.outcome) for heard in self.table.all(Heard)]


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    flags = "--no-mic", "--no-speaker", "--engine", "whisper"
    with (
        Product(tmp_path_factory.mktemp("table"), *flags) as product,
        urllib.request.urlopen(f"{product.url}/api/events?page=room"),
    ):
        yield product


@pytest.fixture
def party(product):
    usual = {"microphone": ROOM, "speaker": "", "listening": "open", "muted": False}
    product.request("/api/preferences", usual)
    rev = product.start_game("twelve-days", ["Ann", "Bob"], {"rounds": [12]})["rev"]
    with Onlooker(product.mqtt) as table:
        table.wait_until_listening()
        until(lambda: table.turn.rev >= rev, "the new game")
        yield Party(product, table)


def test_many_phones_are_heard_without_the_wake_word_even_when_held_together(party):
    party.product.request("/api/preferences", {"listening": "wake"})
    said = {"ann": "Whose turn is it?", "bob": "Pass the gravy.", "cy": "Roll the dice."}
    for phone in said:
        party.press(phone)
    for phone, words in said.items():
        assert party.release(phone, words)[0] == 200
    expected = ("whose turn is it", "acted"), ("", "missed"), ("roll the dice", "acted")
    assert sorted(party.heard(3)) == sorted(expected)
    assert [heard.device for heard in party.table.all(Heard) if heard.device] == ["browser:bob"]


def test_words_that_both_a_phone_and_the_room_hear_act_once(party):
    party.press("ann")
    party.in_room(with_pauses(speak("Talk less."), seconds=0.6), in_real_time=True)
    party.release("ann", "Talk less.")
    party.release("ann", "What's the score?")
    assert party.heard(2) == [("talk less", "acted"), ("what's the score", "acted")]


def test_a_phone_answers_the_view_that_it_showed_when_it_was_pressed(party):
    shown = party.table.turn.rev
    after = party.product.say("roll")["rev"]
    party.release("ann", "Undo that.", shown)
    assert party.heard(1) == [("undo that", "refused")]
    assert party.product.view()["rev"] == after


def test_a_phone_is_refused_while_muted_and_when_it_sends_too_much(party):
    assert party.product.request("/ui/talk?page=ann", bytes(320_002))[0] == 413
    party.product.request("/api/preferences", {"muted": True})
    status, answer = party.release("ann", "Roll the dice.")
    assert (status, answer["error"]) == (409, "The host is muted. Turn the microphone on first.")


def test_the_host_lowers_its_voice_when_a_player_speaks(party):
    party.product.request("/api/preferences", {"speaker": ROOM})
    party.product.say("how do we play")
    until(
        lambda: any(len(clip.wav) > 90_000 for clip in party.table.all(SpeechClip)), "a long line"
    )
    party.in_room(hiss(AUDIO_RATE))
    party.in_room(with_pauses(speak("Is there any more gravy?"), seconds=0.1))
    assert until(lambda: party.table.all(Lowering), "the host to give way")[0].device == ROOM


def test_a_room_that_is_too_loud_is_reported_until_it_calms_down(party):
    def troubles():
        return [problem["what"] for problem in party.product.request("/healthz")[1]["problems"]]

    party.in_room(hiss(14 * AUDIO_RATE, level=0.3))
    until(lambda: TOO_LOUD in troubles(), "the complaint")
    party.in_room(hiss(14 * AUDIO_RATE))
    assert until(lambda: TOO_LOUD not in troubles(), "the complaint to go")
