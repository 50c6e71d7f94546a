"""A sheet as CSV, and back.

Each player's column has the hole's final score. Where that is not simply what was typed, a
column `NAME entered` keeps the entry, so that reading the file back applies no rule twice.
"""

import csv
import re
from collections.abc import Callable
from itertools import zip_longest

from golfcli.bots.seats import require_distinct
from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_player_count
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.notation.labels import is_dated_title
from golfcli.notation.spreadsheet import csv_text, unguarded
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.model import Sheet, SheetHole
from golfcli.words import printable, quoted

TOTAL_WORDS = ("total", "totals", "sum")
_ENTERED = " entered"
_HOLE_HEADINGS = ("hole", "holes", "round", "deal", "#", "no", "no.", "")
_PLAYER_HEADINGS = ("player", "players", "name", "names")
_NOTE_HEADINGS = ("note", "notes", "comment", "comments", "remarks")
_NOT_PLAYERS = ("dealer", "winner", "date", *TOTAL_WORDS, *_NOTE_HEADINGS)
_SUMS = (*TOTAL_WORDS, "out", "in", "winner")
Row = tuple[int, list[str]]


def sheet_csv(sheet: Sheet) -> str:
    standings, seats = sheet.standings(), range(len(sheet.names))
    entered = [[str(hole.entries.get(seat, "")) for seat in seats] for hole in sheet.holes]
    keeps_entries = entered != [[str(score) for score in hole] for hole in standings.holes]
    # A player called Closer or Notes needs the entry columns to mark the players' own.
    keeps_entries |= any(
        name.lower() in ("closer", *_NOT_PLAYERS) or name.endswith(_ENTERED) for name in sheet.names
    )
    extra = [name + _ENTERED for name in sheet.names] if keeps_entries else []
    rows: list[list[object]] = [["Hole", *sheet.names, "Closer", *extra]]
    closers = {NOBODY: "nobody", **dict(enumerate(sheet.names))}
    for index, hole in enumerate(sheet.holes):
        scores = standings.holes[index] if index < len(standings.holes) else [None for _ in seats]
        texts = [int(text) if re.fullmatch(r"-?\d+", text) else text for text in entered[index]]
        closer = None if hole.closer is None else closers[hole.closer]
        rows.append([index + 1, *scores, closer, *(texts if extra else [])])
    return csv_text([*rows, ["Total", *standings.totals, None, *[None for _ in extra]]])


def sheet_from_csv(lines: list[str], rules: Rules, warn: Callable[[str], None]) -> Sheet:
    (_, headings), *rows = _table(lines)
    columns = _Columns(headings)
    sheet = Sheet(rules, [headings[column] for column in columns.scores])
    require_distinct(sheet.names)
    check_player_count(rules, len(sheet.names))
    reader = EntryReader(sheet, warn)
    rows = [row for row in rows if columns.is_a_hole(row[1])]
    for number, row in rows:
        try:
            if any(row[len(headings) :]):
                raise InputError("this row has more cells than the header")
            sheet.holes.append(columns.hole(row, reader, len(sheet.holes) + 1, rules))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    if columns.entries != columns.scores:
        _check_scores(sheet, rows, columns.scores)
    return sheet


def _table(lines: list[str]) -> list[Row]:
    """The rows from the header on, all equally long, with a hole in each."""
    try:
        readings = [_rows(lines, delimiter) for delimiter in ",;\t"]
    except csv.Error as error:
        raise InputError(f"this is not CSV: {error}") from None
    rows = max(readings, key=lambda rows: sum(sum(map(bool, row)) - 1 for _, row in rows))
    while rows and _is_a_title(rows[0][1]):
        del rows[0]
    if not rows:
        raise InputError("found no header row, such as Hole,Ann,Bob")
    numbers = [number for number, _ in rows]
    columns = [list(column) for column in zip_longest(*(row for _, row in rows), fillvalue="")]
    columns = [column for column in columns if any(column)]
    numbered = [heading.lower().removeprefix("hole").strip() for heading, *_ in columns[1:3]]
    if columns[0][0].lower() in _PLAYER_HEADINGS or numbered == ["1", "2"]:
        columns[0][0] = "Hole"
        return [(numbers[0], column) for column in columns]
    table = list(zip(numbers, map(list, zip(*columns, strict=True)), strict=True))
    return [table[0], *(row for row in table[1:] if row[1] != table[0][1])]


def _is_a_title(row: list[str]) -> bool:
    is_dated = row[0].lower() != "hole" and is_dated_title(" ".join(row))
    return is_dated or sum(map(bool, row)) < 2 or row[0].startswith("# ")


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = [(reader.line_num, [unguarded(cell.strip()) for cell in row]) for row in reader]
    return [(number, row) for number, row in rows if any(row) and not row[0].startswith("sep=")]


class _Columns:
    def __init__(self, headings: list[str]) -> None:
        lowered = [heading.lower() for heading in headings]
        self._headings = headings
        named_hole = lowered.index("hole") if "hole" in lowered else None
        self._hole = 0 if lowered[0] in _HOLE_HEADINGS else named_hole
        closers = [column for column, heading in enumerate(lowered) if heading == "closer"]
        self._closer = closers[-1] if closers else None
        rest = [
            column for column in range(len(headings)) if column not in (self._hole, self._closer)
        ]
        pairs = [
            (one, other)
            for one in rest
            for other in rest
            if lowered[other] == lowered[one] + _ENTERED
        ]
        plain = [column for column in rest if lowered[column] not in _NOT_PLAYERS]
        self.scores = [one for one, _ in pairs] or plain
        self.entries = [other for _, other in pairs] or plain
        if (
            all(re.fullmatch(r"-?\d+", headings[column]) for column in self.scores)
            and self._hole is None
        ):
            raise InputError("the first row must name the players, as in Hole,Ann,Bob")

    def is_a_hole(self, row: list[str]) -> bool:
        is_sum = row[self._hole or 0].lower().strip(":*") in _SUMS
        return not is_sum and any(cell for column, cell in enumerate(row) if column != self._hole)

    def hole(self, row: list[str], reader: EntryReader, number: int, rules: Rules) -> SheetHole:
        if self._hole is not None and not re.fullmatch(rf"\D*0*{number}(\.0*)?", row[self._hole]):
            raise InputError(f"expected hole {number}, but found {quoted(row[self._hole])}")
        hole = SheetHole()
        for seat, column in enumerate(self.entries):
            try:
                if text := row[column] or row[self.scores[seat]]:
                    hole.entries[seat] = reader.entry(text)
            except InputError as error:
                raise InputError(f"{printable(self._headings[column])}: {error}") from None
        if self._closer is None:
            hole.closer = NOBODY if rules.closer.matters else None
        elif row[self._closer]:
            hole.closer = reader.closer(row[self._closer])
        return hole


def _check_scores(sheet: Sheet, rows: list[Row], columns: list[int]) -> None:
    for scores, (number, row) in zip(sheet.standings().holes, rows, strict=False):
        for name, score, column in zip(sheet.names, scores, columns, strict=True):
            if row[column] and not re.fullmatch(rf"\+?{score}([.,]0*)?", plain_text(row[column])):
                raise InputError(
                    f"line {number}: {printable(name)} has {quoted(row[column])}, but what was "
                    f"entered scores {score} in {printable(sheet.rules.name)}. Give the sheet's "
                    "own --rules, or correct the 'entered' column too."
                )
