"""Sheets as people keep them are read rightly, or refused with the cause."""

import datetime

import pytest
from openpyxl import Workbook
from support import write

pytestmark = pytest.mark.once

HOLES = [[20, 14], [12, 25], [5, 7]]
SHAPES = [
    "Hole,Ann,Bob\n1,20,14\n2,12,25\n3,5,7\nTotal Score,37,46\nAverage,12.3,15.3\nWins,2,1",
    "\ufeffSunday golf;;\r\n;;\r\nhole;Ann;Bob\r\n1;20,0;14\r\n2;12;25\r\n3;5;7\r\n4;;\r\n",
    "Ann\tBob\n20\t14\n12\t25\n5\t7\n".encode("utf-16"),
    "Golf, Christmas\nHoles,9\nHole,Ann,Bob,Winner\n1st,20,14,Bob\n2nd,12,25,Ann\n3rd,5,7,Ann",
    "Hole,Ann,Bob,Notes\n1,10+5+5,A A A / 3 4 4,rain\n2,12,25,\n3,,\n4,5,7,5 beers",
    "Runde,Ann,Bob\n1,20,14\n2,12,25\n3,5,7\nSumme,37,46\nSchnitt,12.33,15.33",
    "Nr,Datum,Abend,Ann,Bob\n101,2/3/21,4,20,14\n102,2/3/21,4,12,25\n103,2/3/21,4,5,7",
    ",Ann,Bob,Pot,Lead\n0,20,14,34,6\n1,12,25,37,-7\n2,5,7,12,-9",
    "Hole,Ann,A,Bob,B\n1,20,20,14,14\n2,12,32,25,39\n3,5,37,7,46\n4,,37,,46",
    ",Ann,,Bob,\nHole,Score,Total,Score,Total\n1,20,20,14,14\n2,12,32,25,39\n3,5,37,7,46",
    "Hole,A,Ann,B,Bob\n1,20,20,14,14\n2,32,12,39,25\n3,37,5,46,7",
    "When,Ann,Bob,Geber\n19.30,20,14,Ann\n19.45,12,25,Bob\n20.05,5,7,Ann",
    "Hole,Ann,Bob\nTeam,Red,Blue\n1,20,14\n2,12,25\nOut,32,39\nHole,Ann,Bob\n3,5,7\nIn,5,7",
    "Hole,Ann,Bob\n1,20,14\n2,12,25\n,32,39\n3,5,7\n,37,46",
    "Ann,Bob\n20,14\n12,25\n5,7\n37,46",
    "Ann,Bob\n\n20,14\n\n12,25\n\n5,7\n",
    "Player,1,2,3,Total\nAnn,20,12,5,37\nBob,14,25,7,46\nBoth,34,37,12,83",
    "Golf,Christmas,Smiths\n,1,2,3,\nAnn,20,12,5,37\nBob,14,25,7,46",
    "Pos,Name,R1,R2,R3,Gesamt\n1,Ann,20,12,5,37\n2,Bob,14,25,7,46\nplayed at the lake",
    "Name,3 Jan,10 Jan,17 Jan\nAnn,20,12,5\nBob,14,25,7",
    "Ann: 20 12 5\nBob: 14 25 7",
    "Golf night\n\nAnn Bob\n20 14\n12 25\n5 7\n-----\n37 46",
    "         Ann  Bob\nRound 1   20   14\nRound 2   12   25\nRound 3    5    7",
    "| # | **Ann** | Bob |\n|:-:|--:|--:|\n| 1 | 20 | 14 |\n| 2 | 12 | 25 |\n| 3 | 5 | 7 |",
    'Hole;Ann;Bob;Notes\n1;"3,A,4\n2,K,4";14;"tea\ncake"\n2;12,0;25;\n3;5;7;',
    'Hole,"Ann\n",Bob\n1,"3 A 4\n2 K 4",14\n2,12,25\n3,5,7',
]


