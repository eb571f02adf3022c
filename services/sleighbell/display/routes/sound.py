"""How the host listens and speaks, and sound from a page that is the microphone."""

from typing import Any

from flask import Blueprint, Response, request

from sleighbell.display.exchange import answer, body, upload
from sleighbell.display.feed import Feed
from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import MicAudio, VoiceControl
from sleighbell.shared.preferences import BROWSER
from sleighbell.shared.requests import SetPreferences


def routes(feed: Feed) -> Blueprint:
    sound = Blueprint("sound", __name__)
    client = feed.client

    @sound.post("/api/preferences")
    def prefer() -> Response:
        return answer(feed.encoded(client.send(request=SetPreferences(body(dict[str, Any])))))

    @sound.post("/api/voice")
    def control() -> Response:
        pressed = body(VoiceControl)
        voice = client.status("voice")
        if not (voice and voice.up):
            raise Refused("The voice service is not running. Tap or type to play.", "unavailable")
        client.bus.publish(pressed)
        return answer({})

    @sound.post("/ui/microphone")
    def listen() -> Response:
        pcm = upload(limits.AUDIO_UPLOAD_BYTES)
        if len(pcm) % 2:
            raise Refused("That is not whole samples. Send 16-bit mono sound.", "invalid")
        device = BROWSER + request.args.get("page", "")
        preferences = feed.turn().preferences
        if preferences.microphone != device or preferences.muted:
            raise Refused("This page is not the microphone now. Choose it in Settings.")
        client.bus.publish(MicAudio(device, pcm))
        return answer({})

    return sound
