"""`golf score --keep-going`, and the lines that its JSON gives."""

import json

import pytest
from support import write

GOOD, OTHER = "3 Q 9 / 2 K A", "4 4 4 / 5 5 5"


@pytest.fixture
def score(golf):
    return lambda text, *options: golf("score", "-r", "6card", "--keep-going", *options, stdin=text)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("bad", ["3 Q 9 / 2 K", "3 Q 9 / 2 K 17", "3 Q 9 2 K A 5", "3 Q 9 / 2 X A"])
def test_a_bad_line_is_reported_and_the_rest_are_scored(score, bad, place):
    lines = [GOOD, OTHER]
    lines.insert(place, bad)
    result = score("\n".join(lines))
    assert (result.status, result.out) == (2, "31\n27\n")
    assert result.err.startswith(f"golf: line {place + 1}")
    assert "1 layout could not be scored" in result.err


def test_a_bad_row_does_not_move_rows_into_other_layouts(score):
    result = score("3 Q 9\n2 K A\n\n7 X 7\n8 8 8\n\n4 4 4\n5 5 5\n", "--json")
    report = json.loads(result.out)
    assert [(each["line"], each["total"]) for each in report["layouts"]] == [(1, 31), (7, 27)]
    (refused,) = report["refused"]
    assert (refused["line"], "'X'" in refused["problems"][0]) == (4, True)


def test_a_table_is_not_scored_without_a_layout_that_could_change_it(score):
    table = f"Ann: {GOOD}\nBob: 3 Q 9 / 2 X A\nCy: {OTHER}\n"
    assert score(table).out == "Ann\t31\nCy\t27\n"
    result = score(table, "--closer", "Ann")
    assert (result.status, result.out, "depends on the rest" in result.err) == (2, "", True)


def test_good_input_is_treated_as_without_the_flag(score):
    assert score(f"{GOOD}\n{OTHER}") == (0, "31\n27\n", "")


def test_json_names_the_file_when_there_are_several(golf):
    files = write("a.txt", f"# first\n{GOOD}"), write("b.txt", OTHER)
    layouts = json.loads(golf("score", "-f", files[0], "-f", files[1], "--json").out)["layouts"]
    assert [(each["file"], each["line"]) for each in layouts] == [("a.txt", 2), ("b.txt", 1)]
