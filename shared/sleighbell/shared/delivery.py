"""Hands what arrives on one topic to all who listen for it."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import Turn
from sleighbell.shared.ordering import TurnOrder
from sleighbell.shared.reading import read_json
from sleighbell.shared.turn_reading import read_turn

log = logging.getLogger(__name__)


@dataclass
class Topic:
    """All who listen for one kind of message. It is decoded once, for all of them."""

    kind: Any
    handlers: list[Callable[[str, Any], None]] = field(default_factory=list)
    on_malformed: list[Callable[[str, bytes, Refused], None]] = field(default_factory=list)
    orders: defaultdict[str, TurnOrder] = field(default_factory=lambda: defaultdict(TurnOrder))

    def deliver(self, table: str, payload: bytes) -> None:
        kind = self.kind
        try:
            message = (
                read_turn(payload)
                if kind is Turn
                else read_json(payload, kind, most_bytes=kind.most_bytes)
            )
        except Refused as refusal:
            log.warning("Ignored a malformed message on %s: %s", kind.topic, refusal)
            for malformed in self.on_malformed:
                survive(malformed, table, payload, refusal)
        else:
            if not isinstance(message, Turn) or self.orders[table].is_news(message):
                for handle in self.handlers:
                    survive(handle, table, message)


def survive(handle: Callable[..., None], *arguments: object) -> None:
    # An exception would end paho's thread, and leave the service deaf but alive.
    try:
        handle(*arguments)
    except Exception:
        log.exception("A message could not be handled")
