"""Reads a game's pictures."""

from pathlib import Path

from sleighbell.shared.media import Picture
from sleighbell.shared.reading import read_text


def read_pictures(folder: Path) -> dict[str, Picture]:
    """Each SVG file, by its name. One of that name in `paper/` is printed in its place."""
    screen, paper = (
        {file.stem: read_text(file.read_bytes()) for file in sorted(each.glob("*.svg"))}
        for each in (folder, folder / "paper")
    )
    return {name: Picture(drawing, paper.get(name, "")) for name, drawing in screen.items()}
