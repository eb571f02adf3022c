"""The `sleighbell` command. Every service starts through here, so it imports nothing heavy."""

import os
import sys

import typer

from sleighbell.cli.flags import Given, read_settings, with_flags
from sleighbell.cli.hearing import hear, models
from sleighbell.cli.play import play
from sleighbell.cli.printing import print_
from sleighbell.cli.serve import SERVICES, service_command
from sleighbell.cli.simulate import simulate
from sleighbell.shared.errors import CannotStart, Refused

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


@app.command("doctor")
@with_flags
def doctor(given: Given) -> None:
    """Check the set-up, and say how to mend it. It takes the flags of `up`."""
    from sleighbell.cli.doctor import examine

    settings = read_settings(given)
    if not examine(settings, own_broker="mqtt" not in given, own_store="redis" not in given):
        raise typer.Exit(1)


app.command("play")(play)
app.command("hear")(hear)
app.command("models")(models)
app.command("simulate")(simulate)
app.command("print")(print_)
for service, summary in SERVICES.items():
    app.command(service, help=summary, rich_help_panel="One service")(service_command(service))


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "up")
    try:
        app(arguments, prog_name="sleighbell")
    except CannotStart as fault:
        print(fault, file=sys.stderr)
        # This status tells a supervisor that starting again will not help.
        sys.exit(os.EX_CONFIG)
    except Refused as refusal:
        sys.exit(str(refusal))
