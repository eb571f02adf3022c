"""Asks a broker how large a packet it takes. Only MQTT 5 says; the bus itself speaks 3.1.1."""

import time
from collections.abc import Callable
from contextlib import suppress

from paho.mqtt import client as mqtt
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode

PATIENCE_SECONDS = 1


def ask_packet_limit(aim: Callable[[mqtt.Client], object]) -> int | None:
    """In bytes, or None if the broker names no limit. `aim` points a client at the broker."""
    answers: list[int | None] = []
    client = mqtt.Client(CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
    client.connect_timeout = PATIENCE_SECONDS
    client.on_connect = lambda *said: answers.append(getattr(said[-1], "MaximumPacketSize", None))
    aim(client)
    deadline = time.monotonic() + PATIENCE_SECONDS
    with suppress(OSError):
        status = client.reconnect()
        while status == MQTTErrorCode.MQTT_ERR_SUCCESS and not answers:
            if time.monotonic() > deadline:
                break
            status = client.loop(PATIENCE_SECONDS)
        client.disconnect()
    return answers[0] if answers else None
