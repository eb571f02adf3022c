"""Getting from one game to the next without hands: choose, add players, start, play again."""

from pathlib import Path

from sleighbell.rules.commands.command import Commands, Confirm
from sleighbell.rules.commands.gates import in_lobby, in_lobby_or_bends, in_play, with_a_game
from sleighbell.rules.commands.seating import STRENGTH, rename, seat_newcomers, strength_of
from sleighbell.rules.game import Say, read_wording
from sleighbell.rules.games import find_game
from sleighbell.rules.play import line_up, lobby
from sleighbell.rules.play.names import confusions, elf, seat_sounding_like, spoken_name
from sleighbell.rules.play.prompts import choice_of_games, table_prompt
from sleighbell.rules.play.starting import start
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.name_lists import read_names
from sleighbell.shared.phrases import Move
from sleighbell.shared.requests import Player
from sleighbell.shared.view import Field

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)


def _is_over(table: TableState) -> Say | None:
    return with_a_game(table) or (WORDS.STILL_GOING if table.in_play else None)


def _is_ready(table: TableState) -> Say | None:
    game = lobby.chosen_game(table)
    ready = game and len(table.head.lobby.players) >= game.about.least_players
    return in_lobby(table) or (None if ready else WORDS.NOT_READY)


def _in_play_asks(question: Say) -> Confirm:
    return lambda table, _move: question if table.in_play else None


@COMMANDS.add("play-again", gate=_is_over)
def play_again(table: TableState, _move: Move) -> Change:
    return _start(lobby.for_the_same_again(table))


@COMMANDS.add("end-game", gate=in_play, confirm=_in_play_asks(WORDS.ASK_END))
def end_game(table: TableState, _move: Move) -> Change:
    return _prompted(lobby.for_the_same_again(table), WORDS.ENDED)


@COMMANDS.add("new-game", gate=with_a_game, confirm=_in_play_asks(WORDS.ASK_NEW))
def new_game(table: TableState, _move: Move) -> Change:
    return _prompted(line_up.cleared(lobby.with_game(lobby.after_the_game(table), None)))


@COMMANDS.add("choose-game", confirm=_in_play_asks(WORDS.ASK_CHANGE))
def choose_game(table: TableState, move: Move) -> Change:
    game = find_game(move.values["game"])
    if table.running and line_up.games(table)[:1] == [game] and "option" not in move.values:
        return _prompted(line_up.moved_on(table))
    table = line_up.cleared(lobby.after_the_game(table)) if table.running else table
    table = lobby.with_game(table, game.name)
    # Some names are those of a game with one of its options.
    if "option" in move.values:
        table = lobby.with_option(table, move.values["option"], move.values["value"])
    return _prompted(table)


@COMMANDS.add("games")
def list_games(table: TableState, _move: Move) -> Change:
    return table.tell(choice_of_games())


@COMMANDS.add("start", gate=_is_ready)
def start_game(table: TableState, _move: Move) -> Change:
    return _start(table)


@COMMANDS.add("add-elf", gate=in_lobby_or_bends, fields=(STRENGTH,))
def add_elf(table: TableState, move: Move) -> Change:
    return add(table, [elf(table.seats.players, strength_of(move))])


@COMMANDS.add("who-plays")
def who_plays(table: TableState, _move: Move) -> Change:
    names = [table.seats.name(seat) for seat in table.seats.present]
    return table.tell(WORDS.PLAYERS(names=names) if names else WORDS.NO_PLAYERS)


@COMMANDS.add("add", gate=in_lobby)
@COMMANDS.add("join", gate=in_lobby_or_bends, fields=(Field("name", "Name", "text"),))
def add_players(table: TableState, move: Move) -> Change:
    return add(table, [Player(spoken_name(name)) for name in read_names(move.values["name"])])


@COMMANDS.add("misnamed", gate=in_lobby)
def misnamed(table: TableState, move: Move) -> Change:
    """After "I said Peter", the name was either misheard or missed."""
    if (seat := seat_sounding_like(table.seats.players, move.values["name"])) is None:
        return add_players(table, move)
    return rename(table, Move("rename", {"player": str(seat), **move.values}))


@COMMANDS.add("remove", gate=in_lobby)
def remove(table: TableState, move: Move) -> Change:
    players = list(lobby.players(table))
    gone = players.pop(move.number("player"))
    return _prompted(lobby.with_players(table, players), WORDS.REMOVED(name=gone.name))


@COMMANDS.add("go-first", gate=in_lobby)
def go_first(table: TableState, move: Move) -> Change:
    """Everyone keeps their neighbours."""
    if (game := lobby.chosen_game(table)) and game.flow.setup_by_lot:
        raise WORDS.RULES_SAY_WHO_STARTS.refusal(title=lobby.title(table))
    players, seat = lobby.players(table), move.number("player")
    table = lobby.with_players(table, players[seat:] + players[:seat])
    return table.tell(WORDS.GOES_FIRST(name=players[seat].name))


@COMMANDS.add("clear", gate=in_lobby)
def clear(table: TableState, _move: Move) -> Change:
    return _prompted(lobby.with_players(table, ()))


def add(table: TableState, newcomers: list[Player]) -> Change:
    """To the lobby, or as latecomers to the game."""
    if not newcomers:
        raise WORDS.NO_NAME.refusal("invalid")
    if table.running:
        return seat_newcomers(table, newcomers)
    known, table = confusions(table.seats.players), lobby.with_newcomers(table, newcomers)
    warnings = [warning for warning in confusions(table.seats.players) if warning not in known]
    added = [player.name for player in table.seats.players[-len(newcomers) :]]
    return table.tell(WORDS.ADDED(names=added), *warnings)


def _prompted(table: TableState, *lines: Say) -> Change:
    return table.tell(*lines, table_prompt(table))


def _start(table: TableState) -> Change:
    game = find_game(table.head.lobby.game or "")
    options = lobby.options_of(table, game)
    if minutes := table.head.lobby.minutes:
        table, minutes = line_up.sharing_out(table, minutes, line_up.minutes_for(table, game))
    return start(table, game, lobby.players(table), options, minutes)
