"""One table: command to view beside a bare echo, a hundred screens, and a very long game."""

import contextlib
import http.client
import json
import selectors
import socket
import sys
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from sleighbell.cli.up.ports import answers
from tests.bench.speed import echo
from tests.bench.speed.timing import PLAYERS, next_phrase, spread
from tests.harness.lone import background
from tests.harness.product import by_touch
from tests.harness.servers import free_port
from tests.harness.waiting import until

ROOT = Path(__file__).parents[3]


class Caller:
    """Keeps its connection open, as a browser does."""

    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port)

    def post(self, path, body):
        """The seconds until the whole answer is in, and the answer."""
        began = time.perf_counter()
        self.connection.request("POST", path, body, {"Content-Type": "application/json"})
        response = self.connection.getresponse()
        answer = response.read()
        assert response.status == 200, answer
        return time.perf_counter() - began, answer

    def say(self, text):
        return self.post("/api/say", json.dumps({"text": text}).encode())


def latency(folder):
    """Each command is followed by an echo with the same hops, so both meet the same noise."""
    with by_touch(folder, "--seed", 1) as product, contextlib.ExitStack() as stack:
        port, logs = free_port(), [folder / role for role in ("rules", "dice", "display")]
        for log in logs:
            places = (urlsplit(product.mqtt).port, product.redis, port)
            command = [sys.executable, "-m", echo.__name__, log.name, *places]
            stack.enter_context(background(command, log, cwd=ROOT))
        until(lambda: all("ready" in log.read_text() for log in logs) and answers(port))
        view = product.start_game("twelve-days", PLAYERS)
        page, bare, ours, theirs = Caller(product.port), Caller(port), [], []
        for _ in range(3000):
            seconds, answer = page.say(next_phrase(view))
            before, view = view, json.loads(answer)
            ours.append(seconds)
            threw = view["throws"] > before["throws"]
            theirs.append(bare.post("/say", echo.THROW if threw else echo.PLAIN)[0])
    yield "command to view, over HTTP", "median 15 ms, p99 25 ms", spread(ours)
    yield "bare echo over the same hops", "", spread(theirs)
    yield "the two medians", "within 1.5 times", f"{median(ours) / median(theirs):.2f} times"


def screens(folder):
    with by_touch(folder, "--seed", 1) as product, selectors.DefaultSelector() as watching:
        view, page = product.start_game("twelve-days", PLAYERS), Caller(product.port)
        stalled, *live = (_stream(product.port, stalls=not n) for n in range(101))
        for stream in live:
            watching.register(stream, selectors.EVENT_READ)
        _await_everywhere(watching, live, view["rev"])
        delays = []
        for _ in range(1000):
            began = time.perf_counter()
            view = json.loads(page.say(next_phrase(view))[1])
            _await_everywhere(watching, live, view["rev"])
            delays.append(time.perf_counter() - began)
        for stream in (stalled, *live):
            stream.close()
    yield "to the last of 100 screens, beside one that is stalled", "p99 100 ms", spread(delays)


def long_game(folder):
    """No game is that long unless moves are taken back, so every second pair is undone."""
    with by_touch(folder, "--seed", 1) as product:
        product.start_game("twelve-days", PLAYERS)
        page = Caller(product.port)
        moves = [page.say(("roll", "roll", "undo", "undo")[n % 4]) for n in range(5200)]
    early, late = moves[48:248], moves[5000:]
    slower = median(s for s, _ in late) / median(s for s, _ in early)
    larger = sum(len(view) for _, view in late) / sum(len(view) for _, view in early)
    yield "move 5,000 against move 50", "within 1.2 times", f"time {slower:.2f}, size {larger:.2f}"


def _stream(port, stalls):
    stream = socket.socket()
    if stalls:
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stream.connect(("127.0.0.1", port))
    stream.sendall(f"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
    return stream


def _await_everywhere(watching, streams, rev):
    """Until each stream has had the whole of the view with this revision."""
    mark, waiting = f'"rev":{rev},'.encode(), dict.fromkeys(streams, b"")
    while waiting:
        ready = watching.select(timeout=10)
        assert ready, f"{len(waiting)} screens never got revision {rev}"
        for key, _ in ready:
            data = key.fileobj.recv(1 << 16)
            assert data, "a screen was cut off"
            if key.fileobj in waiting:
                waiting[key.fileobj] += data
                if b"\n\n" in waiting[key.fileobj].partition(mark)[2]:
                    del waiting[key.fileobj]
