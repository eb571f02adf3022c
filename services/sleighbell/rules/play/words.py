"""What the table says and understands outside any game or command."""

from pathlib import Path

from sleighbell.rules.game import read_wording

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
