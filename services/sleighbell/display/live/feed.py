"""Follows the bus, and passes what screens need on to their streams."""

import threading
import time
from contextlib import suppress

import msgspec

from sleighbell.display.live import health
from sleighbell.display.live.streams import VIEW, Streams, frame
from sleighbell.shared.client import TableClient
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import (
    LOWERED_GAIN,
    LOWERING_SECONDS,
    Heard,
    Lowering,
    Media,
    MicLevel,
    SpeechClip,
    Status,
    Turn,
)
from sleighbell.shared.preferences import BROWSER
from sleighbell.shared.requests import SetPreferences

FIRST_VIEW_SECONDS = 3
# Long enough for a page to reload, or to ride out a gap in the Wi-Fi.
ABSENCE_SECONDS = 20

_encode = msgspec.json.encode


class Feed:
    def __init__(self, client: TableClient) -> None:
        self.client = client
        self.streams = Streams()
        self.media = Media()
        self._encoded: tuple[Turn | None, bytes] = (None, b"")
        self._laid = threading.Event()
        self._absent_since: dict[str, float] = {}
        bus = client.bus
        bus.on(Media, self._take_media)
        bus.on(Turn, self._show)
        bus.on(Status, lambda _: self._report())
        bus.on_connect(self._report)
        bus.on_disconnect(self._report)
        bus.on(Heard, lambda heard: self.streams.send("heard", _encode(heard)))
        bus.on(MicLevel, lambda level: self.streams.send("level", _encode(level)))
        bus.on(SpeechClip, lambda clip: self._to_page(clip.device, "speech", clip.wav))
        bus.on(Lowering, self._lower)
        self._report()

    def encoded(self, turn: Turn) -> bytes:
        """The turn's view as JSON, encoded once for every stream and answer."""
        known, data = self._encoded
        if known is not turn:
            data = _encode(turn.view())
            self._encoded = turn, data
        return data

    def turn(self) -> Turn:
        self._laid.wait(FIRST_VIEW_SECONDS)
        if self.client.turn is None:
            raise Refused(
                "There is no view yet: the rules service has not answered. See /healthz.",
                "unavailable",
            )
        return self.client.turn

    def release_absent_pages(self) -> None:
        """Give the microphone and speaker back to this machine when their page has gone."""
        if self.client.turn is None:
            return
        chosen, now = self.client.turn.preferences, time.monotonic()
        devices = {"microphone": chosen.microphone, "speaker": chosen.speaker}
        self._absent_since = {
            role: self._absent_since.get(role, now)
            for role, device in devices.items()
            if device.startswith(BROWSER) and not self.streams.of_page(device.removeprefix(BROWSER))
        }
        gone = {role: "" for role, at in self._absent_since.items() if now - at >= ABSENCE_SECONDS}
        if gone and health.check(self.client).ok:
            # If it fails, the next heartbeat tries again.
            with suppress(Refused):
                self.client.send(request=SetPreferences(gone))

    def _show(self, turn: Turn) -> None:
        self.streams.send(VIEW, self.encoded(self.client.turn or turn), lasting=True)
        self._laid.set()

    def _take_media(self, media: Media) -> None:
        self.media = media
        pictures = {name: picture.screen for name, picture in media.pictures.items()}
        effects = {name: cue.effect for name, cue in media.cues.items()}
        shown = _encode({"pictures": pictures, "effects": effects})
        self.streams.send("media", shown, lasting=True)

    def _report(self) -> None:
        status = {"health": health.check(self.client), "voice": self.client.status("voice")}
        self.streams.send("status", _encode(status), lasting=True)

    def _lower(self, lowering: Lowering) -> None:
        fall = {"after": lowering.after, "seconds": LOWERING_SECONDS, "gain": LOWERED_GAIN}
        self._to_page(lowering.device, "lower", fall)

    def _to_page(self, device: str, event: str, value: object) -> None:
        if stream := self.streams.of_page(device.removeprefix(BROWSER)):
            stream.offer(event, frame(event, _encode(value)))
