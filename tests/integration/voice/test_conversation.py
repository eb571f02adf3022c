from dataclasses import replace

import pytest

from sleighbell.rules.pipeline.language import language
from sleighbell.shared.bus import Bus
from sleighbell.shared.client import TableClient
from sleighbell.shared.messages import Heard
from sleighbell.shared.settings import Settings
from sleighbell.shared.understanding.overhearing import HELP
from sleighbell.voice.listening.conversation import ANSWERS, Conversation
from sleighbell.voice.listening.listener import Verdict
from sleighbell.voice.phrases.sayable import Sayable
from tests.harness.product import Product
from tests.harness.waiting import until


class Table:
    def __init__(self, product):
        self.product, self.remarks, self.heard = product, [], []
        self.client = TableClient(Bus(Settings(mqtt=product.mqtt)), "voice")
        self.client.bus.on(Heard, self.heard.append)
        self.conversation = Conversation(self.client, self.remarks.append)

    def sayable(self):
        """With yes and no, as the ear has it while a question is open."""
        sayable = Sayable.of_turn(self.client.turn, language())
        return replace(sayable, fixed=ANSWERS | sayable.fixed)

    def hears(self, decision, text, rev=None):
        """Gives whether the game moved."""
        shown = self.product.view()["rev"]
        until(lambda: self.client.turn and self.client.turn.rev >= shown, "the turn")
        now, sayable = self.client.turn.rev, self.sayable()
        meant = sayable.meaning(text), sayable.plainly(text)
        self.conversation.answer(Verdict(decision, text, now if rev is None else rev, 0, 1, *meant))
        return self.client.turn.rev > now


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    with Product(tmp_path_factory.mktemp("table"), "--no-mic", "--no-speaker") as product:
        yield product


@pytest.fixture
def table(product):
    product.start_game("twelve-days", ["Ann", "Bob"], {"rounds": [12]})
    table = Table(product)
    table.client.bus.start()
    yield table
    table.client.bus.stop()


def test_yes_confirms_a_near_miss(table):
    assert not table.hears("ask", "roll")
    assert table.remarks == ["Did you say roll?"]
    assert table.hears("act", "yes")
    until(lambda: len(table.heard) == 2, "both reports")
    assert table.heard == [Heard("roll", "unsure"), Heard("roll", "acted")]


def test_a_likely_move_is_asked_about_by_its_set_phrase(table):
    assert not table.hears("ask", "fire away")
    assert table.remarks == ["Did you mean “roll”?"]
    assert table.hears("act", "you bet")


def test_a_player_who_is_stuck_is_told_what_to_say(table):
    table.hears("help", HELP)
    until(lambda: "You can say “roll”" in str(table.product.view()["lines"]), "the advice")


def test_the_same_near_miss_twice_is_a_command_but_two_different_ones_are_not(table):
    assert not table.hears("ask", "pause")
    assert not table.hears("ask", "roll")
    assert table.hears("ask", "roll again")


def test_no_withdraws_a_near_miss_and_a_later_yes_is_talk(table):
    table.hears("ask", "roll")
    assert not table.hears("act", "no")
    assert not table.hears("act", "yes")
    assert table.remarks == ["Did you say roll?"]


def test_yes_cannot_confirm_a_question_that_the_game_has_overtaken(table):
    table.hears("ask", "pause")
    table.product.say("roll")
    assert not table.hears("act", "yes")


def test_the_tables_own_question_keeps_its_yes(table):
    table.hears("act", "end game")
    table.hears("ask", "pause")
    assert table.hears("act", "yes")
    assert table.remarks == []


def test_a_refusal_is_spoken_unless_the_command_was_merely_late(table):
    assert not table.hears("act", "roll", rev=0)
    assert table.remarks == []
    assert not table.hears("explain", "bank")
    assert "roll" in table.remarks[0].lower()


def test_with_no_microphone_and_no_speaker_nothing_is_loaded(product, table):
    table.hears("act", "roll")
    status = until(lambda: table.client.status("voice"), "voice to start")
    assert (status.up, status.engine, status.problems) == (True, "", ())
    assert product.part("voice").children() == []
