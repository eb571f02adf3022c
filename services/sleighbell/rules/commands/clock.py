"""Commands about time: pause, skip, how long is left, and ending on time."""

from msgspec.structs import replace

from sleighbell.rules.commands.command import Commands, bends, in_play
from sleighbell.rules.pace import minutes_left, moves_in
from sleighbell.rules.prompts import table_prompt
from sleighbell.rules.scene import Change, Scene
from sleighbell.shared.errors import Refused
from sleighbell.shared.phrases import Move
from sleighbell.shared.view import Field
from sleighbell.shared.words import counted

COMMANDS = Commands()


def _running(scene: Scene) -> str | None:
    return in_play(scene) or ("The game is paused." if scene.head.paused else None)


def _paused(scene: Scene) -> str | None:
    return None if scene.head.paused else "The game is not paused."


def _can_plan(scene: Scene) -> str | None:
    return bends(scene) if scene.match else None


@COMMANDS.add("pause", "pause", "pause game", "[lets] take a break", gate=_running, label="Pause")
def pause(scene: Scene, _move: Move) -> Change:
    return scene.tell("Paused. Say “resume” when you are ready.", paused=True)


@COMMANDS.add(
    "resume",
    "resume",
    "(resume|continue) [game]",
    "carry on",
    "unpause",
    gate=_paused,
    label="Resume",
)
def resume(scene: Scene, _move: Move) -> Change:
    return scene.tell(scene.playing.prompt, paused=False)


@COMMANDS.add(
    "skip",
    "skip",
    "skip (this turn|turn|my turn|me|him|her|them|{player})",
    gate=lambda scene: bends(scene) or _running(scene),
    cost="high",
    label="Skip this turn",
)
def skip(scene: Scene, move: Move) -> Change:
    match, seat = scene.playing, scene.playing.seat
    assert seat is not None
    name = match.seats.name(seat)
    if "player" in move.values and move.number("player") != seat:
        raise Refused(f"Only the player who is up can be skipped, and that is {name}.")
    skipped = match.change(match.evening.skip(match.state), "move", f"skip {name}")
    return scene.go_on(skipped, f"Skipping {name}.")


@COMMANDS.add(
    "last-lap",
    "last lap",
    "(final lap|[make this] last round|make this last lap)",
    gate=bends,
    cost="high",
    label="Last lap",
)
def last_lap(scene: Scene, _move: Move) -> Change:
    match = scene.playing
    return scene.go_on(match.change(match.evening.last_lap(match.state), "move", "last lap"))


@COMMANDS.add(
    "time-left",
    "how long is left",
    "how (much longer|long will it take|much time is left|long to go)",
    gate=_can_plan,
    cost="free",
    label="How long is left?",
)
def time_left(scene: Scene, _move: Move) -> Change:
    if scene.match is None:
        return scene.tell(table_prompt(scene))
    minutes = minutes_left(scene.head, scene.match.game, scene.match.state)
    return scene.tell(f"About {counted(minutes, 'minute')} at this pace.")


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
def fit(scene: Scene, move: Move) -> Change:
    minutes, match = move.number("minutes"), scene.match
    if minutes < 1:
        raise Refused("Give me at least a minute, or say “last lap”.")
    if match is None:
        line = f"I will fit the game into {counted(minutes, 'minute')}."
        return scene.tell(line, lobby=replace(scene.head.lobby, minutes=minutes))
    if (needed := minutes_left(scene.head, match.game, match.state)) <= minutes:
        return scene.tell(f"That is enough: we need about {counted(needed, 'minute')}.")
    fitted = match.evening.fit(match.state, moves_in(scene.head, match.game, minutes))
    return scene.go_on(match.change(fitted, "move", f"finish in {counted(minutes, 'minute')}"))
