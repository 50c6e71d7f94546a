"""A game is one game, wherever it is kept."""

import json
import shutil
import stat
from pathlib import Path

import pytest
from support import json_lines, write
from support.saves import league, listed, played
from support.terminal import Terminal

import golfcli
from golfcli import folders
from golfcli.files import locked

pytestmark = pytest.mark.once

END = '"event": "end"'
HOLE = "auto hole\n" * 2
GAME = "play", "Ann", "Bob", "-r", "4card", "--holes", 2, "--seed", 1


def holes(golf):
    return [(game["hole"], game["over"]) for game in listed(golf)]


def move_home(monkeypatch, old="home", new="laptop/golf"):
    """As a copy to another computer does, which keeps no file's time."""
    shutil.copytree(old, new, copy_function=shutil.copy)
    shutil.rmtree(old)
    monkeypatch.setenv("GOLF_HOME", str(Path(new).absolute()))


def test_copies_are_one_game_as_it_was_last_changed(golf):
    golf(*GAME, stdin=HOLE)
    (own,) = folders.saves().iterdir()
    early = own.read_bytes()
    golf("play", "--resume", 1, "--record", "keep.jsonl", stdin=HOLE)
    write(own.with_stem(f"{own.stem} (conflicted copy)"), early)
    assert holes(golf) == [(2, True)]
    for files in [], ["keep.jsonl", write("early.jsonl", early)], ["early.jsonl"]:
        assert [games for _, games, _ in league(golf, *files)] == [1, 1]
    golf(*GAME, stdin=HOLE * 2)
    assert [games for _, games, _ in league(golf)] == [2, 2]


def test_an_undo_is_a_later_change_though_it_makes_the_record_shorter(golf):
    golf(*GAME, stdin=HOLE * 2 + "save over.jsonl\nundo")
    shutil.copy("over.jsonl", folders.saves())
    assert holes(golf) == [(2, False)]


def test_a_snapshot_opens_as_it_is_and_costs_no_later_move(golf):
    golf(*GAME, "--record", "g.jsonl", stdin=f"save early.jsonl\n{HOLE * 2}")
    whole = Path("g.jsonl").read_text()
    assert "as it was later" in golf("play", "--resume", "early.jsonl").err
    assert holes(golf) == [(2, True)]
    golf("play", "--resume", "early.jsonl", stdin="draw")
    assert (holes(golf), Path("g.jsonl").read_text()) == ([(1, False)], whole)
    assert sum(END in path.read_text() for path in folders.saves().iterdir()) == 1


def test_a_record_stays_in_force_and_is_caught_up_if_it_fell_behind(golf):
    golf(*GAME, "--record", "g.jsonl")
    behind = Path("g.jsonl").read_text()
    golf("play", "--resume", stdin=HOLE)
    assert '"event": "score"' in Path("g.jsonl").read_text()
    write("g.jsonl", behind)
    golf("play", "--resume", stdin=HOLE)
    assert json_lines(Path("g.jsonl").read_text())[-1]["event"] == "end"
    assert "copy" not in json_lines(Path("g.jsonl").read_text())[0]


def test_what_must_repeat_exactly_has_no_id_until_it_is_played_on(golf):
    golf("simulate", "--games", 2, "--holes", 1, "--record", "bots.jsonl")
    assert '"id"' not in Path("bots.jsonl").read_text()
    record = golfcli.Game.from_record(played(golf, *GAME[1:5], stdin="").read_text()).record()
    assert not {"id", "date", "changed"} & json_lines(record)[0].keys()
    shutil.copy(write("api.jsonl", record), folders.saves())
    golf("play", "--resume", "api.jsonl", stdin="draw")
    assert {"id", "date"} <= json_lines(Path("api.jsonl").read_text())[0].keys()
    assert len(listed(golf)) == 2


def test_games_are_listed_by_date_and_resumed_by_their_last_change(golf, card):
    card("Ann", "Bob", "--date", "2024-06-03", stdin="1 2")
    golf(*GAME)
    card("Cy", "Di", stdin="3 4")
    golf("play", "Mum", "Dad")
    card("--resume", 4, stdin="date 1 June 2024")
    golf("play", "--resume", 3, stdin="draw")
    card("--resume", 2), golf("play", "--resume", 1)
    games = [(game["kind"], game["players"][0]) for game in listed(golf)]
    assert games == [("game", "Mum"), ("sheet", "Cy"), ("game", "Ann"), ("sheet", "Ann")]
    assert listed(golf)[3]["date"].startswith("2024-06-01T")
    assert card("--resume")["players"] == ["Ann", "Bob"]
    assert "Ann to play" in golf("play", "--resume").out
    assert "'golf sheet --resume 2'" in golf("replay", 2).err
    assert "'golf play --resume 1'" in golf("sheet", "--resume", 1).err


def test_a_bare_resume_never_falls_back_on_another_sheet(golf, card):
    card("Old", "Older", stdin="1 2")
    card("Ann", "Bob", stdin="3 4")
    latest, older = (Path(game["file"]) for game in listed(golf))
    before = older.read_text()
    with locked(latest):
        assert "another golf" in golf("sheet", "--resume", stdin="5 6").err
    write(latest, latest.read_text()[:150])
    assert "damaged" in golf("sheet", "--resume", stdin="5 6").err
    assert older.read_text() == before


