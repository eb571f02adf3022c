"""A private PulseAudio server, with a virtual microphone to speak into and a speaker to tap."""

import contextlib
import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import from_pcm, silence, to_pcm
from tests.harness.waiting import until

RAW = ("--raw", "--format=s16le", f"--rate={AUDIO_RATE}", "--channels=1")
AUDIBLE = 0.01


class AudioServer:
    """Its devices are stereo at 44.1 and 48 kHz, as real ones are."""

    def __enter__(self):
        # A socket's path must be short, which pytest's folders are not.
        self._folder = tempfile.TemporaryDirectory(prefix="pulse-")
        socket = Path(self._folder.name) / "socket"
        self.env = {"PULSE_SERVER": f"unix:{socket}"}
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), self._folder.name)
        self._env = os.environ | self.env | private
        self._processes = []
        self._start(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
            *("--realtime=no", "--high-priority=no"),
            f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
            env=self._env | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"},
        )
        until(socket.exists, "PulseAudio to start")
        self.plug_in("Table", rate=44100)
        self.plug_in("Loudspeaker", rate=48000)
        self._control("set-default-source", "Table.monitor")
        self._control("set-default-sink", "Loudspeaker")
        self.microphone, self.speaker = self.tap("Table"), self.tap("Loudspeaker")
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.kill()
            process.wait()
        self._folder.cleanup()

    def plug_in(self, name, rate=48000):
        """Add a speaker, whose monitor is a microphone. Gives the number to unplug it by."""
        description = f"sink_properties=device.description={name}"
        return self._control(
            "load-module", "module-null-sink", f"sink_name={name}", f"rate={rate}", description
        )

    def unplug(self, module):
        self._control("unload-module", module)

    def is_recorded_by(self, program):
        return program in self._control("list", "source-outputs")

    def let_the_microphone_hear_the_speaker(self):
        route = ("source=Loudspeaker.monitor", "sink=Table", "latency_msec=150", "adjust_time=0")
        self._control("load-module", "module-loopback", *route)

    def say(self, samples, into="Table"):
        """Returns when it has been said. `samples` may have a column for each channel."""
        channels = f"--channels={samples.size // len(samples)}"
        command = ["pacat", *RAW, channels, f"--device={into}", "--latency-msec=200"]
        sound = to_pcm(samples) + to_pcm(silence(0.05))
        subprocess.run(command, input=sound, env=self._env, check=True)

    def fill_the_room(self, noise):
        """Play some noise into the microphone, over and over. Gives a function that ends it."""
        command = ("pacat", *RAW, "--device=Table", "--latency-msec=500")
        player = self._start(*command, env=self._env, stdin=subprocess.PIPE, bufsize=0)

        def feed():
            with contextlib.suppress(BrokenPipeError), player.stdin:
                while True:
                    player.stdin.write(to_pcm(noise))

        threading.Thread(target=feed, daemon=True).start()
        return player.kill

    def tap(self, name):
        command = ("parec", *RAW, f"--device={name}.monitor", "--latency-msec=10")
        tap = Tap(self._start(*command, env=self._env, stdout=subprocess.PIPE).stdout)
        until(lambda: tap.chunks, f"sound to flow from {name}")
        return tap

    def _start(self, *command, **options):
        self._processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        return self._processes[-1]

    def _control(self, *arguments):
        command = ["pactl", *arguments]
        return subprocess.check_output(command, env=self._env, text=True).strip()


class Tap:
    """Everything that a device has played, with the time at which each part came."""

    def __init__(self, stream):
        self.chunks = []
        self.audible_at = []
        threading.Thread(target=self._record, args=(stream,), daemon=True).start()

    def since(self, moment):
        return from_pcm(b"".join(pcm for at, pcm in list(self.chunks) if at >= moment))

    def first_sound_after(self, moment):
        return next((at for at in self.audible_at if at >= moment), None)

    def is_silent_for(self, seconds):
        return not self.audible_at or time.monotonic() - self.audible_at[-1] > seconds

    def _record(self, stream):
        with stream:
            while pcm := stream.read(AUDIO_RATE // 50):
                now = time.monotonic()
                self.chunks.append((now, pcm))
                if abs(from_pcm(pcm)).max(initial=0) > AUDIBLE:
                    self.audible_at.append(now)
