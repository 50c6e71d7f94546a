"""Tables as people keep them are read rightly, or refused with the words that settle them."""

import json
import random
from itertools import accumulate
from pathlib import Path

import pytest
from support import write
from support.saves import league

pytestmark = pytest.mark.once

HOLES = [[20, 14], [12, 25], [5, 7]]
SHAPES = [
    "Hole,Ann,Bob\n1,20,14\n2,12,25\n3,5,7\nTotal Score,37,46\nAverage,12.3,15.3\nWins,2,1",
    "\ufeffSunday golf;;\r\n;;\r\nhole;Ann;Bob\r\n1;20,0;14\r\n2;12;25\r\n3;5;7\r\n4;;\r\n",
    "Ann\tBob\n20\t14\n12\t25\n5\t7\n".encode("utf-16"),
    "Golf, Christmas\nHoles,9\nHole,Ann,Bob,Winner\n1st,20,14,Bob\n2nd,12,25,Ann\n3rd,5,7,Ann",
    "Hole,Ann,Bob,Notes\n1,10+5+5,A A A / 3 4 4,rain\n2,12,25,\n3,,\n4,5,7,5 beers",
    "Tour,Ann,Bob\n1,20,14\n2,12,25\n3,5,7\nSumme,37,46\nSchnitt,12.33,15.33",
    "Nr,Datum,Session,Ann,Bob\n101,2/3/21,4,20,14\n102,2/3/21,4,12,25\n103,2/3/21,4,5,7",
    ",Ann,Bob,Pot,Lead\n0,20,14,34,6\n1,12,25,37,-7\n2,5,7,12,-9",
    ",Ann,,Bob,\nHole,Score,Total,Score,Total\n1,20,20,14,14\n2,12,32,25,39\n3,5,37,7,46",
    "When,Ann,Bob,Geber\n19.30,20,14,Ann\n19.45,12,25,Bob\n20.05,5,7,Ann",
    "Hole,Ann,Bob\nTeam,Red,Blue\n1,20,14\n2,12,25\nOut,32,39\nHole,Ann,Bob\n3,5,7\nIn,5,7",
    "Hole,Ann,Bob\n1,20,14\n2,12,25\n,32,39\n3,5,7\n,37,46",
    "Ann,Bob\n20,14\n12,25\n32,39\n5,7\n37,46",
    "Ann,Bob\n20,14\n12,25\n5,7\n37,46",
    "Ann,Bob\n\n20,14\n\n12,25\n\n5,7\n",
    "Ann,Bob\n20,14\n12,25\n5,7\n\nTotals\nAnn,Bob\n37,46",
    "Player,1,2,3,Total\nAnn,20,12,5,37\nBob,14,25,7,46\nTotal,34,37,12,83",
    "Golf,Christmas,Smiths\n,1,2,3,\nAnn,20,12,5,37\nBob,14,25,7,46",
    "Pos,Name,R1,R2,R3,Gesamt\n1,Ann,20,12,5,37\n2,Bob,14,25,7,46\nplayed at the lake",
    "Spieler,Alter,1,2,3,Total\nAnn,70,20,12,5,37\nBob,9,14,25,7,46",
    "Player,1,2,,3,,Total\nAnn,20,12,,5,,37\nBob,14,25,,7,,46",
    "Player,1,2\nAnn,20,12\nBob,14,25\n\nBack nine\nPlayer,3\nBob,7\nAnn,5",
    "Ann: 20 12 5\nBob: 14 25 7",
    "Golf night\n\nAnn Bob\n20 14\n12 25\n5 7\n-----\n37 46",
    "         Ann  Bob\nRound 1   20   14\nRound 2   12   25\nRound 3    5    7",
    "| # | **Ann** | Bob |\n|:-:|--:|--:|\n| 1 | 20 | 14 |\n| 2 | 12 | 25 |\n| 3 | 5 | 7 |",
    'Hole;Ann;Bob;Notes\n1;"3,A,4\n2,K,4";14;"tea\ncake"\n2;12,0;25;\n3;5;7;',
    'Hole,"Ann\n",Bob\n1,"3 A 4\n2 K 4",14\n2,12,25\n3,5,7',
    "Hole,Ann,Bob\n1,20*,14\n2,12,25 *\n3,*5,7",
    "Hole,Player,Score\n1,Ann,20\n1,Bob,14\n2,Bob,25\n2,ann,12\n3,Ann,5\n3,Bob,7",
    "Name,Round,Points\nAnn,1,20\n,2,12\n,3,5\nBob,1,14\n,2,25\n,3,7",
    "Hole,Name,Score\n1,Ann,20\n,Bob,14\n2,Ann,12\n,Bob,25\n3,Ann,5\n,Bob,7\nTotal,Ann,37",
    "Hole,Ann,Bob\nTotal,37,46\n3,5,7\n2,12,25\n1,20,14",
    "Player,3,2,1\nAnn,5,12,20\nBob,7,25,14",
    "Hole,Ann Score,Bob's points,Ann running total\n1,20,14,20\n2,12,25,32\n3,5,7,37",
    "Hole,,Ann,,Bob\n1,,20,,14\n2,,12,,25\n\n3,,5,,7",
    "Hole,Ann,Bob,,Hole,Ann,Bob\n1,20,14,,3,5,7\n2,12,25,,,,",
    "Hole,Ann,Bob,,Player,Total\n1,20,14,,Ann,37\n2,12,25,,Bob,46\n3,5,7",
    "Hole,Ann,Bob,Beers,Total\n1,20,14,3,34\n2,12,25,1,37\n3,5,7,2,12",
    "Hole,Ann,Bob\n1,20,14\n2,32,39\n3,37,46\nTotal,37,46",
    "Hole,Ann,Bob\n1,20,14\n2,12,25\n3,5,7\n\nRunning totals\nHole,Ann,Bob\n1,20,14\n2,32,39",
    "Date,Hole,Ann,Bob\n2026-01-05,1,20,14\n2026-01-06,2,12,25\n2026-01-07,3,5,7",
    "Ann,Bob\n20,14\n12,25\n5,7\n" + ",,,,\n" * 150_000,
]


