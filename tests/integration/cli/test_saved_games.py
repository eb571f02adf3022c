"""The bundled Redis and its folder, when the disk or the power fails."""

import contextlib
import resource
import subprocess
from pathlib import Path

import psutil
import pytest

from sleighbell.cli.up import programs
from tests.harness.lone import refusal
from tests.harness.product import by_touch, play_on, state
from tests.harness.servers import on_both_pairs
from tests.harness.waiting import PATIENCE_SECONDS, until


def redis_log(product):
    (log,) = product.data_dir.glob("redis/appendonlydir/*.incr.aof")
    return log


def has_room(product):
    with contextlib.suppress(psutil.Error):
        redis = product.part("redis-server")
        return redis and redis.rlimit(psutil.RLIMIT_FSIZE)[0] == psutil.RLIM_INFINITY


def failed_start(product, **options):
    return refusal(
        subprocess.run(
            product.command,
            env=product.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            **options,
        )
    )


@on_both_pairs
@pytest.mark.usefixtures("server_pair")
def test_a_write_that_was_cut_off_loses_no_earlier_move(tmp_path):
    with by_touch(tmp_path) as product:
        before = play_on(product, 5)
        product.kill_everything()
        log = redis_log(product)
        sound = log.read_bytes()
        last_write = sound[sound.upper().rindex(b"*1\r\n$5\r\nMULTI") :]
        half = last_write[: len(last_write) // 2]
        # Cut short; cut short in blocks that the disk had already set aside; and not begun.
        for count, torn in enumerate([half, half + bytes(4096), bytes(512)], 1):
            log.write_bytes(log.read_bytes() + torn)
            product.start()
            assert state(product.view()) == state(before)
            assert product.output().count("Every move before it is safe") == count
            assert torn in [
                file.read_bytes() for file in product.data_dir.glob("redis/unfinished*")
            ]
            before = play_on(product, 1)
            product.kill_everything()


def test_a_log_damaged_in_the_middle_is_left_as_it_is(tmp_path):
    with by_touch(tmp_path) as product:
        play_on(product, 8)
    log = redis_log(product)
    sound = log.read_bytes()
    middle = sound.upper().index(b"*1\r\n$5\r\nMULTI", len(sound) // 2)
    damaged = sound[:middle] + bytes(40) + sound[middle + 40 :]
    log.write_bytes(damaged)
    assert "damaged, and have been left as they are" in failed_start(product)
    assert log.read_bytes() == damaged


def test_a_disk_that_fills_in_mid_game_loses_nothing_and_play_goes_on_once_there_is_room(tmp_path):
    with by_touch(tmp_path) as product:
        before = play_on(product, 10)
        # Redis inherits the supervisor's limit each time it is started again.
        room = redis_log(product).stat().st_size + 100
        limited = [psutil.Process(product.process.pid), product.part("redis-server")]
        for process in limited:
            process.rlimit(psutil.RLIMIT_FSIZE, (room, psutil.RLIM_INFINITY))
        status, _ = product.request("/api/say", {"text": before["choices"][0]["phrases"][0]})
        assert status == 503
        until(lambda: "is full. Every move so far is saved" in product.output(), product.output)

        limited[0].rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        until(lambda: has_room(product) and product.healthy())
        assert state(product.view()) == state(before)
        play_on(product, 2)


def test_a_disk_that_is_full_at_the_start_is_named(tmp_path):
    said = failed_start(
        by_touch(tmp_path), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    )
    assert f"The disk that holds {tmp_path}/data is full" in said


def test_a_folder_made_by_the_fetched_redis_is_never_given_to_an_older_one(tmp_path):
    with by_touch(tmp_path, env={programs.FETCH_SERVERS: "1"}) as product:
        before = play_on(product, 3)
    with by_touch(tmp_path) as product:
        running = programs.version(Path(product.part("redis-server").exe()))
        assert running[:2] >= programs.version(programs.fetch("redis-server"))[:2]
        assert state(product.view()) == state(before)
    (product.data_dir / "redis" / "version").write_text("99.0\n")
    assert "saved by Redis 99.0" in failed_start(product)
