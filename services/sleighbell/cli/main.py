"""The `sleighbell` command. Each subcommand imports what is heavy only when it is run."""

import gc
import sys
from collections.abc import Callable

import typer

from sleighbell.cli.endings import plain_errors
from sleighbell.cli.flags import Given, file_argument, flag, read_settings, with_flags
from sleighbell.cli.hearing import hear, models
from sleighbell.cli.play import play
from sleighbell.cli.printing import print_
from sleighbell.cli.serve import YOUNG_OBJECTS, serve
from sleighbell.cli.simulate.command import simulate

SERVICES = {
    "dice": "Run only the service that throws the dice.",
    "rules": "Run only the service that judges and saves the game.",
    "voice": "Run only the service that listens and speaks.",
    "display": "Run only the service that serves the pages.",
}

app = typer.Typer(
    help="A hands-free host for Christmas dice games. With no command, it does `up`.",
    add_completion=False,
    # A decorated traceback would show local variables, and with them passwords and seeds.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.command("up")
@with_flags
def up(given: Given) -> None:
    """Start everything. Each flag is also a variable: --data-dir is SLEIGHBELL_DATA_DIR."""
    from sleighbell.cli.up.party import host

    host(read_settings(given), own_broker="mqtt" not in given, own_store="redis" not in given)


def doctor(given: Given) -> None:
    """Check the set-up, and say how to mend it. It takes the flags of `up`."""
    from sleighbell.cli.doctor import examine, examine_hearing

    with_hearing, settings = given.pop("hearing", False), read_settings(given)
    can_play = examine(settings, own_broker="mqtt" not in given, own_store="redis" not in given)
    if with_hearing:
        examine_hearing(settings)
    if not can_play:
        raise typer.Exit(1)


def backup(given: Given) -> None:
    """Write every game and the household to one file. It takes the flags of `up`."""
    from sleighbell.cli.backing_up import back_up

    file = given.pop("file").expanduser()
    print(back_up(read_settings(given), file, own_store="redis" not in given))


def restore(given: Given) -> None:
    """Put back a backup. What it replaces is kept. It takes the flags of `up`."""
    from sleighbell.cli import backing_up

    file = given.pop("file", None)
    settings, own_store = read_settings(given), "redis" not in given
    print(backing_up.restore(settings, file and file.expanduser(), own_store=own_store))


def _alone(service: str) -> Callable[..., None]:
    return with_flags(lambda given: serve(service, read_settings(given)))


HEARING = flag("hearing", bool, None, "Also try each recogniser on made-up speech in noise.")

app.command("doctor")(with_flags(doctor, HEARING))
app.command("backup")(with_flags(backup, file_argument("Where to write it.", required=True)))
app.command("restore")(
    with_flags(restore, file_argument("Default: the newest automatic backup.", required=False))
)
app.command("play")(play)
app.command("hear")(hear)
app.command("models")(models)
app.command("simulate")(simulate)
app.command("print")(print_)
for service, summary in SERVICES.items():
    app.command(service, help=summary, rich_help_panel="One service")(_alone(service))


def main() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "up")
    with plain_errors():
        app(arguments, prog_name="sleighbell")
