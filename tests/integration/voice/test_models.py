import hashlib
import http.server
import math
import shutil
import threading
import zipfile
from dataclasses import replace

import pytest

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.messages import Problem
from sleighbell.shared.settings import Settings
from sleighbell.voice.checks import set_up
from sleighbell.voice.engines import choice
from sleighbell.voice.models.catalogue import VOSK, WHISPER
from sleighbell.voice.models.download import Download
from sleighbell.voice.models.store import Model
from tests.harness.audio import no_progress

WEIGHTS = b"weights" * 4_000_000


class Hub:
    """A web server of our own, in place of the one that models come from."""

    def __init__(self, folder):
        self.folder, self.requests = folder, []
        # The line breaks after this many bytes, and then stays down.
        self.breaks_after = math.inf
        hub = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                first = int(self.headers.get("Range", "bytes=0-")[6:].split("-")[0])
                hub.requests.append((self.path, first))
                if not (path := folder / self.path[1:]).exists() or hub.breaks_after == 0:
                    return self.send_error(404 if hub.breaks_after else 403)
                rest = path.read_bytes()[first:]
                if first and not rest:
                    return self.send_error(416)
                self.send_response(206 if first else 200)
                self.send_header("Content-Length", len(rest))
                size = first + len(rest)
                self.send_header("Content-Range", f"bytes {first}-{size - 1}/{size}")
                self.end_headers()
                if len(rest) > hub.breaks_after:
                    rest, hub.breaks_after = rest[: hub.breaks_after], 0
                return self.wfile.write(rest)

            def log_message(self, *_):
                pass

        self.server = http.server.HTTPServer(("127.0.0.1", 0), Handler)

    def offer(self, name, content=WEIGHTS):
        (self.folder / name).write_bytes(content)
        url = f"http://127.0.0.1:{self.server.server_port}/{name}"
        return Download(name, (url,), hashlib.sha256(content).hexdigest(), len(content))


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
    return Model("small", "The small model", (hub.offer("weights.bin"),), copy)


def copy(downloads, folder):
    shutil.copytree(downloads, folder, dirs_exist_ok=True)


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
    assert list(model.downloads_folder.iterdir()) == []


def test_a_broken_download_goes_on_at_the_next_try_from_where_it_broke(hub, model):
    hub.breaks_after = len(WEIGHTS) // 2
    with pytest.raises(CannotStart, match="The small model is missing"):
        model.fetch(no_progress)
    hub.breaks_after, hub.requests = math.inf, []
    assert (model.fetch(no_progress) / "weights.bin").read_bytes() == WEIGHTS
    ((_, first),) = hub.requests
    assert len(WEIGHTS) // 4 < first <= len(WEIGHTS) // 2


@pytest.mark.parametrize("left", [b"rot", WEIGHTS + b"rot"], ids=["short", "long"])
def test_a_spoilt_part_of_a_download_is_not_kept(model, left):
    model.downloads_folder.mkdir(parents=True)
    (model.downloads_folder / "weights.bin.partial").write_bytes(left)
    with pytest.raises(CannotStart, match="was damaged"):
        model.fetch(no_progress)
    assert (model.fetch(no_progress) / "weights.bin").read_bytes() == WEIGHTS


def test_a_failed_conversion_does_not_lose_the_download(hub, model):
    def fail(*_):
        raise OSError("it could not be converted")

    with pytest.raises(CannotStart, match="could not be converted"):
        replace(model, prepare=fail).fetch(no_progress)
    model.fetch(no_progress)
    assert (model.state(), len(hub.requests)) == ("ready", 1)


def test_a_model_is_made_again_without_the_internet_when_our_part_of_it_changes(
    hub, model, tmp_path
):
    model.fetch(no_progress)
    adapted = replace(model, ingredient=tmp_path / "adapter")
    for adapter in ("first", "second"):
        adapted.ingredient.write_text(adapter)
        assert adapted.state() == "out of date"
        adapted.fetch(no_progress)
        assert (adapted.state(), len(hub.requests)) == ("ready", 1)


