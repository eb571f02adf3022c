"""Questions that can be asked at any time, and change nothing."""

from sleighbell.rules.commands.command import Commands, in_play, with_a_game
from sleighbell.rules.game import Choose
from sleighbell.rules.games import all_games
from sleighbell.rules.prompts import table_prompt, what_to_say
from sleighbell.rules.scene import Change, Scene
from sleighbell.rules.starting import options_at
from sleighbell.shared.phrases import Move

COMMANDS = Commands()


def _has_a_choice(scene: Scene) -> str | None:
    return in_play(scene) or (
        None if isinstance(scene.playing.question, Choose) else "There is no choice to make yet."
    )


@COMMANDS.add(
    "hint",
    "hint",
    "[give me|can i have|i need] a hint",
    "what should i (do|keep)",
    "what are (my odds|my chances|odds)",
    gate=_has_a_choice,
    cost="free",
    label="Hint",
)
def hint(scene: Scene, _move: Move) -> Change:
    return scene.tell(scene.playing.game.advise(scene.playing.state).why)


@COMMANDS.add(
    "repeat", "repeat", "repeat that", "say (that|it) again", cost="free", label="Say that again"
)
def repeat(scene: Scene, _move: Move) -> Change:
    news = [line.text for line in scene.head.lines if line.n >= scene.head.news_from]
    return scene.tell(*news or [table_prompt(scene)])


@COMMANDS.add(
    "help", "what can I say", "help", "what can we say", cost="free", label="What can I say?"
)
def help_now(scene: Scene, _move: Move) -> Change:
    extras = (
        ["Also “undo”, “hint”, “repeat”, “pause” or “how do we play”."] if scene.in_play else []
    )
    return scene.tell(what_to_say(scene), *extras)


@COMMANDS.add(
    "whose-turn",
    "(whose|who is) (turn|go) [is it]",
    "who is (up|next)",
    "where (are|were) we",
    cost="free",
)
def whose_turn(scene: Scene, _move: Move) -> Change:
    question = scene.match.question if scene.match else None
    if isinstance(question, Choose) and question.next_seat not in (None, question.seat):
        assert question.next_seat is not None
        return scene.tell(
            table_prompt(scene), f"Then {scene.playing.seats.name(question.next_seat)}."
        )
    return scene.tell(table_prompt(scene))


@COMMANDS.add(
    "leader", "who is (winning|ahead|leading|in lead)", "who won", gate=with_a_game, cost="free"
)
def leader(scene: Scene, _move: Move) -> Change:
    return scene.tell(scene.playing.game.lead(scene.playing.state) or "It is too early to say.")


@COMMANDS.add(
    "how-to-play",
    "how do we play",
    "how (do you|do i|to) play",
    "(what are|explain|read) rules",
    cost="free",
    label="How to play",
)
def how_to_play(scene: Scene, _move: Move) -> Change:
    game = scene.match.game if scene.match else all_games().get(scene.head.lobby.game or "")
    if game is None:
        return scene.tell(*(f"{each.title}: {each.summary}" for each in all_games().values()))
    lobby = scene.head.lobby
    options = (
        scene.match.state.options if scene.match else options_at(scene.house, game, lobby.options)
    )
    rules = [rule.text for rule in game.rules(options) if not rule.ours]
    return scene.tell(*rules or [game.summary])
