"""The voice controls, and a page as the speaker or the microphone."""

import wave
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect

from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import (
    AUDIO_RATE,
    Heard,
    MicAudio,
    MicLevel,
    Problem,
    VoiceControl,
)
from sleighbell.shared.settings import Settings
from tests.harness.browser import chromium
from tests.harness.waiting import until

PITCH = 440
RECORD_CLIPS = """
    window.clips = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        clips.push(this.buffer.duration);
        start.call(this);
    };
"""
# Playwright counts as a user who has already tapped, so the browser's lock is put on by hand.
LOCK_SOUND = """
    window.AudioContext = class extends AudioContext {
        constructor() { super(); this.suspend(); }
    };
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """A browser whose microphone hears a steady tone."""
    tone = tmp_path_factory.mktemp("microphone") / "tone.wav"
    with wave.open(str(tone), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        samples = 9000 * np.sin(2 * np.pi * PITCH * np.arange(48_000) / 48_000)
        file.writeframes(samples.astype("<i2").tobytes())
    with chromium(
        "--host-resolver-rules=MAP tv.test 127.0.0.1",
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={tone}",
    ) as running:
        yield running


@pytest.fixture(autouse=True)
def usual_preferences(table):
    usual = table.start_game("twelve-days", ["Ann", "Bob"])["preferences"]
    yield
    table.request("/api/preferences", usual)


@pytest.fixture
def voice(table):
    """Takes the voice service's place on the bus, to see just what a page sends it."""
    supervisor = table.family()[0]
    until(lambda: table.part("voice"), "voice")
    supervisor.suspend()
    table.part("voice").kill()
    until(lambda: table.request("/healthz")[1]["services"]["voice"] == "down", "voice to go")
    bus = Bus(Settings(mqtt=table.mqtt), "voice")
    stand_in = SimpleNamespace(bus=bus, controls=[], audio=[])
    bus.on(VoiceControl, lambda control: stand_in.controls.append(control.action))
    bus.on(MicAudio, stand_in.audio.append)
    bus.report(listening=True, microphones=("USB array",), speakers=("HDMI",), voices=("Cori",))
    bus.start()
    until(lambda: table.request("/healthz")[1]["services"]["voice"] == "up", "the stand-in")
    yield stand_in
    bus.stop()
    supervisor.resume()


def preferences(table):
    return table.view()["preferences"]


def test_only_the_chosen_page_speaks_and_only_after_a_tap(table, visit):
    until(lambda: table.request("/healthz")[1]["services"]["voice"] == "up", "voice")
    other = visit("/tv", script=RECORD_CLIPS)
    page = visit("/settings", script=RECORD_CLIPS + LOCK_SOUND)
    page.get_by_label("Speaker").select_option(label="This page")
    page.get_by_role("button", name="Tap for sound").click()
    page.get_by_role("button", name="Tap for sound").wait_for(state="detached")
    page.get_by_role("button", name="Test the sound").click()
    page.wait_for_function("() => clips.some((seconds) => seconds > 0.5)")
    assert other.evaluate("clips") == []

    page.close()
    until(lambda: preferences(table)["speaker"] == "", "the computer to get the speaker back")


def test_a_phone_is_the_microphone_over_https_until_it_is_muted(table, visit, voice):
    page = visit(f"http://tv.test:{table.port}/settings?code=BE77S", ignore_https_errors=True)
    assert "This page" not in page.locator("select[name=microphone]").inner_text()
    page.get_by_role("link", name="Open the secure page").click()
    page.wait_for_url(f"https://tv.test:{table.https_port}/settings")
    page.locator("select[name=microphone]").select_option(label="This page")
    page.get_by_role("button", name="Close").click()

    def heard():
        return np.frombuffer(b"".join(chunk.pcm for chunk in voice.audio), "<i2")

    until(lambda: len(heard()) >= 2 * AUDIO_RATE, "two seconds of sound")
    assert {chunk.device for chunk in voice.audio} == {preferences(table)["microphone"]}
    spectrum = np.abs(np.fft.rfft(heard()[: 2 * AUDIO_RATE]))
    assert np.argmax(spectrum) / 2 == pytest.approx(PITCH, abs=15)

    page.evaluate(
        """() => {
            const stop = MediaStreamTrack.prototype.stop;
            MediaStreamTrack.prototype.stop = function () { window.off = true; stop.call(this) };
        }"""
    )
    page.get_by_role("button", name="Mic on").press("Enter")
    expect(page.get_by_role("button", name="Muted")).to_be_visible()
    page.wait_for_function("() => window.off")


def test_settings_reach_the_table_with_devices_by_name(table, visit, voice):
    page = visit("/settings")
    chosen = {
        "microphone": "USB array",
        "speaker": "HDMI",
        "voice": "Cori",
        "listening": "wake",
        "chattiness": "brief",
    }
    for name, value in chosen.items():
        page.locator(f"select[name={name}]").select_option(value)
    page.get_by_label("Volume").press("ArrowRight")
    expected = (chosen | {"volume": 75}).items()
    until(lambda: expected <= preferences(table).items(), lambda: preferences(table))


def test_push_to_talk_lasts_while_the_button_is_held(table, visit, voice):
    table.request("/api/preferences", {"listening": "push"})
    page = visit("/")
    page.get_by_role("button", name="Hold to talk").hover()
    page.mouse.down()
    until(lambda: voice.controls == ["talk-start"])
    page.mouse.up()
    until(lambda: voice.controls == ["talk-start", "talk-stop"])


def test_the_meter_moves_and_saying_roll_proves_the_microphone(visit, voice):
    page = visit("/setup")
    page.get_by_role("button", name="Test the microphone").click()
    until(lambda: "mic-test" in voice.controls)
    voice.bus.publish(MicLevel(0.6))
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "60")
    voice.bus.publish(Heard("roll", "test"))
    expect(page.get_by_text("The microphone works")).to_be_visible()


def test_the_tv_shows_what_was_heard_and_what_voice_lacks(visit, voice):
    page = visit("/tv")
    voice.bus.publish(Heard("bank", "unsure"))
    expect(page.locator("#heard")).to_have_text("Did you say“bank”")
    voice.bus.report(problems=(Problem("microphone", "It is unplugged.", "Plug it in."),))
    expect(page.locator(".notice")).to_contain_text("It is unplugged. Plug it in.")
