"""A sheet's own file: JSON with the resolved rules and every entry."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from golfcli import folders
from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_player_count
from golfcli.errors import InputError
from golfcli.files import is_free
from golfcli.notation.rules import rules_data
from golfcli.notation.text import open_input, read_lines
from golfcli.rulefile.loader import load_data
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.model import Sheet, SheetHole
from golfcli.sheet.spreadsheet import sheet_from_csv
from golfcli.words import printable

SHEET_FORMAT = 1
_MAX_LINES = 100_000


def sheet_json(sheet: Sheet) -> str:
    holes = [
        {
            "entries": [
                str(hole.entries[seat]) if seat in hole.entries else None
                for seat in range(len(sheet.names))
            ],
            "closer": "nobody" if hole.closer == NOBODY else hole.closer,
        }
        for hole in sheet.holes
    ]
    data = {
        "golf_sheet": SHEET_FORMAT,
        "players": sheet.names,
        "holes": holes,
        "rules": rules_data(sheet.rules),
    }
    return json.dumps(data, indent=1) + "\n"


def _lines(path: Path) -> list[str]:
    with open_input(path) as file:
        lines = list(islice(read_lines(file), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        raise InputError(f"a sheet has {_MAX_LINES:,} lines at most")
    return lines


def is_own_format(path: Path) -> bool:
    return "".join(_lines(path)).lstrip().startswith("{")


def read_sheet(path: Path, csv_rules: Rules | None, warn: Callable[[str], None]) -> Sheet:
    """Read golf's own format or, given the rules that it lacks, CSV."""
    try:
        lines = _lines(path)
        return (
            sheet_from_csv(lines, csv_rules, warn)
            if csv_rules
            else _from_json("\n".join(lines), warn)
        )
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None


def is_earlier_export(path: Path, sheet: Sheet) -> bool:
    """Whether a CSV file holds only holes that this sheet has too, so that none can be lost."""
    try:
        other = read_sheet(path, sheet.rules, lambda warning: None)
    except InputError:
        return False
    return other.names == sheet.names and other.holes == sheet.holes[: len(other.holes)]


def _from_json(text: str, warn: Callable[[str], None]) -> Sheet:
    try:
        data = json.loads(text)
        if data["golf_sheet"] > SHEET_FORMAT:
            raise InputError(f"sheet format {data['golf_sheet']} needs a newer golf")
        sheet = Sheet(
            load_data(data["rules"], "in its rules"), [str(name) for name in data["players"]]
        )
        check_player_count(sheet.rules, len(sheet.names))
        reader = EntryReader(sheet, warn)
        sheet.holes = [_hole(each, reader, len(sheet.names)) for each in data["holes"]]
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: the sheet is damaged: {error.msg}") from None
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"this is not a golf sheet: look at {error}") from None
    return sheet


def _hole(data: dict[str, Any], reader: EntryReader, players: int) -> SheetHole:
    closer = NOBODY if data["closer"] == "nobody" else data["closer"]
    if closer not in (None, *range(NOBODY, players)) or len(data["entries"]) != players:
        raise ValueError("'holes'")
    entries = {
        seat: reader.entry(str(text))
        for seat, text in enumerate(data["entries"])
        if text is not None
    }
    return SheetHole(entries, closer)


def latest_sheet() -> Path | None:
    """The sheet written last that no other golf has open."""
    with suppress(OSError):
        paths = sorted(folders.sheets().glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return next(filter(is_free, paths), None)
    return None
