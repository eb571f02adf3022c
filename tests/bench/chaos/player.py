"""Makes moves as a careful client does: again and again, until one is acknowledged."""

import http.client
import queue
import uuid

from sleighbell.shared.bus import Bus
from sleighbell.shared.client import RESEND_SECONDS
from sleighbell.shared.messages import Command, Reply
from sleighbell.shared.settings import Settings
from tests.harness.product import state
from tests.harness.waiting import until


class Broken(Exception):
    """The product broke its promise."""


def settled_view(api):
    """The view, if the pages answer and the host is not in the middle of a move."""
    try:
        status, view = api.request("/api/view")
    except (OSError, ValueError, http.client.HTTPException):
        return None
    return view if status == 200 and not view["busy"] else None


class Player:
    def __init__(self, product):
        self._product = product
        self._replies = {}
        self._bus = Bus(Settings(mqtt=product.mqtt))
        self._bus.on(Reply, self._deliver)

    def _deliver(self, reply):
        if reply.id in self._replies:
            self._replies[reply.id].put(reply)

    def __enter__(self):
        self._bus.start()
        return self

    def __exit__(self, *_):
        self._bus.stop()

    def by_page(self, phrase, rev):
        """Each try is a new command, so only the revision keeps the move from being doubled."""

        def answered():
            try:
                status, answer = self._product.request("/api/say", {"text": phrase, "rev": rev})
            except (OSError, ValueError, http.client.HTTPException):
                return False
            if status not in (200, 409, 503):
                raise Broken(f"{phrase!r} gave {status}: {answer}")
            if status == 200 and answer["rev"] <= rev:
                raise Broken(f"{phrase!r} was answered with the view from before it.")
            # 409 says that an earlier try got through. The view is checked afterwards.
            return status != 503

        until(answered, f"an answer to {phrase!r} from the page")

    def by_bus(self, phrase, _rev):
        """The command names no revision, so only its id keeps the move from being doubled."""
        command = Command(uuid.uuid4().hex, text=phrase)
        replies = self._replies[command.id] = queue.SimpleQueue()

        def answered():
            self._bus.publish(command)
            try:
                reply = replies.get(timeout=RESEND_SECONDS if self._bus.connected else 0)
            except queue.Empty:
                return False
            if reply.error and reply.reason != "unavailable":
                raise Broken(f"{phrase!r} was refused: {reply.error}")
            return not reply.error

        until(answered, f"an answer to {phrase!r} from the bus")

    def expect(self, expected, seconds):
        """The view, once it shows this state."""

        def reached():
            view = settled_view(self._product)
            return view if view and state(view) == expected else None

        try:
            return until(reached, seconds=seconds)
        except TimeoutError:
            view = settled_view(self._product) or {}
            wrong = {
                key: (view.get(key), it) for key, it in expected.items() if view.get(key) != it
            }
            raise Broken(f"The game has gone astray (found, expected): {wrong}") from None
