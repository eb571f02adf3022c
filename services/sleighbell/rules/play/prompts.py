"""What the table is waiting for, as a prompt and as moves to offer."""

from sleighbell.rules.game import Choose, Offer, Throw
from sleighbell.rules.games import all_games
from sleighbell.rules.play.pace import minutes_left
from sleighbell.rules.play.running_game import CALL, ROLL_FOR_ME
from sleighbell.rules.play.starting import options_at, rehearse
from sleighbell.rules.play.table_state import TableState
from sleighbell.shared.phrases import Move
from sleighbell.shared.words import counted, listed

_MOST_PHRASES = 4


def table_prompt(table: TableState) -> str:
    if table.head.confirming:
        return table.head.confirming[1]
    if table.head.paused:
        return "Paused. Say “resume” to go on."
    return table.running.prompt if table.running else _lobby_prompt(table)


def offers(table: TableState) -> tuple[Offer, ...]:
    """The game's moves that a person can make now."""
    if table.running is None or table.head.paused or table.running.computer_is_up:
        return ()
    question = table.running.question
    if isinstance(question, Choose):
        return question.offers
    throw = table.running.callable_throw
    return _calls(throw) if throw else ()


def what_to_say(table: TableState) -> str:
    if table.head.confirming:
        return "Say “yes” or “no”."
    if table.running and table.running.over:
        return "Say “play again”, “new game” or “undo”."
    phrases = [f"“{offer.phrases[0]}”" for offer in offers(table)]
    if not phrases:
        return table_prompt(table)
    more = ", and so on" if len(phrases) > _MOST_PHRASES + 2 else ""
    listing = ", ".join(phrases[:_MOST_PHRASES]) if more else listed(phrases, "or")
    calls = ", or call your dice" if table.playing.callable_throw else ""
    return f"You can say {listing}{more}{calls}."


def _calls(throw: Throw) -> tuple[Offer, ...]:
    hand_over = Offer(ROLL_FOR_ME, "Roll for me", ("roll for me",))
    if len(throw.dice) > 1:
        return (hand_over,)
    faces = (
        Offer(Move(CALL, {"faces": face}), names[0].capitalize(), names[:1])
        for face, names in throw.faces.items()
    )
    return (*faces, hand_over)


def _lobby_prompt(table: TableState) -> str:
    lobby, games = table.head.lobby, all_games()
    if lobby.game is None or lobby.game not in games:
        return f"Choose a game: say {listed([f'“play {g.title}”' for g in games.values()], 'or')}."
    game = games[lobby.game]
    if len(lobby.players) < game.least_players:
        return f"Who is playing {game.title}? Say “add player” and a name."
    state = rehearse(game, len(lobby.players), options_at(table.defaults, game, lobby.options))
    minutes = min(minutes_left(table.head, game, state), lobby.minutes or 10**6)
    return (
        f"{game.title} for {counted(len(lobby.players), 'player')}, about "
        f"{counted(minutes, 'minute')}. Say “start”, or add a player."
    )
