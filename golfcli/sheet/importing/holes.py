"""A table's cells as a sheet's holes, and what its blanks mean."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from golfcli.engine.aliases import NOBODY
from golfcli.errors import InputError
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing.cells import Cell, Cells
from golfcli.sheet.importing.columns import Columns
from golfcli.sheet.model import Deal, Entry, Sheet, SheetHole
from golfcli.sheet.names import Names
from golfcli.sheet.terms import with_terms
from golfcli.words import as_sentence, printable, quoted

_BLANKS_THAT_MEAN_LEFT = 2


def with_holes(
    sheet: Sheet,
    rows: Sequence[Cells],
    terms: Mapping[str, Cells],
    columns: Columns,
    reader: EntryReader,
) -> Sheet:
    names = Names(sheet.names)
    holes = tuple(_hole(sheet, row, columns, reader, names) for row in rows)
    sheet = replace(sheet, holes=holes)
    if rows and columns.dealer is not None:
        seat = names.find(rows[-1][columns.dealer].name)
        sheet = sheet if seat is None else replace(sheet, named_deal=Deal(len(rows), seat))
    numbers = {
        key: [_whole_number(row[column]) for column in columns.players]
        for key, row in terms.items()
    }
    sheet = with_terms(sheet, numbers)
    # In golf's own CSV, a row with no final scores is waiting for its entries.
    is_open = [
        bool(columns.entered) and not any(row[at].text for at in columns.players) for row in rows
    ]
    finished = is_open.index(True) if any(is_open) else len(rows)
    for seat in range(len(sheet.players)):
        sheet = _with_blanks(sheet, seat, finished)
    if not any(player.last_hole is None for player in sheet.players):
        raise InputError("the last holes have no scores")
    sheet.check_seating(len(rows) + 1)
    return sheet


def _entry(cell: Cell, whose: str, reader: EntryReader) -> Entry | None:
    try:
        return reader.entry(cell.text)
    except InputError as error:
        is_one_word = len(cell.text.split()) == 1
        cause = (
            "Write a total, a layout, or - for a missed hole."
            if is_one_word
            else as_sentence(str(error))
        )
        problem = f"{quoted(cell.text)} is no score. {cause}"
        raise InputError(f"line {cell.line}: {printable(whose)}: {problem}") from None


def _hole(
    sheet: Sheet, row: Cells, columns: Columns, reader: EntryReader, names: Names
) -> SheetHole:
    cells = {seat: columns.entry(row, seat) for seat in range(len(sheet.players))}
    entries = {
        seat: _entry(cell, sheet.players[seat].name, reader)
        for seat, cell in cells.items()
        if cell.text
    }
    if columns.closer is None:
        return SheetHole(entries, NOBODY if sheet.rules.closer.matters else None)
    cell = row[columns.closer]
    try:
        return SheetHole(entries, names.closer(cell.text) if cell.text else None)
    except InputError as error:
        raise InputError(f"line {cell.line}: as the closer, {error}") from None


def _whole_number(cell: Cell) -> int | None:
    if cell.text.strip("-") and (cell.value is None or cell.value != int(cell.value)):
        raise InputError(f"line {cell.line}: {quoted(cell.text)} is not a whole number")
    return None if cell.value is None else int(cell.value)


def _with_blanks(sheet: Sheet, seat: int, finished_holes: int) -> Sheet:
    """A blank in the last hole is still to come, and several at the end mean that the player left.
    Any other is a missed hole."""
    player = sheet.players[seat]
    last = max((n for n, hole in enumerate(sheet.holes, 1) if seat in hole.entries), default=0)
    has_left = len(sheet.holes) - last >= _BLANKS_THAT_MEAN_LEFT and finished_holes > last
    if has_left and player.last_hole is None:
        sheet = sheet.with_player(seat, replace(player, last_hole=last))
    return sheet.with_missed_holes(seat, max(1, min(last, finished_holes + 1)))
