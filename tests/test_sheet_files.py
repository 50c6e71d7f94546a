"""Where a sheet is kept: nothing that was entered or written is lost."""

import json
import random
import re
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import GOLF, scaled, write
from support.saves import league, listed
from support.terminal import Terminal

from golfcli import folders
from golfcli.cli.main import run
from golfcli.errors import InputError
from golfcli.files import locked
from golfcli.sheet import commands, dialogue

pytestmark = pytest.mark.once

OWN = "Christmas\nHole,Ann,Bob,Notes\n1,2,3,rain\n"


def test_entries_after_a_persons_own_file_are_found_again_and_the_file_is_left_alone(card, golf):
    path = write("own.csv", OWN)
    card("--resume", path, "-r", "classic", stdin="5 6")
    again = card("--resume", path, stdin="1 1")
    assert (again["rules"], again["totals"], path.read_text()) == ("classic", [8, 10], OWN)
    write(path, OWN.replace("rain", "snow"))
    assert card("--resume", path)["totals"] == [8, 10]


def test_any_file_with_the_same_table_stands_for_the_sheet_with_no_doubt_again(card, golf):
    text = "Hole,Ann,Bob\n1,2,3\n2,,4\n3,1,1\n"
    card("--resume", write("own.csv", text), "--blanks", "zero", stdin="fix 1 Ann 20")
    Path("own.csv").unlink()
    moved = write("moved.csv", text.replace(",", ";"))
    assert (league(golf, moved), league(golf)) == ([("Bob", 1, 1), ("Ann", 1, 0)],) * 2
    assert card("--resume", moved, stdin="1 1")["totals"] == [22, 9]
    assert (league(golf, moved), len(listed(golf))) == ([], 1)


@pytest.mark.parametrize("change", [("2,3,rain", "2,4,"), ("2,3,", "2*,3,"), ("rain", "\n2,9,9")])
def test_a_table_that_changed_after_golf_went_on_with_it_is_a_doubt(card, golf, change):
    card("--resume", write("own.csv", OWN), stdin="5 6")
    (sheet,) = listed(golf)
    write("own.csv", OWN.replace(*change))
    for command in ["sheet", "--resume"], ["standings"]:
        result = golf(*command, "own.csv", stdin="1 1")
        assert (result.status, sheet["file"] in result.err) == (2, True)
    assert card("--resume", sheet["file"])["holes"] == [[2, 3], [5, 6]]
    golf("games", "--delete", 1, "--force")
    assert golf("sheet", "--resume", "own.csv").status == 0


def test_golfs_own_csv_is_kept_up_to_date(card):
    card("Ann", "Bob", "--csv", "card.csv", stdin="1 2")
    card("--resume", "card.csv", stdin="3 4")
    lines = Path("card.csv").read_text().splitlines()
    assert [*lines[:3], lines[-1]] == ["Hole,Ann,Bob,Closer", "1,1,2,", "2,3,4,", "Total,4,6,"]


@pytest.mark.parametrize(
    "text", [OWN, "2026\nAnn,Bob\n2,3", "Ann,Bob\n2,3\n# rain", "Ann,Bob,When\n2,3,9:30"]
)
@pytest.mark.parametrize(
    ("flags", "typed"),
    [("--csv own.csv --force", ""), ("--save own.csv", ""), ("--force", "export own.csv")],
)
def test_a_file_with_more_than_scores_is_not_overwritten(golf, text, flags, typed):
    result = golf("sheet", "--resume", write("own.csv", text), *flags.split(), stdin=typed)
    assert (result.status, Path("own.csv").read_text()) == (2, text)


def test_one_file_cannot_be_both_the_sheet_and_its_csv(golf):
    assert "both" in golf("sheet", "A", "B", "--save", "z", "--csv", "./z", "--force").err


def test_a_running_sheets_csv_can_be_read_but_not_written(card, golf):
    card("Ann", "Bob", "--csv", "card.csv", stdin="1 2")
    with locked(Path("card.csv")):
        assert card("--resume", "card.csv")["totals"] == [1, 2]
        for arguments, typed in (
            ("Cy Di --csv card.csv --force", ""),
            ("Cy Di --force", "export card.csv"),
            ("--resume card.csv", "3 4"),
        ):
            assert "another golf" in golf("sheet", *arguments.split(), stdin=typed).err
    assert card("--resume", "card.csv")["totals"] == [1, 2]


def test_without_an_entry_nothing_takes_the_place_of_the_live_game(card):
    card("Old", "Older", "--save", "old.json", stdin="9 9")
    card("Ann", "Bob", stdin="1 2")
    card("--resume", write("own.csv", OWN), stdin="card")
    card("--resume", "own.csv", "--csv", "copy.csv")
    card("--resume", "old.json", "--csv", "old.csv")
    card("Cy", "Di")
    assert len(list(folders.sheets().iterdir())) == 2
    assert card("--resume")["totals"] == [1, 2]


def test_a_pipes_entries_are_saved_before_golf_waits_for_more(monkeypatch):
    def chunks():
        yield b"1 2\n"
        saved.append(json.loads(Path("s.json").read_text())["holes"])
        yield b""

    saved, pipe = [], chunks()
    stream = SimpleNamespace(read=lambda size: next(pipe))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stream, isatty=lambda: False))
    assert run(["sheet", "Ann", "Bob", "--save", "s.json"]) == 0
    assert saved == [[{"entries": ["1", "2"], "closer": None}]]


def test_again_keeps_the_game_before(card):
    typed = "1 2 3\nleave Cy\nagain\n4 5\nagain\n6 7"
    last = card("Ann", "Bob", "Cy", "--save", "s.json", "--csv", "card.csv", stdin=typed)
    assert (last["players"], last["totals"]) == (["Ann", "Bob"], [6, 7])
    assert card("--resume", "s.json")["totals"] == [1, 2, 3]
    assert card("--resume", "card-2.csv")["totals"] == [4, 5]
    assert card("--resume", "s-3.json") == last


