"""golf's own CSV: it is its sheet, and what is done to it in a spreadsheet is never lost."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import write
from support.saves import league, listed
from support.terminal import Terminal

from golfcli.cli.main import run

pytestmark = pytest.mark.once

CSV = Path("c.csv")


def edit(old, new, path=CSV):
    text, count = re.subn(f"(?m){old}", new, path.read_text())
    assert count
    write(path, text)


@pytest.fixture
def begun(card):
    card("Ann", "Bob", "-r", "classic", "--holes", 4, "--csv", CSV, stdin="5 9\n6 7")


def session(monkeypatch, *steps):
    """Resume the sheet, with lines to type and functions to call while golf waits for the next."""

    def read(size):
        for step in remaining:
            if isinstance(step, str):
                return f"{step}\n".encode()
            step()
        return b""

    remaining = iter(steps)
    stdin = SimpleNamespace(buffer=SimpleNamespace(read=read), isatty=lambda: False)
    monkeypatch.setattr(sys, "stdin", stdin)
    return run(["sheet", "--resume"])


@pytest.mark.parametrize("home", ["home", "another"])
@pytest.mark.parametrize("flags", [[], ["-r", "classic"]])
def test_it_keeps_its_rules_and_length(card, golf, monkeypatch, home, flags):
    card(
        "Ann", "Bob", "-r", "classic", "--holes", 18, "--csv", CSV, stdin="5 9\n" * 9 + "30 9\n" * 8
    )
    monkeypatch.setenv("GOLF_HOME", home)
    monkeypatch.setenv("GOLF_RULES", "4card")
    result = card("--resume", CSV, *flags, stdin="fix 1 Ann 6\n30 9")
    assert (result["rules"], result["winners"], len(result["holes"])) == ("classic", ["Bob"], 18)
    assert league(golf) == [("Bob", 1, 1), ("Ann", 1, 0)]


@pytest.mark.usefixtures("begun")
@pytest.mark.parametrize(
    ("old", "new", "players", "totals"),
    [
        ("^1,5,", "1,15,", "Ann Bob", [21, 16]),
        ("^(Total.*\n)", r"\g<1>3,1,2\n", "Ann Bob", [12, 18]),
        ("^2,.*\n", "", "Ann Bob", [5, 9]),
        ("^(1,.*\n)(2,.*\n)", r"\2\1", "Ann Bob", [11, 16]),
        (",Ann,", ",Anne,", "Anne Bob", [11, 16]),
        ("^Date,", "Handicap,,-3\nDate,", "Ann Bob", [11, 13]),
        (r"(?s)Closer\n.*7,\n", "Cy,Closer\n1,5,9,1\n2,6,7,2\n", "Ann Bob Cy", [11, 16, 3]),
        (",", ";", "Ann Bob", [11, 16]),
        (r"^(Packed.*\n)(Total.*\n)", r"3,1,2\n\2", "Ann Bob", [12, 18]),
    ],
)
def test_an_edit_counts_at_once_and_is_taken_in(golf, card, old, new, players, totals):
    edit(old, new)
    assert [(game["players"], game["totals"]) for game in listed(golf)] == [
        (players.split(), totals)
    ]
    assert card("--resume")["totals"] == totals
    CSV.unlink()
    assert card("--resume", 1)["totals"] == totals


def test_a_final_score_can_be_corrected_without_its_entry(card):
    typed = "Ann: 3 Q 9 / 2 K A\n7\ncloser Ann"
    assert card("Ann", "Bob", "-r", "6card-knock", "--csv", CSV, stdin=typed)["totals"] == [41, 7]
    edit("^1,41,", "1,40,")
    assert card("--resume")["totals"] == [40, 7]
    edit(",40 final,", ",3,")
    assert card("--resume")["totals"] == [-7, 7]


@pytest.mark.usefixtures("begun")
def test_a_new_date_is_taken_in_and_a_respelled_one_is_not(golf, card):
    card("--resume", "--date", "2026-03-04 19:30:15")
    edit("2026-03-04T19:30:15", "3/4/2026 7:30 PM")
    assert listed(golf)[0]["date"] == "2026-03-04T19:30:15"
    edit("3/4/2026 7:30 PM", "13 March 2026")
    assert listed(golf)[0]["date"] == "2026-03-13T19:30:15"


@pytest.mark.usefixtures("begun")
def test_titles_and_notes_stay_where_they_were_written(card):
    edit("^Hole.*", r"Monday club\n\g<0>,Notes")
    edit("^2,.*", r"\g<0>,spilled tea")
    edit("^Date.*", r"\g<0>,at the lake")
    edit("^Total.*", r"\g<0>\nAverage,5.5,8")
    card("--resume", stdin="join Cy 0\n1 2 3")
    lines = CSV.read_text().splitlines()
    assert lines[:2] == ["Monday club", "Hole,Ann,Bob,Cy,Closer,Notes"]
    assert re.search(r"\nDate,,,,[^,]+,at the lake\n", CSV.read_text())
    assert (lines[3:5], lines[-1]) == (["2,6,7,-,,spilled tea", "3,1,2,3,"], "Average,5.5,8,,")


@pytest.mark.usefixtures("begun")
def test_a_spreadsheet_that_was_open_all_along_takes_back_no_later_hole(card, monkeypatch):
    stale = CSV.read_text().replace("1,5,9", "1,15,9")
    steps = "1 1", lambda: write(CSV, stale), "2 2", "undo"
    assert session(monkeypatch, *steps) == 0
    assert "\n1,15,9,\n2,6,7,\n3,1,1,\nDate" in CSV.read_text()


@pytest.mark.usefixtures("begun")
def test_what_another_computer_writes_meanwhile_is_taken_in(card, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("GOLF_HOME", "another")
        card("--resume", write("theirs.csv", CSV.read_text()), stdin="fix 1 Ann 15")
    assert session(monkeypatch, lambda: Path("theirs.csv").replace(CSV), "1 1") == 0
    assert "\nTotal,22,17" in CSV.read_text()


@pytest.mark.usefixtures("begun")
def test_an_edit_is_taken_in_once_however_many_files_have_it(card):
    edit("^1,5,", "1,15,")
    copy = write("copy.csv", CSV.read_text())
    card("--resume", stdin="fix 1 Ann 5")
    assert card("--resume", copy)["totals"] == [11, 16]


@pytest.mark.usefixtures("begun")
def test_where_both_changed_an_entry_a_pipe_is_refused_and_a_terminal_asked(
    golf, card, monkeypatch
):
    assert session(monkeypatch, lambda: edit("^1,5,", "1,15,"), "fix 1 Ann 7") == 2
    result = golf("sheet", "--resume", stdin="1 1")
    assert (result.status, "\n1,15,9" in CSV.read_text()) == (2, True)
    assert "Ann's entry in hole 1 was changed to 7 in golf, and to 15 in" in result.err
    with Terminal("sheet", "--resume") as terminal:
        terminal.wait_for("[golf/file]")
        terminal.type("golf", "Hole 3, Ann>")
    assert (card("--resume")["totals"], "\n1,7,9" in CSV.read_text()) == ([13, 16], True)


@pytest.mark.usefixtures("begun")
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("^1,5,", "1,five and a bit,", "line 2: Ann"),
        ("^1,.*\n", "", "expected hole 1"),
        ("^2,", ",", "line 3 has scores, but no hole's number"),
        (",classic", ",9card", "give --rules"),
        ("^(Packed by golf,,,)..", r"\1", "'Packed by golf' was changed"),
        (",Closer", "", "no longer has just one table"),
    ],
)
def test_an_edit_that_cannot_be_read_is_named_and_left_there(golf, old, new, cause):
    edit(old, new)
    before = CSV.read_text()
    result = golf("sheet", "--resume", stdin="1 1")
    assert (result.status, cause in result.err, CSV.read_text()) == (2, True, before), result.err
    assert cause in golf("games").err


@pytest.mark.usefixtures("begun")
def test_a_file_that_has_become_something_else_is_not_written(golf, card, monkeypatch):
    assert session(monkeypatch, lambda: write(CSV, "milk,eggs"), "1 1") == 2
    assert "holds something other than this sheet" in golf("games").err
    assert (card("--resume", stdin="2 2")["totals"], CSV.read_text()) == ([14, 19], "milk,eggs")


def test_an_export_that_was_edited_is_taken_in_before_it_is_written_again(card):
    card("Ann", "Bob", stdin="5 9\nexport c.csv")
    edit("^1,5,", "1,15,")
    assert card("--resume", stdin="1 1\nexport c.csv")["totals"] == [16, 10]
    assert "\nTotal,16,10" in CSV.read_text()
