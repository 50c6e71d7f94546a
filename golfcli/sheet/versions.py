"""One sheet as several files have it, and the latest sheet that they add up to."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.errors import InputError
from golfcli.files import blaming, bookmarked
from golfcli.notation.tables import read_worksheets
from golfcli.notation.text import open_input
from golfcli.progress import Ask
from golfcli.rulefile.loader import load
from golfcli.sheet.csv_reader import OwnCsv, own_csv
from golfcli.sheet.csv_writer import RULES, Additions
from golfcli.sheet.json_format import Copy, is_json, read_sheet
from golfcli.sheet.merge import MergeConflict, merged
from golfcli.sheet.model import Sheet
from golfcli.words import shown_path

# Says whether a conflict is settled in favour of the file. It may raise instead.
Settle = Callable[[Path, MergeConflict], bool]


class Version(NamedTuple):
    """`written` is the sheet as golf wrote it there. `csv` has a CSV's cells as they are now."""

    path: Path
    written: Sheet
    bookmarks: Sequence[dict[str, Any]] = ()
    csv: OwnCsv | None = None

    @property
    def copies(self) -> list[Copy]:
        places = ((bookmarked(each, self.path), bool(each.get("csv"))) for each in self.bookmarks)
        return [Copy(path, is_csv) for path, is_csv in places if path]

    @property
    def additions(self) -> Additions | None:
        return self.csv.additions if self.csv else None

    def edited(self, warn: Callable[[str], None]) -> Sheet:
        if self.csv is None:
            return self.written
        with blaming(self.path):
            return self.csv.sheet(
                self.written, lambda text: warn(f"{shown_path(self.path)}: {text}")
            )


def read_version(path: Path, known: Sheet | None = None) -> Version | None:
    """None for a file that does not say which sheet it is. An earlier release's CSV does not,
    unless it is `known` to be of that sheet."""
    with blaming(path):
        if is_json(path):
            with open_input(path) as file:
                return Version(path, *read_sheet(file.read(), path))
        csv = own_csv(read_worksheets(path), path)
        if csv is None or not (csv.id or known):
            return None
        if csv.written:
            return Version(path, csv.written, csv=csv)
        blank = csv.blank_sheet(known.rules if known else load(csv.facts[RULES] or None))
        return Version(path, blank.with_date(known.identity.date) if known else blank, csv=csv)


def latest_sheet(versions: Sequence[Version], settle: Settle, warn: Callable[[str], None]) -> Sheet:
    """The version that golf changed last, merged with any spreadsheet edits in the others."""
    sheet = max(
        (each.written for each in versions), key=lambda each: (each.identity.stamp, len(each.holes))
    )
    for version in versions:
        sheet = with_edits(sheet, version, settle, warn)
    return sheet


def with_edits(
    sheet: Sheet, version: Version, settle: Settle, warn: Callable[[str], None]
) -> Sheet:
    """Returns the same sheet object, unless the file has edits that are not merged into it yet."""
    if version.csv is None or version.csv.fingerprint in sheet.origin.fingerprints:
        return sheet
    edited = version.edited(warn)
    if edited == version.written:
        return sheet
    sheet = merged(version.written, sheet, edited, lambda conflict: settle(version.path, conflict))
    return sheet.with_fingerprint(version.csv.fingerprint)


def asking(ask: Ask | None) -> Settle:
    def settle(path: Path, conflict: MergeConflict) -> bool:
        problem = (
            f"{conflict.what} was changed to {conflict.ours} in golf, and to {conflict.theirs} in "
            f"{shown_path(path)}."
        )
        if ask is None:
            raise InputError(f"{problem} Make the file agree, or open it at a terminal to choose.")
        return (
            ask(f"Both sides have changed: {problem} Which is right?", ["golf", "file"]) == "file"
        )

    return settle