@pytest.mark.parametrize("text", SHAPES, ids=ascii)
def test_a_sheet_of_any_shape(golf, card, text):
    arguments = "--resume", write("card.csv", text)
    result = card(*arguments)
    assert (result["players"], result["holes"]) == (["Ann", "Bob"], HOLES)
    err = golf("sheet", *arguments).err
    assert ("Players: Ann and Bob." in err, "warning" in err) == (True, False)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Ann,Bob\n1,20\n2,14\n3,9", [6, 43]),
        ("Hole,Ann,Bob,Cy\n1,5,7,9\n2,5,7,9\n3,5,7,9", [15, 21, 27]),
        ("Hole,Ann,Bob,Both\n1,5,7,12\n2,5,1,6\n3,5,9,14", [15, 17]),
        ("Hole,Ann,Bob,Cy\n1,5,7,12", [5, 7, 12]),
        ("Hole,Ann,Ann Marie,Cy\n1,1,7,4\n2,2,9,4", [3, 16, 8]),
        ("Ann,Bob\n5,7\n1,1\n6,8", [12, 16]),
        ("Ann,Bob\n5,7\n1,1\n\n6,8", [6, 8]),
        ("Ann,Bob\n5,7\n1,1\n\n2,3", [8, 11]),
        ("Ann,Bob\n0,5\n0,7\n0,3\n0,9", [0, 24]),
        (",Hole 1,Hole 2\nPlayer 1,12,21\nPlayer 2,7,9", [33, 16]),
        ("P1,P2\n12,21\n7,9", [19, 30]),
        ("Hole,Ann,Bob\nHandicap,5,\n1,12,21", [17, 21]),
        ("Hole,Ann,Bob\n1,,\n2,,", [0, 0]),
    ],
)
def test_a_coincidence_is_not_a_formula(card, text, totals):
    assert card("--resume", write("card.csv", text))["totals"] == totals


@pytest.mark.parametrize(
    ("column", "holes", "total", "left"),
    [
        (",,8", [None, None, 8], 53, []),
        ("1,-,8", [1, None, 8], 34, []),
        ("1,,", [1, None, None], 1, ["Cy"]),
        ("1,9,", [1, 9], 10, []),
    ],
)
def test_a_blank_is_never_a_zero(card, column, holes, total, left):
    rows = [f"{a},{b},{c}" for (a, b), c in zip(HOLES, column.split(","), strict=True)]
    result = card("--resume", write("card.csv", "\n".join(["Ann,Bob,Cy", *rows])))
    assert [hole[2] for hole in result["holes"]] == holes
    assert (result["totals"][2], result["left"]) == (total, left)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Hole,Ann,Bob\n1,20,14\n2,12,25\nTotal,99,39", "Ann is 99, but the holes add up to 32"),
        ("Ann,Bob\n12,21\n7,9\n3,4\n22,35", "Bob is 35, but the holes add up to 34"),
        ("Ann,Bob\n12,21\n7,9\n\n19,99", "Bob is 99, but the holes add up to 30"),
        ("Ann,Bob\n12,21\n7,9\n\n2,3", "line 5 is read as a hole"),
        (",1,2,Total\nAnn,20,12,32\nBob,14,25,3", "line 3: the total for Bob is 3"),
        ("Ann,Ann total,Bob\n20,20,14\n12,33,25", "a running total would have 32"),
        ("Ann,Bob\n144,3", "no layout in 6card scores more than 60"),
        ("Ann,Bob\n20,14\n32,39\n37,46\n50,51\n56,60", "not as running totals"),
        ("Ann,Bob\n" + "1,2\n3,1\n" * 6, "3 later holes will not count"),
        ("Ann,Bob\n1,2", "9 holes of 6card"),
    ],
)
def test_what_may_be_wrong_is_pointed_out(golf, text, warning):
    result = golf("sheet", "--resume", write("card.csv", text), "--json")
    assert (result.status, warning in result.err) == (0, True), result.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hole,Ann,Bob\n1,12,3\n3,4,5", "line 3: expected hole 2"),
        ("Hole,Ann,Bob\n1,12,3\nBonus,-5,0", "found 'Bonus'"),
        ("Hole,Ann,Bob\n1,12,3.5", "line 2: Bob"),
        ("Hole,Ann,Bob,Cy\n1,12*,3,4", "line 2: Ann"),
        ('Hole,Ann,Bob\n1,"1\n2",4', "Found 2 cards"),
        ("Hole,Ann,Bob\n1,12,21,5", "no name"),
        ("12,3\n4,5", "name the players"),
        ("Runde,Ann,Bob\n1,20,14", "'Runde' could be a player, or a counter"),
        ("Ann,Bob,Cy\n20,14,34\n12,25,37", "'Cy' could be a player, or a sum"),
        ("Ann,Bob,Cy\n5,3,0\n4,6,0\n7,9,0", "'Cy' could be a player, or a constant"),
        ("Ann,Bob,Ann bonus\n12,21,3\n4,4,8", "'Ann bonus' could be"),
        ("Ann,Bob\n12,21\n\nCy,Di\n1,3", "line 4: a second table"),
        ("Hole,Player,Score\n1,Ann,20\n1,Bob,14\n2,Ann,12", "one column, or one row"),
        ("Hole,Ann,Total\n1,2,2", "only Ann"),
        ("Hole Ann Bob Cy\n1 20 14\n2 12 25 3", "line 2: this row is shorter"),
        ("Hole  1-12  13  Total\nAnn  12  7  19\nBob  21  9  30", "added up in one column"),
        ("Hole,Ann,Bob,Closer,Ann entered,Bob entered\n1,99,3,,12,3", "scores 12"),
        ("Ann,Bob\n" + "1,2\n3,1\n" * 501, "1,000 at most"),
        ("Hole,Ann,Bob\nHandicap,99999999999,3", "'Handicap' cannot be"),
        ('{"golf_sheet": 3}', "newer golf"),
        ('{"golf_sheet": "1"}', "look at 'golf_sheet'"),
    ],
    ids=lambda each: ascii(each[:30]),
)
def test_a_doubtful_file_is_refused(golf, text, cause):
    result = golf("sheet", "--resume", write("card.csv", text))
    assert (result.status, cause in result.err) == (2, True), result.err


