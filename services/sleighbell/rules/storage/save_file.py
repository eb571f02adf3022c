"""A game as a file: gzipped JSON with its header and every step."""

import gzip
import zlib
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
from sleighbell.rules.storage import records
from sleighbell.rules.storage.records import FORMAT, Header
from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.reading import read_text
from sleighbell.shared.requests import SaveFile


class _Contents(msgspec.Struct):
    format: int
    header: Header
    steps: list[msgspec.Raw]


def write(table: TableState, running: RunningGame) -> SaveFile:
    # The seed would give away the throws to come, so it leaves only with a finished game.
    header = running.header if running.over else replace(running.header, seed="")
    steps = [msgspec.Raw(step) for step in table.past_games.store.steps(running.id, 0, -1)]
    content = gzip.compress(msgspec.json.encode(_Contents(FORMAT, header, steps)), 6, mtime=0)
    return SaveFile(f"{running.game.name}-{running.id}.sleighbell", content)


def read(table: TableState, content: bytes) -> tuple[RunningGame, list[bytes]]:
    """The game in a file, and its steps. One that the table has already keeps its id."""
    contents = records.decode(_unpack(content), _Contents)
    header = replace(contents.header, seed=contents.header.seed or new_seed(table.defaults))
    game = game_of(header)
    steps = [read_step(bytes(step), game) for step in contents.steps]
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
                return known, []
    running = RunningGame(table.head.games + 1, header, game, steps[-1])
    return running, [msgspec.json.encode(step) for step in steps]


def _try_out(table: TableState) -> None:
    """A state of the right shape can still be nonsense, which must not reach the table."""
    try:
        read_players(table.playing.seats.players)
        build_turn(table)
    except Exception:
        raise records.damaged(f"step {table.playing.step.index} makes no sense") from None


def _unpack(content: bytes) -> bytes:
    too_big = Refused("That file is too large to be a saved game. Choose another.", "invalid")
    if len(content) > limits.SAVE_BYTES:
        raise too_big
    if not content.startswith(b"\x1f\x8b"):
        # Some browsers unpack a download, and an editor may then save it in its own way.
        return read_text(content).encode()
    unpacker = zlib.decompressobj(wbits=31)
    try:
        data = unpacker.decompress(content, limits.UNPACKED_SAVE_BYTES)
    except zlib.error as error:
        raise records.damaged(error) from None
    if unpacker.unconsumed_tail:
        raise too_big
    if not unpacker.eof:
        raise records.damaged("it is cut short")
    return data
