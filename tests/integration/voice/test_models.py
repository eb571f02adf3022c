import hashlib
import http.server
import threading
import zipfile
from dataclasses import replace
from functools import partial

import pytest

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.messages import Problem
from sleighbell.shared.settings import Settings
from sleighbell.voice import checkup
from sleighbell.voice.engines import choice, processor
from sleighbell.voice.models.catalogue import VOSK, WHISPER, WHISPER_SMALL
from sleighbell.voice.models.store import Download, Model
from tests.harness.audio import no_progress

WEIGHTS = b"weights" * 400_000


class Hub:
    """A web server of our own, in place of the one that models come from."""

    def __init__(self, folder):
        self.folder, self.requests = folder, []
        requests = self.requests

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                requests.append(self.path)

        self.server = http.server.HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))

    def offer(self, name, content=WEIGHTS):
        (self.folder / name).write_bytes(content)
        url = f"http://127.0.0.1:{self.server.server_port}/{name}"
        return Download(name, (url,), hashlib.sha256(content).hexdigest())


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setenv("SLEIGHBELL_CACHE_DIR", str(tmp_path / "cache"))
    hub = Hub(tmp_path)
    threading.Thread(target=hub.server.serve_forever, args=(0.01,), daemon=True).start()
    yield hub
    hub.server.shutdown()
    hub.server.server_close()


@pytest.fixture
def model(hub):
    return Model("small", "The small model", 3, (hub.offer("weights.bin"),))


def test_a_model_downloads_once_with_progress(hub, model):
    reports = []
    folder = model.fetch(lambda *report: reports.append(report))
    assert model.fetch(no_progress) == folder
    assert (folder / "weights.bin").read_bytes() == WEIGHTS
    assert len(hub.requests) == 1
    assert len(reports) > 1
    assert reports[-1] == ("The small model", len(WEIGHTS), len(WEIGHTS))


@pytest.mark.parametrize("damaged", [WEIGHTS[:-1], WEIGHTS[:-1] + b"?", b""], ids=len)
def test_a_damaged_download_is_refused_and_leaves_nothing(hub, model, damaged):
    hub.offer("weights.bin", damaged)
    with pytest.raises(CannotStart, match=r"was damaged.*sleighbell models"):
        model.fetch(no_progress)
    assert [path.suffix for path in model.folder.parent.iterdir()] in ([], [".lock"])


@pytest.mark.parametrize("file", ["weights.bin", "checksums.json"])
def test_a_model_damaged_on_disk_is_fetched_again(model, file):
    with (model.fetch(no_progress) / file).open("r+b") as opened:
        opened.write(b"rot")
    assert model.state() == "damaged"
    assert (model.fetch(no_progress) / "weights.bin").read_bytes() == WEIGHTS


def test_a_second_address_is_tried_when_the_first_fails(model):
    (good,) = model.downloads
    model = replace(model, downloads=(replace(good, urls=(good.urls[0] + "x", *good.urls)),))
    model.fetch(no_progress)
    assert model.state() == "ready"


def stand_in(monkeypatch, vosk, whisper, size="base"):
    monkeypatch.setattr(choice, "VOSK", vosk)
    monkeypatch.setitem(choice.MODELS, "vosk", vosk)
    monkeypatch.setitem(choice.MODELS, "whisper", whisper)
    monkeypatch.setattr(choice, "suitable_size", lambda: size)


def test_auto_takes_vosk_when_its_model_can_be_downloaded(hub, model, monkeypatch, tmp_path):
    with zipfile.ZipFile(tmp_path / "made.zip", "w") as archive:
        archive.writestr("vosk-model/am/final.mdl", "sound")
    download = hub.offer("vosk.zip", (tmp_path / "made.zip").read_bytes())
    stand_in(monkeypatch, replace(VOSK, downloads=(download,)), model)
    engine, folder = choice.fetch_engine("auto", None, no_progress)
    assert (engine, (folder / "am" / "final.mdl").read_text()) == ("vosk", "sound")


def test_auto_falls_back_on_whisper_and_remembers(hub, model, monkeypatch, tmp_path):
    stand_in(monkeypatch, replace(VOSK, downloads=(hub.offer("vosk.zip"),)), model)
    (tmp_path / "vosk.zip").unlink()
    assert choice.fetch_engine("auto", None, no_progress) == ("whisper", model.folder)
    hub.requests.clear()
    assert choice.fetch_engine("auto", None, no_progress) == ("whisper", model.folder)
    assert hub.requests == []


@pytest.mark.parametrize(
    ("flags", "expected"),
    [("avx avx2 fma", [WHISPER, WHISPER_SMALL]), ("sse4_2 avx", [WHISPER]), ("asimd", [WHISPER])],
)
def test_only_a_fast_processor_gets_small_unasked(monkeypatch, tmp_path, flags, expected):
    monkeypatch.setattr(processor, "CPU_INFO", tmp_path / "cpuinfo")
    processor.CPU_INFO.write_text(f"processor\t: 0\nflags\t: {flags}\n")
    assert choice.models_for("whisper", None) == expected
    assert choice.models_for("whisper", "small") == [WHISPER, WHISPER_SMALL]
    assert choice.models_for("whisper", "base") == [WHISPER]
    assert choice.models_for("vosk", "small") == [VOSK]


def test_base_listens_alone_while_small_cannot_be_fetched(hub, model, monkeypatch, tmp_path):
    stand_in(monkeypatch, VOSK, model, "small")
    large = Model("large", "The large model", 3, (hub.offer("large.bin"),))
    monkeypatch.setattr(choice, "WHISPER_SMALL", large)
    (tmp_path / "large.bin").unlink()
    assert choice.fetch_engine("whisper", None, no_progress) == ("whisper", model.folder)
    with pytest.raises(CannotStart, match="The large model is missing"):
        choice.fetch_engine("whisper", None, no_progress, "small")
    hub.offer("large.bin")
    assert choice.fetch_engine("whisper", None, no_progress) == ("whisper", large.folder)


def test_a_folder_that_is_no_vosk_model_is_refused(tmp_path):
    with pytest.raises(CannotStart, match="is not a Vosk model"):
        choice.fetch_engine("auto", tmp_path, no_progress)


@pytest.mark.usefixtures("hub")
def test_the_checkup_names_a_damaged_model_and_downloads_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    WHISPER.folder.mkdir(parents=True)
    found = checkup.check(Settings(engine="whisper", no_mic=True, no_speaker=True))
    (problem,) = (finding for finding in found if isinstance(finding, Problem))
    assert problem.what == "The Whisper model is damaged."
    assert list(WHISPER.folder.parent.rglob("*")) == [WHISPER.folder]
