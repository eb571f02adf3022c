"""How a game is put together, and what is refused when it loads."""

from dataclasses import replace

import pytest

from sleighbell.rules import games
from sleighbell.rules.game import CueMedia, Game, Move, Offer, Outcome, Saying, say
from sleighbell.rules.games import all_games, all_media, find_game
from sleighbell.rules.games.left_sleigh_right import GAME
from sleighbell.shared.requests import ListGames, StartGame
from tests.unit.rules.stage import NAMES, Stage


@pytest.fixture
def add(monkeypatch):
    """Puts a variant of the chip game beside the others."""

    def add(**changes):
        variant = replace(GAME, name="variant", title="Variant", other_names=(), **changes)
        monkeypatch.setitem(all_games(), "variant", variant)

    yield add
    games._first_fault.cache_clear()


def also_offering(offer):
    def ask(state):
        question = GAME.flow.ask(state)
        is_later = state.play.turns > 1 and hasattr(question, "offers")
        return question._replace(offers=(*question.offers, offer)) if is_later else question

    return ask


def with_cue(cue):
    return lambda state, answer: Outcome(GAME.flow.apply(state, answer).state, [say("!", cue=cue)])


def test_a_field_can_be_given_and_read_by_its_own_name_or_in_its_group():
    flat = Game(name="flat", title="Flat", summary="", **vars(GAME.flow), **vars(GAME.look))
    assert (flat.flow, flat.look) == (GAME.flow, GAME.look)
    assert (flat.title, flat.least_players, flat.setup) == ("Flat", 1, GAME.flow.setup)
    assert [saying.intent for saying in flat.sayings] == ["roll"]
    assert replace(GAME, least_players=5).about == replace(GAME.about, least_players=5)


def test_a_misspelt_field_is_named():
    with pytest.raises(TypeError, match="no field called titel"):
        replace(GAME, titel="Chips")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"sayings": (Saying("skip", ("hop",)),)}, "Its move “skip” has the name of a table"),
        ({"questions": {"hint": lambda *_: ()}}, "Its move “hint”"),
        ({"sayings": (Saying("rest", ("[lets] (rest|pause)",)),)}, "phrase “pause” is the table's"),
        ({"ask": also_offering(Offer(Move("hop"), "Hop", ("Skip!",)))}, "phrase “Skip!”"),
        ({"buttons": (Offer(Move("call"), "Call", ("phone a friend",)),)}, "Its move “call”"),
        ({"apply": with_cue("sparkle")}, "There is no cue “sparkle”"),
    ],
)
def test_a_game_that_would_break_the_table_is_refused_and_the_others_play_on(add, changes, named):
    add(**changes)
    stage = Stage()
    assert named in stage.refuses(request=StartGame("variant", NAMES), reason="invalid")
    assert [card.game for card in stage.ask(ListGames()).games] == list(all_games())[:-1]


def test_a_game_may_use_a_cue_that_it_brings(add):
    add(apply=with_cue("sparkle"), cues={"sparkle": CueMedia(effect="confetti")})
    stage = Stage("variant")
    stage.say("roll")
    assert stage.turn.lines[-1].cue == "sparkle"
    assert all_media().cues["sparkle"].effect == "confetti"


@pytest.mark.parametrize("name", all_games())
def test_every_game_loads_and_brings_the_pictures_of_its_card(name):
    assert find_game(name).name == name
    (card,) = (card for card in Stage().ask(ListGames()).games if card.game == name)
    assert {card.picture, *(face.symbol for face in card.faces)} - {""} <= {*all_media().pictures}
