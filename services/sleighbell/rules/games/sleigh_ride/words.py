"""What players say in Sleigh Ride, and what the host says back."""

from functools import lru_cache

from sleighbell.rules.games.left_sleigh_right.words import SAYINGS as CHIP_SAYINGS
from sleighbell.rules.games.sleigh_ride.faces import Face
from sleighbell.rules.games.sleigh_ride.state import Options, State
from sleighbell.rules.wording import Weight, say, teach
from sleighbell.shared.phrases import Lists, Saying
from sleighbell.shared.requests import Rule
from sleighbell.shared.words import normalise, spell

WRAPPED, OPEN, LABEL = "wrapped", "open", "="


def _gift(slot: str) -> str:
    return f"[a|an] [gift|present] [number] {{{slot}:gift}}"


_I = "[i will|i|lets|i want to]"
_SWAP = f"{_I} (swap|trade|switch)"
_MINE = f"[my] {_gift('give')}"
_THEIRS = f"[{{other:player}}] {_gift('take')} [from (sleigh|{{other:player}})]"
_WHOSE = f"[my|{{owner:player}}] {_gift('gift')}"

SAYINGS = (
    Saying(
        "swap-all",
        (f"{_SWAP} (both|all|everything) [gifts] [with {{other:player}}]",),
    ),
    Saying(
        "swap",
        (
            f"{_SWAP} {_MINE} (for|with) {_THEIRS}",
            f"{_SWAP} {{other:player}} {_gift('take')} (for|with) {_MINE}",
            f"{_SWAP} [{_MINE}] with {{other:player}} [for {_gift('take')}]",
            f"{_SWAP} (for|with) {_THEIRS}",
            f"{_SWAP} my {_gift('give')}",
            f"{_SWAP} [a gift|{_gift('gift')}]",
        ),
    ),
    Saying(
        "take",
        (
            f"{_I} (take|steal|grab) {_THEIRS}",
            f"{_I} (take|steal) [a gift] from {{other:player}}",
        ),
    ),
    Saying("give", (f"{_I} (give|pass|put back|put) {_MINE} [back|away|in sleigh]",)),
    Saying("open", (f"{_I} (open|unwrap) [my] {_THEIRS}",)),
    Saying("fight", (f"{_I} (fight|challenge|throw at|throw it at) {{other:player}}",)),
    Saying("leave-be", (f"{_I} leave (it|things) [as it is|as they are|be]", "no swap")),
    Saying("start-with", ("{other:player} (is youngest|starts|goes first)",)),
    Saying("pick", (f"{_I} (choose|pick|want) ({{other:player}}|{_gift('gift')})",)),
    Saying("pick", (f"[my] {_gift('gift')}", f"{{other:player}} [{_gift('take')}]"), cost="high"),
    Saying("deal", ("deal [gifts|them|rest]",)),
    Saying("holdings", ("who has what", "who (takes|gets) what [home]"), cost="free"),
    Saying("holdings-of", ("what (does|has) {player} (have|got)",), cost="free"),
    Saying("where", (f"(who has|where is) {_gift('gift')}",), cost="free"),
    Saying("in-sleigh", ("what is in sleigh",), cost="free"),
    Saying(
        "explain",
        (
            "what does (that|it|this) mean",
            "what does [a] {face} (mean|do)",
            "(what is|explain) [a] {face}",
        ),
        cost="free",
    ),
    Saying(
        "label",
        (
            "(label|call) it (a|an|) {label:text}",
            "label [gift] [number] {gift:tag} (as|) (a|an|) {label:text}",
        ),
        cost="high",
    ),
    Saying("set-wrapping", (f"{_WHOSE} is [still|already] {{wrapping}}",), cost="high"),
    Saying("set-in-sleigh", (f"{_WHOSE} is in sleigh",), cost="high"),
    *CHIP_SAYINGS,
    Saying(
        "set-holder",
        (f"{{player}} [really] has {_WHOSE} [(instead of|not) {_gift('instead')}]",),
        cost="high",
    ),
)


def lists(state: State) -> Lists:
    tags = _tags(len(state.holders()) if state.options.tags else 0)
    return {
        "tag": tags,
        "gift": {
            **tags,
            WRAPPED: ("wrapped one", "wrapped gift", "wrapped present", "wrapped"),
            OPEN: ("open one", "opened one", "open gift", "open present", "unwrapped one"),
            **{described(label): (label,) for label in state.labels.values()},
        },
        "face": face_calls(state.options.faces),
        "wrapping": {WRAPPED: ("wrapped",), OPEN: ("open", "opened", "unwrapped")},
    }