@pytest.mark.parametrize("text", SHAPES, ids=lambda text: ascii(text[:60]))
def test_a_table_of_any_shape(golf, card, text):
    arguments = "--resume", write("card.csv", text)
    result = card(*arguments)
    assert (result["players"], result["holes"]) == (["Ann", "Bob"], HOLES)
    err = golf("sheet", *arguments).err
    assert ("Players: Ann and Bob." in err, "warning" in err) == (True, False)
    assert league(golf, "card.csv") == [("Ann", 1, 1), ("Bob", 1, 0)]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Hole,Ann,Bob,Cy,Di\n1,9,12,11,4\n2,6,12,9,4\n3,12,5,9,1", [27, 29, 29, 9]),
        ("Ann,Bob\n1,20\n2,14\n3,9", [6, 43]),
        ("Ann,Bob,Cy\n3,20,1\n2,14,2\n1,9,3", [6, 43, 6]),
        ("Hole,Ann,Bob\n1,5,7\n2,5,7\n3,5,7", [15, 21]),
        ("Hole,Ann,Bob,Cy\n1,5,7,12\n2,1,3,4", [6, 10, 16]),
        ("Hole,Ann,Bob,Cy,Total\n1,12,20,5,37\n2,7,14,5,26\n3,21,3,5,29", [40, 37, 15]),
        ("Hole,Ann,Ann Marie,Max\n1,1,7,4\n2,2,9,4", [3, 16, 8]),
        ("Ann,Bob\n5,7\n1,1\n6,8", [12, 16]),
        ("Ann,Bob\n5,7\n1,1\n\n6,8", [6, 8]),
        ("Ann,Bob\n0,5\n0,7\n0,3\n0,9", [0, 24]),
        (",Hole 1,Hole 2\nPlayer 1,12,21\nPlayer 2,7,9", [33, 16]),
        ("P1,P2\n12,21\n7,9", [19, 30]),
        ("Hole,Ann,Bob,,Cy\n1,4,5,,6", [4, 5, 6]),
        ("Hole,Ann,Bob\nHandicap,5,\n1,12,21", [17, 21]),
        ("Hole,Ann,Bob\nHandicap,0,10\n1,12,21\nTotal,12,11", [12, 11]),
        ("Player,Hcp,1,2,Gross,Net\nAnn,2,5,6,11,9\nBob,9,7,8,15,6", [9, 6]),
        ("Hole,Ann,Bob\n1,12,9\nBonus,-5,0\nTotal,7,9", [7, 9]),
        ("Hole,Ann,Bob,Cy\n1,4,5,6\n2,,7,9\n3,1,1,2\nTotal,5,13,17", [5, 13, 17]),
        ("Hole,Ann,Bob,Cy\n1,4,5,6\n2,-,7,9\n3,1,1,2\nTotal,14,13,17", [14, 13, 17]),
        ("Hole,Ann,Bob,Closer\n1,4,5,Ann\n2,,7,Bob\n3,1,1,Ann\nTotal,5,13,", [5, 13]),
        ("Hole,Ann,Bob\n1,4,5\n2,3,7\n\nHole,Ann,Bob,Cy\n3,1,1,2", [8, 13, 14]),
        ("Hole,Ann,Bob\n1,,\n2,,", [0, 0]),
    ],
)
def test_the_files_own_evidence_decides(card, text, totals):
    assert card("--resume", write("card.csv", text))["totals"] == totals


