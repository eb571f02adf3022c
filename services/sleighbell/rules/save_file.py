"""A game as a file: gzipped JSON with its header and every step."""

import gzip
import zlib
from contextlib import suppress
from dataclasses import replace as changed

import msgspec
from msgspec.structs import replace

from sleighbell.rules import records
from sleighbell.rules.archive import game_of, read_step
from sleighbell.rules.match import Match
from sleighbell.rules.names import read_players
from sleighbell.rules.records import FORMAT, Header
from sleighbell.rules.scene import Scene
from sleighbell.rules.starting import new_seed
from sleighbell.rules.turn import build_turn
from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.reading import read_text
from sleighbell.shared.requests import SaveFile


class _Contents(msgspec.Struct):
    format: int
    header: Header
    steps: list[msgspec.Raw]


def write(scene: Scene, match: Match) -> SaveFile:
    # The seed would give away the throws to come, so it leaves only with a finished game.
    header = match.header if match.over else replace(match.header, seed="")
    steps = [msgspec.Raw(step) for step in scene.archive.store.steps(match.id, 0, -1)]
    content = gzip.compress(msgspec.json.encode(_Contents(FORMAT, header, steps)), 6, mtime=0)
    return SaveFile(f"{match.game.name}-{match.id}.sleighbell", content)


def read(scene: Scene, content: bytes) -> tuple[Match, list[bytes]]:
    """The game in a file, and its steps. One that the table has already keeps its id."""
    contents = records.decode(_unpack(content), _Contents)
    header = replace(contents.header, seed=contents.header.seed or new_seed(scene.house))
    game = game_of(header)
    steps = [read_step(bytes(step), game) for step in contents.steps]
    if not steps:
        raise records.damaged("it has no moves")
    for index, step in enumerate(steps):
        links = [link for link in (step.undo_to, step.redo_to) if link is not None]
        if step.index != index or not all(0 <= link < index for link in links):
            raise records.damaged(f"step {index} is out of order")
        _try_out(changed(scene, match=Match(0, header, game, step)))
    for game_id in range(1, scene.head.games + 1):
        with suppress(Refused):
            known = scene.archive.latest(game_id)
            if known.header.identity == header.identity and known.step == steps[-1]:
                return known, []
    match = Match(scene.head.games + 1, header, game, steps[-1])
    return match, [msgspec.json.encode(step) for step in steps]


def _try_out(scene: Scene) -> None:
    """A state of the right shape can still be nonsense, which must not reach the table."""
    try:
        read_players(scene.playing.seats.players)
        build_turn(scene)
    except Exception:
        raise records.damaged(f"step {scene.playing.step.index} makes no sense") from None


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
