"""Takes a game out of the table as a file, and brings one in."""

from contextlib import suppress
from dataclasses import replace as changed

import msgspec
from msgspec.structs import replace

from sleighbell.rules.pipeline.build_turn import build_turn
from sleighbell.rules.play.names import read_players
from sleighbell.rules.play.past_games import game_of, read_step
from sleighbell.rules.play.running_game import RunningGame
from sleighbell.rules.play.starting import new_seed
from sleighbell.rules.play.table_state import TableState
from sleighbell.rules.storage import records, save_file
from sleighbell.rules.storage.store import Commit, Store
from sleighbell.shared.errors import Refused
from sleighbell.shared.requests import SaveFile


def export_game(table: TableState, running: RunningGame) -> SaveFile:
    # The seed would give away the throws to come, so it leaves only with a finished game.
    header = running.header if running.over else replace(running.header, seed="")
    content = save_file.write(header, table.past_games.store.steps(running.id, 0, -1))
    return SaveFile(f"{running.game.name}-{running.id}.sleighbell", content)


def import_game(store: Store, table: TableState, content: bytes) -> tuple[TableState, RunningGame]:
    """Adds it to the past games. One that the table has already keeps its id."""
    header, written = save_file.read(content)
    header = replace(header, seed=header.seed or new_seed(table.defaults))
    game = game_of(header)
    steps = [read_step(step, game) for step in written]
    if not steps:
        raise records.damaged("it has no moves")
    for index, step in enumerate(steps):
        links = [link for link in (step.undo_to, step.redo_to) if link is not None]
        if step.index != index or not all(0 <= link < index for link in links):
            raise records.damaged(f"step {index} is out of order")
        _try_out(changed(table, running=RunningGame(0, header, game, step)))
    for game_id in range(1, table.head.games + 1):
        with suppress(Refused):
            known = table.past_games.latest(game_id)
            if known.header.identity == header.identity and known.step == steps[-1]:
                return table, known
    head, encode = replace(table.head, games=table.head.games + 1), msgspec.json.encode
    store.commit(Commit(encode(head), "", head.games, encode(header), list(map(encode, steps))))
    return changed(table, head=head), RunningGame(head.games, header, game, steps[-1])


def _try_out(table: TableState) -> None:
    """A state of the right shape can still be nonsense, which must not reach the table."""
    try:
        read_players(table.playing.seats.players)
        build_turn(table)
    except Exception:
        raise records.damaged(f"step {table.playing.step.index} makes no sense") from None
