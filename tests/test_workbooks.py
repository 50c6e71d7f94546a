"""Excel workbooks: all that they hold is read, at a cost that follows what they hold."""

import datetime
import re
import tracemalloc
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart
from support import write
from support.saves import league

pytestmark = pytest.mark.once

TABLE = ["Hole", "Ann", "Bob"], [1, 20, 14], [2, 12, 25]
HOLES = [[20, 14], [12, 25]]


def workbook(**worksheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    return book


def saved(book, *changes):
    """Each change is a pattern and its replacement, for the first worksheet's XML."""
    book.save("card.xlsx")
    with ZipFile("card.xlsx") as file:
        parts = {name: file.read(name) for name in file.namelist()}
    for pattern, replacement in changes:
        name = "xl/worksheets/sheet1.xml"
        parts[name], count = re.subn(pattern, replacement, parts[name])
        assert count
    with ZipFile("card.xlsx", "w", ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return "card.xlsx"


def test_dates_sums_and_formulas_that_were_never_worked_out(golf, card):
    day = datetime.datetime(2021, 12, 25, 19, 30)
    rows = ["Golf"], ["Played", "Ann", "Bob"], [day, "=15+5", 14.0], [day, 12, 25]
    path = saved(workbook(Scores=[*rows, ["Total", "=SUM(B3:B4)"]]))
    assert card("--resume", path)["holes"] == HOLES
    assert league(golf, path, "--until", "2021-12-25")[0] == ("Ann", 1, 1)
    saved(workbook(Cards=[["Name", "Cards"], ["Ann", "3 Q 9\n2 K A"]]))
    assert golf("score", "-f", path).out == "Ann\t31\n"
    assert "not an Excel workbook" in golf("sheet", "--resume", write(path, "Ann,Bob")).err


def test_a_size_that_is_understated_cuts_nothing_off(card):
    path = saved(workbook(Scores=TABLE), (b'ref="A1:C3"', b'ref="A1:B2"'))
    assert card("--resume", path)["holes"] == HOLES


def test_a_formula_whose_result_is_empty_is_a_blank(card):
    book = workbook(Scores=[*TABLE, [3, "=Cards!B4", "=Cards!C4"]])
    assert card("--resume", saved(book, (b'4"><f>', b'4" t="str"><f>')))["holes"] == HOLES


@pytest.mark.parametrize("is_turned", [False, True])
def test_what_is_hidden_or_worked_out_from_the_other_players_is_no_player(card, is_turned):
    formulas = ["=MAX(B2:B3)", "=MAX(C2:C3)"] if is_turned else ["=MAX(B2:C2)", "=MAX(B3:C3)"]
    columns = [*zip(*TABLE, strict=True), ["Helper", 3, 1], ["Top", *formulas]]
    book = workbook(Scores=columns if is_turned else zip(*columns, strict=True))
    sheet = book["Scores"]
    (sheet.row_dimensions[4] if is_turned else sheet.column_dimensions["D"]).hidden = True
    # A hole that is hidden was played all the same.
    (sheet.column_dimensions["B"] if is_turned else sheet.row_dimensions[2]).hidden = True
    result = card("--resume", saved(book, (rb"<v ?/>|<v></v>", b"<v>21</v>")))
    assert (result["players"], result["holes"]) == (["Ann", "Bob"], HOLES)


def test_each_worksheet_is_a_game_and_a_sheet_opens_the_one_that_is_meant(golf, card):
    summary, later = [["Player", "Total"], ["Ann", 41], ["Bob", 42]], [TABLE[0], [1, 9, 3]]
    book = workbook(Notes=[["Bring cake"]], Week_1=TABLE, Week_2=later, Sums=summary, Old=TABLE)
    book["Old"].sheet_state = "hidden"
    book.create_chartsheet("Chart").add_chart(BarChart())
    for front, holes in ("Chart", HOLES), ("Notes", HOLES), ("Week 2", [[9, 3]]):
        book.active = book.sheetnames.index(front)
        assert card("--resume", saved(book))["holes"] == holes
    assert card("--resume", "card.xlsx", "--worksheet", "week 1", stdin="60 1\nend")["over"]
    assert league(golf, "card.xlsx") == [("Bob", 2, 2), ("Ann", 2, 0)]
    assert (
        "It has 'Notes', 'Week 1'" in golf("sheet", "--resume", "card.xlsx", "--worksheet", "x").err
    )


def test_a_far_cell_costs_nothing(card):
    book = workbook(Scores=TABLE)
    book["Scores"]["XFD1048576"] = "oops"
    path = saved(book)
    tracemalloc.start()
    try:
        assert card("--resume", path)["holes"] == HOLES
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 20_000_000


def test_a_workbook_that_unpacks_to_too_much_is_not_opened(golf):
    path = saved(workbook(Scores=TABLE), (b"</sheetData>", b" " * 51_000_000 + b"</sheetData>"))
    assert Path(path).stat().st_size < 100_000
    assert "50 MB at most" in golf("sheet", "--resume", path).err
