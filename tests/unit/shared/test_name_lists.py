import pytest

from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.name_lists import read_names, with_commas


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann, Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Ann; Bob, and Cy", ["Ann", "Bob", "Cy"]),
        ("Ann\tBob & Cy", ["Ann", "Bob", "Cy"]),
        ("ケン、ゲン", ["ケン", "ゲン"]),
        ("Mum and Dad, Cy and Dee", ["Mum and Dad", "Cy and Dee"]),
        ("Ann\tLee\nBob\tRay\nCy\tFox\n", ["Ann Lee", "Bob Ray", "Cy Fox"]),
        ("Ann,ann@example.com\nBob,bob@example.com\n", ["Ann", "Bob"]),
        ("Ann <ann@example.com>, Bob <bob@example.com>", ["Ann", "Bob"]),
        ("Name\tAge\r\nAnn\t41\r\nBob\t9\r\n", ["Ann", "Bob"]),
        ("1\tAnn\n2\tBob", ["Ann", "Bob"]),
        ("1 Zoë\n4- Ann", ["Zoë", "Ann"]),
        ("1. Ann 2. Bob", ["Ann", "Bob"]),
        ("•\u2060  \u2060Ann\n•\u2060  \u2060Bob\n", ["Ann", "Bob"]),
        ("1. Ann\n2. Bob\n3. Joe, Jr.", ["Ann", "Bob", "Joe, Jr."]),
        ("Ann\rBob\r", ["Ann", "Bob"]),
        ("\ufeff “Ann” \r\n\r\nGrandpa\u00a0 Joe", ["Ann", "Grandpa Joe"]),
        ("R2-D2\nAndy", ["R2-D2", "Andy"]),
        (" \n", []),
    ],
)
def test_a_list_is_read_as_it_was_meant(text, names):
    assert read_names(text) == names


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("Ann Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Grandpa Joe and Aunt Sue", ["Grandpa Joe", "Aunt Sue"]),
        ("Mary Kate", ["Mary Kate"]),
    ],
)
def test_names_that_are_said_need_no_commas(said, names):
    assert read_names(with_commas(said)) == names


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(Refused, match="Give just the names"):
        read_names("a" * (limits.NAME_LIST_LENGTH + 1))
