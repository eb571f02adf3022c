"""The rules of 12 Days: roll, keep one face, then bank or risk a bust."""

from sleighbell.rules.game import (
    ROLL,
    Choose,
    Expected,
    Faces,
    Move,
    Outcome,
    Over,
    Question,
    Seats,
    Throw,
    Total,
    replace,
    sentence,
    spell,
    with_item,
)
from sleighbell.rules.games.twelve_days import coach, standings, story, words
from sleighbell.rules.games.twelve_days.state import FACES, Hand, Options, Sheet, State, with_sheet

_KEEPS = ("keep", "keep-roll", "keep-bank", "keep-one", "keep-bare")
_KEEP_OFFERS = {face: words.WORDS.offer(coach.keeping(face), face=face) for face in FACES}
_BUST = words.WORDS.offer(Move("bust"))
_ROLL, _ROLL_AGAIN = words.WORDS.offer(ROLL), words.WORDS.offer(ROLL, "roll-again")


def setup(seats: Seats, options: Options) -> Outcome[State]:
    sheets = (Sheet((None,) * len(options.rounds)),) * len(seats.players)
    return Outcome(State(seats, options, sheets), [words.WELCOME]).then(_begin_round)


def ask(state: State) -> Question:
    hand = state.hand
    if hand is None:
        return Over(standings.lead(state), standings.leaders(state))
    if hand.phase == "throwing":
        return _throw(hand)
    name, real = state.seats.name(hand.seat), state.seats.players[hand.seat].real_dice
    expected: dict[str, dict[str, tuple[str, ...]]] = {"scored": {}} if real else {}
    if hand.phase == "keeping":
        prompt = words.ASK_KEEP.text(name=name, faces=[words.many(f) for f in hand.keepable])
        offers = tuple(_KEEP_OFFERS[face] for face in hand.keepable)
        expected |= {keep: {"face": tuple(map(str, hand.keepable))} for keep in _KEEPS}
    elif hand.kept:
        prompt = words.ASK_ROLL_OR_BANK.text(name=name, dice=hand.left, points=sum(hand.kept))
        offers = (_ROLL_AGAIN, words.WORDS.offer(coach.BANK, points=sum(hand.kept)))
        expected |= {"roll": {}, "bank": {"points": (str(sum(hand.kept)),)}}
        if hand.forced and not real:
            expected |= {keep: {"face": (str(hand.kept[-1]),)} for keep in _KEEPS[1:3]}
    else:
        prompt, offers = words.ASK_ROLL.text(name=name, dice=hand.left), (_ROLL,)
        expected["roll"] = {}
    return Choose(hand.seat, prompt, offers, expected, _next_up(state, hand))


def apply(state: State, answer: Move | Faces) -> Outcome[State]:
    hand = hand_of(state)
    if not isinstance(answer, Move):
        return _land(state, answer)
    if answer.intent in ("bust", "scored"):
        if not state.seats.players[hand.seat].real_dice:
            raise words.NOT_YOUR_DICE.refusal()
        return _call_score(state, answer.number("points") if answer.values else 0)
    if answer.intent in _KEEPS:
        return (_call_and_keep if "faces" in answer.values else _keep_and)(state, answer)
    if hand.phase == "keeping":
        raise words.KEEP_FIRST.refusal()
    if answer.intent == "bank" and (hand.phase == "throwing" or not hand.kept):
        raise words.NOTHING_TO_BANK.refusal()
    if (said := int(answer.values.get("points", sum(hand.kept)))) != sum(hand.kept):
        raise words.NOT_THAT_MANY.refusal(points=sum(hand.kept), said=said)
    judged = Outcome(coach.judge(state, Move(answer.intent)))
    return judged.then(bank if answer.intent == "bank" else _pick_up)


def hand_of(state: State) -> Hand:
    if state.hand is None:
        raise words.OVER.refusal()
    return state.hand


def keep(state: State, face: int, *, forced: bool = False) -> Outcome[State]:
    """Set aside every die with this face. With nothing left to roll for, the turn banks."""
    hand = replace(hand_of(state).set_aside(face), phase="ready", forced=forced)
    state = replace(state, hand=hand)
    if hand.spent:
        return bank(state)
    return Outcome(state, [words.KEPT(points=sum(hand.kept)), words.HOW_TO_BANK])


