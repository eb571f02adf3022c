"""Makes a change final: gives it its revision and numbered lines, and the records to store."""

import zlib
from dataclasses import replace as changed

import msgspec
from msgspec.structs import replace

from sleighbell.rules import announcing
from sleighbell.rules.records import Head
from sleighbell.rules.scene import Change, Scene
from sleighbell.rules.store import Commit
from sleighbell.shared.view import Line

# A turn carries at least so many of the latest lines, and all since the last command.
RECENT_LINES = 8


def seal(before: Scene, change: Change, command_id: str) -> tuple[Scene, Commit]:
    """The scene that follows, once the commit is safe in the store."""
    head, match = _revised(before, change, by_a_person=bool(command_id)), change.match
    taught = match.step.lessons if match else ()
    says = announcing.select(change.lines, head.preferences.chattiness, taught)
    first = head.lines[-1].n + 1 if head.lines else 1
    variety = zlib.crc32(str(match.step.index if match else 0).encode())
    players = match.seats.players if match else head.lobby.players
    lines = announcing.number(says, first, variety, players, asked=change.asked)
    head = _with_lines(head, lines, head.news_from if change.continues else first)

    commit = Commit(msgspec.json.encode(head), command_id)
    if match and change.stepped:
        lessons = (*taught, *(line.lesson for line in says if line.lesson))
        texts = tuple(line.text for line in lines)
        match = match.at(replace(match.step, rev=head.rev, lines=texts, lessons=lessons))
        header = msgspec.json.encode(match.header) if match.step.index == 0 else b""
        steps = [msgspec.json.encode(match.step)]
        commit = commit._replace(game_id=match.id, header=header, steps=steps)
    return changed(before, head=head, match=match), commit


def _revised(before: Scene, change: Change, *, by_a_person: bool) -> Head:
    """The revision rises when what the table waits for changes, and not for talk or settings."""
    head, match = change.head, change.match
    if match is before.match:
        waited_for = [(h.paused, h.confirming, h.lobby) for h in (before.head, head)]
        if waited_for[0] == waited_for[1]:
            return head
    elif match is None or match.over or head.game_id != before.head.game_id:
        head = replace(head, paused=False, confirming=None)
    rev = head.rev + 1
    return replace(head, rev=rev, input_rev=rev if by_a_person else head.input_rev)


def _with_lines(head: Head, lines: tuple[Line, ...], news_from: int) -> Head:
    said = (*head.lines, *lines)
    news = sum(line.n >= news_from for line in said)
    return replace(head, lines=said[-max(RECENT_LINES, news) :], news_from=news_from)
