import json
import subprocess

import numpy as np
import pytest
import soundfile

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import loudest, resample
from tests.harness.audio import speak, with_pauses
from tests.harness.product import SLEIGHBELL, environment


def sleighbell(folder, *arguments):
    command = [*SLEIGHBELL, *arguments]
    return subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True)


def hear(folder, *files):
    return sleighbell(folder, "hear", "--engine", "whisper", "--phrases", "phrases.txt", *files)


def test_hear_reads_any_recording_and_a_phrase_list_as_editors_save_it(tmp_path):
    phrases = " Roll again \r\n\r\nKeep the 4s\r\nWhat’s the score?\r\nbank"
    (tmp_path / "phrases.txt").write_bytes(phrases.encode("utf-8-sig"))
    two = with_pauses(speak("Keep the fours."), speak("Pass the gravy."), speak("Bank."))
    stereo = np.stack([resample(two, AUDIO_RATE, 44100)] * 2, axis=1)
    soundfile.write(tmp_path / "two.wav", stereo, 44100, "PCM_24")
    soundfile.write(tmp_path / "edge.flac", resample(speak("Roll again."), AUDIO_RATE, 8000), 8000)
    score = resample(speak("What's the score?"), AUDIO_RATE, 48000)
    soundfile.write(tmp_path / "score.opus", score, 48000, "OPUS", format="OGG")
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), AUDIO_RATE)
    result = hear(tmp_path, "two.wav", "empty.wav", "edge.flac", "score.opus")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 0
    assert [(line["file"], line["phrase"]) for line in lines] == [
        ("two.wav", "Keep the 4s"),
        ("two.wav", "bank"),
        ("edge.flac", "Roll again"),
        ("score.opus", "What’s the score?"),
    ]
    end = 1.5 + len(speak("Keep the fours.")) / AUDIO_RATE
    assert (lines[0]["start"], lines[0]["end"]) == pytest.approx((1.5, end), abs=0.35)


def test_hear_is_not_thrown_by_a_poor_microphone_another_talker_or_a_high_voice(tmp_path):
    legal = "roll", "roll the dice", "keep the fours", "keep the fives", "bank"
    (tmp_path / "phrases.txt").write_text("\n".join(legal))
    said = "Roll the dice.", "Keep the fours."
    both = with_pauses(*map(speak, said))
    story = speak("and then she told us that the train had been very late again " * 3, "flite:slt")
    recordings = {
        "offset.wav": both / 4 + 0.4,
        "inverted.wav": np.stack([both, -both], axis=1),
        "one-sided.wav": np.stack([np.full_like(both, 0.3), both], axis=1),
        "talker.wav": both + story[: len(both)] * (loudest(both) / loudest(story) / 4),
        "high.wav": with_pauses(*(speak(phrase, "flite:slt", pitch=1.35) for phrase in said)),
    }
    for name, sound in recordings.items():
        soundfile.write(tmp_path / name, sound, AUDIO_RATE)
    lines = map(json.loads, hear(tmp_path, *recordings).stdout.splitlines())
    assert [(line["file"], line["phrase"]) for line in lines] == [
        (name, phrase) for name in recordings for phrase in legal[1:3]
    ]


@pytest.mark.parametrize(
    ("phrases", "file", "complaint"),
    [
        ("roll", "missing.wav", "Cannot read missing.wav"),
        ("roll", "phrases.txt", "is not a recording"),
        (" \n…\n", "any.wav", "holds no phrase"),
        ("roll " * 100, "any.wav", "is too long"),
    ],
    ids=["missing", "not audio", "no phrase", "long phrase"],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, phrases, file, complaint):
    (tmp_path / "phrases.txt").write_text(phrases)
    result = hear(tmp_path, file)
    assert (result.returncode, result.stdout) == (1, "")
    assert complaint in result.stderr
    assert "Traceback" not in result.stderr


def test_models_lists_without_downloading(tmp_path, monkeypatch):
    monkeypatch.setenv("SLEIGHBELL_CACHE_DIR", str(tmp_path))
    assert "whisper-base      not downloaded" in sleighbell(tmp_path, "models", "--list").stdout
    assert not list(tmp_path.iterdir())
