"""A hall: 200 tables on one rules process, one dice process, one broker and one Redis."""

import contextlib
import random
import time

import msgspec

from sleighbell.cli.local import LocalTable
from sleighbell.shared.bus import Bus
from sleighbell.shared.messages import Command, Reply, Status, Turn
from sleighbell.shared.requests import StartGame
from sleighbell.shared.settings import ALL_TABLES, Settings
from tests.bench.speed.timing import PLAYERS, next_phrase, spread
from tests.harness import servers
from tests.harness.lone import background
from tests.harness.product import SLEIGHBELL
from tests.harness.waiting import until

TABLES, SECONDS = 200, 60
START = StartGame("twelve-days", PLAYERS)


def many_tables(folder):
    """Moves go out on schedule whatever the backlog, once each, and are timed from when due."""
    local, script, chance = LocalTable(seed=1), [], random.Random(1)
    local.send(request=START)
    for _ in range(SECONDS):
        script.append(next_phrase(msgspec.to_builtins(local.turn)))
        local.say(script[-1])
    offsets = {f"table-{n}": chance.random() for n in range(TABLES)}
    schedule = sorted(
        (move + at, table, move) for table, at in offsets.items() for move in range(SECONDS)
    )

    with contextlib.ExitStack() as stack:
        broker, store = map(stack.enter_context, (servers.mosquitto(folder), servers.redis(folder)))
        for service in ("rules", "dice"):
            flags = ["--table", ALL_TABLES, "--seed", 1, "--mqtt", broker.url, "--redis", store.url]
            stack.enter_context(background([*SLEIGHBELL, service, *flags], folder / service))
        bus, up, turns, answered = Bus(Settings(table=ALL_TABLES, mqtt=broker.url)), set(), {}, {}
        bus.on(Status, lambda status: up.add(status.service))
        bus.on_any_table(Turn, turns.__setitem__)
        bus.on(
            Reply, lambda reply: reply.error or answered.setdefault(reply.id, time.perf_counter())
        )
        bus.start()
        stack.callback(bus.stop)
        until(lambda: len(up) == 2)
        for table in offsets:
            bus.publish(Command(table, request=START), table)
        until(lambda: len(answered) == TABLES)

        began = time.perf_counter()
        for due, table, move in schedule:
            time.sleep(max(0, began + due - time.perf_counter()))
            bus.publish(Command(f"{table}/{move}", text=script[move]), table)
        with contextlib.suppress(TimeoutError):
            until(lambda: len(answered) == TABLES + len(schedule), seconds=10)

    times = [(answered.get(f"{table}/{move}"), due) for due, table, move in schedule]
    delays = [at - began - due for at, due in times if at]
    wrong = sum((t.rev, t.board) != (local.turn.rev, local.turn.board) for t in turns.values())
    lost = len(schedule) - len(delays)
    found = f"{spread(delays)}; {lost} of {len(schedule):,} lost, {wrong} tables wrong"
    yield "200 tables at a move a second each", "p99 100 ms, nothing lost", found
