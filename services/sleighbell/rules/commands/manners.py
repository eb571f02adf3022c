"""Commands about the host itself: how it listens and how it speaks."""

from collections.abc import Mapping
from typing import Any

import msgspec

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.options import read_table
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Cost, Move
from sleighbell.shared.preferences import Preferences

COMMANDS = Commands()


def prefer(table: TableState, changes: Mapping[str, Any], *lines: str) -> Change:
    current = msgspec.structs.asdict(table.head.preferences)
    try:
        chosen = msgspec.convert(current | read_table("preferences", changes, current), Preferences)
    except msgspec.ValidationError as error:
        raise Refused(f"{error}. Correct that preference.", "invalid") from None
    return table.tell(*lines, preferences=chosen)


def _setting(intent: str, patterns: str, line: str, cost: Cost = "move", **changes: Any) -> None:
    COMMANDS.add(intent, patterns, cost=cost)(lambda table, _move: prefer(table, changes, line))


def _dial(intent: str, patterns: str, key: str, step: int, limit: int) -> None:
    def turn_dial(table: TableState, _move: Move) -> Change:
        now = getattr(table.head.preferences, key)
        turned = min(now + step, limit) if step > 0 else max(now + step, limit)
        line = f"That is as {intent.removesuffix('er')} as I go." if turned == now else "Like this?"
        return prefer(table, {key: turned, "quiet": False}, line)

    COMMANDS.add(intent, patterns)(turn_dial)


_dial("louder", "(louder|speak louder|speak up|volume up)", "volume", 15, 100)
_dial("softer", "(softer|quieter|speak softer|volume down)", "volume", -15, 10)
_dial("faster", "(faster|speak faster|talk faster)", "speed", 15, 160)
_dial("slower", "(slower|speak slower|talk slower|slow down)", "speed", -15, 60)

_setting(
    "quiet", "(quiet|be quiet|stop talking|hush)", "Captions only. Say “speak again”.", quiet=True
)
_setting("speak", "(speak again|talk again|you can talk)", "I'm back.", quiet=False)
_setting("brief", "(talk less|be brief|say less)", "I'll be brief.", chattiness="brief")
_setting("normal", "(talk normally|speak normally)", "Back to normal.", chattiness="normal")
_setting("chatty", "(talk more|be chatty|say more)", "With pleasure!", chattiness="chatty")

_setting(
    "listen-open",
    "(open mode|always listen|listen to everything)",
    "I am listening. Just say your move.",
    listening="open",
)
_setting(
    "listen-wake",
    "(wake word mode|use wake word|wake word)",
    "Say “Sleighbell” first, as in “Sleighbell, roll”.",
    "high",
    listening="wake",
)
_setting(
    "listen-push",
    "push to talk [mode]",
    "Hold the button on the screen while you speak.",
    "high",
    listening="push",
)
_setting(
    "mute",
    "(stop listening|mute [microphone])",
    "The microphone is off. Turn it on again on the screen.",
    "high",
    muted=True,
)
_setting("unmute", "(start listening|unmute)", "I am listening.", muted=False)
