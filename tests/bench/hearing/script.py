"""What the benchmark's players say. All of it is model-written."""

from sleighbell.shared.phrases import Saying, Vocabulary
from sleighbell.shared.words import UNITS
from sleighbell.voice.phrases.sayable import Sayable

NAMES = ("Ann", "Bob", "Siobhan", "José", "Mary-Kate", "Grandpa Joe", "Rolf", "Hank")
NEWCOMERS = ("Peter", "Lucy", "Grandma", "Oliver", "Emma", "Uncle David")

# The moves that make up most of an evening. Half of the commands are drawn from here.
MOVES = (
    *("roll", "roll", "roll", "roll again", "roll the dice", "bank", "bank", "bank it"),
    *("keep the {faces}", "keep the {faces}", "keep {faces}", "I'll take the {faces}"),
    *("keep {faces} and roll", "keep the {faces} and bank", "yes", "no"),
)

# Every other kind of phrase. The other half go through these in turn.
OTHERS = (
    # 12 Days
    *(
        "{faces}",
        "two {faces}",
        "a {face}",
        "{face}",
        "I'll stop there",
        "bust",
        "I scored {points}",
    ),
    *("{face}, {face}", "{face} {face} {face} {face}", "I rolled a {face}", "roll for me"),
    *("what's the score", "what's {name}'s score", "what have I kept"),
    *("set {name}'s score for round {face} to {points}", "change {name}'s last score to {points}"),
    # Sleigh Ride and its finale
    *("number {gift}", "{name}", "deal the gifts", "{name} is the youngest", "swap with {name}"),
    *("swap my {gift} for {name}'s {theirs}", "swap both", "take number {gift}", "the wrapped one"),
    *("put back number {gift}", "open number {gift}", "I challenge {name}", "leave it"),
    *("blizzard left", "sneaky elf", "who has what", "what does {name} have"),
    *("who has number {gift}", "what's in the sleigh", "what does that mean", "label it socks"),
    *("number {gift} is open", "number {gift} is in the sleigh", "{name} has number {gift}"),
    *("left, dot, centre", "play by itself", "who has chips"),
    *("how many chips does {name} have", "{name} has {face} chips"),
    # Mistakes, questions and the clock
    *("undo", "take that back", "redo", "hint", "what are my odds", "repeat", "what can I say"),
    *("whose turn is it", "who's winning", "how do we play", "pause", "resume", "skip {name}"),
    *("last lap", "how much longer", "we have thirty minutes"),
    # Coming and going
    *("{name} is leaving", "{name} is back", "let an elf play for {name}"),
    *("{name} and {other} swap seats", "{name} sits after {other}", "{name} uses real dice"),
    *("rename {name} to {newcomer}", "{name} is also called {newcomer}", "add player {newcomer}"),
    # The host's manners
    *("louder", "softer", "faster", "slower", "quiet", "speak again", "talk less"),
    *("talk normally", "be chatty", "open mode", "wake word mode", "push to talk"),
    *("stop listening", "start listening"),
    # Before and after a game
    *("play again", "end the game", "new game", "let's play twelve days", "start the game"),
    *("add an easy elf", "add {newcomer}", "remove {name}", "remove everyone", "who's playing"),
    # A newcomer's questions
    *("what games are there", "you pick", "what did I roll", "how many dice are left"),
    *("a simple hint", "simple hints for {name}", "luck or skill"),
    *("skip the finale", "give the sleigh to {name}"),
    # An evening
    *("what should we play", "twelve days, then sleigh ride", "then play snowman", "hall of fame"),
    "{name} goes first",
)

# Talk that holds a command's words, or sounds like one. Each part gets every other line.
TALK = (
    *("pass the rolls", "I went to the bank", "is there another roll", "these rolls are lovely"),
    *("keep the change", "keep the forks", "thank you", "thanks a lot", "the bowl", "a bowl"),
    *("rock and roll", "sausage roll", "the bank was closed", "bank holiday", "oh Frank", "Hank"),
    *("she's four now", "he turned six", "keep it down", "keep the receipt", "I'll take the pie"),
    *("I'll take the bus", "don't roll yet", "don't bank", "you should bank", "you could roll"),
    *(
        "roll up your sleeves",
        "roll it out thin",
        "stop it you two",
        "stop that",
        "at five o'clock",
    ),
    *("table for two", "undo your coat", "undo the ribbon", "skip the sprouts", "skip dessert"),
    *("it's so quiet", "a bit louder than ours", "who's that", "who's driving", "what's the time"),
    *("what's for pudding", "help yourself", "help your brother", "no thanks I'm full"),
    *("yes she did", "I don't know", "oh no not again", "left over turkey", "all right then"),
    *("right you are", "on your left", "Bob is hungry", "Ann is late", "add more salt"),
    *("add some gravy", "the radio is playing", "the dog is playing", "start eating"),
    *("start without me", "a new dress", "what a game", "last year", "last slice", "take a seat"),
    *("take that plate", "swap with me later", "open the wine", "open the window", "it's cold"),
    *(
        "it's a shame",
        "merry Christmas",
        "more wine",
        "well done",
        "good luck",
        "hold on",
        "hang on",
    ),
    *(
        "coal",
        "blank",
        "Rolf",
        "pour the tea",
        "pause for thought",
        "Santa Claus",
        "one more potato",
    ),
    *("two sugars please", "three of them", "six of one", "sleigh bells ring", "jingle bells"),
)

# Lone words that are no move: the commonest remarks, and the nearest rhymes for "roll" and "bank".
REMARKS = ("no", "oh", "yeah", "wow", "well", "what", "sure", "nice", "sorry", "two", "three")
RHYMES = ("bowl", "coal", "cold", "whole", "rule", "blank", "back", "pink")

# A plain list for the recordings of single words: theirs, among others that compete with them.
WORD_LIST = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("yes", "no", "stop", "go", "left", "right"),
    *("roll", "roll again", "bank", "undo", "repeat", "hint", "pause", "what can I say"),
    *(f"keep the {faces}" for faces in ("ones", "twos", "threes", "fours", "fives", "sixes")),
)

DIGITS = Sayable(
    {},
    Vocabulary(
        (Saying("call", ("{faces:digit}+",)),),
        {"digit": {str(digit): (UNITS[digit],) for digit in range(10)}},
    ),
    {"call": {}},
)
