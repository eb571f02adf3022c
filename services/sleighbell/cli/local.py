"""A table with no broker and no Redis: the same rules and dice, wired together in one process."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from sleighbell.dice.throw import throw
from sleighbell.rules.play.table_state import Defaults
from sleighbell.rules.storage.store import MemoryStore
from sleighbell.rules.table import Table
from sleighbell.shared.messages import Command, Turn
from sleighbell.shared.requests import Player, Request, StartGame
from sleighbell.shared.view import Line


class LocalTable:
    """Every command runs on to the next human move. Refused is raised for one that is not taken."""

    def __init__(self, seed: int | None = None, rules: str = "", real_dice: bool = False) -> None:
        self.table = Table(MemoryStore(), Defaults(seed, rules, real_dice))
        self.turn = self.table.turn

    def start(
        self, game: str, players: Sequence[str | Player], options: Mapping[str, Any] | None = None
    ) -> Turn:
        return self.send(request=StartGame(game, tuple(players), dict(options or {})))

    def say(self, text: str) -> Turn:
        return self.send(text=text)

    def ask(self, request: Request) -> Any:
        return self.table.handle(Command(uuid.uuid4().hex, request=request))

    def send(self, **command: Any) -> Turn:
        """Gives the turn, with every line that was said on the way."""
        table = self.table
        table.handle(Command(uuid.uuid4().hex, **command))
        lines: dict[int, Line] = {}
        while True:
            lines |= {line.n: line for line in table.state.head.lines}
            if request := table.roll_request:
                table.land(throw(request.key, request.dice))
            elif table.moves_by_itself:
                table.move_by_itself()
            else:
                break
        heard = self.turn.lines[-1].n if self.turn.lines else 0
        missed = (line for n, line in lines.items() if heard < n < table.turn.lines[0].n)
        self.turn = replace(table.turn, lines=(*missed, *table.turn.lines))
        return self.turn
