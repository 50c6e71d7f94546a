"""A chance to snap: what a line means, who is stopped for it, and the countdown."""

import re
import time
from pathlib import Path

import pytest
from support import json_lines
from support.terminal import Terminal

# Each has seen cards 3 and 4: Ann 5S and 4S, and Bob 5H and 8H.
HANDS = "AS 2S 5S 4S  6H 6D 5H 8H  9C"
COMMANDS = {"play": ["play"], "host": ["host", "--guests", 0, "--port", 0]}


def game(stock, *players):
    return [*players, "-r", "cambio", "--deck", f"{HANDS} {stock}", "--record", "g.jsonl"]


def answers():
    """The moves after the first draw and discard, with a * on those that were made unasked."""
    moves = [each for each in json_lines(Path("g.jsonl").read_text()) if "move" in each][2:]
    return [f"{each['seat']} {each['move']}{'*' * ('auto' in each)}" for each in moves]


LINES = {
    "Bob 3": ["0 pass", "1 snap 1:3"],
    "b3": ["0 pass", "1 snap 1:3"],
    "Bob snap Ann 3": ["0 pass", "1 snap 0:3"],
    "Bob: pass": ["0 pass", "1 pass"],
    "snap Bob 3": ["0 snap 1:3"],
    "Ann 3": ["0 snap 0:3"],
    "3": ["0 snap 0:3"],
    "pass": ["0 pass"],
}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("line", LINES)
def test_what_a_line_means_in_a_pipe(golf, command, line):
    wanted = LINES[line]
    # A host settles the answers only when it has them all.
    bobs = "pass" * (command == "host" and len(wanted) == 1)
    result = golf(*COMMANDS[command], *game("5D", "Ann", "Bob"), stdin=f"d\nd\n{line}\n{bobs}")
    assert (result.status, answers()[: len(wanted) if bobs else None]) == (0, wanted), result.err


@pytest.mark.once
@pytest.mark.parametrize("line", ["Bob 3", "snap Bob 3", "pass"])
def test_it_means_the_same_at_a_terminal(line):
    with Terminal("play", *game("5D", "Ann", "Bob"), "--snap-time", 60) as terminal:
        terminal.wait_for("Bob, press Enter>")
        terminal.type("\r\r\rd\rdiscard", "; Bob N)>")
        terminal.type(line, "Bob (" if line == "pass" else "press Enter>")
    assert answers() == LINES[line]


def test_the_name_of_somebody_who_is_not_here_is_whose_card_it_is(golf):
    golf("play", *game("5D", "Ann", "greedy"), stdin="d\nd\ngreedy 3\n")
    assert answers() == ["0 snap 1:3"]


def test_a_legal_move_wins_over_the_start_of_a_name(golf):
    golf("play", *game("5D", "Pat", "Sam"), stdin="d\nd\ns 3\n")
    assert answers() == ["0 snap 0:3"]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_slip_by_a_later_person_costs_the_earlier_ones_no_chance(golf, command):
    arguments = *COMMANDS[command], *game("5D", "Ann", "Bob"), "--set", "snap.cards=own"
    assert "only your own" in golf(*arguments, stdin="d\nd\nBob snap Ann 1\n").err
    assert answers() == []


def test_a_snap_that_a_bot_beats_costs_nothing(golf):
    deck = "AS 2S 3S 4S  6H 6D 5H 8H  2C 3C 5C 4C  9C  5D"
    arguments = "Ann", "greedy", "Cy", "-r", "cambio", "--deck", deck, "--record", "g.jsonl"
    out = golf("play", *arguments, stdin="d\nd\nCy 3\n").out
    assert (answers()[:2], "before Cy's, which cost nothing" in out) == (
        ["0 pass", "1 snap 1:3"],
        True,
    )
    assert not any(move.startswith("2 snap") for move in answers())


@pytest.mark.once
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("drawn", "options", "is_asked"),
    [("4D", [], True), ("AD", [], False), ("AD", ["--snaps", "always"], True)],
)
def test_one_person_is_stopped_only_for_a_match_that_they_have_seen(
    command, drawn, options, is_asked
):
    arguments = *COMMANDS[command], *game(f"{drawn} 3D", "Ann", "greedy"), "--pace", 0
    with Terminal(*arguments, *options) as terminal:
        terminal.wait_for("Ann (draw")
        terminal.type("d\rdiscard", "Ann (pass, snap" if is_asked else "greedy took")
        assert answers()[:1] == ([] if is_asked else ["0 pass*"])


@pytest.mark.once
def test_undo_goes_back_past_the_passes_that_were_made_unasked():
    with Terminal("play", *game("AD 3D", "Ann", "greedy"), "--pace", 0) as terminal:
        terminal.wait_for("Ann (draw")
        terminal.type("d\rdiscard", "greedy took")
        assert "You hold A♦" in terminal.type("undo", "Took back 'discard'")


@pytest.mark.once
@pytest.mark.parametrize("style", [[], ["--plain"]])
def test_the_countdown_passes_for_everybody_unless_a_key_holds_it(style):
    arguments = "play", *game("3D 2D", "Ann", "Bob"), "--snap-time", 1, *style
    with Terminal(*arguments, rows=40) as terminal:
        terminal.wait_for("keyboard to Bob")
        terminal.type("\r\r\rd\rdiscard", "stops the clock")
        terminal.wait_for("keyboard to Bob")
        assert answers() == ["0 pass*", "1 pass*"]
        terminal.type("\rd\rdiscard", "match for the 2" if style else "match for 2♦")
        terminal.child.send("A")
        time.sleep(1.5)
        assert answers()[4:] == []
        terminal.type("nn 2", "snapped card 2")
        assert answers()[4:] == ["1 pass", "0 snap 0:2"]


@pytest.mark.once
def test_from_memory_one_person_gets_the_countdown_whether_or_not_a_card_matches():
    with Terminal("play", *game("AD", "Ann", "greedy"), "--memory", "--snap-time", 60) as terminal:
        terminal.wait_for("hide the cards>")
        assert re.search(r"\[(60|5\d) s\] Ann", terminal.type("\rd\rdiscard", "snap [NAME] N)>"))