ANN, BOB = [20, 12, 5, 9, 0, 10], [14, 25, 7, 2, 11, 4]


def table(holes=6, **columns):
    rows = list(zip(range(1, 99), *columns.values(), strict=False))[:holes]
    return write("t.csv", "\n".join(",".join(map(str, row)) for row in [["Hole", *columns], *rows]))


@pytest.mark.parametrize(
    "derived",
    [
        [4] * 6,
        list(accumulate(BOB)),
        [a + b for a, b in zip(ANN, BOB, strict=True)],
        [b - a for a, b in zip(ANN, BOB, strict=True)],
        [abs(a - b) for a, b in zip(ANN, BOB, strict=True)],
    ],
)
def test_a_derived_column_is_a_player_then_a_doubt_then_none(golf, card, derived):
    columns = {"Ann": ANN, "Bob": BOB, "Cy": derived}
    assert card("--resume", table(2, **columns))["players"] == ["Ann", "Bob", "Cy"]
    assert card("--resume", table(6, **columns))["players"] == ["Ann", "Bob"]
    for holes in 3, 5:
        result = golf("sheet", "--resume", table(holes, **columns))
        assert (result.status, "--resume t.csv Ann Bob Cy" in result.err) == (2, True)
        assert "--player Ann --player Bob --player Cy" in golf("standings", "t.csv").err
        assert len(card("--resume", "t.csv", "Ann", "Bob", "Cy")["players"]) == 3
        assert len(league(golf, "t.csv", "--player", "Ann", "--player", "bob")) == 2


def test_a_clean_table_never_loses_a_player(golf):
    """Low scores, for many coincidences. A doubt is allowed, and the names then settle it."""
    everyone, doubts = ["Ann", "Bob", "Cy", "Di", "Max", "Eve"], 0
    for seed in range(200):
        rng = random.Random(seed)
        names, count = everyone[: rng.randint(2, 6)], rng.randint(1, 9)
        highest = rng.choice([6, 12, 30])
        holes = [[rng.randint(-1, highest) for _ in names] for _ in range(count)]
        totals = list(map(sum, zip(*holes, strict=True)))
        rows = [["Hole", *names], *([at, *hole] for at, hole in enumerate(holes, 1))]
        rows += [["Total", *totals]] * rng.randrange(2)
        shape = rng.choice(["across", "down", "with no hole numbers"])
        if shape == "down":
            rows = list(zip(*rows, strict=True))
        elif shape != "across" and highest == 30:
            rows = [row[1:] for row in rows[: count + 1]]
        arguments = "sheet", "--json", "--resume"
        path = write("t.csv", "\n".join(",".join(map(str, row)) for row in rows))
        result = golf(*arguments, path)
        if result.status:
            doubts += 1
            assert "could be a player" in result.err or "--cells" in result.err, rows
            result = golf(*arguments, path, *names, "--cells", "scores")
        assert result.status == 0, (rows, result.err)
        read = json.loads(result.out)
        assert (read["players"], read["holes"], read["totals"]) == (names, holes, totals), rows
    assert doubts < 10