def test_a_formula_is_found_in_a_long_table(card):
    rows = [f"{hole % 7},{hole % 5},{hole % 7 + hole % 5}" for hole in range(40)]
    path = write("card.csv", "\n".join(["Ann,Bob,Both", *rows]))
    assert card("--resume", path)["players"] == ["Ann", "Bob"]


def test_names_choose_the_players_whatever_their_columns_hold(card, golf):
    path = write("card.csv", "Hole,Ann score,Bob,Hand\n1,20,14,1\n2,12,25,2")
    assert card("--resume", path, "hand", "Ann")["totals"] == [3, 32]
    write(path, "Ann,Bob,,Ann,Bob\n1,2,,3,4")
    assert "twice" in golf("sheet", "--resume", path, "Ann", "Bob").err


def test_the_closers_rule_applies_unless_the_totals_show_that_it_has_been(card):
    text = "Hole,Ann,Bob,Closed by\n1,12,21,Ann\n2,7,9,Bob\n"
    for totals, holes in ("", [[2, 21], [7, 19]]), ("Total,19,30", [[12, 21], [7, 9]]):
        path = write("card.csv", text + totals)
        assert card("--resume", path, "-r", "6card-knock")["holes"] == holes


def test_the_card_that_golf_prints_reads_back(golf, card):
    printed = golf("sheet", "Mary Jane", "Bob", "Cy", stdin="1 2 3\n4 - 6\n7").out
    result = card("--resume", write("card.txt", printed))
    assert (result["players"], result["totals"]) == (["Mary Jane", "Bob", "Cy"], [5, 8, 9])


def saved_workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save("card.xlsx")
    return "card.xlsx"


def test_a_workbook(golf, card):
    day = datetime.datetime(2026, 12, 25, 19, 30)
    path = saved_workbook(
        ["Golf"],
        ["Played", "Ann", "Bob"],
        [day, "=15+5", 14.0],
        [day, 12, 25],
        ["Total", "=SUM(B3:B4)"],
    )
    assert card("--resume", path)["holes"] == HOLES[:2]
    saved_workbook(["Name", "Cards"], ["Ann", "3 Q 9\n2 K A"])
    assert golf("score", "-f", path).out == "Ann\t31\n"
    assert "not an Excel workbook" in golf("sheet", "--resume", write(path, "Ann,Bob")).err
