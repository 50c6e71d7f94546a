"""Writing a sheet as CSV.

Each player's column has the hole's final score. Where that is not simply what was typed, a
column `NAME entered` keeps the entry, so that reading the file back applies no rule twice.
The whole sheet is also packed into a cell. That keeps its rules, and shows later which cells were
changed in a spreadsheet.
"""

import json
import re
import textwrap
import zlib
from base64 import b32encode
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from golfcli.engine.aliases import NOBODY
from golfcli.notation.heading_words import Role, role_of
from golfcli.notation.spreadsheet import csv_text
from golfcli.sheet.json_format import sheet_data
from golfcli.sheet.names import Names
from golfcli.sheet.tally import Tally
from golfcli.sheet.terms import LABELS, terms_of

HOLE, CLOSER, ENTERED, TOTAL = "Hole", "Closer", " entered", "Total"
DATE, RULES, ID, PACKED = "Date", "Rules", "Id", "Packed by golf"
_NOT_NAMES = (Role.TOTAL, Role.CLOSER, Role.DEALER, Role.REMARK)
# Well within what any spreadsheet takes in a cell.
_PACKED_PER_ROW = 8_000


class Additions(NamedTuple):
    """What a person has written around golf's cells. `beside` is by the row's first cell."""

    above: Sequence[Sequence[str]] = ()
    beside: Mapping[str, Sequence[str]] = {}
    below: Sequence[Sequence[str]] = ()


def sheet_csv(tally: Tally, additions: Additions | None = None) -> str:
    sheet, (above, beside, below) = tally.sheet, additions or Additions()
    rows = _holes(tally)
    width = len(rows[0])
    rows += [[LABELS[key], *numbers] for key, numbers in terms_of(sheet).items()]
    packed = b32encode(zlib.compress(json.dumps(sheet_data(sheet)).encode())).decode()
    facts = [
        (DATE, sheet.identity.as_data()["date"]),
        (RULES, sheet.rules.name),
        (ID, sheet.identity.id),
        *((PACKED, part) for part in textwrap.wrap(packed, _PACKED_PER_ROW)),
    ]
    # In the last column, where a long text pushes no score off the screen.
    rows += [[label, *[None] * (width - 2), text] for label, text in facts]
    rows.append([TOTAL, *tally.totals])
    labels = {str(row[0]) for row in rows}
    rows += [[label] for label in beside if label not in labels]
    padded = [[*row, *[None] * (width - len(row)), *beside.get(str(row[0]), ())] for row in rows]
    return csv_text([_cell(each) for each in row] for row in (*above, *padded, *below))


def _holes(tally: Tally) -> list[list[object]]:
    """The header, and a row for each hole."""
    sheet, seats = tally.sheet, range(len(tally.sheet.players))
    entered = [[_cell(texts.get(seat)) for seat in seats] for texts in sheet.entry_texts()]
    scores = [
        [entry if score is None else score for score, entry in zip(row, entries, strict=True)]
        for row, entries in zip(tally.scores, entered, strict=False)
    ]
    # A player called Closer or Notes gets a column of entries too, so that an edited file still
    # shows that this is a player.
    keeps_entries = scores != entered or any(
        role_of(name) in _NOT_NAMES or name.endswith(ENTERED) for name in sheet.names
    )
    closers: dict[int | None, str | None] = {
        None: None,
        NOBODY: Names(sheet.names).word_for_nobody(),
        **dict(enumerate(sheet.names)),
    }
    return [
        [HOLE, *sheet.names, CLOSER, *(name + ENTERED for name in sheet.names if keeps_entries)],
        *(
            [
                index + 1,
                *(scores[index] if index < len(scores) else [None for _ in seats]),
                closers[hole.closer],
                *(entered[index] if keeps_entries else []),
            ]
            for index, hole in enumerate(sheet.holes)
        ),
    ]


def _cell(content: object) -> object:
    """A negative number as text would be guarded like a formula."""
    is_number = isinstance(content, str) and re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", content)
    return int(str(content)) if is_number else content


def csv_bytes(tally: Tally, additions: Additions | None = None) -> bytes:
    # Without a byte-order mark, Excel misreads every name that is not ASCII.
    text = sheet_csv(tally, additions)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