@lru_cache(maxsize=16)
def face_calls(faces: tuple[Face, ...]) -> dict[str, tuple[str, ...]]:
    """Each face by its name, unless an earlier face has that name, and by its number."""
    calls: dict[str, tuple[str, ...]] = {}
    taken = {normalise(spell(number)) for number in range(1, len(faces) + 1)} | {()}
    for number, face in enumerate(faces, 1):
        named = () if normalise(face.title) in taken else (face.title.lower(),)
        taken.add(normalise(face.title))
        calls[str(number)] = (*named, spell(number))
    return calls


@lru_cache(maxsize=16)
def _tags(count: int) -> dict[str, tuple[str, ...]]:
    return {str(tag): (spell(tag),) for tag in range(1, count + 1)}


def described(label: str) -> str:
    return LABEL + " ".join(normalise(label))


def gift_name(state: State, gift: int) -> str:
    """Such as "number four", "number four, the socks", or "a wrapped gift"."""
    if not state.options.tags:
        return "an open gift" if gift in state.opened else "a wrapped gift"
    label = state.labels.get(gift)
    return f"number {spell(gift)}" + (f" ({label})" if label else "")


WELCOME = say("Welcome to Sleigh Ride!", cue="start")
BRING = say("Everyone, put your {gifts} wrapped gifts in the sleigh{limit}.", weight=Weight.VITAL)
TAG_THEM = say("Tag them from one to {last}.", weight=Weight.VITAL)
HOW_TO_PICK = teach("pick", "Say a gift's number, or say “deal the gifts”.")
UP = say("{name}, your roll.", "{name}, you're up.", "Over to {name}.", "{name}'s turn.")
HOW_TO_ROLL = teach("roll", "Say “roll”.")
ROLL_AGAIN = say("{face}, but {why}. Another throw!", "{face}? No: {why}. Once more!", cue="dice")
DUEL = say("{cry} {one} rolls {first}, {other} rolls {second}.", cue="dice")
TIE = say("A tie! Once more.")
LEFT_BE = say("{name} leaves things as they are.")
HOW_TO_LABEL = teach("label", "To give it a name, say “label it” and what it is.")
FINALE = say("Every gift in hand is open! Now for the {gifts} in the sleigh.", cue="round")
ALL_OPEN = say("Every gift is open, and the sleigh is empty. Merry Christmas!", cue="win")

HAND = say("{giver}, hand {gift} to {taker}.", weight=Weight.VITAL)
PUT = say("{giver}, put {gift} in the sleigh.", weight=Weight.VITAL)
TAKE = say("{taker}, take {gift} from the sleigh.", weight=Weight.VITAL)
TAKE_ALL = say("{taker}, take everything in the sleigh!", weight=Weight.VITAL)
UNWRAP = say("{holder}, open {gift}!", cue="open", weight=Weight.VITAL)
BLIZZARD = say("{cry} Everyone pass a gift to the {side}.", weight=Weight.VITAL)
PASS = say("{giver} passes {gift} to {taker}.", weight=Weight.VITAL)


def rule_book(options: Options) -> tuple[Rule, ...]:
    passed = "choose" if options.blizzard == "choose" else "have held longer"
    return (
        Rule(
            f"Everyone puts {spell(options.gifts)} wrapped gifts in the sleigh, and picks one out."
        ),
        Rule("The youngest rolls first, and play goes to the left."),
        Rule("Roll the die and do what it says. You always hold one gift or two."),
        Rule("Open gifts move like wrapped ones, and only an Open face unwraps a gift."),
        Rule("When every gift in hand is open, a chip game decides who wins the sleigh."),
        Rule("Faces 9 to 12 are our reconstruction: the published rules stop at 8.", ours=True),
        Rule("If a face cannot be carried out, roll again.", ours=True),
        Rule("A swap cannot be declined, and the roller picks both gifts.", ours=True),
        Rule(f"In a blizzard, pass the gift that you {passed}.", ours=True),
        Rule("A tied fight is thrown again. A winner with two gifts cannot take one.", ours=True),
        Rule("An open gift stays open, even in the sleigh.", ours=True),
    )