@pytest.mark.parametrize(
    ("column", "flags", "holes", "total", "left"),
    [
        (",,8", [], [None, None, 8], 53, []),
        ("1,,", [], [1, None, None], 1, ["Cy"]),
        ("1,9,", [], [1, 9], 10, []),
        ("1,-,8", ["--blanks", "missed"], [1, None, 8], 34, []),
        ("1,,8", ["--blanks", "zero"], [1, 0, 8], 9, []),
    ],
)
def test_what_blanks_mean(card, column, flags, holes, total, left):
    rows = [f"{a},{b},{c}" for (a, b), c in zip(HOLES, column.split(","), strict=True)]
    result = card("--resume", write("card.csv", "\n".join(["Ann,Bob,Cy", *rows])), *flags)
    assert [hole[2] for hole in result["holes"]] == holes
    assert (result["totals"][2], result["left"]) == (total, left)


def test_in_a_finished_game_a_blank_in_the_last_hole_is_a_doubt(golf):
    write("t.csv", "Ann,Bob\n5,6\n4,")
    assert "--blanks zero or --blanks missed" in golf("standings", "t.csv").err
    assert league(golf, "t.csv", "--blanks", "zero")[0] == ("Bob", 1, 1)
    assert league(golf, "t.csv", "--blanks", "missed")[0] == ("Ann", 1, 1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Hole,Ann,Bob\n1,20,14\n2,12,25\nTotal,33,39", "Ann is 33, but the holes add up to 32"),
        ("Ann,Bob\n12,21\n7,9\n3,4\n22,35", "Bob is 35, but the holes add up to 34"),
        ("Ann,Bob\n12,21\n7,9\n\n19,99", "Bob is 99, but the holes add up to 30"),
        ("Hole,Ann,Bob\n1,5,7\n2,1,1\nSubtotal,6,9\n3,2,2", "Bob is 9, but the holes add up to 8"),
        ("Hole,Ann,Bob\n1,12,30\nBonus,-5,0", "'Bonus' is passed over"),
        ("Hole,Ann,Bob\n10,12,30\n11,1,2", "first hole is numbered 10"),
        ("Ann,Bob\n144,3", "no layout in 6card scores more than 60"),
        ("Ann,Bob\n1,2", "9 holes of 6card"),
        ("Played 3/4/2026\nAnn,Bob\n1,2", "its day or its month first"),
    ],
)
def test_what_cannot_change_who_leads_is_said(golf, text, said):
    result = golf("sheet", "--resume", write("card.csv", text), "--json")
    assert (result.status, said in result.err) == (0, True), result.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hole,Ann,Bob\n1,12,3\n3,4,5", "line 3: expected hole 2"),
        ("Hole,Ann,Bob\n1,12,9\nBonus,-5,0", "found 'Bonus'"),
        ("Hole,Ann,Bob\n1,12,3.5\n2,1,1", "line 2: Bob"),
        ("Hole,Ann,Bob\n1,12*,3*", "this hole has two"),
        ('Hole,Ann,Bob\n1,"1\n2",4', "Found 2 cards"),
        ("Hole,Ann,Bob\n1,12,21,5", "no name"),
        ("12,3\n4,5", "name the players"),
        ("Tour,Ann,Bob\n1,20,14", "'Tour' could be a player, or the holes' numbers"),
        ("Ann,Bob,Cy\n" + "5,3,0\n4,6,0\n" * 4, "'Cy' could be a player, or a column of zeros"),
        ("Ann,Bob,Ann bonus\n12,21,3\n4,4,8", "'Ann bonus' could be"),
        ("Hole,Ann,Bob,Cy\n1,5,6,x\n2,7,9,x\n3,2,1,4", "'Cy' could be"),
        ("Hole,Ann,Bob,Cy\n1,5,6,1\n2,7,9,3\nTotal,12,15,", "as it has no total"),
        ("Hole,A,Ann,B,Bob\n1,20,20,14,14\n2,32,12,39,25\n3,37,5,46,7", "a running total"),
        ("Hole,Ann,Bob\n1,5,6\n2,,7\n3,1,1", "line 3: Ann has no score for hole 2"),
        ("Hole,Ann,Bob\n1,20,14\n2,12,25\nTotal,99,39", "add up to 32. That changes who leads"),
        ("Ann,Bob\n20,14\n18,39\n37,46\n50,51\n56,51\n58,60", "--cells scores or --cells running"),
        ("Hole,Ann,Bob\n1,5,6\n2,,7\n3,1,1\nTotal,,14", "Ann has no score for hole 2"),
        ("Date,Ann,Bob\n2026-01-05,1,2\n2026-01-05,3,1\n2026-01-12,2,9", "several dates"),
        ("Hole,Ann,Total\n1,2,2", "only Ann"),
        ("Hole,Ann,ann\n1,2,2", "two players are called"),
        ("Hole Ann Bob Cy\n1 20 14\n2 12 25 3", "line 2: this row is shorter"),
        ("Hole  1-12  13  Total\nAnn  12  7  19\nBob  21  9  30", "added up in one column"),
        ("Hole,Ann,Bob,Closer,Ann entered,Bob entered\n1,99,3,,12,3", "scores 12"),
        ("Ann,Bob\n" + "1,2\n3,1\n" * 501, "1,000 at most"),
        (",".join(f"N{'x' * at}" for at in range(1, 102)) + "\n" + "1," * 101, "100 players"),
        ("Hole,Ann,Bob\nHandicap,99999999999,3\n1,2,3", "'Handicap' cannot be"),
        ('{"golf_sheet": 3}', "newer golf"),
        ('{"golf_sheet": "1"}', "look at 'golf_sheet'"),
    ],
    ids=lambda each: ascii(each[:30]),
)
def test_a_doubtful_file_is_refused(golf, text, cause):
    for command in ["sheet", "--resume"], ["standings"]:
        result = golf(*command, write("card.csv", text))
        assert (result.status, cause in result.err) == (2, True), result.err


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bob\n5,9\n1,2\n\n9,3\n4,2",
        "Hole,Ann,Bob\n1,5,9\n2,1,2\nTotal,6,11\n1,9,3\n2,4,2\nTotal,13,5",
        "Hole,Ann,Bob\n2,1,2\n1,5,9\n2,4,2\n1,9,3",
        "Week 1\nHole,Ann,Bob\n1,5,9\n\nWeek 2\nHole,Bob,Ann\n1,3,9",
        "Ann,Bob\n5,9\n1,2\nGame 2\n9,3\n4,2",
        "Game,Ann,Bob\n1,5,9\n1,1,2\n2,9,3\n2,4,2",
        "Game,Hole,Player,Score\n1,1,Ann,5\n1,1,Bob,9\n2,1,Ann,9\n2,1,Bob,3",
        "Hole,Ann,Bob,,Hole,Ann,Bob\n1,5,9,,1,9,3\n2,1,2,,,,",
        "Hole,Ann,Bob,Hole,Ann,Bob\n1,5,9,1,9,3",
        "Hole,Ann,Bob,,Ann,Bob\n1,5,9,,9,3\n2,1,2,,4,2\nTotal,6,11,,13,5",
        "Player,1,2\nAnn,5,1\nBob,9,2\n\nNext week\nPlayer,1,2\nAnn,9,4\nBob,3,2",
        ",1,2\nAnn,5,1\nBob,9,2\n\nAnn,9,4\nBob,3,2",
        "Player,1,2,,Player,1,2\nAnn,5,1,,Ann,9,4\nBob,9,2,,Bob,3,2",
        "Date,Ann,Bob,Cy\n2026-01-05,60,90,\n2026-01-12,90,30,\nTotal,150,120,\nWins,1,1,0",
        "Week,Date,Ann,Bob\n1,5 Jan 2026,60,90\n2,12 Jan 2026,90,30",
        "Date,Ann,Bob\nEaster,60,90\nChristmas,90,30",
        "Name,3 Jan,10 Jan\nAnn,60,90\nBob,90,30",
        "Date,Player,Score\n2026-01-05,Ann,60\n2026-01-05,Bob,90\n2026-01-12,Ann,9\n2026-01-12,Bob,3",
    ],
    ids=ascii,
)
def test_two_games_in_one_file(golf, text):
    assert sorted(league(golf, write("t.csv", text))) == [("Ann", 2, 1), ("Bob", 2, 1)]
    result = golf("sheet", "--resume", "t.csv")
    assert (result.status, "it has 2 games" in result.err) == (2, True)