def bank(state: State, points: int | None = None) -> Outcome[State]:
    hand = hand_of(state)
    points = sum(hand.kept) if points is None else points
    lines = [words.BANKED(name=state.seats.name(hand.seat), points=points)]
    if hand.dice > 3 and points >= 4.2 * hand.dice:
        lines.append(words.BIG_BANK)
    return Outcome(_score(state, replace(hand, phase="banked"), points), lines).then(pass_dice)


def pass_dice(state: State) -> Outcome[State]:
    """Give the dice to whoever is next, in this round or the next, or end the game."""
    if state.to_play:
        seat = state.to_play[0]
        up = words.UP(name=state.seats.name(seat))
        return Outcome(
            replace(state, hand=Hand(seat, state.day)),
            [up, *story.of_turn(state), words.HOW_TO_ROLL],
        )
    state = replace(state, hand=None, skipped=())
    if state.in_last_round:
        return Outcome(state, standings.final_words(state))
    return Outcome(replace(state, round=state.round + 1), story.of_round(state)).then(_begin_round)


def lose_sight(state: State) -> State:
    """The host did not see this turn through, so its score says nothing of luck or skill."""
    seat = hand_of(state).seat
    return with_sheet(state, seat, unseen=tuple({*state.sheets[seat].unseen, state.round}))


def _begin_round(state: State) -> Outcome[State]:
    heading = words.LAST_ROUND if state.in_last_round and state.round else words.ROUND
    dice = words.DAYS_DICE.text(count=state.day)
    verse = words.VERSE(verse=words.CAROL[state.day - 1])
    return Outcome(state, [heading(day=spell(state.day), dice=dice), verse]).then(pass_dice)


def _pick_up(state: State) -> Outcome[State]:
    return Outcome(replace(state, hand=replace(hand_of(state), phase="throwing", forced=False)))


def _land(state: State, faces: Faces) -> Outcome[State]:
    hand = replace(hand_of(state), phase="keeping", showing=faces)
    state = replace(state, hand=hand)
    if not hand.keepable:
        return _bust(state)
    dice = words.dice_in_words(tuple(face for face in faces if face in hand.keepable))
    rolled = words.ROLLED(dice=sentence(dice))
    best = hand.keepable[0]
    if len(hand.keepable) == 1 and state.options.auto_keep:
        line = words.ONLY_KEEP(dice=dice) if hand.kept else rolled
        return Outcome(state, [line]).then(lambda state: keep(state, best, forced=True))
    lesson = words.HOW_TO_JOIN if state.round > 2 else words.HOW_TO_KEEP
    return Outcome(state, [rolled, lesson(face=words.many(best))])


def _bust(state: State) -> Outcome[State]:
    hand = replace(hand_of(state), phase="bust")
    lines = [words.BUST(name=state.seats.name(hand.seat)), words.WHY_BUST]
    return Outcome(_score(state, hand, 0), lines).then(pass_dice)


def _score(state: State, hand: Hand, points: int) -> State:
    sheet = state.sheets[hand.seat]
    scores = with_item(sheet.scores, state.round, points)
    if hand.phase == "bust":
        state = with_sheet(
            state, hand.seat, busts=sheet.busts + 1, busted=(*sheet.busted, state.round)
        )
    return replace(with_sheet(state, hand.seat, scores=scores), last_hand=hand)


def _call_and_keep(state: State, move: Move) -> Outcome[State]:
    """Real dice, called with their keep in one breath."""
    if hand_of(state).phase != "throwing":
        raise words.NOT_YOUR_DICE.refusal()
    showing = tuple(map(int, move.values["faces"].split()))
    hand = replace(hand_of(state), phase="keeping", showing=showing)
    return _keep_and(replace(state, hand=hand), move)