@pytest.mark.parametrize("file", ["weights.bin", "checksums.json"])
def test_a_model_damaged_on_disk_is_made_again(model, file):
    with (model.fetch(no_progress) / file).open("r+b") as opened:
        opened.write(b"rot")
    assert model.state() == "damaged"
    assert (model.fetch(no_progress) / "weights.bin").read_bytes() == WEIGHTS


def test_a_second_address_is_tried_when_the_first_fails(model):
    (good,) = model.downloads
    model = replace(model, downloads=(replace(good, urls=(good.urls[0] + "x", *good.urls)),))
    model.fetch(no_progress)
    assert model.state() == "ready"


def stand_in(monkeypatch, vosk, whisper):
    monkeypatch.setattr(choice, "VOSK", vosk)
    monkeypatch.setitem(choice.MODELS, "vosk", vosk)
    monkeypatch.setitem(choice.MODELS, "whisper", whisper)


def test_auto_takes_vosk_when_its_model_can_be_downloaded(hub, model, monkeypatch, tmp_path):
    with zipfile.ZipFile(tmp_path / "made.zip", "w") as archive:
        archive.writestr("vosk-model/am/final.mdl", "sound")
    download = hub.offer("vosk.zip", (tmp_path / "made.zip").read_bytes())
    stand_in(monkeypatch, replace(VOSK, downloads=(download,)), model)
    chosen = choice.choose("auto", None, no_progress)
    assert (chosen.engine, chosen.needs_check) == ("vosk", True)
    assert (chosen.folder / "am" / "final.mdl").read_text() == "sound"


def test_auto_falls_back_on_whisper_and_remembers(hub, model, monkeypatch, tmp_path):
    stand_in(monkeypatch, replace(VOSK, downloads=(hub.offer("vosk.zip"),)), model)
    (tmp_path / "vosk.zip").unlink()
    assert choice.choose("auto", None, no_progress) == choice.Choice("whisper", model.folder)
    hub.requests.clear()
    assert choice.choose("auto", None, no_progress) == choice.Choice("whisper", model.folder)
    assert hub.requests == []


def test_the_larger_whisper_of_earlier_releases_is_cleared_away(model, monkeypatch):
    stand_in(monkeypatch, VOSK, model)
    (retired := model.folder.with_name("whisper-small.en")).mkdir(parents=True)
    choice.choose("whisper", None, no_progress)
    assert not retired.exists()


def test_a_folder_that_is_no_vosk_model_is_refused(tmp_path):
    with pytest.raises(CannotStart, match="is not a Vosk model"):
        choice.choose("auto", tmp_path, no_progress)


@pytest.mark.usefixtures("hub")
def test_the_checkup_names_a_damaged_model_and_downloads_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    WHISPER.folder.mkdir(parents=True)
    found = set_up.check(Settings(engine="whisper", no_mic=True, no_speaker=True))
    (problem,) = (finding for finding in found if isinstance(finding, Problem))
    assert problem.what == "The Whisper model is damaged."
    assert list(WHISPER.folder.parent.rglob("*")) == [WHISPER.folder]


def test_the_checkup_is_content_with_whisper_where_vosk_was_never_fetched(
    model, monkeypatch, tmp_path
):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    stand_in(monkeypatch, VOSK, model)
    choice.MODELS["whisper"].fetch(no_progress)
    found = set_up.check(Settings(no_mic=True, no_speaker=True))
    assert ("model", f"Whisper, in {choice.MODELS['whisper'].folder}") in found


def test_a_folder_in_an_earlier_format_is_made_again(model):
    model.fetch(no_progress)
    newer = replace(model, prepare=lambda _, folder: (folder / "split").touch(), hallmark="split")
    assert newer.state() == "out of date"
    assert (newer.fetch(no_progress) / "split").exists()
