import json
from pathlib import Path

import pytest
from support import RELEASED, write


@pytest.fixture
def card(golf):
    def keep(*arguments, stdin=""):
        result = golf("sheet", *arguments, "--json", stdin=stdin)
        assert result.status == 0, result.err
        return json.loads(result.out)

    return keep


def test_totals_and_layouts_in_every_form(card):
    typed = "12\n3 Q 9 / 2 K A\n# hole 2\nbob: −4\nAnn 7\n5 6\nAnn 1, Bob 2\ntotals 3, 4"
    result = card("Ann", "Bob", stdin=typed)
    assert result["holes"] == [[12, 31], [7, -4], [5, 6], [1, 2], [3, 4]]
    assert (result["totals"], result["dealer"], result["over"]) == ([28, 39], "Ann", False)


def test_closer_rules_and_points_for_opponents(card):
    typed = "Ann: 5 5 K / 5 5 2\nBob 9 closed\n3 gives 10\n4\ncloser Ann"
    result = card(
        "Ann", "Bob", "-r", "two-deck", "--set", "closer.if_not_lowest.multiply=2", stdin=typed
    )
    assert result["holes"] == [[2, 28], [3, 14]]


def test_it_knows_when_the_game_is_over_and_a_correction_can_reopen_it(card, golf):
    result = card("Ann", "Bob", "Cy", "--limit", 50, stdin="10 10 20\n5 5 30")
    assert (result["over"], result["winners"]) == (True, ["Ann", "Bob"])
    assert "the game is over" in golf("sheet", "--resume", stdin="1 2 3").err
    assert card("--resume", stdin="fix 1 Cy 2\n1 2 3")["totals"] == [16, 17, 35]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Anne: 4", "Did you mean 'Ann'"),
        ("Ann: 3 Q 9 / 2 K", "5 cards"),
        ("Ann: 3 Q 9 / 2 K ?", "face up"),
        ("fix 7 Ann 3", "no hole 7"),
        ("Ann 3, Bob x", "'x'"),
    ],
)
def test_a_bad_line_is_named_and_loses_nothing(golf, card, line, cause):
    result = golf("sheet", "Ann", "Bob", stdin=f"1 2\n{line}")
    assert (result.status, "line 2: " in result.err, cause in result.err) == (2, True, True)
    assert card("--resume", stdin="8\n9")["holes"] == [[1, 2], [8, 9]]


def test_it_waits_for_a_closer_where_the_rules_need_one(golf):
    assert "who closed" in golf("sheet", "Ann", "Bob", "-r", "12card", stdin="1 2\n3 4").err


def test_numbers_that_could_be_totals_or_a_layout_are_refused(golf):
    assert "totals or one layout" in golf("sheet", *"ABCD", "-r", "4card", stdin="3 4 5 6").err


def test_undo(card):
    assert card("Ann", "Bob", stdin="1 2\n3 4\nundo\n5\nundo\n6 7")["holes"] == [[1, 2], [6, 7]]


def test_csv_keeps_names_as_text_and_reads_back_without_applying_rules_twice(card):
    typed = "=1+1: 3 Q 9 / 2 K A\n'@Zoë, Jr -3\ncloser =1+1\n4"
    written = card("=1+1", "'@Zoë, Jr", "-r", "6card-knock", "--csv", "card.csv", stdin=typed)
    assert Path("card.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "Hole,'=1+1,\"''@Zoë, Jr\",Closer,'=1+1 entered,\"''@Zoë, Jr entered\"",
        "1,41,-3,'=1+1,3 Q 9 / 2 K A,-3",
    ]
    assert card("--resume", "card.csv", "-r", "6card-knock") == written
    assert card("--resume", "--csv", "card.csv", stdin="5\ncloser nobody")["holes"][1] == [4, 5]


@pytest.mark.parametrize(
    "text",
    [
        "Hole,Ann,Bob\n1,12,-3\n2,4,5\nTotal,16,2",
        "\ufeffSunday golf;;\r\n;;\r\nhole;Ann;Bob\r\n1;12.0;−3\r\n2;4;5\r\n3;;\r\n",
        "Ann\tBob\n12\t-3\n4\t5\n".encode("utf-16"),
        "Golf night,25/12/2026\nHole,Ann,Bob,Winner\n1,12,-3,Bob\n2,4,5,Ann",
        "Hole,Ann,Bob,Totals\n1,12,-3,9\n2,4,5,9",
        "Hole,Ann,Bob,Sum\n1,12,-3,9\n2,4,5,9",
        "Player,1,2,Total\nAnn,12,4,16\nBob,-3,5,2",
        "Hole,Ann,Bob,Notes\n1,A A A / 3 3 3,-3,rain\n2,4,5,",
    ],
)
def test_a_familys_own_spreadsheet(card, text):
    result = card("--resume", write("card.csv", text))
    assert (result["players"], result["holes"]) == (["Ann", "Bob"], [[12, -3], [4, 5]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hole,Ann,Bob\n1,12,3\n3,4,5", "line 3: expected hole 2"),
        ("Hole,Ann,Bob\n1,12,3.5", "line 2: Bob"),
        ("12,3\n4,5", "name the players"),
        ("Hole,Ann,Bob,Closer,Ann entered,Bob entered\n1,99,3,,12,3", "scores 12"),
        ('{"golf_sheet": 3}', "newer golf"),
    ],
)
def test_a_doubtful_file_is_refused(golf, text, cause):
    assert cause in golf("sheet", "--resume", write("card.csv", text)).err


def test_a_format_1_sheet_still_opens(card):
    path = write("sheet.json", (RELEASED / "1.0.0/sheet.json").read_text())
    assert card("--resume", path)["holes"] == [[21, 40], [7, 3]]


def test_layouts_of_any_size_and_a_sweep_survive_a_csv(card):
    typed = "Ann: 12 12 13 13\nBob: 1 2\ncloser Bob\n3 7\ncloser Bob\nAnn: 1 . 3 4 5\n9\ncloser Bob"
    kept = card("Ann", "Bob", "-r", "cabo", "--csv", "card.csv", stdin=typed)
    assert kept["holes"] == [[0, 50], [0, 12], [13, 0]]
    assert card("-r", "cabo", "--resume", "card.csv")["holes"] == kept["holes"]
