"""Going on with a table that golf does not rewrite, such as a family's own spreadsheet.

The sheet is then saved under a name made from the file's path and its scores. So it is found
again while those stay the same, and is never overwritten if they change.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import path_key
from golfcli.progress import Reporter
from golfcli.sheet.model import Sheet, entry_text
from golfcli.sheet.storage import read_sheet, saved_sheets
from golfcli.words import printable


def sequel_path(source: Path, read: Sheet) -> Path:
    digest = hashlib.sha256(repr((read.names, _entries(read))).encode()).hexdigest()[:12]
    return folders.sheets() / f"{path_key(source)}-{digest}.json"


def with_later_entries(source: Path, read: Sheet, has_rules: bool, reporter: Reporter) -> Sheet:
    """The sheet as it was left. It keeps the rules that it had, unless `read` has chosen ones."""
    path, shown = sequel_path(source, read), printable(str(source))
    if path.exists():
        sheet = read_sheet(path, read.rules if has_rules else None)
        reporter.note(f"What was entered since is read from {printable(str(path))}.")
        return sheet
    for other in saved_sheets(f"{path_key(source)}-*")[:1]:
        with suppress(InputError):
            entries = _entries(read_sheet(other))
            if entries != _entries(read)[: len(entries)]:
                reporter.warn(
                    f"{shown} has changed since entries were added to it, so they are not "
                    f"counted. They are in {printable(str(other))}."
                )
    return read


def _entries(sheet: Sheet) -> list[list[tuple[int, str]]]:
    return [
        sorted((seat, entry_text(entry)) for seat, entry in hole.entries.items())
        for hole in sheet.holes
    ]
