"""A real Mosquitto and a real Redis on loopback, with the settings that the product gives them."""

import itertools
import os
import random
import subprocess

import pytest

from sleighbell.cli.up import ports, programs
from sleighbell.cli.up.broker import broker_job
from sleighbell.cli.up.store import store_job
from tests.harness.waiting import until

# For the smoke test of the servers that are fetched, and for what depends on their version.
on_both_pairs = pytest.mark.parametrize("server_pair", ["installed", "fetched"], indirect=True)
MOST_WORKERS = 8


def _own_ports():
    """Each pytest worker has its own, since a port looks free until its server has started."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw-1").removeprefix("gw")) + 1
    # Even, because the display takes the port after its own for HTTPS.
    share = list(range(2000, 12000, 2)[worker % MOST_WORKERS :: MOST_WORKERS])
    random.SystemRandom().shuffle(share)
    return itertools.cycle(share)


_PORTS = _own_ports()


def free_port():
    """Below the ports that the system hands out, so nothing takes it while its server is down."""
    return next(port for port in itertools.islice(_PORTS, 100) if ports.free_port(port) == port)


class Server:
    """A context manager. It can be killed and started again on the same port, with its data."""

    def __init__(self, job, port, url):
        self.job, self.port, self.url = job, port, url
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            self.job.command,
            cwd=self.job.cwd,
            env=os.environ | self.job.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        with self.process.stdin as feed:
            feed.write((self.job.feed or "").encode())
        until(lambda: ports.answers(self.port), f"the {self.job.name} to listen")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def mosquitto(folder):
    folder.mkdir(parents=True, exist_ok=True)
    port = free_port()
    return Server(
        broker_job(programs.find("mosquitto"), folder, port), port, f"mqtt://127.0.0.1:{port}"
    )


def redis(folder):
    folder.mkdir(parents=True, exist_ok=True)
    port = free_port()
    job = store_job(programs.find("redis-server"), folder, port, "mince-pie")
    return Server(job, port, f"redis://:mince-pie@127.0.0.1:{port}")
