"""A club's folder as each release left it, opened somewhere else. tests/stored has them."""

import json
import shutil
from pathlib import Path

import pytest
from support import RELEASED, WINDOWS, json_lines, write
from support.saves import dated, league, listed

pytestmark = pytest.mark.once

STORED = RELEASED.with_name("stored")
ALL = pytest.mark.parametrize("club", sorted(each.name for each in STORED.iterdir()), indirect=True)
LATER = pytest.mark.parametrize("club", ["3726432"], indirect=True)


@pytest.fixture
def club(request, folder):
    """`home/inside.jsonl` has moved with golf's folder. `outside.jsonl` is where it always was."""
    shutil.copytree(STORED / request.param, folder, dirs_exist_ok=True, copy_function=shutil.copy)
    for link in Path("home").rglob("*.link"):
        write(link, link.read_text().replace("/srv/club/outside", f"{folder}/outside"))
    for path in Path("home").rglob("2026*"):
        dated(path, "2030-01-01")
    return folder


def files(folder):
    return {path: path.read_bytes() for path in folder.glob("*.*")}


@ALL
def test_every_game_is_listed_once_and_dated_by_its_name(golf, club):
    before = files(club)
    games = listed(golf)
    assert (listed(golf), files(club)) == (games, before)
    found = {(*game["players"], game["rules"]): (game["over"], game["totals"]) for game in games}
    assert len(found) == len(games)
    assert found[("Ann", "Bob", "classic")] == (True, [315, 162])
    for players, path in (("Ann", "Cy"), "home/inside.jsonl"), (("Bob", "Cy"), "outside.jsonl"):
        scores = next(
            each["scores"] for each in json_lines(Path(path).read_text()) if "scores" in each
        )
        assert found[(*players, "4card")] == (players == ("Ann", "Cy"), scores)
    named = [game for game in games if game["players"] == ["Ann", "Bob"]]
    assert [game["date"][:15] for game in named] == ["2026-12-29T10:2"] * 2
    assert WINDOWS or Path("home/saves").stat().st_mode & 0o077 == 0


@ALL
def test_unfinished_games_go_on_in_their_own_files(golf, club):
    count = len(listed(golf))
    for players in ("Mum", "Dad"), ("Bob", "Cy"):
        assert "Game over" in golf("play", *players, "--resume", stdin="auto hole\n" * 2).out
    assert json_lines(Path("outside.jsonl").read_text())[-1]["event"] == "end"
    assert len(listed(golf)) == count


@ALL
def test_a_csv_is_one_game_with_its_sheet_before_and_after_a_correction(golf, card, club):
    old = write("old.csv", Path("long.csv").read_text())
    before = league(golf)
    result = card("--resume", "long.csv", stdin="fix 1 Ann 6")
    assert (result["rules"], result["totals"], result["winners"]) == (
        "classic",
        [316, 162],
        ["Bob"],
    )
    assert league(golf) == before
    assert league(golf, "long.csv", old, "-r", "classic") == [("Bob", 1, 1), ("Ann", 1, 0)]


@ALL
def test_a_csv_is_still_known_after_its_sheet_has_changed_without_it(golf, card, club):
    (number,) = (game["number"] for game in listed(golf) if game["totals"] == [315, 162])
    card("--resume", number, stdin="fix 1 Bob 200")
    assert league(golf, "long.csv") == [("Ann", 1, 1), ("Bob", 1, 0)]


@ALL
def test_a_csv_whose_sheet_is_gone_loses_no_hole(golf, card, club):
    shutil.rmtree("home")
    assert card("--resume", "long.csv", stdin="fix 1 Ann 6")["totals"] == [316, 162]
    assert "1 unfinished game" in golf("standings", "knock.csv", "knock.json").err
    kept = card("--resume", "knock.json", "--csv", "knock.csv", stdin="9\ncloser Bob")
    assert kept["holes"] == [[2, 31], [7, 19]]


@LATER
def test_who_came_and_left_and_what_followed_a_table_are_kept(golf, card, club):
    from_sheet = card("--resume", "guests.csv")
    assert (from_sheet["totals"], from_sheet["left"]) == ([32, 29, 1, 34], ["Cy"])
    assert card("--resume", "family.csv", stdin="fix 1 Mum 3")["holes"] == [[3, 3], [9, 1]]
    assert league(golf, "family.csv")[0] == ("Dad", 1, 1)
    shutil.rmtree("home")
    assert card("--resume", "guests.csv", "-r", "classic") == from_sheet


@LATER
def test_a_hosted_table_opens_with_its_links(processes, club):
    (path,) = Path("home/tables").iterdir()
    table = json.loads(path.read_text())
    table["settings"]["port"] = 0
    write(path, json.dumps(table))
    host, links = processes.host("--resume")
    out, _ = host.communicate("auto hole\n", timeout=60)
    assert (links["url"].endswith(table["play_secret"]), '"type": "score"' in out) == (True, True)