def test_like_tables_are_two_games_in_one_file_and_one_game_in_two(golf):
    one = "Hole,Ann,Bob\n1,5,9\n"
    assert league(golf, write("t.csv", f"{one}\n{one}"))[0] == ("Ann", 2, 2)
    files = write("a.csv", one), write("b.md", "|Player|1|Total|\n|-|-|-|\n|Ann|5|5|\n|Bob|9|9|")
    assert league(golf, *files)[0] == ("Ann", 1, 1)
    files = [write(f"{day}.csv", f"2026-01-{day}\n{one}") for day in (12, 19)]
    assert league(golf, *files)[0] == ("Ann", 2, 2)


@pytest.mark.parametrize(
    "text",
    [
        "Golf night, 13 March 2021\nAnn,Bob\n5,9",
        "Sat Mar 13th, 2021\n\nPlayer,1\nAnn,5\nBob,9",
        "Hole,Date,Ann,Bob\n1,13/03/2021 19:30,5,9",
        "Ann,Bob\n5,9\nplayed on 3/13/21",
        "Date;Ann;Bob\n13.03.2021;50;90",
        "Date,Ann,Bob\n44268,50,90\n44269,90,50",
    ],
)
def test_a_table_is_dated_by_a_date_written_in_it(golf, text):
    days = "--since", "2021-03-13", "--until", "2021-03-13"
    assert league(golf, write("t.csv", text), *days) == [("Ann", 1, 1), ("Bob", 1, 0)]


