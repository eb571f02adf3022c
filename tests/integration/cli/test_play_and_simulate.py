"""`sleighbell play` and `sleighbell simulate`, run as commands."""

import json
import subprocess
from xml.etree import ElementTree

import pytest

from tests.harness.product import SLEIGHBELL, environment


def run(*arguments, typed=b""):
    command = [*SLEIGHBELL, *arguments]
    return subprocess.run(
        command, input=typed, capture_output=True, env=environment({}), check=False
    )


def simulated(*arguments):
    return json.loads(run("simulate", *arguments, "--json").stdout)


def test_play_answers_each_line_at_once_with_a_view_or_an_error():
    command = [*SLEIGHBELL, "play", "twelve-days", "--players", "Ann, Bob", "--seed", "1", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:

        def say(line):
            game.stdin.write(line)
            game.stdin.flush()
            return json.loads(game.stdout.readline())

        assert say(b"")["player"] == "Ann"
        assert say(b"\xef\xbb\xbfROLL \r\n")["player"] == "Bob"
        for line in (b"bank\n", b"\n", b"\xff\xfe\xfd\n", b"roll " * 100_000 + b"\n"):
            assert "You can say “roll”" in say(line)["error"]
        assert say(b"roll\n")["board"]["scores"]["current"] == 1
        game.stdin.close()
        assert game.wait() == 0


def test_play_overheard_ignores_talk_asks_about_a_likely_move_and_takes_a_sure_one():
    typed = b"you should roll\nfire away\nyes\nSleighbell, go on\nlet's roll\n"
    flags = "--players", "Ann,Bob", "--seed", "1", "--json", "--overheard"
    printed = run("play", "twelve-days", *flags, typed=typed).stdout.splitlines()
    _, talk, likely, *moves = map(json.loads, printed)
    assert (talk.keys(), likely.keys(), likely["ask"]) == ({"error"}, {"error", "ask"}, "roll")
    assert [view["player"] for view in moves] == ["Bob", "Ann", "Ann"]


def test_play_shows_names_as_text_and_lets_an_elf_move():
    shown = run(
        "play", "lcr", "--players", "[red]Ann", "--elves", "hard", "--seed", "2", typed=b"roll"
    )
    assert "[red]Ann: chips 3   Jingle: chips 3" in shown.stdout.decode()
    assert "Jingle, pass" in shown.stdout.decode() or "Jingle keeps" in shown.stdout.decode()


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["play", "twelve-days", "--players", "Ann,,ann"], "Two players are called"),
        (["play", "sleigh-ride", "--players", "Ann,Bob"], "3 to 24 players"),
        (["play", "chess", "--players", "Ann"], "no game called"),
        (["simulate", "--styles", "randm"], "nearest valid value is random"),
        (["simulate", "--plot", "plot.png"], "plot.svg"),
    ],
)
def test_a_bad_argument_gets_a_plain_error(arguments, error):
    result = run(*arguments)
    assert (result.returncode, error in result.stderr.decode()) == (1, True)
    assert b"Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("players", "games", "median", "p95", "left"),
    [(3, 500, 20, 44, 2.1), (12, 100, 104, 154, 7.3)],
)
def test_simulate_agrees_with_the_rule_books_lengths(players, games, median, p95, left):
    measures = simulated("--players", str(players), "--games", str(games))["measures"]
    found = (
        measures["turns"]["median"],
        measures["turns"]["p95"],
        measures["gifts left in the sleigh"]["mean"],
    )
    assert found == pytest.approx((median, p95, left), rel=0.1)


def test_the_three_strengths_rank_as_named_and_the_strongest_averages_par():
    def score(style, games):
        flags = "--players", "1", "--games", str(games), "--styles", style
        return simulated("twelve-days", *flags)["styles"][style]["score"]

    # The nearer two strengths are, the more games it takes to tell them apart.
    scores = {"easy": score("easy", 20), "medium": score("medium", 150), "hard": score("hard", 300)}
    assert scores["easy"]["mean"] + 10 < scores["medium"]["mean"] < scores["hard"]["mean"]
    assert abs(scores["hard"]["mean"] - 245.4675) < 3 * scores["hard"]["error"]


def test_undoing_a_bust_and_rolling_again_changes_nothing():
    cheat, honest = (
        simulated("twelve-days", "--players", "1", "--games", "30", "--styles", style)
        for style in ("undo-reroll", "hard")
    )
    assert honest["measures"]["busts a player"]["mean"] > 0
    assert cheat["styles"]["undo-reroll"] == honest["styles"]["hard"]


def test_simulate_draws_a_bar_for_every_game(tmp_path):
    result = run(
        "simulate", "--rules", "quick", "--games", "20", "--plot", str(tmp_path / "plot.svg")
    )
    assert "Games by length" in result.stdout.decode()
    texts = [node.text for node in ElementTree.parse(tmp_path / "plot.svg").iterfind("{*}text")]
    assert sum(map(int, texts[1:-1:2])) == 20
