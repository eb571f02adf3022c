"""What players say in Left, Sleigh, Right, and what the host says back."""

from sleighbell.rules.game import ROLL_SAYING
from sleighbell.rules.games.left_sleigh_right.state import Options
from sleighbell.rules.wording import say, teach
from sleighbell.shared.phrases import Saying
from sleighbell.shared.requests import Rule
from sleighbell.shared.words import counted

# With ordinary dice, a two or a three is a dot as well.
CALLS = {
    "4": ("left", "four"),
    "5": ("centre", "sleigh", "middle", "five"),
    "6": ("right", "six"),
    "1": ("dot", "one"),
}

SAYINGS = (
    ROLL_SAYING,
    Saying("autoplay", ("play (by itself|itself|for us)", "(autoplay|auto play)")),
    Saying("manual", ("(we will roll|let us roll|stop autoplay)",)),
    Saying("chips", ("who has [how many] chips", "count chips"), cost="free"),
    Saying("chips-of", ("how many chips (does|has) {player} [have|got]",), cost="free"),
    Saying("set-chips", ("{player} has {count:number} (chips|chip)",), cost="high"),
)

WELCOME = say("Left, Sleigh, Right! Everyone takes {chips}.", cue="start")
HOW_IT_GOES = teach("chips", "The last one with chips wins. Say “roll”, or “play by itself”.")
UP = say("{name}, your roll.", "{name}, you're up.", "Over to {name}.")
KEEPS = say("{name} keeps {all}.", "No luck for the neighbours: {name} keeps {all}.", cue="dice")
PASSES = say("{name}, {passes}.", cue="chips")
EMPTY_HANDED = teach("no-chips", "{name} has no chips, but stays in: a neighbour may pass one.")
WINS = say("{name} wins!", "{name} is the winner!", cue="win")


def rule_book(options: Options) -> tuple[Rule, ...]:
    return (
        Rule(f"Everyone starts with {counted(options.chips, 'chip')}."),
        Rule("Roll one die for each chip that you hold, up to three."),
        Rule(
            "A four passes a chip left, a five puts one in the sleigh, and a six passes one right."
        ),
        Rule("Any other face is a dot, and you keep that chip."),
        Rule("With no chips you miss your turn, but a neighbour may pass you back in."),
        Rule("When only one player has chips, that player wins."),
        Rule("All of a turn's dice count before anyone can win.", ours=True),
    )
