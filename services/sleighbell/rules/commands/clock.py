"""Commands about time: pause, skip, how long is left, and ending on time."""

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands, bends, in_play
from sleighbell.rules.play.pace import minutes_left, moves_in
from sleighbell.rules.play.prompts import table_prompt
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move
from sleighbell.shared.view import Field
from sleighbell.shared.words import counted

COMMANDS = Commands()


def _running(table: TableState) -> str | None:
    return in_play(table) or ("The game is paused." if table.head.paused else None)


def _paused(table: TableState) -> str | None:
    return None if table.head.paused else "The game is not paused."


def _can_plan(table: TableState) -> str | None:
    return bends(table) if table.running else None


@COMMANDS.add("pause", "pause", "pause game", "[lets] take a break", gate=_running, label="Pause")
def pause(table: TableState, _move: Move) -> Change:
    return table.tell("Paused. Say “resume” when you are ready.", paused=True)


@COMMANDS.add(
    "resume",
    "resume",
    "(resume|continue) [game]",
    "carry on",
    "unpause",
    gate=_paused,
    label="Resume",
)
def resume(table: TableState, _move: Move) -> Change:
    return table.tell(table.playing.prompt, paused=False)


@COMMANDS.add(
    "skip",
    "skip",
    "skip (this turn|turn|my turn|me|him|her|them|{player})",
    gate=lambda table: bends(table) or _running(table),
    cost="high",
    label="Skip this turn",
)
def skip(table: TableState, move: Move) -> Change:
    running, seat = table.playing, table.playing.seat
    assert seat is not None
    name = running.seats.name(seat)
    if "player" in move.values and move.number("player") != seat:
        raise Refused(f"Only the player who is up can be skipped, and that is {name}.")
    skipped = running.change(running.evening.skip(running.state), "move", f"skip {name}")
    return table.go_on(skipped, f"Skipping {name}.")


@COMMANDS.add(
    "last-lap",
    "last lap",
    "(final lap|[make this] last round|make this last lap)",
    gate=bends,
    cost="high",
    label="Last lap",
)
def last_lap(table: TableState, _move: Move) -> Change:
    running = table.playing
    return table.go_on(running.change(running.evening.last_lap(running.state), "move", "last lap"))


@COMMANDS.add(
    "time-left",
    "how long is left",
    "how (much longer|long will it take|much time is left|long to go)",
    gate=_can_plan,
    cost="free",
    label="How long is left?",
)
def time_left(table: TableState, _move: Move) -> Change:
    if table.running is None:
        return table.tell(table_prompt(table))
    minutes = minutes_left(table.head, table.running.game, table.running.state)
    return table.tell(f"About {counted(minutes, 'minute')} at this pace.")


@COMMANDS.add(
    "fit",
    "we [only] have [only|about|got] {minutes:number} (minutes|minute) [left]",
    "we [only] have [only|about|got] {minutes:hours} [left]",
    "(finish|end) in {minutes:number} minutes",
    gate=_can_plan,
    cost="high",
    label="Finish on time",
    fields=(Field("minutes", "Minutes", "number", least=1, most=199),),
)
def fit(table: TableState, move: Move) -> Change:
    minutes, running = move.number("minutes"), table.running
    if minutes < 1:
        raise Refused("Give me at least a minute, or say “last lap”.")
    if running is None:
        line = f"I will fit the game into {counted(minutes, 'minute')}."
        return table.tell(line, lobby=replace(table.head.lobby, minutes=minutes))
    if (needed := minutes_left(table.head, running.game, running.state)) <= minutes:
        return table.tell(f"That is enough: we need about {counted(needed, 'minute')}.")
    fitted = running.evening.fit(running.state, moves_in(table.head, running.game, minutes))
    return table.go_on(running.change(fitted, "move", f"finish in {counted(minutes, 'minute')}"))