def _face_meant(hand: Hand, move: Move) -> int:
    """It is named, or it is "the big ones", "the little ones" or "the pair"."""
    if "face" in move.values:
        return move.number("face")
    if not hand.keepable:
        raise words.NOTHING_TO_KEEP.refusal()
    if "rank" in move.values:
        return hand.keepable[0 if move.values["rank"] == "high" else -1]
    alike = len(hand.showing) if move.values["alike"] == "all" else move.number("alike")
    faces = [face for face in hand.keepable if hand.showing.count(face) == alike]
    if len(faces) != 1:
        raise words.WHICH_FACE.refusal()
    return faces[0]


def _keep_and(state: State, move: Move) -> Outcome[State]:
    """Keep a face, and in the same breath roll or bank if the turn goes on."""
    hand = hand_of(state)
    face = _face_meant(hand, move)
    then = {"keep-roll": ROLL, "keep-bank": coach.BANK}.get(move.intent)
    if then and hand.phase == "ready" and hand.forced and face == hand.kept[-1]:
        return apply(state, then)
    if face in hand.kept:
        raise words.ALREADY_KEPT.refusal(face=face)
    count = 1 if move.intent == "keep-one" else int(move.values.get("count", -1))
    if hand.phase == "throwing":
        called = replace(hand, showing=_called_dice(hand, face, count))
        state = replace(lose_sight(state), hand=called)
    else:
        _check_showing(hand, face, count)
        state = coach.judge(state, coach.keeping(face))
    kept = keep(state, face)
    if then is None or kept.state.sheets[hand.seat].scores[state.round] is not None:
        return kept
    points = words.KEPT_AND_ROLLING(points=sum(hand_of(kept.state).kept))
    return Outcome(kept.state, [points] if then == ROLL else []).then(lambda s: apply(s, then))


def _check_showing(hand: Hand, face: int, count: int) -> None:
    if hand.phase != "keeping":
        raise words.NOTHING_TO_KEEP.refusal()
    if face not in hand.showing:
        raise words.NOT_SHOWING.refusal(face=face)
    if count not in (-1, hand.showing.count(face)):
        showing = words.dice_in_words((face,) * hand.showing.count(face))
        raise words.KEPT_WHOLE.refusal(dice=showing)


def _called_dice(hand: Hand, face: int, count: int) -> Faces:
    if count == -1 and hand.left > 1:
        raise words.HOW_MANY.refusal(face=face)
    if not 1 <= abs(count) <= hand.left:
        raise words.TOO_MANY.refusal(dice=hand.left)
    return (face,) * abs(count)


def _call_score(state: State, points: int) -> Outcome[State]:
    """End a turn that was played with real dice, on the player's word."""
    hand = hand_of(state)
    if points == 0 and hand.dice == 1:
        raise words.ONE_DIE_CANNOT_BUST.refusal()
    if points == 0:
        return _bust(state if hand.kept else lose_sight(state))
    possible = {sum(hand.kept)}
    for _ in range(hand.left):
        possible |= {so_far + face for so_far in possible for face in set(FACES) - set(hand.kept)}
    if points not in possible:
        closest = min(possible - {0}, key=lambda score: abs(score - points))
        raise words.IMPOSSIBLE_SCORE.refusal(points=points, nearest=closest)
    return bank(state if points == sum(hand.kept) else lose_sight(state), points)


def _throw(hand: Hand) -> Throw:
    total = Total(words.TOTAL_LABEL.text(), words.TOTAL_PHRASE.text(), 6 * hand.dice)
    if hand.dice == 1:
        return Throw(hand.seat, (6,), calls=_calls(hand))
    return Throw(hand.seat, (6,) * hand.left, calls=_calls(hand), buttons=(_BUST,), total=total)


def _calls(hand: Hand) -> Expected:
    free = {"face": tuple(str(face) for face in FACES if face not in hand.kept)}
    counts = {"count": tuple(str(count) for count in range(1, hand.left + 1))}
    calls = {"bust": {}, "scored": {}, **dict.fromkeys(_KEEPS[:3], free | counts)}
    # With two dice, "one four" is a one and a four.
    return calls if hand.left == 2 else calls | {"keep-one": free}


def _next_up(state: State, hand: Hand) -> int | None:
    waiting = [seat for seat in state.to_play if seat != hand.seat]
    return next(iter(waiting), None if state.in_last_round else state.seats.present[0])
