"""Runs the whole product by its own command, and talks to it as a page would."""

import contextlib
import http.client
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil

from sleighbell.cli.serve import from_environment
from tests.harness.servers import free_port
from tests.harness.waiting import PATIENCE_SECONDS, until

SLEIGHBELL = (sys.executable, "-m", "sleighbell.cli")
SERVICES = ("dice", "rules", "voice", "display")


def environment(extra=None):
    """Ours, without any settings of the person who runs the tests."""
    kept = ("SLEIGHBELL_CACHE_DIR", "SLEIGHBELL_FETCH_SERVERS")
    ours = {k: v for k, v in os.environ.items() if k in kept or not k.startswith("SLEIGHBELL_")}
    return ours | {name: str(value) for name, value in (extra or {}).items()}


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Api:
    """The public routes of a display on loopback."""

    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def request(self, path, body=None):
        """The status and the JSON of a GET, or of a POST if there is a body."""
        page = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        with contextlib.closing(page):
            if body is None:
                page.request("GET", path)
            else:
                data = body if isinstance(body, bytes) else json.dumps(body)
                page.request("POST", path, data, {"Content-Type": "application/json"})
            response = page.getresponse()
            return response.status, json.load(response)

    def healthy(self):
        try:
            return self.request("/healthz")[0] == self.request("/api/view")[0] == 200
        except (OSError, http.client.HTTPException):
            return False

    def start_game(self, game, players, options=None):
        body = {"game": game, "players": list(players)}
        return self._view("/api/games", body | ({"options": options} if options else {}))

    def say(self, text):
        return self._view("/api/say", {"text": text})

    def view(self):
        return self._view("/api/view")

    def _view(self, path, body=None):
        status, answer = self.request(path, body)
        assert status in (200, 201), f"{path} {body} gave {status}: {answer}"
        return answer


class Product(Api):
    """`sleighbell up`, as a context manager. It can be stopped or killed, and started again."""

    def __init__(self, folder, *flags, env=None, command=SLEIGHBELL):
        super().__init__(free_port())
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.log = self.folder / "up.log"
        place = ["--host", "127.0.0.1", "--port", self.port, "--data-dir", self.data_dir]
        self.command = [str(word) for word in (*command, "up", *place, *flags)]
        self.env = environment(env)
        self.process = None

    def launch(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self):
        """Launch it, and wait until it can be played."""
        self.launch()
        try:
            until(self._ready, lambda: f"the product to start. It said:\n{self.output()}", 120)
        except BaseException:
            self.stop()
            raise
        settings = from_environment(self.part("rules").environ())
        self.mqtt, self.redis, self.seed = settings.mqtt, settings.redis, settings.seed
        return self

    def _ready(self):
        assert self.process.poll() is None, f"The product stopped. It said:\n{self.output()}"
        return self.part("voice") and self.healthy()

    def output(self):
        return self.log.read_text(errors="replace")

    def family(self):
        """The supervisor and everything under it."""
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def part(self, name):
        """The live process of a service, "mosquitto" or "redis-server"; none if it is down."""
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):
                program, *arguments = " ".join(child.cmdline()).split() or [""]
                service = "sleighbell.cli.serve" in arguments
                if name == (arguments[-1] if service else Path(program).name):
                    return child
        return None

    def kill_everything(self):
        """As a power cut would: nothing gets the chance to tidy up."""
        family = self.family()
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for process in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.send_signal(number)
        self.process.wait()
        until(lambda: not any(map(alive, family)), "every process to die")

    def stop(self):
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


def by_touch(folder, *flags, **options):
    """The product with this machine's microphone and speaker left alone."""
    return Product(folder, "--no-mic", "--no-speaker", *flags, **options)


def state(view):
    """Where the game stands. The lines and the revision are left out: a restart adds a recap."""
    fields = ("game", "over", "player", "prompt", "choices", "players", "board", "throws")
    return {field: view[field] for field in fields}


def play_on(api, moves):
    """Make the first move on offer so many times, in a new game if there is none."""
    view = api.view()
    if view["game"] is None:
        view = api.start_game("twelve-days", ["Ann", "Bob"])
    for _ in range(moves):
        before, view = view, api.say(view["choices"][0]["phrases"][0])
        assert view["rev"] > before["rev"]
    return view
