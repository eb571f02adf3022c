"""What players say in 12 Days, and what the host says back."""

from collections import Counter

from sleighbell.rules.game import ROLL_SAYING, Faces
from sleighbell.rules.games.twelve_days.state import DAYS, FACES, Options
from sleighbell.rules.wording import Weight, say, teach
from sleighbell.shared.phrases import Lists, Saying
from sleighbell.shared.requests import Rule
from sleighbell.shared.words import listed, plural, spell


def many(face: int) -> str:
    return plural(spell(face))


def dice_in_words(faces: Faces) -> str:
    """Such as "three fives and a two"."""
    counts = sorted(Counter(faces).items(), reverse=True)
    return listed([f"{spell(n)} {many(f)}" if n > 1 else f"a {spell(f)}" for f, n in counts])


LISTS: Lists = {
    "face": {str(face): (many(face), spell(face)) for face in FACES},
    "faces": {str(face): (many(face),) for face in FACES},
    "pip": {str(face): (spell(face),) for face in FACES},
}

_VERB = "[i will|i|lets|i want to] (keep|take|hold|save|keeping|kept)"
_KEEP = (
    f"({_VERB} [all|both|my|those|a] {{face}}|[{_VERB}] {{count:number}} {{face:faces}}"
    f"|{_VERB} {{count:number}} {{face:pip}}|{{face:faces}})"
)
_AND = "[and|then|and then]"

SAYINGS = (
    ROLL_SAYING,
    Saying("keep", (_KEEP,)),
    Saying("keep-roll", (f"{_KEEP} {_AND} roll [again|on]",)),
    Saying("keep-bank", (f"{_KEEP} {_AND} (bank [it]|stop)",)),
    Saying("keep-one", ("(a|one) {face:pip}",)),
    Saying("keep-bare", ("{face:pip}",), cost="high"),
    Saying(
        "bank",
        (
            "[i will|i|lets|i want to] bank [it|that|them|my points|points]",
            "(i will|i) (stop|stick) [there|here]",
            "stop (there|here)",
        ),
    ),
    Saying("bank", ("(stop|stick)",), cost="high"),
    Saying("bust", ("bust", "(i am|i went|that is [a]|it is [a]) bust", "[i] busted")),
    Saying("scored", ("[i] scored {points:number} [points]", "i got {points:number} points")),
    Saying(
        "score",
        ("what is score", "[read|say] (score|scores|standings)", "what are scores"),
        cost="free",
    ),
    Saying("score-of", ("what is {player} score", "{player} score"), cost="free"),
    Saying("kept", ("what have i kept", "what (did i keep|do i have|is my score)"), cost="free"),
    Saying(
        "set-score",
        (
            "(set|change|correct) {player} [score (for|in)] (round|day) {round:number} "
            "to {points:number}",
            "{player} (scored|got) {points:number} (in|on) (round|day) {round:number}",
        ),
        cost="high",
    ),
    Saying("set-last-score", ("(set|change|correct) {player} last score to {points:number}",)),
)

ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
CAROL = (
    *("A partridge in a pear tree", "Two turtle doves", "Three French hens"),
    *("Four calling birds", "Five gold rings", "Six geese a-laying", "Seven swans a-swimming"),
    *("Eight maids a-milking", "Nine ladies dancing", "Ten lords a-leaping"),
    *("Eleven pipers piping", "Twelve drummers drumming"),
)

WELCOME = say("Welcome to 12 Days!", cue="start")
ROUND = say("Day {day}.", "On to day {day}.", "Day {day}: {dice}.", cue="round")
LAST_ROUND = say("Day {day}, the last round!", cue="round")
VERSE = say("{verse}!", weight=Weight.COLOUR)
LEAD = say("{lead}", weight=Weight.DETAIL)
UP = say("{name}, your roll.", "{name}, you're up.", "Over to {name}.", "{name}'s turn.")
ROLLED = say("{dice}", cue="dice")
KEPT = say("{points}. Roll or bank?", "That's {points}.", "{points} so far.", "You have {points}.")
KEPT_AND_ROLLING = say("{points}.", weight=Weight.DETAIL)
ONLY_KEEP = say("Only {dice}.", "Just {dice}.", cue="dice")
BANKED = say(
    "{name} banks {points}.", "{points} for {name}.", "{name} scores {points}.", cue="bank"
)
BIG_BANK = say("What a round!", "Ho ho ho!", "Sleigh bells are ringing!", weight=Weight.COLOUR)
BUST = say(
    "Bust! Nothing for {name}.", "Oh no, {name}. Bust!", "Bust! Coal for {name}.", cue="bust"
)
WINS = say("{result}", cue="win")

HOW_TO_ROLL = teach("roll", "Say “roll”.")
HOW_TO_KEEP = teach("keep", "Pick one face: say “keep the {face}”.")
HOW_TO_BANK = teach("bank", "Say “bank”, or “roll” and risk a bust.")
HOW_TO_JOIN = teach("join", "You can say both at once: “keep {face} and roll”.")
WHY_BUST = teach("bust", "Every die showed a face that was already kept.")


def rule_book(options: Options) -> tuple[Rule, ...]:
    days = listed([str(day) for day in options.rounds])
    chosen = {
        "When only one face can be kept, the host keeps it for you.": options.auto_keep,
        f"The days in this game are {days}.": options.rounds != DAYS,
    }
    return (
        Rule("On day one each player rolls one die, on day two two, and so on up to twelve."),
        Rule("Name a face that you rolled, and set aside every die that shows it."),
        Rule("Then bank the sum of what you set aside, or roll the rest."),
        Rule("No face can be set aside twice. Roll only such faces and you bust, scoring 0."),
        Rule("After the last day, the highest total wins."),
        Rule("You must keep a face after every roll, even if you mean to bank.", ours=True),
        Rule("With no dice left, or all six faces kept, the turn banks by itself.", ours=True),
        *(Rule(text, ours=True) for text, applies in chosen.items() if applies),
        Rule("Equal totals share a place.", ours=True),
    )
