"""A service's connection to the MQTT broker. It connects whenever it can, and keeps trying."""

import logging
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

import msgspec
from paho.mqtt import client as mqtt
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from sleighbell.shared import limits
from sleighbell.shared.broker_url import aim
from sleighbell.shared.delivery import Topic, survive
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import (
    Command,
    Language,
    Media,
    Message,
    Reply,
    Service,
    Status,
    Turn,
)
from sleighbell.shared.packet_limit import ask_packet_limit
from sleighbell.shared.reading import read_json
from sleighbell.shared.settings import ALL_TABLES, Settings

log = logging.getLogger(__name__)

M = TypeVar("M", bound=Message | Turn)

ROOT = "sleighbell"
# Services that serve every table publish here. No table's name can start with an underscore.
HALL = "_hall"
KEEPALIVE_SECONDS = 5
# Any broker is taken to carry a message of this size.
SMALL_BYTES = 32 * 1024
# What a packet holds besides its topic and its payload.
FRAME_BYTES = 9


class Bus:
    """Handlers run one at a time on the bus's own thread, so they must not wait for the bus."""

    def __init__(self, settings: Settings, service: Service | None = None) -> None:
        self.settings = settings
        self.run = secrets.token_hex(4)
        self._subscriptions: set[str] = set()
        self._on_connect: list[Callable[[], None]] = []
        self._on_disconnect: list[Callable[[], None]] = []
        self._topics: dict[str, Topic] = {}
        self._connected = threading.Event()
        self._complained = False
        self._client = mqtt.Client(CallbackAPIVersion.VERSION2)
        self._client.on_socket_open = _send_at_once
        self._client.on_connect = self._connect
        self._client.on_connect_fail = self._cannot_connect
        self._client.on_disconnect = self._disconnect
        self._client.on_message = self._receive
        self._client.max_inflight_messages_set(0)
        self._client.reconnect_delay_set(0.05, 0.5)  # type: ignore[arg-type]
        at_broker = partial(aim, url=settings.mqtt, keepalive_seconds=KEEPALIVE_SECONDS)
        self._address = at_broker(self._client)
        self._packet_limit = cache(lambda: ask_packet_limit(at_broker))
        self._status: Status | None = None
        if service:
            share = settings.share if settings.table == ALL_TABLES else None
            self._status = Status(service, up=True, run=self.run, share=share)
            will = msgspec.structs.replace(self._status, up=False, why="It stopped unexpectedly.")
            self._client.will_set(self._status_topic(will), msgspec.json.encode(will), 1, True)
            self._client.message_callback_add(self._status_topic(will), self._defend_status)

    @property
    def connected(self) -> bool:
        return self._connected.is_set()

    def on(self, kind: type[M], handle: Callable[[M], None]) -> None:
        """Handle this table's messages of one kind. Call before `start`."""
        self.on_any_table(kind, lambda _table, message: handle(message))

    def on_any_table(
        self,
        kind: type[M],
        handle: Callable[[str, M], None],
        malformed: Callable[[str, bytes, Refused], None] | None = None,
    ) -> None:
        """Handle messages of one kind, with their table's name, for every table served."""
        topic = self._topics.setdefault(kind.topic, Topic(kind))
        topic.handlers.append(handle)
        topic.on_malformed += [malformed] if malformed else []
        table = "+" if self.settings.table == ALL_TABLES else self.settings.table
        if kind is Status:
            self._subscriptions |= {f"{ROOT}/{name}/status/#" for name in (table, HALL)}
        elif kind in (Media, Language):
            self._subscriptions |= {f"{ROOT}/{name}/{kind.topic}" for name in (table, HALL)}
        else:
            self._subscriptions.add(f"{ROOT}/{table}/{kind.topic}")

    def on_connect(self, handle: Callable[[], None]) -> None:
        self._on_connect.append(handle)

    def on_disconnect(self, handle: Callable[[], None]) -> None:
        self._on_disconnect.append(handle)

    def publish(self, message: Message | Turn, table: str | None = None) -> None:
        topic = f"{ROOT}/{table or self.settings.table}/{message.topic}"
        try:
            self.publish_raw(topic, msgspec.json.encode(message), retain=message.retained)
        except Refused as too_large:
            if isinstance(message, Command):
                raise
            log.warning("Nothing was sent on %s. %s", topic, too_large)
            if isinstance(message, Reply):
                self.publish(Reply(message.id, message.rev, str(too_large), "invalid"), table)

    def publish_raw(self, topic: str, payload: bytes, *, retain: bool) -> None:
        """Send now or not at all: senders repeat what matters, so nothing piles up offline."""
        if not self.connected:
            return
        size, qos = len(topic) + len(payload) + FRAME_BYTES, 1
        if size > SMALL_BYTES:
            limit = self._packet_limit()
            if limit and size > limit:
                raise Refused(
                    f"That is {size:,} bytes, and the message broker carries at most {limit:,}. "
                    f"Set its max_packet_size to {limits.PACKET_BYTES}.",
                    "invalid",
                )
            # A broker may hang up on it, and at QoS 1 it would go again at each reconnection.
            qos = 1 if limit else 0
        self._client.publish(topic, payload, qos=qos, retain=retain)

    def recall_statuses(self) -> None:
        """Have the broker repeat the statuses that it holds, in case one came out of order."""
        if topics := [(topic, 1) for topic in self._subscriptions if "/status/" in topic]:
            self._client.subscribe(topics)

    def report(self, **changes: Any) -> None:
        """Change fields of this service's status, and publish it if that is news."""
        assert self._status, "only a service has a status"
        changed = msgspec.structs.replace(self._status, **changes)
        if changed != self._status:
            self._status = changed
            self.publish_status()

    def publish_status(self) -> None:
        if status := self._status:
            self.publish_raw(self._status_topic(status), msgspec.json.encode(status), retain=True)

    def start(self) -> None:
        self._client.loop_start()

    def wait_until_connected(self, seconds: float) -> bool:
        return self._connected.wait(seconds)

    def stop(self) -> None:
        if self._status:
            self.report(up=False, why="It was stopped.")
        self._complained = True
        self._client.disconnect()
        self._client.loop_stop()

    def _status_topic(self, status: Status) -> str:
        if status.share:
            return f"{ROOT}/{HALL}/status/{status.service}/{status.share[0]}-of-{status.share[1]}"
        return f"{ROOT}/{self.settings.table}/status/{status.service}"

    def _connect(self, _client: Any, _data: Any, _flags: Any, result: ReasonCode, _: Any) -> None:
        if result.is_failure:
            self._complain(f"refused us ({result}). Check the user and password in --mqtt")
            return
        self._complained = False
        self._packet_limit.cache_clear()
        if self._subscriptions:
            self._client.subscribe([(topic, 1) for topic in self._subscriptions])
        self._connected.set()
        for handle in self._on_connect:
            survive(handle)
        self.publish_status()
        if self._status and Status.topic not in self._topics:
            self._client.subscribe(self._status_topic(self._status), 1)

    def _defend_status(self, client: Any, data: Any, message: mqtt.MQTTMessage) -> None:
        """A late will or a stray message must not say that this service is down while it runs."""
        self._receive(client, data, message)
        with suppress(Refused):
            if read_json(bytes(message.payload), Status).up:
                return
        if self._status and self._status.up:
            self.publish_status()

    def _cannot_connect(self, *_: Any) -> None:
        self._complain("does not answer. Check --mqtt, and for TLS its certificate")

    def _disconnect(self, *_: Any) -> None:
        self._connected.clear()
        self._complain("went away")
        for handle in self._on_disconnect:
            survive(handle)

    def _complain(self, trouble: str) -> None:
        if not self._complained:
            log.warning("The broker at %s %s. Trying again.", self._address, trouble)
        self._complained = True

    def _receive(self, _client: Any, _data: Any, message: mqtt.MQTTMessage) -> None:
        _, table, name = message.topic.split("/", 2)
        topic = self._topics.get(Status.topic if name.split("/")[0] == Status.topic else name)
        # An empty retained message only clears the topic.
        if topic is None or (topic.kind.retained and not message.payload):
            return
        # A command or a roll that somebody left with the broker is from the past.
        if message.retain and not topic.kind.retained:
            return
        if topic.kind in (Status, Media, Language) or self.settings.serves(table):
            survive(topic.deliver, table, message.payload)


def _send_at_once(_client: Any, _data: Any, connection: Any) -> None:
    # With Nagle's algorithm each hop can wait 40 ms for an acknowledgement.
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
