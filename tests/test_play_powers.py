"""Powers, claims and snaps as people type and see them."""

import re
import shlex
from pathlib import Path

import pytest
from support import json_lines
from support.terminal import Terminal

HANDS = "AS 2S 3S 4S  5H 6H 7H 8H  9C"
THIRD_HAND = "2C 3C 4C 5C"


@pytest.fixture
def play(golf):
    def call(stock, typed, *options, players=("Ann", "Bob")):
        deck = f"{HANDS.replace('9C', THIRD_HAND + ' 9C') if len(players) > 2 else HANDS} {stock}"
        arguments = *players, "-r", "cambio", "--deck", deck, "--seed", 1, "--record", "g.jsonl"
        return golf("play", *arguments, *options, stdin=typed.replace(",", "\n"))

    return call


def moves_made():
    return [each["move"] for each in json_lines(Path("g.jsonl").read_text()) if "move" in each]


@pytest.mark.parametrize(
    ("stock", "typed", "moves"),
    [
        ("7D", "look 2", "look 0:2"),
        ("7D", "2", "look 0:2"),
        ("9D", "look Bob 3", "look 1:3"),
        ("9D", "LOOK bob's 3", "look 1:3"),
        ("9D", "look 3", "look 1:3"),
        ("9D", "Bob 3", "look 1:3"),
        ("9D", "look 1:3", "look 1:3"),
        ("JD", "trade 2 Bob 3", "pick 0:2,trade 1:3"),
        ("JD", "trade Bob 3 2", "pick 0:2,trade 1:3"),
        ("JD", "2 3", "pick 0:2,trade 1:3"),
        ("JD", "pick 0:2,trade 1:3", "pick 0:2,trade 1:3"),
        ("KS", "look 1 Bob 2,trade", "look 0:1,look 1:2,pick 0:1,trade 1:2"),
        ("3D", "snap 3", "snap 0:3"),
        ("5D", "snap Bob 1,give 4", "snap 1:1,give 4"),
        ("5D", "Ann snap Bob 1,4", "snap 1:1,give 4"),
    ],
)
def test_ways_to_type_a_move(play, stock, typed, moves):
    result = play(stock, f"d,d,{typed}")
    assert (result.status, moves_made()[2:]) == (0, moves.split(",")), result.err


def test_several_cells_make_a_claim(play):
    play("7D", "d,swap 1 3 4", "--set", "turn.swap_many=keep")
    assert moves_made() == ["draw", "with 1", "with 3", "swap 4"]


@pytest.mark.parametrize(
    ("stock", "typed", "cause"),
    [
        ("9D", "look 3", "say whose card that is, as in 'Bob 3'"),
        ("9D", "look Bib 3", "Bib"),
        ("9D", "look Cy 5", "Cy's cards are 1 to 4"),
        ("JD", "trade 2", "a trade is of two cards"),
        ("JD", "trade 2 Ann 3", "two players' layouts"),
        ("3D", "snap 1 2", "only one card"),
        ("3D", "with 1", "no use for with"),
    ],
)
def test_a_slip_says_why_and_makes_no_move(play, stock, typed, cause):
    result = play(stock, f"d,d,{typed}", players=("Ann", "Bob", "Cy"))
    assert (result.status, cause in result.err) == (2, True), result.err
    assert moves_made() == ["draw", "discard"]


def test_a_game_resumes_in_the_middle_of_a_trade(golf, play):
    play("KS", "d,d,look 1,look Bob 2,pick 1")
    assert golf("play", "--resume", "g.jsonl", stdin="trade Bob 2").status == 0
    assert moves_made()[-2:] == ["pick 0:1", "trade 1:2"]


def test_the_story_of_a_hole(golf, play):
    typed = "d,d,trade 2 Bob 3,snap 1,pass,d,d,snap Ann 3,give 1,knock,d,d,pass"
    play("JD 10S 3D 6D", typed, "--holes", 1)
    story = " ".join(golf("replay", "g.jsonl").out.split())
    for part in [
        "traded card 2 for Bob's card 3",
        "Ann missed a snap with card 1 (AS) and took card 5 as a penalty",
        "Bob snapped Ann's card 3 (3S) and gave card 1 in its place",
        "Ann scored 1 + 7 + 5 + 4 + 10 + 10 (closed, not lowest) = 37",
    ]:
        assert part in story


@pytest.mark.usefixtures("untrained")
def test_position_in_the_middle_of_a_power_can_be_asked_about(golf, play):
    command = play("KS", "d,d,look 1,look Bob 2,position").out.splitlines()[-1]
    _, _, message, _, _, *hint = shlex.split(command)
    (advice,) = json_lines(golf(*hint, "--json", stdin=message).out.replace("\n", ""))
    assert {each["move"] for each in advice["moves"]} == {"pass", "pick 0:1"}


def at_a_terminal(stock, *options):
    return Terminal("play", "-r", "cambio", "--deck", f"{HANDS} {stock}", *options)


@pytest.mark.once
def test_the_board_names_the_power_and_marks_what_it_touched():
    with at_a_terminal("KS 2D", "Ann", "random", "--seed", 2, "--snaps", "always") as terminal:
        terminal.wait_for("Ann (draw")
        assert re.search(r"power:.*\n.* king ", terminal.type("d", "power:"))
        terminal.type("discard", "Look at one of your own cards")
        assert "2*" in terminal.type("2", "looked at card 2 (2♠)")
        terminal.type("1", "random's card 1 (5♥)")
        assert terminal.type("trade", "match for K♠").count("^╮") == 2


@pytest.mark.once
def test_people_at_one_keyboard_are_asked_together_and_shown_no_secret():
    with at_a_terminal("6D 5D", "Ann", "Bob") as terminal:
        terminal.wait_for("Bob, press Enter>")
        assert "7♥" in terminal.type("", "hide the cards>")
        terminal.type("", "Ann, press Enter>")
        terminal.type("", "Ann (draw")
        text = terminal.type("d\rdiscard", "Ann (pass, snap [NAME] N; Bob N)>")
        assert not any(card in text for card in ("3♠", "4♠", "7♥", "8♥"))
        terminal.type("Bob 2", "Bob, press Enter>")
        terminal.type("", "Bob snapped card 2 (6♥)")
        terminal.type("d\rdiscard", "; Ann N)>")
        terminal.type("", "Ann, press Enter>")


@pytest.mark.once
def test_from_memory_a_card_is_shown_once():
    with at_a_terminal("9D", "Ann", "greedy", "--memory") as terminal:
        assert "3♠" in terminal.wait_for("hide the cards>")
        assert "3♠" not in terminal.type("", "Ann (draw")
        terminal.type("d\rdiscard\r1", "card 1 is 5♥")
        assert "5♥" not in terminal.type("", "match for 9♦") + terminal.scrollback
