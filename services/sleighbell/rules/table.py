"""A table: it takes one input at a time, commits what follows, and only then shows it."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace as changed
from functools import cached_property

import msgspec
from msgspec.structs import replace

from sleighbell.rules import desk, judging, records, save_file, understanding
from sleighbell.rules.archive import Archive
from sleighbell.rules.commands.manners import prefer
from sleighbell.rules.game import Faces
from sleighbell.rules.games import find_game
from sleighbell.rules.pace import Stopwatch
from sleighbell.rules.prompts import what_to_say
from sleighbell.rules.records import Head
from sleighbell.rules.scene import Change, House, Scene
from sleighbell.rules.sealing import seal
from sleighbell.rules.starting import options_at, start
from sleighbell.rules.store import REMEMBERED_COMMANDS, Commit, Store
from sleighbell.rules.turn import build_turn
from sleighbell.rules.wording import say
from sleighbell.shared import requests
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import Command, RollRequest, Turn


class Table:
    def __init__(
        self, store: Store, house: House, clock: Callable[[], float] | None = None
    ) -> None:
        self._store = store
        self._stopwatch = Stopwatch(clock) if clock else None
        stored, commands = store.open()
        self._done = deque(commands, REMEMBERED_COMMANDS)
        head, archive = records.decode(stored, Head) if stored else Head(), Archive(store)
        self.scene = Scene(head, None, house, archive)
        try:
            match = None if head.game_id is None else archive.latest(head.game_id)
            self.scene = changed(self.scene, match=match)
        except Refused as refusal:
            line = f"The game that was in play cannot be opened. {refusal}"
            self._commit(self.scene.tell(line, game_id=None))

    @cached_property
    def turn(self) -> Turn:
        return build_turn(self.scene)

    @property
    def roll_request(self) -> RollRequest | None:
        match = self.scene.match
        if match and (throw := match.awaited_throw):
            return RollRequest(self.scene.head.rev, throw.dice, match.throw_key(throw))
        return None

    @property
    def moves_by_itself(self) -> bool:
        head, match = self.scene.head, self.scene.match
        return bool(match and match.moves_by_itself and not (head.paused or head.confirming))

    def handle(self, command: Command) -> msgspec.Struct | None:
        """Carry out a command, once however often it is sent, or raise Refused."""
        request = command.request
        if [command.text, command.choice, request].count(None) != 2:
            raise Refused("A command needs exactly one of text, choice and request.", "invalid")
        if isinstance(request, desk.Enquiry):
            return desk.answer(self.scene, request)
        if isinstance(request, requests.ImportSave):
            return self._import(request.content)
        if command.id not in self._done and not isinstance(request, requests.Refresh):
            self._obey(command)
        return None

    def land(self, faces: Faces) -> None:
        """Take the result of the roll request."""
        change = self.scene.go_on(self.scene.playing.land(faces))
        head = replace(change.head, throws=change.head.throws + 1)
        self._commit(change._replace(head=head, continues=True))

    def move_by_itself(self) -> None:
        self._commit(self.scene.go_on(self.scene.playing.play_by_itself()))

    def _obey(self, command: Command) -> None:
        scene, request = self.scene, command.request
        if isinstance(request, requests.StartGame):
            game = find_game(request.game)
            options = options_at(scene.house, game, request.options, request.rules)
            self._commit(start(scene, game, request.players, options), command.id)
        elif isinstance(request, requests.OpenSave):
            match = scene.archive.latest(request.game_id)
            line = say(f"Back to {match.game.title}. {match.prompt}")
            self._commit(Change(replace(scene.head, game_id=match.id), match, [line]), command.id)
        elif isinstance(request, requests.SetPreferences):
            self._commit(prefer(scene, request.changes)._replace(continues=True), command.id)
        else:
            try:
                self._make_move(command)
            except Refused as refusal:
                if refusal.reason != "invalid":
                    raise Refused(f"{refusal} {what_to_say(scene)}", refusal.reason) from None
                # It names its own fix. As a phrase it was well formed, only not legal.
                raise Refused(str(refusal), "invalid" if request else "illegal") from None

    def _make_move(self, command: Command) -> None:
        scene, head = self.scene, self.scene.head
        stale = Refused("The game has moved on since then.", "stale")
        # Since the last human input only the host has moved, so "pause" or "undo" still holds.
        overtaken = command.rev is not None and not head.input_rev <= command.rev <= head.rev
        try:
            meant = self._understand(command)
        except Refused:
            if overtaken:
                raise stale from None
            raise
        asked = judging.is_question(scene, meant.move)
        in_game = judging.is_game_move(scene, meant.move)
        if overtaken and not (asked and command.source == "voice"):
            raise stale
        if in_game and command.rev not in (None, head.rev):
            raise stale
        change = judging.judge(scene, meant)._replace(asked=asked)
        if in_game and self._stopwatch:
            timed = self._stopwatch.note_move(change.head, scene.playing.game)
            change = change._replace(head=timed)
        self._commit(change, command.id)

    def _understand(self, command: Command) -> understanding.Meant:
        if isinstance(command.request, requests.FillForm):
            return understanding.from_form(self.turn, command.request)
        if command.choice is not None:
            return understanding.from_choice(self.scene, self.turn, command.choice)
        return understanding.from_text(self.scene, self.turn, command.text or "")

    def _import(self, content: bytes) -> requests.SaveSummary:
        match, steps = save_file.read(self.scene, content)
        if match.id > self.scene.head.games:
            head, encode = replace(self.scene.head, games=match.id), msgspec.json.encode
            self._store.commit(Commit(encode(head), "", match.id, encode(match.header), steps))
            self.scene = changed(self.scene, head=head)
        return desk.summary(match)

    def _commit(self, change: Change, command_id: str = "") -> None:
        scene, commit = seal(self.scene, change, command_id)
        self._store.commit(commit)
        self.scene = scene
        if command_id:
            self._done.append(command_id)
        vars(self).pop("turn", None)
