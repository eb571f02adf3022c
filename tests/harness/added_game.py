"""A copy of the rules service with the game that a manual gives, saved where that page says."""

import re
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
RULES = "services/sleighbell/rules"


def with_game_from(manual, folder):
    """Gives the environment in which the product uses the copy."""
    shutil.copytree(ROOT / RULES, folder / RULES)
    files = re.findall(r"(?s)this as `([^`]+)`:\s+```\w+\n(.+?)```", manual.read_text("utf-8"))
    for path, text in files:
        file = folder / (path if path.startswith(RULES) else f"{RULES}/games/{path}")
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, "utf-8")
    return {"PYTHONPATH": folder / "services"}
