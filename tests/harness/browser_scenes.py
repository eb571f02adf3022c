"""Tables to look at: everyday and awkward names, and games played on to a telling moment."""

import random

NAMES = [
    *("Ann", "Bob", "Grandpa Joe", "Siobhan", "José", "Mary-Kate", "Nguyễn", "Priya"),
    *("Tom", "Aunt Dot", "Oscar", "Zoë", "Kwame", "Lily", "Uncle Ed", "Fatima"),
    *("Hugo", "Mei", "Nana", "Łukasz", "Ivy", "Sam", "Theo", "Wren"),
]
LONG_NAMES = [
    "Great-Aunt Wilhelmina Featherstonehaugh",
    "W" * 40,
    *(f"{name} Montgomery-Wolfeschlegel" for name in NAMES[2:]),
]


def play_until(api, reached, seed=1):
    """Make random moves until a view is `reached`, and give that view."""
    chance = random.Random(seed)
    view = api.view()
    while not reached(view):
        assert not view["over"], "the game ended first"
        if view["choices"] and not view["busy"]:
            view = api.say(chance.choice(view["choices"])["phrases"][0])
        else:
            view = api.view()
    return view


def over(view):
    return view["over"]


def last_round_with_dice_kept(view):
    board = view["board"]
    kept = [die.get("kept", False) for die in board["dice"]["dice"]]
    last = board["scores"]["current"] == len(board["scores"]["columns"]) - 1
    return last and board["dice"]["owner"] == view["player"] and any(kept)


def duel_won(view):
    return bool(view["board"].get("duel", {}).get("winner"))


def chips_in_the_sleigh(view):
    return bool(view["board"].get("ring", {}).get("sleigh_chips"))


def a_gift_is_open(view):
    return any(gift["open"] for player in view["players"] for gift in player["gifts"])
