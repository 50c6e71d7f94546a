import json
from pathlib import Path

import pytest
from support import BUILT_INS, RELEASED, json_lines, write

RECORDS = RELEASED / "1.0.0" / "records"
# A seeded game of each built-in, from the first release that had it.
GAMES = sorted(RELEASED.glob("*/records/*"))
SEEDED = pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)


@SEEDED
def test_a_format_1_record_still_opens(golf, path):
    result = golf("replay", path)
    assert result.status == 0
    assert f"with {min(json_lines(path.read_text())[-1]['totals'])}." in result.out


@SEEDED
def test_a_seed_gives_the_same_game_compiled_or_not(golf, path):
    golf(*f"play greedy casual random -r {path.stem} --holes 2 --seed 1 --record g.jsonl".split())
    assert Path("g.jsonl").read_text().splitlines()[1:] == path.read_text().splitlines()[1:]


def test_every_built_in_has_a_seeded_game():
    assert sorted(path.stem for path in GAMES) == BUILT_INS


def doctored(index, **changes):
    events = json_lines((RECORDS / "classic.jsonl").read_text())
    events[index] |= changes
    return write("g.jsonl", "\n".join(map(json.dumps, events))), index % len(events) + 1


@pytest.mark.parametrize(
    ("index", "changes", "cause"),
    [
        (0, {"golf": 2}, "newer golf"),
        (0, {"players": ["alone"]}, "not 1"),
        (0, {"rules": {"layout": {"rows": 0}}}, "layout.rows"),
        (1, {"dealer": 0}, "seat 2's deal"),
        (1, {"discard": "JK"}, "'JK' is not a card"),
        (1, {"stock": []}, "is missing"),
        (1, {"layouts": 3}, "must be a list"),
        (2, {"move": "knock"}, "not legal"),
        (2, {"seat": 1}, "seat 0's move"),
        (2, {"event": "reshuffle", "stock": []}, "empty stock"),
        (2, {"event": "score"}, "'move' belongs"),
        (-2, {"scores": [0, 0, 0]}, "'scores' should be"),
        (-1, {"winners": []}, "'winners' should be"),
    ],
)
def test_a_doctored_line_is_named(golf, index, changes, cause):
    path, line = doctored(index, **changes)
    result = golf("replay", "--check", path)
    assert result.status == 2
    assert f"line {line}: " in result.err
    assert cause in result.err


def test_keys_of_later_releases_are_skipped(golf):
    rules = json_lines((RECORDS / "classic.jsonl").read_text())[0]["rules"]
    assert golf("replay", doctored(0, rules=rules | {"future": 1}, place="home")[0]).status == 0
    assert golf("replay", doctored(2, seconds=3)[0]).status == 0


def test_a_simulation_records_every_game_in_seat_order(golf):
    golf("simulate", "greedy", "random", "--games", 4, "--holes", 1, "--record", "g.jsonl")
    headers = [
        each["players"] for each in json_lines(Path("g.jsonl").read_text()) if "golf" in each
    ]
    assert headers == [["greedy", "random"], ["random", "greedy"]] * 2
    assert "4 games checked" in golf("replay", "--check", "g.jsonl").err


def test_step_draws_the_table_after_each_turn(golf):
    whole, stepped = (
        golf("replay", *flag, RECORDS / "four-turns.jsonl").out for flag in ([], ["--step"])
    )
    assert (whole.count("stock"), stepped.count("stock")) == (0, 2 * 11)
