import soundfile

from sleighbell.shared.messages import AUDIO_RATE
from tests.harness.audio import speak, with_pauses
from tests.harness.audio_table import Onlooker
from tests.harness.product import Product
from tests.harness.servers import free_port
from tests.harness.waiting import until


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
        until(
            lambda: {x.part for x in table.voice.problems} == {"microphone", "speaker", "model"},
            "three problems",
        )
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
