"""Tells a turn that was delivered late from one that is news."""

from collections import deque

from sleighbell.shared.messages import Turn


class TurnOrder:
    """For one table. A sender not met before is believed: its store may be an older backup."""

    def __init__(self) -> None:
        self._senders: deque[str] = deque(maxlen=100)
        self._newest = Turn(rev=0)

    def is_news(self, turn: Turn) -> bool:
        newest = self._newest
        if turn.sender == newest.sender:
            news = (turn.rev, turn.serial) >= (newest.rev, newest.serial)
        else:
            news = turn.sender not in self._senders or turn.rev > newest.rev
        if turn.sender not in self._senders:
            self._senders.append(turn.sender)
        if news:
            self._newest = turn
        return news
