"""`golf games`, and finding a game again by its number or its players."""

import json
import os
import tracemalloc
from pathlib import Path

import pytest
from support import json_lines, without_identity, write
from support.saves import listed, played
from support.terminal import Terminal

pytestmark = pytest.mark.once


@pytest.fixture
def shelf(golf):
    """Oldest first: the parents' game, the whole family's, a finished one, and a child's."""
    return [
        played(golf, "Mum", "Dad", "-r", "9card", day="2026-03-01", stdin="auto hole\n" * 2),
        played(golf, "Mum", "Dad", "Tim", "-r", "4card", day="2026-03-02", stdin=""),
        played(golf, "Mum", "Dad", "--holes", 1, day="2026-03-03"),
        played(golf, "Tim", "greedy", "-r", "classic", day="2026-03-04", stdin=""),
    ]


def resumed_rules(golf, *arguments):
    result = golf("play", "--resume", "--json", *arguments)
    assert result.status == 0, result.err
    return json_lines(result.out)[0]["rules"]["name"]


def test_games_are_numbered_from_the_newest(golf, shelf):
    games = listed(golf)
    assert [(g["number"], g["rules"], g["hole"], g["over"], g["date"][:10]) for g in games] == [
        (1, "classic", 1, False, "2026-03-04"),
        (2, "6card", 1, True, "2026-03-03"),
        (3, "4card", 1, False, "2026-03-02"),
        (4, "9card", 2, False, "2026-03-01"),
    ]
    assert [game["file"] for game in games] == list(map(str, shelf[::-1]))
    assert games[1]["totals"] == json_lines(shelf[2].read_text())[-1]["totals"]
    assert "2026-03-01 12:00  9card    2 of 9  Mum: " in golf("games").out


def test_with_nothing_saved_the_list_is_empty(golf):
    assert (listed(golf), golf("games").out) == ([], "")


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ([], "classic"),
        ([4], "9card"),
        (["Mum", "Dad"], "9card"),
        (["dad", "MUM"], "9card"),
        (["Tim", "Mum", "Dad"], "4card"),
        (["Tim"], "classic"),
        (["Tim", "greedy"], "classic"),
    ],
)
@pytest.mark.usefixtures("shelf")
def test_resume_finds_the_game_that_is_meant(golf, arguments, rules):
    assert resumed_rules(golf, *arguments) == rules


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([5], "no saved game of that number: 'golf games' lists 4 games"),
        ([0], "no saved game of that number"),
        (["Mum"], "no unfinished game of just 'Mum'. '--resume 3' goes on with that of Mum, Dad"),
        (["Zoe"], "no unfinished game of 'Zoe', and no file of that name"),
        (["Tim", "casual"], "no unfinished game of 'Tim' and 'casual'"),
    ],
)
@pytest.mark.usefixtures("shelf")
def test_resume_never_opens_some_other_game(golf, arguments, said):
    result = golf("play", "--resume", *arguments)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_a_file_comes_before_a_number(golf, shelf):
    write("1", shelf[0].read_bytes())
    assert "play 4card" in golf("replay", 3).out
    assert "play 9card" in golf("replay", 1).out
    assert resumed_rules(golf, 1) == "9card"


def test_a_look_at_a_finished_game_keeps_its_date(golf, shelf):
    assert "Game over" in golf("play", "--resume", 2).out
    assert listed(golf)[1]["date"].startswith("2026-03-03")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"Tim"', b'""', "line 1: a player's name cannot be empty"),
        (b'"event"', b'"ev\0\0"', "line 2: this is not a JSON object"),
        (b'"deal"', b'"\xff\xfe"', "line 2"),
    ],
)
def test_a_damaged_save_is_named_by_line_and_hides_no_other(golf, shelf, old, new, said):
    damaged = shelf[3].read_bytes().replace(old, new, 1) + b'{"event": "end"}\n'
    write(shelf[3], damaged)
    result = golf("games", "--json")
    assert [game["number"] for game in json.loads(result.out)] == [2, 3, 4]
    assert f"game 1 is left out: {shelf[3]}: {said}" in result.err
    assert resumed_rules(golf, "Mum", "Dad", "Tim") == "4card"
    # It was changed last, and no other game stands in for it.
    assert golf("play", "--resume")[::2] == (
        2,
        result.err.replace("warning: game 1 is left out: ", ""),
    )
    assert shelf[3].read_bytes() == damaged


