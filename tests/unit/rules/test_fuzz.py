"""Whatever comes in, the answer is a result or a refusal, never a crash."""

import contextlib
import random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sleighbell.cli.local import LocalTable
from sleighbell.rules import house_rules
from sleighbell.rules.games import all_games
from sleighbell.shared import messages
from sleighbell.shared.errors import Refused
from sleighbell.shared.patterns import NUMBER, TEXT, Either, Slot, parse
from sleighbell.shared.reading import read_json, read_text
from sleighbell.shared.words import spell
from tests.unit.rules.stage import NAMES
from tests.unit.rules.test_every_game import SET_UPS, check_gifts_and_chips

seeded = settings(max_examples=300, deadline=None, derandomize=True)

KEYS = ["id", "rev", "text", "choice", "request", "type", "game", "players", "options", "name"]
KEYS += ["faces", "rounds", "gifts", "effect", "form", "values", "changes", "game_id", "1", "dice"]
WORDS = ["start", "form", "describe", "preferences", "open", "read", "roll", "rename", *all_games()]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=13) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=15,
)


def utter(pattern, lists, chance):
    for part in pattern:
        if isinstance(part, Either):
            yield from utter(chance.choice(part.options), lists, chance)
        elif isinstance(part, Slot):
            for _ in range(chance.randint(1, 3) if part.repeats else 1):
                if part.kind == NUMBER:
                    yield spell(chance.choice([0, 1, 2, 3, 7, 30, 199]))
                elif part.kind == TEXT:
                    yield chance.choice(["socks", "Ann", "Zoë and Al", "and", "seven"])
                else:
                    yield chance.choice([*sum(lists.get(part.kind, {}).values(), ()), ""])
        else:
            yield part


@pytest.mark.parametrize(("game", "options"), SET_UPS, ids=str)
def test_any_known_phrase_at_any_moment_is_carried_out_or_refused(game, options):
    chance, table = random.Random(f"{game}{options}"), LocalTable(seed=3)
    for _ in range(300):
        if table.turn.game != game or chance.random() < (0.05 if table.turn.over else 0.003):
            table.start(game, NAMES, options)
        turn = table.table.turn
        saying = chance.choice(turn.vocabulary.sayings)
        phrase = " ".join(
            utter(parse(chance.choice(saying.patterns)), turn.vocabulary.lists, chance)
        )
        if turn.choices and chance.random() < 0.4:
            phrase = chance.choice(turn.choices).phrases[0]
        try:
            table.say("resume" if turn.paused and chance.random() < 0.3 else phrase)
        except Refused:
            assert table.table.turn == turn
        if table.turn.game == game:
            check_gifts_and_chips(table)


@seeded
@given(
    st.text()
    | st.lists(st.sampled_from(["4", "'s", " ", "²", "٤", "ß", "ok ", "keep ", "é"])).map("".join)
)
def test_any_text_is_a_move_or_is_refused(text):
    table = LocalTable(seed=1)
    before = table.start("twelve-days", NAMES, {"rounds": [5], "dice": "real"})
    try:
        assert table.say(text).lines != before.lines
    except Refused as refusal:
        assert str(refusal).endswith(".")  # noqa: PT017


@seeded
@given(st.binary() | VALUES.map(msgspec.json.encode))
def test_any_bytes_are_a_message_or_are_refused(payload):
    for kind in (*messages.Message.__subclasses__(), messages.Turn):
        with contextlib.suppress(Refused):
            assert isinstance(read_json(payload, kind), kind)


@seeded
@given(
    st.sampled_from(list(all_games())), st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2)
)
def test_any_options_start_a_game_or_are_refused(game, options):
    with contextlib.suppress(Refused):
        assert LocalTable(seed=1).start(game, NAMES, options).game == game


@seeded
@given(
    st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 12), st.binary(max_size=4)), max_size=4)
)
def test_any_damage_to_a_rules_file_is_read_or_refused(edits):
    data, game = house_rules.load("classic").encode(), all_games()["sleigh-ride"]
    for at, length, junk in edits:
        data = data[:at] + junk + data[at + length :]
    with contextlib.suppress(Refused):
        assert len(house_rules.options_for(game, read_text(data), {}).faces) == 12
