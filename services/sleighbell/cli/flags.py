"""Every setting as a flag and a SLEIGHBELL_<FLAG> variable, declared once for all commands."""

import inspect
import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.settings import Engine, Settings, WhisperSize

# The settings that the host gave, by their names in Settings.
Given = dict[str, Any]

WHISPER_SIZE_HELP = "Accepted for older set-ups. There is one Whisper model."


def variable(name: str) -> str:
    return f"SLEIGHBELL_{name.upper()}"


def flag(name: str, kind: Any, metavar: str | None, text: str, **range: int) -> inspect.Parameter:
    option = typer.Option(
        f"--{name.replace('_', '-')}",
        envvar=variable(name),
        metavar=metavar,
        help=text,
        show_default=False,
        show_envvar=False,
        **range,  # type: ignore[arg-type]
    )
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, option],
    )


FLAGS = (
    flag("host", str, "ADDRESS", "Where the pages are served. Default: every network."),
    flag("port", int, "N", f"The pages' port. Default: {Settings.port}.", min=1, max=65535),
    flag(
        "https_port",
        int,
        "N",
        "The HTTPS port, for a browser's microphone; 0 is off. Default: the one after --port.",
        min=0,
        max=65535,
    ),
    flag("public_host", str, "ADDRESS", "The address to show to phones, as from a container."),
    flag("data_dir", Path, "FOLDER", "Where games are saved."),
    flag("table", str, "NAME", "The table's name. Rules and dice take '*' for every table."),
    flag("share", str, "I/N", "With --table '*', the part of the tables to serve, such as 2/3."),
    flag("code", str, "CODE", "The code that phones need. Default: one is made and kept."),
    flag("seed", int, "N", "Makes the dice repeatable."),
    flag("mqtt", str, "URL", "A broker of your own: mqtt://user:password@host:1883, or mqtts://."),
    flag("redis", str, "URL", "A Redis of your own: redis://:password@host:6379, or rediss://."),
    flag("engine", Engine, None, "The speech recogniser. Default: auto."),
    flag("vosk_model", Path, "FOLDER", "An unpacked Vosk model to use."),
    flag("whisper_size", WhisperSize, None, WHISPER_SIZE_HELP),
    flag("no_mic", bool, None, "Leave this machine's microphone alone."),
    flag("no_speaker", bool, None, "Leave this machine's speaker alone."),
    flag("audio_in", Path, "FILE", "Listen to a recording in place of the microphone."),
    flag("show_hearing", bool, None, "Print what each utterance was taken for, talk included."),
    flag("rules", str, "FILE", "House rules for new games: a TOML file, or a set's name."),
    flag("dice", Literal["virtual", "real"], None, "Whose dice are thrown. Default: virtual."),
    flag("pace", float, "X", "Scales the pauses of automatic play; 0 plays at once.", min=0),
    flag("discovery", bool, None, "Announce the table to Home Assistant."),
)


def file_argument(text: str, *, required: bool) -> inspect.Parameter:
    argument = typer.Argument(
        metavar="FILE" if required else "[FILE]", help=text, show_default=False
    )
    return inspect.Parameter(
        "file",
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if required else None,
        annotation=Annotated[Path | None, argument],
    )


def with_flags(act: Callable[[Given], None], *own: inspect.Parameter) -> Callable[..., None]:
    """Make a command that takes every flag, and any of its own."""

    def command(**values: Any) -> None:
        act({name: value for name, value in values.items() if value is not None})

    command.__signature__ = inspect.Signature((*own, *FLAGS))  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in (*own, *FLAGS)}
    command.__doc__ = act.__doc__
    return command


def read_settings(given: Given) -> Settings:
    values: Given = {
        name: value.expanduser().absolute() if isinstance(value, Path) else value
        for name, value in given.items()
    }
    if "share" in values:
        values["share"] = _read_share(values["share"])
    if not math.isfinite(values.get("pace", 1)):
        raise CannotStart("--pace needs an ordinary number, such as 0.5 for twice as fast.")
    return Settings(**values)


def _read_share(text: str) -> tuple[int, int]:
    try:
        index, count = map(int, text.split("/"))
    except ValueError:
        raise CannotStart(
            f"--share cannot be {text!r}. Write --share 2/3 for the second of three."
        ) from None
    return index, count
