"""Tells Home Assistant about a table's events, through MQTT discovery."""

import msgspec

from sleighbell.rules.games import all_cues
from sleighbell.shared.bus import ROOT, Bus
from sleighbell.shared.messages import Event


def announce(bus: Bus, table: str) -> None:
    identifier = f"sleighbell_{table}"
    config = {
        "name": "Game",
        "unique_id": identifier,
        "state_topic": f"{ROOT}/{table}/{Event.topic}",
        "event_types": all_cues(),
        "value_template": "{{ dict(event_type=value_json.event, text=value_json.text)|to_json }}",
        "device": {"identifiers": [identifier], "name": f"Sleighbell {table}"},
    }
    topic = f"homeassistant/event/{identifier}/config"
    bus.publish_raw(topic, msgspec.json.encode(config), retain=True)
