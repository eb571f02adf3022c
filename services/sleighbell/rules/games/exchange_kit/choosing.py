"""Narrows the legal deals to one. A player may say all of it at once, or a part at a time."""

from collections.abc import Iterator, Mapping

from sleighbell.rules.game import Choose, Move, Offer, Refused, Say, replace
from sleighbell.rules.games.exchange_kit import gifts, questions, turns, words
from sleighbell.rules.games.exchange_kit.deals import Deal, chooser, deals
from sleighbell.rules.games.exchange_kit.state import Kind, State, Wish
from sleighbell.rules.games.exchange_kit.words import WORDS

Part = questions.Part

# The intents that can speak of each kind of deal. The first names it when there are several.
_INTENTS: Mapping[Kind, tuple[str, ...]] = {
    "swap": ("swap", "take", "give", "pick"),
    "take": ("take", "pick"),
    "give": ("give", "pick"),
    "pass": ("give", "pick"),
    "open": ("open", "pick"),
    "fight": ("fight", "pick"),
    "start": ("start-with", "pick"),
    "swap-all": ("swap-all",),
    "leave": ("leave-be",),
    "unwrap": ("unwrap", "open", "take", "pick"),
    "rob": ("steal", "take", "pick"),
    "pair": ("pair", "pick"),
    "lock": ("lock", "pick"),
}
_SPOILS: Mapping[Kind, Offer] = {
    kind: WORDS.offer(Move(_INTENTS[kind][0])) for kind in ("leave", "swap", "swap-all", "take")
}
_WITH_NOBODY: Mapping[Kind, Offer] = {
    "unwrap": WORDS.offer(Move("unwrap")),
    "leave": WORDS.offer(Move("leave-be"), "keep-mine"),
}
DEAL = WORDS.offer(Move("deal"))


def remaining(state: State) -> list[Deal]:
    return [d for d in deals(state) if all(_grants(state, d, wish) for wish in state.wishes)]


def open_part(state: State, left: list[Deal]) -> Part | None:
    """The first thing that is still a real choice."""
    parts: tuple[Part, ...] = ("other", "second", "take", "give")
    # Elsewhere the kind of deal follows from whom it is with.
    for part in ("kind", *parts) if state.phase == "spoils" else parts:
        if len({_value(state, deal, part) for deal in left}) > 1:
            return part
    return None


def question(state: State) -> Choose:
    left, me = remaining(state), chooser(state)
    part = open_part(state, left)
    assert part, "there is nothing to choose"
    # One deal to stand for each different answer.
    answers = {_value(state, deal, part): deal for deal in left}.values()
    offers = tuple(_offer(state, deal, part) for deal in answers)
    expected = _expected(state, left, part)
    if state.phase == "picking":
        offers, expected = (*offers, DEAL), {**expected, "deal": {}}
        following: int | None = state.seats.left_of(me)
    else:
        following = None if state.phase == "youngest" else turns.upcoming(state)
    return Choose(me, questions.prompt(state, [*answers], part), offers, expected, following)


def lessons(state: State) -> list[Say]:
    if state.phase == "picking":
        return [words.HOW_TO_PICK]
    if state.phase == "choosing" and not state.wishes:
        steals = [deal for deal in deals(state) if deal.kind == "rob"]
        return [words.HOW_TO_STEAL(example=towards(state, deal).phrases[0]) for deal in steals[:1]]
    return []


def towards(state: State, deal: Deal) -> Offer:
    """The answer to the present question that leads to this deal."""
    part = open_part(state, remaining(state))
    assert part, "there is nothing to choose"
    return _offer(state, deal, part)


def wish_for(state: State, move: Move) -> State:
    """Narrow the deals by what the player said, or refuse it with the reason."""
    left = remaining(state)
    part = open_part(state, left)
    if "kept" in move.values:
        move = _giving_the_other(state, left, move.values["kept"])
    kinds = [k for k in dict.fromkeys(d.kind for d in left) if move.intent in _intents(k, part)]
    if not kinds:
        raise words.NOT_A_CHOICE.refusal()
    for wish in (wish for kind in kinds for wish in _readings(move, kind, part)):
        narrowed = [deal for deal in left if _grants(state, deal, wish)]
        if 0 < len(narrowed) < len(left):
            return replace(state, wishes=(*state.wishes, wish))
        if narrowed and move == Move("unwrap"):
            return state
        if narrowed:
            raise words.DOES_NOT_SETTLE.refusal()
    raise Refused(_why_not(state, move))


