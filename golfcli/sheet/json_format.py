"""A sheet's own format: JSON with the resolved rules and every entry."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import bookmark
from golfcli.identity import read_identity
from golfcli.notation.rules import rules_data
from golfcli.notation.text import open_input
from golfcli.rulefile.loader import load_data
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.model import Origin, Player, Sheet, SheetHole, entries_fingerprint
from golfcli.sheet.terms import terms_of, with_terms
from golfcli.words import printable, shown_path

SHEET_FORMAT = 2
# Release 1.0.0 saved the entries made to a person's table under its place and its fingerprint.
_NAMED_AFTER_A_TABLE = re.compile(r"([0-9a-f]{16})-([0-9a-f]{12})")


class Copy(NamedTuple):
    """A file of the user's that golf keeps up to date: that of --csv, or of --save."""

    path: Path
    is_csv: bool


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    seats = range(len(sheet.players))
    return {
        "golf_sheet": SHEET_FORMAT,
        **sheet.identity.as_data(),
        "players": sheet.names,
        **terms_of(sheet),
        "holes": [
            {
                "entries": list(map(texts.get, seats)),
                "closer": "nobody" if hole.closer == NOBODY else hole.closer,
            }
            for hole, texts in zip(sheet.holes, sheet.entry_texts(), strict=True)
        ],
        "rules": rules_data(sheet.rules),
        **({"origin": sheet.origin._asdict()} if any(sheet.origin) else {}),
    }


def sheet_json(sheet: Sheet, path: Path, copies: Sequence[Copy] = ()) -> bytes:
    """The content for the file at `path`."""
    data = sheet_data(sheet)
    if others := [each for each in copies if each.path != path]:
        data["copies"] = [bookmark(each.path, path) | {"csv": each.is_csv} for each in others]
    # One hole to a line. Indenting would make saving several times slower.
    return (json.dumps(data).replace('{"entries": [', '\n{"entries": [') + "\n").encode()


def is_json(path: Path) -> bool:
    with open_input(path) as file:
        if not path.is_file():
            raise InputError(f"{shown_path(path)} is a pipe or a device. Save it as a file.")
        return file.read(1024).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_sheet(content: bytes, path: Path) -> tuple[Sheet, list[dict[str, Any]]]:
    """The sheet, and the bookmarks of its copies."""
    try:
        data = json.loads(content)
        return sheet_from(data, path), list(map(dict, data.get("copies", [])))
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: the sheet is damaged: {error.msg}") from None
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"this is not a golf sheet: look at {printable(str(error))}") from None


def sheet_from(data: dict[str, Any], path: Path) -> Sheet:
    """`path` dates a sheet that has no date of its own."""
    if not isinstance(data["golf_sheet"], int | float):
        raise ValueError("'golf_sheet'")
    if data["golf_sheet"] > SHEET_FORMAT:
        raise InputError(f"sheet format {data['golf_sheet']} needs a newer golf")
    rules = _rules(json.dumps(data["rules"]))
    players = tuple(Player(str(name)) for name in data["players"])
    if len(players) < 2:
        raise ValueError("'players'")
    reader = EntryReader(rules, len(players))
    holes = tuple(_hole(each, reader, len(players)) for each in data["holes"])
    sheet = Sheet(rules, players, holes, identity=read_identity(data, data, path))
    return with_terms(replace(sheet, origin=_origin(data, sheet, path)), data)


@lru_cache(maxsize=16)
def _rules(rules_json: str) -> Rules:
    return load_data(json.loads(rules_json), "in its rules")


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


def _origin(data: dict[str, Any], sheet: Sheet, path: Path) -> Origin:
    if given := data.get("origin"):
        fingerprints = tuple(map(str, given["fingerprints"]))
        return Origin(
            fingerprints, str(given["place"]), str(given["worksheet"]), int(given["holes"])
        )
    if "id" in data:
        return Origin()
    # An earlier release's CSV of this sheet has no id, and must still be known after a change.
    its_csv = entries_fingerprint("csv", sheet.names, sheet.entry_texts())
    if named := _NAMED_AFTER_A_TABLE.match(path.name):
        return Origin((its_csv, f"table:{named[2]}"), named[1])
    return Origin((its_csv,))