@pytest.mark.parametrize("cut", [0, 1, 9])
def test_nul_bytes_at_the_end_cost_only_the_move_that_they_cut(golf, cut):
    path = played(golf, "Ann", "Bob", stdin="1 2\n1 2\ndraw")
    whole = path.read_bytes()
    write(path, whole[: len(whole) - cut] + bytes(4096))
    result = golf("play", "--resume", "--json")
    assert f"line {len(whole.splitlines()) + (not cut)} is cut off by NUL bytes" in result.err
    assert json_lines(result.out)[-1]["phase"] == ("turn-start" if cut > 1 else "holding-drawn")
    assert b"\0" not in path.read_bytes()


def test_resuming_the_last_of_many_games_keeps_them_but_does_not_hold_them(golf):
    finished = played(golf, "greedy", "casual").read_bytes()
    earlier = finished * (8_000_000 // len(finished))
    write("many.jsonl", earlier + played(golf, "Ann", "Bob", stdin="").read_bytes())
    tracemalloc.start()
    try:
        assert golf("play", "--resume", "many.jsonl", stdin="1 2\nundo\n3").status == 0
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(earlier) / 2
    now = Path("many.jsonl").read_bytes()
    assert now.startswith(earlier)
    moves = [line.get("move") for line in json_lines(now[len(earlier) :].decode())]
    assert moves == [None, None, "flip 1", "flip 3"]


def test_a_rematch_has_the_same_table_and_other_cards(golf):
    script = "auto hole\nrematch\n" + "auto hole\n"
    golf(*("play", "Ann", "casual", "--holes", 1, "--seed", 4, "--record", "g.jsonl"), stdin=script)
    lines = json_lines(without_identity(Path("g.jsonl").read_text()))
    first, second = (line for line in lines if "golf" in line)
    assert second == first | {"seed": 5}
    assert len(listed(golf)) == 2
    assert "2 games checked" in golf("replay", "g.jsonl", "--check").err
    assert "not over" in golf("play", stdin="rematch").err


def test_the_list_follows_a_file_that_changes_under_the_same_date(golf, shelf):
    assert listed(golf)[0]["players"] == ["Tim", "greedy"]
    before = shelf[3].stat()
    write(shelf[3], shelf[3].read_text().replace('"Tim"', '"Tom"'))
    os.utime(shelf[3], ns=(before.st_atime_ns, before.st_mtime_ns))
    assert listed(golf)[0]["players"] == ["Tom", "greedy"]


@pytest.mark.once
@pytest.mark.usefixtures("shelf")
def test_a_terminal_offers_the_unfinished_games():
    with Terminal("play", "--resume") as terminal:
        text = terminal.wait_for("or Enter for 1:")
        assert [line[0] for line in text.splitlines()[1:4]] == ["1", "3", "4"]
        terminal.type("2", "not the number of an unfinished game")
        terminal.type("4", "Hole 2 of 9. The game is 9card")


@pytest.mark.once
def test_a_terminal_lists_what_fits_and_keeps_totals_with_their_names(golf):
    for _ in range(6):
        played(golf, "Ann", "--players", 6, stdin="")
    with Terminal("games", rows=16) as terminal:
        terminal.wait_for("--all lists 2 older games too")
        assert terminal.exit_status() == 0
    assert terminal.text.startswith("No.  Kind  Played")
    assert terminal.text.count("greedy 5: 0") == 4