def test_a_sheets_files_stay_in_force(golf, card, monkeypatch):
    card("Ann", "Bob", "--csv", "c.csv", "--save", "s.json", "--holes", 3, stdin="5 9")
    card("--resume", stdin="20 1")
    monkeypatch.setenv("GOLF_HOME", "another")
    assert card("--resume", "s.json", stdin="1 1")["totals"] == [26, 11]
    assert "\nTotal,26,11" in Path("c.csv").read_text()
    monkeypatch.setenv("GOLF_HOME", "home")
    assert league(golf) == [("Bob", 1, 1), ("Ann", 1, 0)]


def test_a_sheet_from_elsewhere_cannot_have_golf_write_any_file(card):
    sheet = {"golf_sheet": 2, "players": ["A", "B"], "holes": [], "rules": {}}
    copies = [{"path": str(Path(name).absolute()), "csv": True} for name in ("mine.txt", "new.txt")]
    write("mine.txt", "mine")
    card("--resume", write("sent.json", json.dumps(sheet | {"copies": copies})), stdin="1 2")
    card("--resume", stdin="3 4")
    assert (Path("mine.txt").read_text(), Path("new.txt").exists()) == ("mine", False)


def test_a_sheet_that_cannot_be_saved_exits_1(golf, monkeypatch):
    monkeypatch.setenv("GOLF_HOME", str(write("a-file", "")))
    result = golf("sheet", "Ann", "Bob", stdin="1 2")
    assert (result.status, "Total" in result.out, "not saved" in result.err) == (1, True, True)
    assert golf("sheet", "Ann", "Bob", "--save", "s.json", stdin="1 2").status == 0


def test_moving_golfs_folder_changes_nothing(golf, card, monkeypatch):
    played(golf, *GAME[1:5], day="2024-01-01")
    golf(*GAME, "--record", "home/kept.jsonl", stdin=HOLE)
    card("Ann", "Bob", "--date", "2024-06-03", "--csv", "home/c.csv", stdin="5 9")
    before = [game | {"file": ""} for game in listed(golf)]
    move_home(monkeypatch)
    assert [game | {"file": ""} for game in listed(golf)] == before
    golf("play", "--resume", stdin=HOLE)
    card("--resume", stdin="1 1")
    assert END in Path("laptop/golf/kept.jsonl").read_text()
    assert "\nTotal,6,10" in Path("laptop/golf/c.csv").read_text()


def test_a_hosted_table_resumes_after_a_move(processes, monkeypatch):
    table = "Ann", "greedy", "--guests", 0, "-r", "4card", "--holes", 1, "--pace", 0
    Path("home").mkdir()
    host, links = processes.host(*table, "--record", "home/hosted.jsonl")
    host.communicate("draw\ndiscard\nquit\n", timeout=60)
    move_home(monkeypatch)
    host, again = processes.host("--resume")
    host.communicate("auto hole\n", timeout=60)
    record = Path("laptop/golf/hosted.jsonl")
    assert (again, host.returncode, END in record.read_text()) == (links, 0, True)
    assert stat.S_IMODE(record.stat().st_mode) == 0o600


def test_deleting_takes_every_file_of_golfs_and_none_of_the_users(golf, card):
    golf(*GAME, "--record", "g.jsonl")
    other = played(golf, "Cy", "Di", stdin="")
    write(other, Path("g.jsonl").read_text() + other.read_text())
    card("Ann", "Bob", "--csv", "c.csv", stdin="5 9")
    assert (golf("games", "--delete", 3).status, len(listed(golf))) == (2, 3)
    assert "g.jsonl is left alone" in golf("games", "--delete", 3, "--force").err
    with locked(Path(listed(golf)[0]["file"])):
        assert "another golf" in golf("games", "--delete", 1, "--force").err
    for answer, left in ("n", 2), ("y", 1):
        with Terminal("games", "--delete", 1) as terminal:
            terminal.wait_for("Delete the sheet of Ann and Bob")
            terminal.type(answer, "Deleted" if left == 1 else "kept")
        assert len(listed(golf)) == left
    assert listed(golf)[0]["players"] == ["Cy", "Di"]
    assert (Path("g.jsonl").exists(), Path("c.csv").exists()) == (True, True)


@pytest.mark.usefixtures("untrained")
def test_what_golf_keeps_is_for_its_owner_alone(golf, card):
    golf(*GAME, stdin=HOLE)
    card("Ann", "Bob", stdin="5 9")
    golf("hint", "7 ? K / ? 9 ?", "--discards", "5")
    golf("games"), golf("rules", "new", "ours", "--user", "--set", "values.K=1")
    with Terminal("play") as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("1 2", "(draw")
    kept = [Path("home"), *Path("home").rglob("*")]
    assert {"saves", "sheets", "expert", "rules", "locks", "history"} <= {
        each.name for each in kept
    }
    assert [each for each in kept if each.stat().st_mode & 0o077] == []
