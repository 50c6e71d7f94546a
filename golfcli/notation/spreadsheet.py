"""CSV in which a user's text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

from golfcli.words import printable

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
# A lone dash is no formula, and stands for a missed hole.
DASH = "-"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    return "".join(f"{csv_line(map(_guarded, row))}\n" for row in rows)


def csv_line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().removesuffix("\r\n")


def _guarded(cell: object) -> object:
    if not isinstance(cell, str) or cell == DASH:
        return cell
    return printable(f"'{cell}" if _FORMULA.match(cell) else cell)


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