def _giving_the_other(state: State, left: list[Deal], kept: str) -> Move:
    own = {deal.give for deal in left if deal.give is not None}
    others = [gift for gift in own if not gifts.fits(state, gift, kept)]
    if (len(own), len(others)) != (2, 1):
        raise words.NOT_A_CHOICE.refusal()
    return Move("give", {"give": gifts.description(state, others[0])})


def _intents(kind: Kind, part: Part | None) -> tuple[str, ...]:
    return _INTENTS[kind][:1] if part == "kind" else _INTENTS[kind]


def _readings(move: Move, kind: Kind, part: Part | None) -> Iterator[Wish]:
    """A gift that is only named may be the one to take or the one to give."""
    values = move.values
    other, second = (int(values[slot]) if slot in values else None for slot in ("other", "second"))
    wish = Wish(kind, other, values.get("take"), values.get("give"), second)
    if part == "second" and second is None:
        wish = replace(wish, other=None, second=other)
    if "gift" not in values:
        yield wish
        return
    readings = [replace(wish, take=values["gift"]), replace(wish, give=values["gift"])]
    yield from readings[::-1] if part == "give" else readings


def _grants(state: State, deal: Deal, wish: Wish) -> bool:
    return (
        wish.kind in (None, deal.kind)
        and wish.other in (None, deal.other)
        and wish.second in (None, deal.second)
        and all(
            wanted is None or (gift is not None and gifts.fits(state, gift, wanted))
            for gift, wanted in ((deal.take, wish.take), (deal.give, wish.give))
        )
    )


def _value(state: State, deal: Deal, part: Part) -> object:
    value = getattr(deal, part)
    is_gift = part in ("take", "give") and value is not None
    return gifts.description(state, value) if is_gift else value


def _offer(state: State, deal: Deal, part: Part) -> Offer:
    if part == "kind":
        return _SPOILS[deal.kind]
    if part in ("other", "second"):
        seat = getattr(deal, part)
        return _WITH_NOBODY[deal.kind] if seat is None else _player_offer(state, seat, deal.kind)
    gift = getattr(deal, part)
    description = gifts.description(state, gift)
    move = Move("pick", {part: description})
    if not state.options.tags:
        return WORDS.offer(move, "untagged", wrapping=description)
    note = state.labels.get(gift, words.OPEN if gift in state.opened else "")
    return WORDS.offer(move, "noted" if note else "tagged", tag=gift, note=note)


def _player_offer(state: State, seat: int, kind: Kind) -> Offer:
    name, aliases, held = state.seats.name(seat), state.seats.aliases(seat), state.loose(seat)
    verb = words.STEAL_FROM if kind == "rob" else words.CHOOSE_PLAYER
    phrases = (*(verb.text(name=alias) for alias in aliases[:1]), *aliases[:2])
    if len(held) == 1 and (label := state.labels.get(held[0])) and kind == "rob":
        name = words.PLAYER_WITH.text(name=name, label=label)
    return Offer(Move("pick", {"other": str(seat)}), name, phrases)


def _expected(state: State, left: list[Deal], part: Part) -> dict[str, dict[str, tuple[str, ...]]]:
    def describing(candidates: set[int | None]) -> tuple[str, ...]:
        found = {gift for gift in candidates if gift is not None}
        tags = [str(gift) for gift in sorted(found) if state.options.tags]
        labels = [words.described(state.labels[gift]) for gift in found if gift in state.labels]
        wrappings = {words.OPEN if gift in state.opened else words.WRAPPED for gift in found}
        return (*tags, *sorted(labels), *sorted(wrappings))

    takes, gives = {deal.take for deal in left}, {deal.give for deal in left}
    seats = {deal.second if part == "second" else deal.other for deal in left} - {None}
    slots = {
        "other": tuple(sorted(map(str, seats))),
        "take": describing(takes),
        "give": describing(gives),
        "gift": describing(takes | gives),
    }
    return {intent: slots for deal in left for intent in _intents(deal.kind, part)}


def _why_not(state: State, move: Move) -> str:
    def whereabouts(gift: int) -> str:
        seat = state.holders()[gift]
        place = words.IN_THE_SLEIGH if seat is None else words.PLAYERS_OWN
        name, holder = words.gift_name(state, gift), words.holder_name(state, seat)
        return words.GIFT_IS.text(gift=name, place=place.text(name=holder))

    named = [move.values[slot] for slot in ("take", "give", "gift") if slot in move.values]
    reasons = ", and ".join(whereabouts(int(tag)) for tag in named if tag.isdecimal())
    return (words.DOES_NOT_FIT_BECAUSE if reasons else words.DOES_NOT_FIT).text(reasons=reasons)
