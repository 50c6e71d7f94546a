"""A sheet's own file: JSON with the resolved rules and every entry."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from golfcli import folders
from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import is_free
from golfcli.notation.rules import rules_data
from golfcli.notation.text import open_input
from golfcli.rulefile.loader import load_data
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.model import Player, Sheet, SheetHole, entry_text
from golfcli.sheet.terms import terms_of, with_terms
from golfcli.words import printable

SHEET_FORMAT = 2


def sheet_json(sheet: Sheet) -> bytes:
    """In format 1 where that can hold the sheet, so that older programs read it too."""
    seats, terms = range(len(sheet.players)), terms_of(sheet)
    holes = [
        {
            "entries": [
                entry_text(hole.entries[seat]) if seat in hole.entries else None for seat in seats
            ],
            "closer": "nobody" if hole.closer == NOBODY else hole.closer,
        }
        for hole in sheet.holes
    ]
    entries = (entry for hole in sheet.holes for entry in hole.entries.values())
    is_plain = not terms and all(entry and not entry.is_final for entry in entries)
    data = {
        "golf_sheet": 1 if is_plain else SHEET_FORMAT,
        "players": sheet.names,
        **terms,
        "holes": holes,
        "rules": rules_data(sheet.rules),
    }
    # One hole to a line. Indenting would make saving several times slower.
    return (json.dumps(data).replace('{"entries": [', '\n{"entries": [') + "\n").encode()


def is_own_format(path: Path) -> bool:
    with open_input(path) as file:
        if not path.is_file():
            raise InputError(f"{printable(str(path))} is a pipe or a device. Save it as a file.")
        return file.read(1024).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_sheet(path: Path, rules: Rules | None = None) -> Sheet:
    """Under its own rules, unless others are given."""
    with open_input(path) as file:
        content = file.read()
    try:
        return _sheet(json.loads(content), rules)
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno}: the sheet is damaged: {error.msg}"
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        problem = f"this is not a golf sheet: look at {printable(str(error))}"
    except InputError as error:
        problem = str(error)
    raise InputError(f"{printable(str(path))}: {problem}")


def _sheet(data: dict[str, Any], rules: Rules | None) -> Sheet:
    if not isinstance(data["golf_sheet"], int | float):
        raise ValueError("'golf_sheet'")
    if data["golf_sheet"] > SHEET_FORMAT:
        raise InputError(f"sheet format {data['golf_sheet']} needs a newer golf")
    rules = rules or load_data(data["rules"], "in its rules")
    players = tuple(Player(str(name)) for name in data["players"])
    if len(players) < 2:
        raise ValueError("'players'")
    # Any doubtful entry was pointed out when it was made.
    reader = EntryReader(rules, len(players), lambda warning: None)
    holes = tuple(_hole(each, reader, len(players)) for each in data["holes"])
    return with_terms(Sheet(rules, players, holes), data)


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


def saved_sheets(pattern: str = "*") -> list[Path]:
    """Those in golf's own folder, the one written last first."""
    with suppress(OSError):
        paths = folders.sheets().glob(f"{pattern}.json")
        return sorted(paths, key=lambda path: -path.stat().st_mtime_ns)
    return []


def saved_twin(sheet: Sheet) -> Path | None:
    """A saved sheet with the same players and entries, which no other golf has open."""

    def content(data: Any) -> object:
        return data["players"], data["holes"]

    wanted = content(json.loads(sheet_json(sheet)))
    for path in saved_sheets():
        with suppress(OSError, KeyError, TypeError, ValueError, RecursionError):
            if content(json.loads(path.read_bytes())) == wanted and is_free(path):
                return path
    return None


def latest_sheet() -> Path | None:
    """The sheet written last that no other golf has open."""
    return next(filter(is_free, saved_sheets()), None)
