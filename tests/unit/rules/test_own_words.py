"""Whatever the host gives as an example, offers, or puts on a button is itself understood."""

import random
import re

import pytest

from sleighbell.cli.local import LocalTable
from sleighbell.rules.games import all_games
from sleighbell.rules.pipeline.language import language
from sleighbell.shared.errors import Refused
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.meaning import understand
from tests.bench.understanding.marking import standing
from tests.bench.understanding.situations import fork
from tests.unit.rules.stage import NAMES

ASIDES = ("help", "hint", "how do we play", "what does that mean", "xyzzy")
# The host asks for a name after these.
OPENINGS = {"add player": "add player Sue", "label it": "label it socks"}


def examples(table):
    """In what it has just said, and in what it would say to a question or a puzzling phrase."""
    texts = [table.turn.prompt, *(line.text for line in table.turn.lines)]
    for aside in ASIDES:
        try:
            texts += [line.text for line in fork(table).say(aside).lines]
        except Refused as refusal:
            texts.append(str(refusal))
    quoted = (x for text in texts for x in re.findall("“(.+?)”", text) if x not in ASIDES)
    return {OPENINGS.get(phrase, phrase) for phrase in quoted}


def evening(game, options):
    """The table at each kind of moment, from the empty lobby to the end."""
    chance, table, kinds = random.Random(game), LocalTable(seed=3), set()
    for phrase in (f"play {all_games()[game].about.title}", f"add {', '.join(NAMES)}"):
        yield table
        table.say(phrase)
    yield table
    turn = table.start(game, NAMES, options)
    while not turn.over:
        if (kind := (tuple(turn.expected), re.sub(r"\d|\b[A-Z]\w+", "", turn.prompt))) not in kinds:
            kinds.add(kind)
            yield table
        if turn.keypad:
            faces = chance.choices(turn.keypad.faces, k=turn.keypad.count)
            turn = table.say(" ".join(face.value for face in faces))
        else:
            turn = table.say(chance.choice(turn.choices).phrases[0])
    yield table


@pytest.mark.parametrize("dice", ["virtual", "real"])
@pytest.mark.parametrize("game", all_games())
def test_every_example_and_button_of_a_whole_game_is_understood(game, dice):
    options = {"dice": dice} | ({"rounds": [1, 2, 5]} if game == "twelve-days" else {})
    checked = set()
    for table in evening(game, options):
        moment = language().moment(table.turn)
        for phrase in examples(table):
            meaning = understand(phrase, moment)
            assert meaning, phrase
            assert (meaning.certainty, meaning.rivals) == (Certainty.SURE, ()), phrase
            checked.add(phrase)
        for choice in table.turn.choices:
            said, pressed = fork(table), fork(table)
            said.say(choice.label)
            pressed.send(choice=choice.id)
            assert standing(said) == standing(pressed), choice.label
    assert len(checked) > 10


def test_dice_can_be_called_as_the_host_reads_them_out():
    real = LocalTable(real_dice=True).start("twelve-days", NAMES, {"rounds": [9]})
    for seed in range(1, 31):
        table = LocalTable(seed)
        table.start("twelve-days", NAMES, {"rounds": [9]})
        faces = sorted(str(die.face) for die in table.say("roll").board.dice.dice)
        read_out = table.say("what did I roll").lines[-1].text
        move = understand(read_out, language().moment(real)).move
        assert (move.intent, sorted(move.values["faces"].split())) == ("call", faces), read_out
