"""What must hold in every game, whatever is played."""

import random

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from sleighbell.cli.local import LocalTable
from sleighbell.rules.game import Choose
from sleighbell.rules.games import all_games
from sleighbell.rules.pipeline.match_phrase import from_text
from sleighbell.shared.errors import Refused
from sleighbell.shared.messages import Turn
from sleighbell.shared.requests import FillForm
from sleighbell.shared.words import spell

NAMES = [
    "Ann",
    "Bob",
    "José",
    "Mary-Kate",
    "Grandpa Joe",
    "Roll",
    "Two",
    "Player One",
    "🎅",
    "Undo",
]
VARIATIONS = {
    "twelve-days": [{}, {"auto_keep": False, "rounds": "short"}, {"dice": "real", "rounds": 4}],
    "sleigh-ride": [{}, {"tags": False}, {"blizzard": "choose", "gifts": 3}, {"dice": "real"}],
    "left-sleigh-right": [{}, {"chips": 1}, {"dice": "real"}],
    "snowman": [{}, {"in_order": True, "pairs": True, "head_start": True, "dice": "real"}],
    "dice-swap": [{}, {"tags": False, "dice": "real", "bonus_gifts": 1, "laps": 3}],
    "doubles": [{"minutes": 1, "deal": True}, {"minutes": 1, "dice": "real"}],
    "pakkeleg": [{"minutes": 1, "gifts": 1}, {"minutes": 1, "dice": "real", "keep_one": True}],
    "white-elephant": [{}, {"yankee": True, "tags": False}],
}
SET_UPS = [(game, options) for game in all_games() for options in VARIATIONS.get(game, [{}])]


def names_for(count):
    return [*NAMES, *(f"Guest {letter}" for letter in "BCDEFGHIJKLMNO")][:count]


def check_gifts_and_chips(table):
    running = table.table.state.running
    assert [*running.game.flow.broken_rules(running.state)] == []
    turn, running = table.turn, table.table.state.running
    ring = turn.board.ring
    if turn.players[0].gifts is not None:
        held = [gift.key for player in turn.players for gift in player.gifts]
        everything = sorted(held + [gift.key for gift in ring.sleigh])
        options = running.header.options
        count = options["gifts"] * len(turn.players) + options["bonus_gifts"]
        assert everything == list(range(1, count + 1))
        if turn.game == "sleigh-ride" and running.state.phase != "picking":
            assert {len(hand) for hand in running.state.hands} <= {1, 2}
        assert not (turn.over and ring.sleigh)
    assert all(player.chips is None or player.chips >= 0 for player in turn.players)


def chips_in_play(turn):
    return sum(player.chips for player in turn.players) + turn.board.ring.sleigh_chips


@pytest.mark.parametrize(
    ("game", "options", "players"),
    [
        *((game, options, players) for game, options in SET_UPS for players in (3, 4, 10)),
        *((game, VARIATIONS.get(game, [{}])[0], 24) for game in all_games()),
    ],
    ids=str,
)
def test_random_legal_play_keeps_every_invariant_and_ends(game, options, players):
    chance, table = random.Random(f"{game}{options}{players}"), LocalTable(seed=players)
    turn = table.start(game, names_for(players), options)
    for _ in range(5000):
        state, running = table.table.state, table.table.state.running
        check_gifts_and_chips(table)
        if turn.players[0].chips is not None:
            assert chips_in_play(turn) == players * options.get("chips", 3)
        stored = msgspec.json.encode(running.state)
        assert msgspec.json.decode(stored, type=running.game.state_type) == running.state
        assert msgspec.json.decode(msgspec.json.encode(turn), type=Turn).view() == turn.view()
        if turn.over:
            return
        assert len({choice.id for choice in turn.choices}) == len(turn.choices) > 0
        grammar = turn.grammar()
        for choice in turn.choices:
            assert {grammar.match(phrase).intent for phrase in choice.phrases} == {choice.id}
        phrase = chance.choice(chance.choice(turn.choices).phrases)
        if isinstance(running.question, Choose):
            assert from_text(state, turn, phrase).move in [o.move for o in running.question.offers]
        turn = table.say(phrase)
    pytest.fail("the game did not end")


class MessyEvening(RuleBasedStateMachine):
    """Moves, undo, redo, corrections, joins and leaves, in any order."""

    @initialize(set_up=st.sampled_from(SET_UPS), players=st.integers(3, 5), seed=st.integers(0, 99))
    def start(self, set_up, players, seed):
        game, options = set_up
        self.table = LocalTable(seed)
        self.rev = self.table.start(game, NAMES[:players], options).rev

    @precondition(lambda self: self.table.turn.choices)
    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=25))
    def play(self, picks):
        for pick in picks:
            if choices := self.table.turn.choices:
                self.table.send(choice=choices[pick % len(choices)].id)

    @rule(phrase=st.sampled_from(["undo", "undo", "redo", "skip", "last lap", "hint", "repeat"]))
    def say(self, phrase):
        self.try_to(text=phrase)

    @rule(chance=st.integers(0, 10**6).map(random.Random))
    def fill_in_a_form(self, chance):
        turn = self.table.turn
        form = chance.choice(turn.forms)
        answers = {
            "player": lambda _: chance.choice(turn.players).name,
            "number": lambda field: chance.randint(field.least, 8),
            "pick": lambda field: chance.choice(field.picks).value,
            "text": lambda _: f"Cousin {spell(chance.randrange(99))}",
        }
        asked = [field for field in form.fields if field.value != "" or chance.random() < 0.5]
        self.try_to(request=FillForm(form.id, {f.key: answers[f.kind](f) for f in asked}))

    @rule()
    def undo_then_redo_restores_the_state(self):
        running = self.table.table.state.running
        if running.step.undo_to is not None:
            self.table.say("undo")
            self.table.say("redo")
            restored = self.table.table.state.running
            assert (restored.state, restored.step.throws) == (running.state, running.step.throws)

    @invariant()
    def nothing_is_lost_and_somebody_present_can_move(self):
        turn = self.table.turn
        check_gifts_and_chips(self.table)
        assert turn.rev >= self.rev
        self.rev = turn.rev
        assert turn.over or turn.choices
        assert turn.over or turn.player in [p.name for p in turn.players if not p.away]

    def teardown(self):
        chance = random.Random(0)
        for _ in range(3000):
            if not hasattr(self, "table") or self.table.turn.over:
                return
            self.table.send(choice=chance.choice(self.table.turn.choices).id)
        pytest.fail("the game could not be ended")

    def try_to(self, **command):
        before = self.table.table.turn
        try:
            self.table.send(**command)
        except Refused:
            assert self.table.table.turn == before


TestMessyEvening = MessyEvening.TestCase
TestMessyEvening.settings = settings(
    max_examples=60,
    stateful_step_count=40,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
