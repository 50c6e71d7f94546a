"""An Excel workbook as lines of CSV."""

import warnings
from collections.abc import Callable
from itertools import islice
from typing import IO

from openpyxl import load_workbook

from golfcli.engine.rules import MAX_HOLES
from golfcli.errors import InputError
from golfcli.notation.spreadsheet import csv_line
from golfcli.words import printable, quoted

_MAX_ROWS = 100_000
_MAX_COLUMNS = 2 * MAX_HOLES


def workbook_lines(file: IO[bytes], note: Callable[[str], None]) -> list[str]:
    """The worksheet that was showing when it was saved."""
    try:
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                load_workbook(file, read_only=True, data_only=each) for each in (True, False)
            )
            title = values.active.title if values.active else values.sheetnames[0]
            rows = zip(values[title].values, formulas[title].values, strict=True)
            # A formula that no spreadsheet has worked out yet must not pass for a blank.
            lines = [
                csv_line(
                    formula if value is None else value
                    for value, formula in islice(zip(*row, strict=True), _MAX_COLUMNS)
                )
                for row in islice(rows, _MAX_ROWS + 1)
            ]
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise InputError(f"this is not an Excel workbook: {printable(str(error))}") from None
    if any(line.strip(",") for line in lines[_MAX_ROWS:]):
        raise InputError(f"a workbook may have {_MAX_ROWS:,} rows at most")
    if len(values.sheetnames) > 1:
        note(f"Of the workbook's sheets, only the one in front is read: {quoted(title)}.")
    return "\n".join(lines).split("\n")
