import io
import time
import urllib.request

import numpy as np
import pytest
import soundfile

from sleighbell.shared.messages import (
    AUDIO_RATE,
    Heard,
    MicAudio,
    MicLevel,
    SpeechClip,
    VoiceControl,
)
from sleighbell.voice.audio.sound import to_pcm
from tests.bench.hearing.clarity import transcribe
from tests.bench.hearing.evening import evening
from tests.harness.audio import speak, with_pauses
from tests.harness.audio_listening import transcriber
from tests.harness.audio_table import Onlooker, say_until, share_heard
from tests.harness.product import Product
from tests.harness.servers import free_port
from tests.harness.waiting import until

USUAL = {"microphone": "", "speaker": "", "muted": False, "listening": "open"}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with evening(tmp_path_factory.mktemp("up"), "--engine", "whisper", voices=("flite:rms",)) as up:
        yield up


@pytest.fixture
def product(running):
    product, players = running
    prefer(product, **USUAL)
    rev = product.start_game("twelve-days", ["Ann", "Bob"], {"rounds": [10, 12]})["rev"]
    until(lambda: players.table.turn.rev >= rev and players.table.voice.listening, "a new game")
    return product


@pytest.fixture
def players(running, product):
    return running[1]


def prefer(product, **changes):
    assert product.request("/api/preferences", changes)[0] == 200


def problems(table):
    return {problem.part for problem in table.voice.problems}


def test_a_named_device_that_is_unplugged_is_reported_and_picked_up_again(product, players):
    server, table = players.server, players.table
    headset = server.plug_in("Headset")
    until(lambda: "Headset" in table.voice.speakers, "the new device to be offered")
    prefer(product, microphone="headset", speaker="Headset")
    server.unplug(headset)
    until(lambda: problems(table) == {"microphone", "speaker"}, "both to be missed")
    until(lambda: not table.voice.listening, "listening to stop")
    server.plug_in("Headset", rate=22050)
    until(lambda: table.voice.listening and not problems(table), "both to be found")
    rev, tap = table.turn.rev, server.tap("Headset")
    roll = with_pauses(speak("Roll the dice."))
    say_until(lambda: server.say(roll, into="Headset"), lambda: table.turn.rev > rev, "the roll")
    shown = table.timed[type(table.turn)][-1][0]
    assert until(lambda: tap.first_sound_after(shown + 0.3), "the host to speak there")


def test_a_microphone_whose_channels_would_cancel_is_heard(players):
    rev, roll = players.table.turn.rev, with_pauses(speak("Roll the dice."), seconds=0.5)
    until(players.table.host_has_finished, "the welcome to end")
    players.server.say(np.stack([roll, -roll], axis=1))
    assert until(lambda: players.table.turn.rev > rev, "the roll")


def test_a_crash_in_the_recogniser_costs_at_most_one_utterance(product, players):
    voice, missed = product.part("voice"), players.missed
    for child in voice.children():
        child.kill()
    players.patience = 15
    players.command("roll the dice")
    assert players.missed - missed <= 1
    assert product.part("voice").pid == voice.pid


def test_the_microphone_test_shows_a_level_and_does_not_roll(players):
    table, rev = players.table, players.table.turn.rev
    roll = speak("Roll.")

    def while_testing(result):
        # As a page does for as long as its meter shows.
        table.bus.publish(VoiceControl("mic-test"))
        time.sleep(0.2)
        return result

    until(table.host_has_finished, "the welcome to end")
    until(lambda: while_testing(table.all(MicLevel)), "the meter")
    say_until(
        lambda: players.server.say(roll),
        lambda: while_testing(Heard("roll", "test") in table.all(Heard)),
        "the word",
    )
    assert max(report.level for report in table.all(MicLevel)) > 0.5
    assert table.turn.rev == rev


def test_muting_lets_go_of_the_microphone(product, players):
    assert players.server.is_recorded_by("Sleighbell")
    players.command("stop listening")
    until(lambda: not players.table.voice.listening, "the status")
    assert until(lambda: not players.server.is_recorded_by("Sleighbell"), "the device to close")


def test_a_page_can_be_the_microphone_and_the_only_speaker(product, players):
    table, speaker = players.table, players.server.speaker
    until(table.host_has_finished, "the welcome to end")
    # The display keeps a page's role only while that page follows the events.
    with urllib.request.urlopen(f"{product.url}/api/events?page=tablet"):
        prefer(product, microphone="browser:tablet", speaker="browser:tablet")
        until(lambda: not players.server.is_recorded_by("Sleighbell"), "the page to take over")
        since, before = speaker.chunks[-1][0] + 0.5, table.turn
        table.bus.publish(MicAudio("browser:another", to_pcm(with_pauses(speak("Pause.")))))
        asked = MicAudio("browser:tablet", to_pcm(with_pauses(speak("Who's winning?"))))
        say_until(
            lambda: table.bus.publish(asked), lambda: table.turn.lines != before.lines, "an answer"
        )
        until(table.host_has_finished, "the answer to be spoken")
    clips = [clip for clip in table.all(SpeechClip) if clip.wav]
    assert {clip.device for clip in clips} == {"browser:tablet"}
    assert soundfile.info(io.BytesIO(clips[-1].wav)).duration > 0.3
    assert not table.turn.paused
    assert speaker.first_sound_after(since) is None


def test_the_host_recaps_aloud_after_rules_restarts(product, players):
    table, speaker = players.table, players.server.speaker
    until(table.host_has_finished, "the welcome to end")
    killed = speaker.chunks[-1][0] + 0.3
    product.part("rules").kill()
    until(lambda: speaker.first_sound_after(killed) and speaker.is_silent_for(1.5), "the recap")
    assert share_heard(table.turn.recap, transcribe(transcriber(), speaker.since(killed))) > 0.5


def test_with_no_device_and_no_model_the_game_goes_on_and_says_what_is_missing(tmp_path):
    nothing = {
        "SLEIGHBELL_CACHE_DIR": tmp_path / "cache",
        "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}",
        "PULSE_SERVER": f"unix:{tmp_path}/none",
        "ALSA_CONFIG_PATH": tmp_path / "none",
    }
    with (
        Product(tmp_path, "--engine", "whisper", env=nothing) as product,
        Onlooker(product.mqtt) as table,
    ):
        product.start_game("twelve-days", ["Ann"])
        until(lambda: problems(table) == {"microphone", "speaker", "model"}, "three problems")
        assert product.say("roll")["players"][0]["score"] > 0
        assert table.voice.up
        assert "Traceback" not in product.output()


def test_a_recording_can_stand_in_for_the_microphone_and_set_up_a_game(tmp_path):
    said = "Let's play twelve days.", "Add Oliver.", "Start the game.", "Roll the dice."
    soundfile.write(
        tmp_path / "evening.wav", with_pauses(*map(speak, said), seconds=2.5), AUDIO_RATE
    )
    flags = "--engine", "whisper", "--whisper-size", "small", "--no-speaker"
    flags += "--audio-in", tmp_path / "evening.wav"
    with Product(tmp_path, *flags) as product:
        (player,) = until(
            lambda: [p for p in product.view()["players"] if p.get("score")], "a roll"
        )
    assert player["name"] == "Oliver"
