"""The commands that belong to the table, and so are the same in every game."""

from sleighbell.rules.commands import clock, lobby, manners, mistakes, questions, seating
from sleighbell.rules.commands.command import TableCommand

COMMANDS: dict[str, TableCommand] = {
    command.saying.intent: command
    for module in (mistakes, questions, clock, seating, manners, lobby)
    for command in module.COMMANDS
}
