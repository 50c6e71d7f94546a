"""An Excel workbook's worksheets, at a cost that depends only on the cells that hold something."""

import re
import warnings
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

# The public readers fill in every blank up to the farthest cell, or trust the size that a
# worksheet claims. This is the parser under both of them.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from golfcli.errors import InputError
from golfcli.notation.tables import TextRow, Worksheet, check_size, closed_up
from golfcli.words import printable

_MAX_MEGABYTES = 50
_HIDDEN = ("1", "true")
# A cell of the same worksheet, and any end of a range.
_REFERENCE = re.compile(
    r"(?<![\w!:$])\$?([A-Z]{1,3})\$?(\d+)(?::\$?([A-Z]{1,3})\$?(\d+))?(?![\w(!])"
)


class _Parser(WorkSheetParser):
    """Gives each cell's formula as well as its value."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        has_formula = element.find(FORMULA_TAG) is not None
        formula = self.parse_formula(element) if has_formula else ""  # type: ignore[no-untyped-call]
        cell["formula"] = str(getattr(formula, "text", formula))
        # A formula that no spreadsheet has worked out yet must not pass for a blank.
        if cell["value"] is None and element.get("t") != "str":
            cell["value"] = cell["formula"]
        return cell


def read_workbook(file: IO[bytes]) -> list[Worksheet]:
    try:
        if sum(part.file_size for part in ZipFile(file).infolist()) > _MAX_MEGABYTES * 1e6:
            raise InputError(f"a workbook may unpack to {_MAX_MEGABYTES} MB at most")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(file, read_only=True)
            return [_worksheet(book, each) for each in book.worksheets] or [Worksheet("", [])]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise InputError(f"this is not an Excel workbook: {printable(str(error))}") from None


def _worksheet(book: Any, sheet: Any) -> Worksheet:
    if sheet.sheet_state != "visible":
        return Worksheet(sheet.title, [], is_in_front=False)
    with sheet._get_source() as source:
        parser: Any = _Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        cells = [
            cell for _, row in parser.parse() for cell in row if cell["value"] not in (None, "")
        ]
    row_at, column_at = (closed_up({cell[key] - 1 for cell in cells}) for key in ("row", "column"))
    height, width = (max(each.values(), default=-1) + 1 for each in (row_at, column_at))
    check_size(height, width)
    hidden_columns = {
        column
        for each in parser.column_dimensions.values()
        if each.get("hidden") in _HIDDEN
        for column in range(int(each["min"]), min(int(each["max"]), 1 << 14) + 1)
    }
    lines = {index: row + 1 for row, index in row_at.items()}
    rows = [TextRow(lines.get(at) or lines[at + 1] - 1, [""] * width) for at in range(height)]
    marks = {}
    for cell in cells:
        place = row_at[cell["row"] - 1], column_at[cell["column"] - 1]
        rows[place[0]].cells[place[1]] = str(cell["value"]).removesuffix(" 00:00:00")
        is_row_hidden = parser.row_dimensions.get(str(cell["row"]), {}).get("hidden") in _HIDDEN
        across, down = _directions(cell)
        marks[place] = (
            "hidden" if cell["column"] in hidden_columns else "a formula" * across,
            "hidden" if is_row_hidden else "a formula" * down,
        )
    return Worksheet(sheet.title, rows, marks, sheet is book.active)


def _directions(cell: dict[str, Any]) -> tuple[bool, bool]:
    """Whether a cell is worked out from others of its row, and from others of its column."""
    own_row, own_column = str(cell["row"]), get_column_letter(cell["column"])
    across = down = False
    for column, row, last_column, last_row in _REFERENCE.findall(cell["formula"]):
        across |= own_row in (row, last_row) and {column, last_column} - {own_column, ""} != set()
        down |= own_column in (column, last_column) and {row, last_row} - {own_row, ""} != set()
    return across, down
