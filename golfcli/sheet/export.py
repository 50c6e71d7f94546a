"""A sheet as CSV.

Each player's column has the hole's final score. Where that is not simply what was typed, a
column `NAME entered` keeps the entry, so that reading the file back applies no rule twice.
"""

import re
from collections.abc import Sequence

from golfcli.engine.aliases import NOBODY
from golfcli.notation.headings import Role, role_of
from golfcli.notation.spreadsheet import csv_text
from golfcli.sheet.model import entry_text
from golfcli.sheet.names import Names
from golfcli.sheet.tally import Tally
from golfcli.sheet.terms import LABELS, terms_of

ENTERED = " entered"
TOTAL = "Total"
_NOT_NAMES = (Role.TOTAL, Role.CLOSER, Role.DEALER, Role.REMARK)


def header_for(names: Sequence[str], keeps_entries: bool) -> list[str]:
    return ["Hole", *names, "Closer", *(name + ENTERED for name in names if keeps_entries)]


def sheet_csv(tally: Tally) -> str:
    sheet, seats = tally.sheet, range(len(tally.sheet.players))
    entered = [
        [_cell(entry_text(hole.entries[seat])) if seat in hole.entries else None for seat in seats]
        for hole in sheet.holes
    ]
    scores = [
        [entry if score is None else score for score, entry in zip(row, entries, strict=True)]
        for row, entries in zip(tally.scores, entered, strict=False)
    ]
    # The columns of entries also mark a player called Closer or Notes, should the file be edited.
    keeps_entries = scores != entered or any(
        role_of(name) in _NOT_NAMES or name.endswith(ENTERED) for name in sheet.names
    )
    header = header_for(sheet.names, keeps_entries)
    closers: dict[int | None, str | None] = {
        None: None,
        NOBODY: Names(sheet.names).word_for_nobody(),
        **dict(enumerate(sheet.names)),
    }
    rows: list[list[object]] = [
        [
            index + 1,
            *(scores[index] if index < len(scores) else [None for _ in seats]),
            closers[hole.closer],
            *(entered[index] if keeps_entries else []),
        ]
        for index, hole in enumerate(sheet.holes)
    ]
    rows += [[LABELS[key], *numbers] for key, numbers in terms_of(sheet).items()]
    rows.append([TOTAL, *tally.totals])
    return csv_text([header, *(row + [None] * (len(header) - len(row)) for row in rows)])


def _cell(text: str) -> int | str:
    return int(text) if re.fullmatch(r"-?\d+", text) else text


def csv_bytes(tally: Tally) -> bytes:
    # Without a byte-order mark, Excel misreads every name that is not ASCII.
    text = sheet_csv(tally)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
