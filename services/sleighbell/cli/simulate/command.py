"""`sleighbell simulate`: how long a game takes with these rules, and how styles of play compare."""

from pathlib import Path
from typing import Annotated

import typer

from sleighbell.cli.play import Rules


def simulate(
    game: Annotated[str, typer.Argument(help="The game to play.")] = "sleigh-ride",
    players: Annotated[
        int | None, typer.Option(min=1, max=24, help="How many; 6 if not given.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 500,
    styles: Annotated[
        str, typer.Option(help="How the seats play, such as hard,points. Repeated round the table.")
    ] = "random",
    rules: Rules = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 1,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE.svg", help="Also draw the plot to this file.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play many games, and report how long they take and who wins."""
    import msgspec
    from rich.console import Console
    from rich.progress import track

    from sleighbell.cli.simulate import report
    from sleighbell.cli.simulate.games import play_game, styles_of
    from sleighbell.rules import house_rules
    from sleighbell.rules.games import find_game
    from sleighbell.rules.options import read_keyword
    from sleighbell.rules.play import pace, starting
    from sleighbell.rules.storage.records import Head
    from sleighbell.shared.errors import Refused

    if plot and plot.suffix.lower() != ".svg":
        raise Refused(f"The plot is drawn as SVG. Name it {plot.stem}.svg.", "invalid")
    chosen = find_game(game)
    text = house_rules.load(rules) if rules else ""
    options = house_rules.options_for(chosen, text, {"dice": "virtual"})
    named = [read_keyword("--styles", s, styles_of(chosen)) for s in styles.split(",")]
    count = players or (len(named) if len(named) > 1 else 6)
    seats = [named[seat % len(named)] for seat in range(count)]

    console = Console(stderr=True)
    numbers = track(
        range(games), "Playing", console=console, transient=True, disable=not console.is_terminal
    )
    results = [play_game(chosen, options, report.seated(seats, n), f"{seed}/{n}") for n in numbers]
    minutes = pace.minutes_left(Head(), chosen, starting.rehearse(chosen, count, options))
    figures = report.figures(results, seats) | {"game": chosen.name, "minutes": minutes}
    turns = [result.measures.get("turns", 0) for result in results]
    unit, lengths = (
        ("turns", turns) if len(set(turns)) > 1 else ("moves", [r.moves for r in results])
    )
    title = f"{chosen.about.title}: {games} games of {count} players, in {unit}"
    print(
        msgspec.json.encode(figures).decode() if json else report.as_text(title, figures, lengths)
    )
    if plot:
        try:
            plot.write_text(report.as_svg(title, unit, lengths), encoding="utf-8")
        except OSError as error:
            raise Refused(f"Cannot write {plot}: {error.strerror}. Choose another place.") from None
