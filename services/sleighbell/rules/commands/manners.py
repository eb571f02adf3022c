"""Commands about the host itself: how it listens and how it speaks."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.game import Say, read_wording
from sleighbell.rules.options import read_table
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move
from sleighbell.shared.preferences import Preferences

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)


def prefer(table: TableState, changes: Mapping[str, Any], *lines: Say) -> Change:
    current = msgspec.structs.asdict(table.head.preferences)
    try:
        chosen = msgspec.convert(current | read_table("preferences", changes, current), Preferences)
    except msgspec.ValidationError as error:
        raise Refused(f"{error}. Correct that preference.", "invalid") from None
    return table.tell(*lines, preferences=chosen)


def _setting(intent: str, line: Say, **changes: Any) -> None:
    COMMANDS.add(intent)(lambda table, _move: prefer(table, changes, line))


def _dial(intent: str, key: str, step: int, limit: int, at_limit: Say) -> None:
    @COMMANDS.add(intent)
    def turn_dial(table: TableState, _move: Move) -> Change:
        now = getattr(table.head.preferences, key)
        turned = min(now + step, limit) if step > 0 else max(now + step, limit)
        line = at_limit if turned == now else WORDS.LIKE_THIS
        return prefer(table, {key: turned, "quiet": False}, line)


_dial("louder", "volume", 15, 100, WORDS.LOUDEST)
_dial("softer", "volume", -15, 10, WORDS.SOFTEST)
_dial("faster", "speed", 15, 160, WORDS.FASTEST)
_dial("slower", "speed", -15, 60, WORDS.SLOWEST)

_setting("quiet", WORDS.QUIET, quiet=True)
_setting("speak", WORDS.SPEAKING, quiet=False)
_setting("brief", WORDS.BRIEF, chattiness="brief")
_setting("normal", WORDS.NORMAL, chattiness="normal")
_setting("chatty", WORDS.CHATTY, chattiness="chatty")

_setting("listen-open", WORDS.OPEN_MODE, listening="open")
_setting("listen-wake", WORDS.WAKE_MODE, listening="wake")
_setting("listen-push", WORDS.PUSH_MODE, listening="push")
_setting("mute", WORDS.MUTED, muted=True)
_setting("unmute", WORDS.UNMUTED, muted=False)


def _pleasantry(intent: str, line: Say) -> None:
    COMMANDS.add(intent, cost="free")(lambda table, _move: table.tell(line))


_pleasantry("thanks", WORDS.WELCOME)
_pleasantry("greeting", WORDS.GREETING)
_pleasantry("goodbye", WORDS.GOODBYE)
