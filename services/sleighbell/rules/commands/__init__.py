"""The commands that belong to the table, and so are the same in every game.

Each group is a module, with its words in the TOML file of the same name.
"""

from sleighbell.rules.commands import (
    clock,
    evening,
    lobby,
    manners,
    mistakes,
    options,
    questions,
    seating,
    teaching,
)
from sleighbell.rules.commands.command import TableCommand

GROUPS = tuple(
    module.COMMANDS
    for module in (mistakes, questions, teaching, clock, seating, manners, evening, lobby, options)
)
COMMANDS: dict[str, TableCommand] = {name: it for group in GROUPS for name, it in group.items()}
