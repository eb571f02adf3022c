"""The figures that depend on the clock. Run them on an otherwise idle machine."""

import contextlib
import tempfile
import threading
import time

import numpy as np
import psutil

from sleighbell.shared.messages import AUDIO_RATE, Turn
from sleighbell.voice.audio.sound import FRAME, FRAME_SECONDS
from sleighbell.voice.engines.recogniser import Isolated
from sleighbell.voice.listening.ear import HURRY_SECONDS
from sleighbell.voice.listening.listener import Listener
from tests.bench.hearing import corpus
from tests.bench.hearing.parts import VOICES
from tests.bench.hearing.players import Players
from tests.bench.hearing.room import SPEECH_LEVEL
from tests.harness.audio import hiss
from tests.harness.audio_server import AudioServer
from tests.harness.audio_table import Onlooker
from tests.harness.product import Product
from tests.harness.waiting import until

IDLE_SECONDS = 20
MEGABYTE = 1e6


def against_the_product(flags, part, count):
    """Plays `count` commands into the running product, each when the host has finished."""
    with (
        tempfile.TemporaryDirectory() as folder,
        AudioServer() as server,
        Product(folder, *flags, "--seed", 1, env=server.env) as product,
        Onlooker(product.mqtt) as table,
        contextlib.ExitStack() as later,
    ):
        table.wait_until_listening()
        sizes = later.enter_context(_sizes_in_memory(product))
        product.start_game("twelve-days", ["Ann", "Bob", "Lucy"], {"rounds": [4, 6, 8, 10, 12]})
        until(lambda: table.turn.game, "the game to start")
        voices = [voice for voice in VOICES[part] if not voice.startswith("espeak")]
        players, to_view, to_sound = Players(server, table, voices), [], []
        while len(to_view) < count and not table.turn.over:
            until(table.host_has_finished, "the host to finish")
            until(lambda: server.speaker.is_silent_for(0.3), "silence")
            before, tries = table.turn, len(players.tries)
            players.command(before.choices[-1].phrases[0])
            if len(players.tries) == tries + 1:
                shown = next(at for at, turn in table.timed[Turn] if turn.rev > before.rev)
                sound = until(lambda at=shown: server.speaker.first_sound_after(at), "an answer")
                to_view.append(shown - server.microphone.audible_at[-1])
                to_sound.append(sound - shown)
        until(table.host_has_finished, "the host to finish")
        quiet = _share_of_a_core(product, server, hiss(IDLE_SECONDS * AUDIO_RATE, level=0.002))
        loud = _share_of_a_core(product, server, _party(part))
        return {
            "view median": np.median(to_view) * 1000,
            "view p95": np.percentile(to_view, 95) * 1000,
            "sound median": np.median(to_sound) * 1000,
            "sound p95": np.percentile(to_sound, 95) * 1000,
            "commands": len(to_view),
            "memory": max(sizes) / MEGABYTE,
            "quiet": quiet,
            "loud": loud,
        }


def worst_backlog(engine, folder, part, seconds):
    """How far a listener would fall behind unbroken talk, from the time each frame takes."""
    with contextlib.closing(Isolated(engine, folder)) as recogniser:
        listener, backlog, worst = Listener(recogniser), 0.0, 0.0
        for trial in corpus.chatter(part):
            listener.expect(trial.situation.sayable)
            sound = trial.sound()
            for start in range(0, len(sound), FRAME):
                began = time.perf_counter()
                listener.feed(sound[start : start + FRAME], eager=backlog < HURRY_SECONDS)
                backlog += time.perf_counter() - began
                worst, backlog = max(worst, backlog), max(backlog - FRAME_SECONDS, 0)
            if listener.now > seconds:
                break
        return worst


def _voice_processes(product):
    voice = product.part("voice")
    return [voice, *voice.children(recursive=True)]


@contextlib.contextmanager
def _sizes_in_memory(product):
    """A list that gains the voice service's resident size about fifty times a second."""
    sizes, done = [], threading.Event()

    def watch():
        while not done.is_set():
            # Listing the children is slow, and a child may end at any time.
            processes = _voice_processes(product)
            with contextlib.suppress(psutil.NoSuchProcess):
                for _ in range(50):
                    done.wait(0.02)
                    sizes.append(sum(process.memory_info().rss for process in processes))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()


def _party(part):
    """Someone near who never stops talking, over babble and a song."""
    levels = {"talker": 1, "cafe_waweee": 0.3, "music_song_hobbs": 0.3}
    length, noises = 2 * IDLE_SECONDS * AUDIO_RATE, corpus.noises(part)
    return SPEECH_LEVEL * sum(x * np.resize(noises[name], length) for name, x in levels.items())


def _share_of_a_core(product, server, sound):
    def used():
        return sum(sum(process.cpu_times()[:2]) for process in _voice_processes(product))

    before, began = used(), time.monotonic()
    server.say(sound)
    return 100 * (used() - before) / (time.monotonic() - began)