def test_a_date_that_could_be_two_days_is_refused_where_it_matters(golf):
    write("t.csv", "Date,Ann,Bob\n05/01/2026,5,9\n12/01/2026,9,5")
    assert len(league(golf, "t.csv")) == 2
    assert "day or its month" in golf("standings", "t.csv", "--since", "2026-01-10").err
    write("t.csv", Path("t.csv").read_text() + "\n19/01/2026,9,5")
    assert league(golf, "t.csv", "--since", "2026-01-10")[0] == ("Bob", 2, 2)


def test_an_answer_for_one_table_does_not_spoil_the_others(golf):
    write("club/rising.csv", "Ann,Bob\n20,3\n22,5\n24,9\n25,20\n27,30")
    write("club/plain.csv", "Ann,Bob,Cy\n30,1,40\n1,9,40")
    assert sorted(league(golf, "club", "--cells", "running")[:2]) == [("Ann", 2, 1), ("Bob", 2, 1)]


@pytest.mark.parametrize("rules", ["classic", "12card"])
def test_no_hole_is_left_out_for_being_beyond_the_rules(golf, card, rules):
    write("t.csv", "Ann,Bob\n" + "11,19\n12,18\n" * 5 + "60,1\n59,2\n")
    assert card("--resume", "t.csv", "-r", rules)["totals"] == [234, 188]
    assert league(golf, "t.csv", "-r", rules)[0] == ("Bob", 1, 1)
    assert card("--resume", "t.csv", "-r", rules, "--holes", 2)["totals"] == [23, 37]


def test_names_choose_the_players_whatever_their_columns_hold(card, golf):
    path = write("card.csv", "Hole,Ann score,Bob,Hand\n1,20,14,1\n2,12,25,2")
    result = card("--resume", path, "hand", "Ann")
    assert (result["players"], result["totals"]) == (["Hand", "Ann"], [3, 32])
    assert (
        "no table has scores for 'Bbo'"
        in golf(
            "standings",
            path,
            write("b.csv", "Ann,Bob\n1,2"),
            *["--player", "Ann", "--player", "Bob", "--player", "Bbo"],
        ).err
    )
    write(path, "Ann,Bob,Ann\n1,2,3")
    assert "twice" in golf("sheet", "--resume", path, "Ann", "Bob").err


@pytest.mark.parametrize(
    "text",
    [
        "Hole,Ann,Bob,Closed by\n1,12,21,Ann\n2,7,9,Bob\n",
        "Hole,Ann,Bob,Closer\n1,12,21,Ann\n2,7,9,Bob\n",
        "Hole,Ann,Bob\n1,12*,21\n2,7,9*\n",
    ],
)
def test_the_closers_rule_applies_unless_the_totals_show_that_it_has_been(card, text):
    for totals, holes in ("", [[2, 21], [7, 19]]), ("Total,19,30", [[12, 21], [7, 9]]):
        path = write("card.csv", text + totals)
        assert card("--resume", path, "-r", "6card-knock")["holes"] == holes


def test_the_card_that_golf_prints_reads_back(golf, card):
    printed = golf("sheet", "Mary Jane", "Bob", "Cy", stdin="1 2 3\n4 - 6\n2 2 2\n7").out
    result = card("--resume", write("card.txt", printed))
    assert (result["players"], result["totals"]) == (["Mary Jane", "Bob", "Cy"], [7, 10, 11])
