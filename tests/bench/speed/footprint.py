"""What the product costs: time to start, memory, an idle processor, and the coach from cold."""

import json
import subprocess
import sys
import time
import wave
from statistics import median

from sleighbell.shared.bus import Bus
from sleighbell.shared.client import TableClient
from sleighbell.shared.settings import Settings
from tests.bench.speed.one_table import Caller
from tests.bench.speed.timing import PLAYERS, next_phrase
from tests.harness.product import Product, by_touch
from tests.harness.waiting import until

PARTS = ("dice", "rules", "display", "mosquitto", "redis-server")
COLD_COACH = """
import time
from sleighbell.rules.games.twelve_days import coach
began = time.perf_counter()
[coach.par(dice) for dice in range(1, 13)]
print(time.perf_counter() - began)
"""


def start(folder):
    """The first start, which may download a model, is not counted."""
    with wave.open(str(folder / "silence.wav"), "wb") as silence:
        silence.setparams((1, 2, 16_000, 0, "NONE", ""))
        silence.writeframes(bytes(2 * 16_000 * 600))
    product, playable, listening = Product(folder, "--audio-in", folder / "silence.wav"), [], []
    for _ in range(6):
        began = time.perf_counter()
        with product:
            playable.append(time.perf_counter() - began)
            client = TableClient(Bus(Settings(mqtt=product.mqtt)))
            client.bus.start()
            until(lambda c=client: c.status("voice") and c.status("voice").listening, seconds=600)
            listening.append(time.perf_counter() - began)
            client.bus.stop()
    found = f"{median(playable[1:]):.1f} s / {median(listening[1:]):.1f} s"
    yield "start to playable by touch / to listening", "2 s / 5 s", found


def memory(folder):
    with by_touch(folder) as product:
        processes = {"supervisor": product.family()[0]} | {n: product.part(n) for n in PARTS}
        view, page, sizes = product.start_game("twelve-days", PLAYERS), Caller(product.port), []
        while len(sizes) < 50:
            view = json.loads(page.say(next_phrase(view))[1])
            if view["over"]:
                sizes.append({n: p.memory_info().rss / 1e6 for n, p in processes.items()})
                if len(sizes) == 1:
                    shared_once = sum(p.memory_full_info().pss for p in processes.values()) / 1e6
                    idle = _idle_share(processes.values())
                    page = Caller(product.port)
    found = (
        f"{sum(sizes[0].values()):.0f} MB resident ({shared_once:.0f} MB proportional); {idle:.1%}"
    )
    yield "memory after a game, without voice; idle processor", "200 MB; 2% of a core", found
    growth = {name: sizes[49][name] - sizes[9][name] for name in processes}
    saves = growth.pop("redis-server")
    found = (
        f"{sum(growth.values()):+.1f} MB; Redis, which keeps them all, {saves / 40:+.2f} MB a game"
    )
    yield "memory from game 10 to game 50", "flat", found


def coach(_folder):
    runs = [float(subprocess.check_output([sys.executable, "-c", COLD_COACH])) for _ in range(5)]
    yield "the coach's whole table from cold, loading NumPy too", "0.5 s", f"{median(runs):.2f} s"


def _idle_share(processes, seconds=20):
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(seconds)
    return (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / seconds
