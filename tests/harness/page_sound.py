"""A page as the table's microphone. Its sound is heard on the listener's own clock, so what comes
of it does not depend on how busy the machine is."""

import contextlib
import http.client
import itertools
import threading
import time
import urllib.request

import numpy as np

from sleighbell.rules.pipeline.language import language
from sleighbell.shared.messages import AUDIO_RATE, Heard, MicAudio
from sleighbell.voice.audio.sound import silence, to_pcm
from sleighbell.voice.phrases.sayable import Sayable
from tests.harness.audio import speak, with_pauses
from tests.harness.audio_table import Onlooker
from tests.harness.product import by_touch
from tests.harness.waiting import until

ROOM = "browser:room"
# Flite gives the same sound on every run, which Piper does not.
VOICES = ("flite:rms", "flite:slt")
PIECE = 8192


@contextlib.contextmanager
def page_that_follows(product, name):
    """The display keeps a page's role only while that page reads its events."""
    leaving = threading.Event()

    def read():
        with stream, contextlib.suppress(OSError, http.client.HTTPException):
            while stream.read1() and not leaving.is_set():
                pass

    stream = urllib.request.urlopen(f"{product.url}/api/events?page={name}")
    threading.Thread(target=read, daemon=True).start()
    try:
        yield
    finally:
        leaving.set()


@contextlib.contextmanager
def hearing_a_page(folder, *flags):
    with (
        by_touch(folder, "--engine", "whisper", *flags) as product,
        page_that_follows(product, "room"),
    ):
        yield product


class Room:
    """It takes a running product's microphone. Each command gets one try."""

    def __init__(self, product):
        self.product, self.table = product, Onlooker(product.mqtt)
        self._voices = itertools.cycle(VOICES)

    def __enter__(self):
        self.prefer(microphone=ROOM, speaker="", voice="", listening="open", muted=False)
        self.table.__enter__().wait_until_listening()
        return self

    def __exit__(self, *_):
        self.table.__exit__()

    def prefer(self, **changes):
        assert self.product.request("/api/preferences", changes)[0] == 200

    def start_game(self, *set_up):
        rev = self.product.start_game(*set_up)["rev"]
        until(lambda: self.table.turn.rev >= rev, "the new game")

    def hears(self, sound, device=ROOM, *, in_real_time=False):
        for start in range(0, len(sound), PIECE):
            time.sleep(in_real_time * PIECE / AUDIO_RATE)
            self.table.bus.publish(MicAudio(device, to_pcm(sound[start : start + PIECE])))

    def say(self, phrase, device=ROOM):
        said = with_pauses(speak(f"{phrase}.", next(self._voices)), seconds=0.6)
        self.hears(np.concatenate([said, silence(0.8)]), device)

    def command(self, phrase):
        before, count = self.table.turn, len(self.table.all(Heard))
        self.say(phrase)
        (heard,) = until(lambda: self.table.all(Heard)[count:], f"“{phrase}” to be heard")
        meaning = Sayable.of_turn(before, language()).meaning
        assert (heard.outcome, meaning(heard.phrase)) == ("acted", meaning(phrase))

    def heard(self, count):
        until(lambda: len(self.table.all(Heard)) >= count, f"{count} things to be heard")
        return [(heard.phrase, heard.outcome) for heard in self.table.all(Heard)]
