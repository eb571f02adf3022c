"""Builds the turn that tells voice and display what to say, hear and draw."""

from msgspec.structs import replace

from sleighbell.rules import language, prompts
from sleighbell.rules.game import Choose
from sleighbell.rules.games import all_games
from sleighbell.rules.match import Match
from sleighbell.rules.scene import Scene
from sleighbell.shared.messages import Turn
from sleighbell.shared.requests import Player
from sleighbell.shared.view import Choice, Keypad, Pick, PlayerView


def build_turn(scene: Scene) -> Turn:
    head, match, expected = scene.head, scene.match, language.expected(scene)
    turn = Turn(
        rev=head.rev,
        paused=head.paused,
        confirming=head.confirming is not None,
        prompt=prompts.table_prompt(scene),
        choices=tuple(Choice(o.id, o.label, o.phrases) for o in prompts.offers(scene)),
        actions=language.actions(scene, expected),
        forms=language.forms(scene, expected),
        lines=head.lines,
        throws=head.throws,
        preferences=head.preferences,
        vocabulary=language.vocabulary(scene),
        expected=expected,
    )
    if match is None:
        chosen = all_games().get(head.lobby.game or "")
        players = tuple(_marked(PlayerView(p.name), p, away=False) for p in head.lobby.players)
        return replace(turn, title=chosen.title if chosen else "", players=players)
    game, seats, question = match.game, match.seats, match.question
    next_seat = question.next_seat if isinstance(question, Choose) else None
    return replace(
        turn,
        game=game.name,
        game_id=match.id,
        title=game.title,
        over=match.over,
        busy=bool(match.awaited_throw or (match.moves_by_itself and not head.paused)),
        player=None if match.seat is None else seats.name(match.seat),
        next_player=None if next_seat is None else seats.name(next_seat),
        keypad=None if head.paused else _keypad(match),
        players=tuple(
            _marked(game.standing(match.state, seat), seats.players[seat], away=seat in seats.away)
            for seat in seats.order
        ),
        board=game.show(match.state),
        recap="" if match.over else f"Back to {game.title}. {game.lead(match.state)} {turn.prompt}",
    )


def _marked(view: PlayerView, player: Player, *, away: bool) -> PlayerView:
    if not (away or player.computer or player.real_dice):
        return view
    return replace(view, away=away, computer=bool(player.computer), real_dice=player.real_dice)


def _keypad(match: Match) -> Keypad | None:
    if (throw := match.callable_throw) is None:
        return None
    faces = tuple(Pick(names[0], names[0].capitalize()) for names in throw.faces.values())
    return Keypad(len(throw.dice), faces)
