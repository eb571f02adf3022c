"""A table: it takes one input at a time, commits what follows, and only then shows it."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace as changed
from functools import cached_property

import msgspec
from msgspec.structs import replace

from sleighbell.rules.commands.manners import prefer
from sleighbell.rules.game import Faces
from sleighbell.rules.games import find_game
from sleighbell.rules.pipeline import enquiries, judge_move, match_phrase
from sleighbell.rules.pipeline.build_turn import build_turn
from sleighbell.rules.pipeline.commit_move import seal
from sleighbell.rules.play.pace import Stopwatch
from sleighbell.rules.play.past_games import PastGames
from sleighbell.rules.play.prompts import what_to_say
from sleighbell.rules.play.starting import options_at, start
from sleighbell.rules.play.table_state import Change, Defaults, TableState
from sleighbell.rules.storage import records, save_file
from sleighbell.rules.storage.records import Head
from sleighbell.rules.storage.store import REMEMBERED_COMMANDS, Commit, Store
from sleighbell.rules.wording import say
from sleighbell.shared import requests
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import Command, RollRequest, Turn


class Table:
    def __init__(
        self, store: Store, defaults: Defaults, clock: Callable[[], float] | None = None
    ) -> None:
        self._store = store
        self._stopwatch = Stopwatch(clock) if clock else None
        stored, commands = store.open()
        self._done = deque(commands, REMEMBERED_COMMANDS)
        head, past_games = records.decode(stored, Head) if stored else Head(), PastGames(store)
        self.state = TableState(head, None, defaults, past_games)
        try:
            running = None if head.game_id is None else past_games.latest(head.game_id)
            self.state = changed(self.state, running=running)
        except Refused as refusal:
            line = f"The game that was in play cannot be opened. {refusal}"
            self._commit(self.state.tell(line, game_id=None))

    @cached_property
    def turn(self) -> Turn:
        return build_turn(self.state)

    @property
    def roll_request(self) -> RollRequest | None:
        running = self.state.running
        if running and (throw := running.awaited_throw):
            return RollRequest(self.state.head.rev, throw.dice, running.throw_key(throw))
        return None

    @property
    def moves_by_itself(self) -> bool:
        head, running = self.state.head, self.state.running
        return bool(running and running.moves_by_itself and not (head.paused or head.confirming))

    def handle(self, command: Command) -> msgspec.Struct | None:
        """Carry out a command, once however often it is sent, or raise Refused."""
        request = command.request
        if [command.text, command.choice, request].count(None) != 2:
            raise Refused("A command needs exactly one of text, choice and request.", "invalid")
        if isinstance(request, enquiries.Enquiry):
            return enquiries.answer(self.state, request)
        if isinstance(request, requests.ImportSave):
            return self._import(request.content)
        if command.id not in self._done and not isinstance(request, requests.Refresh):
            self._obey(command)
        return None

    def land(self, faces: Faces) -> None:
        """Take the result of the roll request."""
        change = self.state.go_on(self.state.playing.land(faces))
        head = replace(change.head, throws=change.head.throws + 1)
        self._commit(change._replace(head=head, continues=True))

    def move_by_itself(self) -> None:
        self._commit(self.state.go_on(self.state.playing.play_by_itself()))

    def _obey(self, command: Command) -> None:
        state, request = self.state, command.request
        if isinstance(request, requests.StartGame):
            game = find_game(request.game)
            options = options_at(state.defaults, game, request.options, request.rules)
            self._commit(start(state, game, request.players, options), command.id)
        elif isinstance(request, requests.OpenSave):
            running = state.past_games.latest(request.game_id)
            line = say(f"Back to {running.game.title}. {running.prompt}")
            self._commit(
                Change(replace(state.head, game_id=running.id), running, [line]), command.id
            )
        elif isinstance(request, requests.SetPreferences):
            self._commit(prefer(state, request.changes)._replace(continues=True), command.id)
        else:
            try:
                self._make_move(command)
            except Refused as refusal:
                if refusal.reason != "invalid":
                    raise Refused(f"{refusal} {what_to_say(state)}", refusal.reason) from None
                # It names its own fix. As a phrase it was well formed, only not legal.
                raise Refused(str(refusal), "invalid" if request else "illegal") from None

    def _make_move(self, command: Command) -> None:
        state, head = self.state, self.state.head
        stale = Refused("The game has moved on since then.", "stale")
        # Since the last human input only the host has moved, so "pause" or "undo" still holds.
        overtaken = command.rev is not None and not head.input_rev <= command.rev <= head.rev
        try:
            meant = self._understand(command)
        except Refused:
            if overtaken:
                raise stale from None
            raise
        asked = judge_move.is_question(state, meant.move)
        in_game = judge_move.is_game_move(state, meant.move)
        if overtaken and not (asked and command.source == "voice"):
            raise stale
        if in_game and command.rev not in (None, head.rev):
            raise stale
        change = judge_move.judge(state, meant)._replace(asked=asked)
        if in_game and self._stopwatch:
            timed = self._stopwatch.note_move(change.head, state.playing.game)
            change = change._replace(head=timed)
        self._commit(change, command.id)

    def _understand(self, command: Command) -> match_phrase.Meant:
        if isinstance(command.request, requests.FillForm):
            return match_phrase.from_form(self.turn, command.request)
        if command.choice is not None:
            return match_phrase.from_choice(self.state, self.turn, command.choice)
        return match_phrase.from_text(self.state, self.turn, command.text or "")

    def _import(self, content: bytes) -> requests.SaveSummary:
        running, steps = save_file.read(self.state, content)
        if running.id > self.state.head.games:
            head, encode = replace(self.state.head, games=running.id), msgspec.json.encode
            self._store.commit(Commit(encode(head), "", running.id, encode(running.header), steps))
            self.state = changed(self.state, head=head)
        return enquiries.summary(running)

    def _commit(self, change: Change, command_id: str = "") -> None:
        state, commit = seal(self.state, change, command_id)
        self._store.commit(commit)
        self.state = state
        if command_id:
            self._done.append(command_id)
        vars(self).pop("turn", None)