def test_again_counts_on_from_a_name_that_ends_in_a_date_and_keeps_a_date_that_was_given(
    card, golf
):
    card("Ann", "Bob", "--csv", "2026-01-05.csv", "--date", "2026-01-05", stdin="1 2\nagain\n" * 2)
    assert sorted(each.stem[10:] for each in Path().glob("*.csv")) == ["", "-2", "-3"]
    assert [game["date"][:10] for game in listed(golf)] == ["2026-01-05"] * 3


def test_a_null_in_format_1_is_still_to_be_entered_even_through_a_csv(card):
    holes = [{"entries": each, "closer": None} for each in (["1", None], ["3", "4"], ["5", "6"])]
    sheet = {"golf_sheet": 1, "players": ["Ann", "Bob"], "holes": holes, "rules": {}}
    card("--resume", write("s.json", json.dumps(sheet)), "--csv", "card.csv")
    for path in "s.json", "card.csv":
        assert card("--resume", path, stdin="2")["totals"] == [9, 12]


def random_line(rng):
    name, score = rng.choice(["Ann", "Bob", "Cy", "Di"]), rng.randrange(30)
    commands = [
        *(f"{word} {name}" for word in ("join", "leave", "dealer", "closer", "closer")),
        *(f"{word} {name} {score}" for word in ("join", "handicap", "fix 1", "fix 2")),
        *("undo", "holes +2", "end", "-", "3 Q 9 / 2 K A", f"{score} gives 5", f"{score} final"),
    ]
    return rng.choice(commands) if rng.random() < 0.4 else str(score)


@pytest.mark.parametrize("rules", ["classic", "6card-knock"])
def test_any_sheet_reads_back_the_same_from_both_formats(golf, card, rules, monkeypatch):
    def run_if_allowed(keeper, line):
        with suppress(InputError):
            commands.run(keeper, line)

    monkeypatch.setattr(dialogue, "run", run_if_allowed)
    flags = "-r", rules, "--limit", 90, "--set", "game.resets={50: 0}"
    for seed in range(max(10, scaled(20))):
        rng = random.Random(seed)
        typed = "\n".join(random_line(rng) for _ in range(rng.randrange(50)))
        files = "--save", "s.json", "--csv", "card.csv", "--force"
        kept = card("Ann", "Bob", "Cy", *flags, *files, stdin=typed)
        assert card("--resume", "s.json") == kept, typed
        reread = golf("sheet", "--resume", "card.csv", *flags, "--csv", "-")
        assert reread.out == Path("card.csv").read_text(), typed
        assert card("--resume", "card.csv", *flags) == kept, typed
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("GOLF_HOME", "other")
            assert card("--resume", "card.csv") == kept, typed
            # An earlier release wrote the cells alone.
            cells = re.sub(r"(?m)^(Date|Rules|Id|Packed).*\n", "", reread.out)
            assert card("--resume", write("bare.csv", cells), *flags) == kept, typed


@pytest.mark.once
def test_at_a_terminal_it_asks_about_a_column_and_only_the_result_goes_to_stdout():
    write("own.csv", "Tour,Ann,Bob,Beers\n1,20,14,2\n")
    with Terminal("-c", f"'{GOLF}' sheet --resume own.csv >out.txt", program="sh") as terminal:
        terminal.wait_for("Is it a player?")
        assert "2 [x] Ann    20" in terminal.type("n", "tick or untick")
        terminal.type("4", "4 [ ] Beers")
        terminal.type("", "Hole 2, Ann>")
        terminal.type("save", "not a command")
        terminal.type("1 2", "Hole 3, Ann>")
        terminal.child.send("quit\r")
        assert terminal.exit_status() == 0
    assert Path("out.txt").read_text().splitlines()[1:] == [
        "Ann   20  1     21",
        "Bob   14  2     16",
        "Hole 3 of 9: Bob deals.",
    ]


def test_the_answers_given_at_a_terminal_are_kept(golf):
    write("own.csv", "Ann,Bob\n5,6\n,4\n1,1\n")
    with Terminal("standings", "own.csv") as terminal:
        terminal.wait_for("[zero/missed]")
        terminal.type("z", "1 [x] Ann  6")
        terminal.type("", "Rating")
    assert league(golf, "own.csv")[0] == ("Ann", 1, 1)
    with Terminal("standings", "own.csv") as terminal:
        assert terminal.exit_status() == 0


def test_at_a_terminal_a_charge_is_noted_once_and_a_finished_sheet_is_drawn():
    with Terminal("sheet", "Ann", "Bob", "--holes", 3, rows=60) as terminal:
        terminal.wait_for("Hole 1, Ann>")
        terminal.type("5 -", "Hole 2, Ann>")
        terminal.type("1 9", "Hole 3, Ann>")
        text = terminal.type("1 9", "Game over (")
    assert text.count("is charged") == 1
    assert re.search(r"Running totals\n23 │ +○+\n", text)


def test_the_largest_sheet_that_can_be_typed_opens_again(card, golf):
    guests = [f"{'x' * 190} {number}th" for number in range(31)]
    typed = [f"join {name}\nleave {name}" for name in guests]
    scores = "9999999 gives 9999999\n" * 2
    kept = card("Ann", "Bob", "--csv", "card.csv", stdin="\n".join([scores, *typed[:30]]))
    assert card("--resume", "card.csv") == card("--resume") == kept
    assert "32 players at most" in golf("sheet", "--resume", stdin=typed[30]).err
