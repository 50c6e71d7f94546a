"""Checking an imported sheet against what else its file says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from golfcli.errors import InputError
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing.cells import Cells
from golfcli.sheet.importing.columns import Columns
from golfcli.sheet.model import Sheet, SheetHole
from golfcli.sheet.tally import Tally
from golfcli.words import printable, quoted

# Each row of totals, with the number of holes above it.
Totals = Sequence[tuple[Cells, int]]
_HOLES_THAT_SHOW_A_TREND = 5


def check_final_scores(tally: Tally, rows: Sequence[Cells], columns: Columns) -> None:
    """Where a file has both entries and scores, the rules must lead from one to the other."""
    sheet = tally.sheet
    for scores, row in zip(tally.scores, rows, strict=False):
        for name, score, column in zip(sheet.names, scores, columns.players, strict=True):
            cell = row[column]
            if column in columns.entered and cell.text and cell.value != score:
                raise InputError(
                    f"line {cell.line}: {printable(name)} has {quoted(cell.text)}, but what was "
                    f"entered scores {score} in {printable(sheet.rules.name)}. Give the sheet's "
                    "own --rules, or correct the 'entered' column too."
                )


def wrong_totals(tally: Tally, totals: Totals, columns: Columns) -> Iterator[str]:
    """A total may be of all the holes above it, of those since the last total, or the game's."""
    sheet, start = tally.sheet, 0
    scores = [[_entered(hole, seat) for seat in range(len(sheet.players))] for hole in sheet.holes]
    scores[: tally.holes_played] = [[score or 0 for score in hole] for hole in tally.scores]
    for row, count in totals:
        for seat, column in enumerate(columns.players):
            cell, points = row[column], [hole[seat] for hole in scores[:count]]
            is_last = count == len(scores)
            right = [sum(points), sum(points[start:]), *[tally.totals[seat]] * is_last]
            if cell.value is not None and cell.value not in right:
                yield (
                    f"line {cell.line}: the total for {printable(sheet.names[seat])} is "
                    f"{cell.value:g}, but the holes add up to {right[0]}"
                )
        start = count


def _entered(hole: SheetHole, seat: int) -> int:
    entry = hole.entries.get(seat)
    return entry.score if entry else 0


def as_final_scores(sheet: Sheet) -> Sheet:
    def final(hole: SheetHole) -> SheetHole:
        entries = {
            seat: entry._replace(is_final=True) if entry and not entry.cards else entry
            for seat, entry in hole.entries.items()
        }
        return SheetHole(entries, hole.closer)

    return replace(sheet, holes=tuple(map(final, sheet.holes)))


def doubtful_scores(
    sheet: Sheet, rows: Sequence[Cells], columns: Columns, reader: EntryReader
) -> Iterator[str]:
    """The first impossible score of each player, and scores that look like running totals."""
    rises = []
    for seat, name in enumerate(sheet.names):
        doubts = (
            f"line {columns.entry(row, seat).line}: {printable(name)}: {doubt}"
            for hole, row in zip(sheet.holes, rows, strict=True)
            if (doubt := reader.doubt(hole.entries.get(seat)))
        )
        if first := next(doubts, None):
            yield first
        scores = [_entered(hole, seat) for hole in sheet.holes]
        rises.append(scores == sorted(scores) and len(set(scores)) >= _HOLES_THAT_SHOW_A_TREND - 1)
    if all(rises) and len(sheet.holes) >= _HOLES_THAT_SHOW_A_TREND:
        yield "everybody's scores only rise. They are read as single holes, not as running totals"
