"""Questions that can be asked at any time, and leaving a choice to the host."""

from collections import Counter
from pathlib import Path

from sleighbell.rules.commands.command import Commands
from sleighbell.rules.commands.gates import in_play, with_a_game
from sleighbell.rules.game import Choose, DiceTray, Offer, Say, listed, read_wording, sentence
from sleighbell.rules.play.prompts import offers, owners, table_prompt, what_to_say
from sleighbell.rules.play.table_state import Change, TableState
from sleighbell.shared.phrases import Move

WORDS = read_wording(Path(__file__).with_suffix(".toml"))
COMMANDS = Commands(WORDS)
YOU_PICK = "you-pick"


def _has_a_choice(table: TableState) -> Say | None:
    return in_play(table) or (
        None if isinstance(table.playing.question, Choose) else WORDS.NO_CHOICE
    )


def _can_be_picked_for(table: TableState) -> Say | None:
    return _has_a_choice(table) or (None if _one_player_chooses(table) else WORDS.NO_CHOICE)


def _one_player_chooses(table: TableState) -> bool:
    """The buttons of a race are one for each player, and no choice."""
    return len(_choices(table)) > 1 and not owners(table)


@COMMANDS.add("hint", gate=_has_a_choice)
def hint(table: TableState, _move: Move) -> Change:
    running = table.playing
    advice = running.game.flow.advise(running.state)
    is_child = running.seat is not None and running.seats.players[running.seat].child
    return table.tell((is_child and advice.plainly) or advice.why)


@COMMANDS.add("plain-hint", gate=_has_a_choice)
def plain_hint(table: TableState, _move: Move) -> Change:
    advice = table.playing.game.flow.advise(table.playing.state)
    return table.tell(advice.plainly or advice.why)


@COMMANDS.add(YOU_PICK, gate=_can_be_picked_for)
def you_pick(table: TableState, _move: Move) -> Change:
    running = table.playing
    pick = running.game.computer.pick
    move = pick(running.state) if pick else running.game.flow.advise(running.state).move
    said = next(offer.phrases[0] for offer in offers(table) if offer.move == move)
    return table.go_on(running.play(move, said), WORDS.PICKED(phrase=said))


@COMMANDS.add("repeat")
def repeat(table: TableState, _move: Move) -> Change:
    """An answer to a question must not bury dice that are waiting for a choice."""
    news = [line for line in table.head.lines if line.n >= table.head.news_from]
    texts = [line.text for line in news] or [table_prompt(table)]
    if table.running and any(line.asked for line in news) and _dice_await_a_choice(table):
        texts.append(_thrown(table))
    return table.tell(*dict.fromkeys(texts))


@COMMANDS.add("last-roll", gate=with_a_game)
def last_roll(table: TableState, _move: Move) -> Change:
    return table.tell(_thrown(table))


@COMMANDS.add("help")
def help_now(table: TableState, _move: Move) -> Change:
    extras = [WORDS.ALSO_SAY] if table.in_play else []
    return table.tell(what_to_say(table), *extras)


@COMMANDS.add("whose-turn")
def whose_turn(table: TableState, _move: Move) -> Change:
    lines = [table_prompt(table)]
    if running := table.running:
        question = running.question
        if isinstance(question, Choose) and question.next_seat not in (None, question.seat):
            assert question.next_seat is not None
            lines.append(WORDS.THEN.text(name=running.seats.name(question.next_seat)))
        lines.append(running.game.look.stage(running.state))
    return table.tell(*filter(None, lines))


@COMMANDS.add("leader", gate=with_a_game)
def leader(table: TableState, _move: Move) -> Change:
    return table.tell(table.playing.game.look.lead(table.playing.state) or WORDS.NO_LEADER)


@COMMANDS.add("neighbours", gate=in_play, cost="free")
def neighbours(table: TableState, move: Move) -> Change:
    seats, seat = table.seats, move.number("player")
    left, right = seats.name(seats.left_of(seat)), seats.name(seats.right_of(seat))
    return table.tell(WORDS.NEIGHBOURS(name=seats.name(seat), left=left, right=right))


def _choices(table: TableState) -> tuple[Offer, ...]:
    return offers(table) if isinstance(table.playing.question, Choose) else ()


def _tray(table: TableState) -> DiceTray:
    return table.playing.game.look.show(table.playing.state).dice or DiceTray()


def _dice_await_a_choice(table: TableState) -> bool:
    return _one_player_chooses(table) and any(not die.kept for die in _tray(table).dice)


def _thrown(table: TableState) -> str:
    """The dice in the tray: those not yet set aside, if there are any."""
    tray = _tray(table)
    dice = [die for die in tray.dice if not die.kept] or tray.dice
    numbered = Counter(sorted((die.face for die in dice if not die.name), reverse=True))
    named = [die.name for die in dice if die.name] + [
        (WORDS.LIKE_DICE if count > 1 else WORDS.ONE_DIE).text(count=count, face=face)
        for face, count in numbered.items()
    ]
    return sentence(listed(named)) if named else WORDS.NOTHING_THROWN.text()
