"""The headline at the end of a hole."""

import pytest
from support.terminal import Terminal

# Ann's cards count 30 and Bob's 26.
DECK = "KS QS 4S 6S  5H 6H 7H 8H  9C  JD"
KNOCK = "knock\nd\nd\n"
NOT_LOWEST = "Bob won it with 26. Ann closed but was not lowest:"


@pytest.mark.parametrize(
    ("changes", "headline"),
    [
        ([], "Bob won it with 26. Ann closed it."),
        (["values.K=0"], "Ann closed it, and won with 20."),
        (["values.K=6"], "Ann and Bob shared it with 26. Ann closed it."),
        (["closer.if_not_lowest={multiply: 2}"], f"{NOT_LOWEST} 30 doubled to 60."),
        (["closer.if_not_lowest={add: 30}"], f"{NOT_LOWEST} 30 became 60."),
        (
            ["values.K=6", "closer={tie: not-lowest, if_not_lowest: {add: 5}}"],
            "Bob won it with 26. Ann closed but only tied for lowest: 26 became 31.",
        ),
        (
            ["values.K=0", "closer.if_lowest={set: 0, opponents: 5}"],
            "Ann won it with 0. Ann closed and was lowest: 20 became 0 and everybody else got +5.",
        ),
        (["hole.resets={30: 0}"], "Ann closed it, and won with 0. Ann had exactly 30: reset to 0."),
        (
            ["game.resets={26: 13}"],
            "Bob won it with 26. Ann closed it. Bob reached a total of exactly 26: reset to 13.",
        ),
        (
            ["patterns.run={shape: layout, match: run, sweep: 50}"],
            "Bob won it with 0. Bob made a sweep, so anybody else scores 50. Ann closed it.",
        ),
    ],
)
def test_a_game_and_its_replay_have_the_headline(golf, changes, headline):
    settings = [word for change in changes for word in ("--set", change)]
    out = golf("play", "Ann", "Bob", "-r", "4card", "--deck", DECK, *settings, stdin=KNOCK).out
    assert f"\nHole 1 is over. {headline}\n" in out
    assert f"\nHole 1 is over. {headline}\n" in golf("replay").out


def test_a_total_is_reset_from_what_the_earlier_holes_came_to(golf):
    arguments = "play", "greedy", "greedy", "--seed", 1, "--holes", 3
    *_, first, second, _, _ = next(
        line for line in golf(*arguments).out.splitlines()[::-1] if line.startswith("greedy 1  ")
    ).split()
    total = int(first) + int(second)
    out = golf(*arguments, "--set", f"game.resets={{{total}: -7}}").out
    (headline,) = (line for line in out.splitlines() if "greedy 1 reached" in line)
    assert headline.startswith("Hole 2")
    assert f"exactly {total}: reset to -7" in headline


def test_the_page_is_sent_it(hosted):
    ann, bob = hosted("4card", ["closer.if_not_lowest={multiply: 2}"], deck=DECK).join("Ann", "Bob")
    ann.play("knock")
    bob.play("draw, discard")
    assert bob.table["result"]["ending"] == f"Hole 1 is over. {NOT_LOWEST} 30 doubled to 60."


@pytest.mark.once
def test_a_sheet_has_it():
    arguments = "sheet", "Ann", "Bob", "-r", "4card", "--set", "closer.if_not_lowest={multiply: 2}"
    with Terminal(*arguments) as terminal:
        terminal.wait_for("Hole 1, Ann>")
        terminal.type("Ann 30 closed\r26", f"Hole 1 is over. {NOT_LOWEST} 30")
