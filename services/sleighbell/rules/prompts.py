"""What the table is waiting for, as a prompt and as moves to offer."""

from sleighbell.rules.game import Choose, Offer, Throw
from sleighbell.rules.games import all_games
from sleighbell.rules.match import CALL, ROLL_FOR_ME
from sleighbell.rules.pace import minutes_left
from sleighbell.rules.scene import Scene
from sleighbell.rules.starting import options_at, rehearse
from sleighbell.shared.phrases import Move
from sleighbell.shared.words import counted, listed

_MOST_PHRASES = 4


def table_prompt(scene: Scene) -> str:
    if scene.head.confirming:
        return scene.head.confirming[1]
    if scene.head.paused:
        return "Paused. Say “resume” to go on."
    return scene.match.prompt if scene.match else _lobby_prompt(scene)


def offers(scene: Scene) -> tuple[Offer, ...]:
    """The game's moves that a person can make now."""
    if scene.match is None or scene.head.paused or scene.match.computer_is_up:
        return ()
    question = scene.match.question
    if isinstance(question, Choose):
        return question.offers
    throw = scene.match.callable_throw
    return _calls(throw) if throw else ()


def what_to_say(scene: Scene) -> str:
    if scene.head.confirming:
        return "Say “yes” or “no”."
    if scene.match and scene.match.over:
        return "Say “play again”, “new game” or “undo”."
    phrases = [f"“{offer.phrases[0]}”" for offer in offers(scene)]
    if not phrases:
        return table_prompt(scene)
    more = ", and so on" if len(phrases) > _MOST_PHRASES + 2 else ""
    listing = ", ".join(phrases[:_MOST_PHRASES]) if more else listed(phrases, "or")
    calls = ", or call your dice" if scene.playing.callable_throw else ""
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


def _lobby_prompt(scene: Scene) -> str:
    lobby, games = scene.head.lobby, all_games()
    if lobby.game is None or lobby.game not in games:
        return f"Choose a game: say {listed([f'“play {g.title}”' for g in games.values()], 'or')}."
    game = games[lobby.game]
    if len(lobby.players) < game.least_players:
        return f"Who is playing {game.title}? Say “add player” and a name."
    state = rehearse(game, len(lobby.players), options_at(scene.house, game, lobby.options))
    minutes = min(minutes_left(scene.head, game, state), lobby.minutes or 10**6)
    return (
        f"{game.title} for {counted(len(lobby.players), 'player')}, about "
        f"{counted(minutes, 'minute')}. Say “start”, or add a player."
    )
