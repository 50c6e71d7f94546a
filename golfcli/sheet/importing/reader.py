"""From a file to a sheet, saying how it was read."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from golfcli.bots.seats import require_distinct
from golfcli.engine.rules import MAX_HOLES, Rules
from golfcli.engine.seating import check_player_count
from golfcli.errors import InputError
from golfcli.notation.headings import Role, role_of
from golfcli.notation.tables import file_lines, is_workbook, read_rows
from golfcli.progress import Reporter
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing import checks
from golfcli.sheet.importing.cells import read_cell
from golfcli.sheet.importing.columns import (
    NAME_THEM,
    Ask,
    PlayerFinder,
    column_for,
    entered_columns,
    named_columns,
)
from golfcli.sheet.importing.holes import Columns, with_holes
from golfcli.sheet.importing.rows import Rows, hole_column
from golfcli.sheet.importing.table import Table, find_table
from golfcli.sheet.model import Player, Sheet
from golfcli.sheet.names import MAX_NAME
from golfcli.sheet.tally import Tally
from golfcli.words import counted, listed, printable, quoted

_MAX_LINES = 100_000
_MAX_CELLS = 2_000_000
_MAX_COLUMNS = 100


class Imported(NamedTuple):
    sheet: Sheet
    # Whether golf's CSV of this sheet would have all that the file has.
    can_be_rewritten: bool
    is_export: bool


def import_sheet(
    path: Path, rules: Rules, names: Sequence[str], reporter: Reporter, ask: Ask = None
) -> Imported:
    try:
        return _Importer(path, rules, reporter).read(names, ask)
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None


def is_earlier_export(path: Path, sheet: Sheet) -> bool:
    """Whether a file holds only holes that this sheet has too, so that nothing can be lost."""
    try:
        other = import_sheet(path, sheet.rules, [], Reporter()) if path.is_file() else None
    except InputError:
        return False
    return (
        other is not None
        and other.can_be_rewritten
        and other.sheet.names == sheet.names
        and other.sheet.holes == sheet.holes[: len(other.sheet.holes)]
    )


class _Importer:
    def __init__(self, path: Path, rules: Rules, reporter: Reporter) -> None:
        self._path = path
        self._rules = rules
        self._reporter = reporter

    def read(self, names: Sequence[str], ask: Ask) -> Imported:
        table = self._table()
        entered = entered_columns(table)
        players = named_columns(table, names) or sorted(entered)
        labels = hole_column(table, players)
        rows = Rows(table, labels)
        finder = PlayerFinder(table.header, rows.holes, labels)
        players = players or finder.find(ask)
        columns = Columns(
            players,
            entered,
            column_for(table, Role.CLOSER, players),
            column_for(table, Role.DEALER, players),
        )
        others = _other_columns(table, columns, labels, finder.reasons)
        sheet = self._empty_sheet([table.header[at].name for at in players], others)
        if not (names or table.exported_players):
            passed_over = f" Passed over: {listed(others + rows.passed_over)}." * bool(
                others + rows.passed_over
            )
            self._reporter.note(printable(f"Players: {listed(sheet.names)}.{passed_over}"))
        elif rows.passed_over:
            self._reporter.note(printable(f"Passed over: {listed(rows.passed_over)}."))
        for doubt in finder.doubts:
            self._warn(doubt)
        sheet = self._filled(sheet, rows, columns, is_export=table.exported_players > 0)
        has_more = (
            table.has_surroundings or others or rows.passed_over or columns.dealer is not None
        )
        is_csv = not is_workbook(self._path) and self._path.suffix.lower() != ".md"
        return Imported(sheet, is_csv and not has_more, table.exported_players > 0)

    def _table(self) -> Table:
        lines = list(islice(file_lines(self._path, self._reporter.note), _MAX_LINES + 1))
        if len(lines) > _MAX_LINES:
            raise InputError(f"a sheet has {_MAX_LINES:,} lines at most")
        rows = read_rows(lines)
        if len(rows) * max((len(row.cells) for row in rows), default=0) > _MAX_CELLS:
            raise InputError(f"a sheet has {_MAX_CELLS:,} cells at most")
        quiet = EntryReader(self._rules, self._rules.players.min, lambda warning: None)
        table = find_table(
            [[read_cell(line, text, quiet) for text in cells] for line, cells in rows]
        )
        if sum(bool(cell.text) for cell in table.header) > _MAX_COLUMNS:
            raise InputError(f"it has more than {_MAX_COLUMNS} names, so it is no score sheet")
        return table

    def _empty_sheet(self, names: list[str], others: list[str]) -> Sheet:
        try:
            require_distinct(names)
            if long := [name for name in names if len(name) > MAX_NAME]:
                raise InputError(f"{quoted(long[0])} is too long for a name.")
        except InputError as error:
            raise InputError(f"{error} Each player needs one column, or one row.") from None
        if len(names) < 2:
            found = f"only {printable(names[0])}" if names else "nobody"
            besides = f", besides {printable(listed(others))}" * bool(others)
            raise InputError(f"found scores for {found}{besides}. {NAME_THEM}")
        return Sheet(self._rules, tuple(map(Player, names)))

    def _filled(self, sheet: Sheet, rows: Rows, columns: Columns, is_export: bool) -> Sheet:
        holes = [row for row in rows.holes if columns.has_entry(row)]
        if len(holes) > MAX_HOLES and not is_export:
            raise InputError(
                f"it has {counted(len(holes), 'hole')}, but a game has {MAX_HOLES:,} at most"
            )
        reader = EntryReader(self._rules, len(sheet.players), self._warn)
        sheet = with_holes(sheet, holes, rows.terms, columns, reader)
        if all(player.last_hole is not None for player in sheet.players):
            raise InputError("every player has left")
        at_the_table = len(sheet.seats_at(len(holes) + 1))
        check_player_count(
            self._rules, max(at_the_table, min(len(sheet.players), self._rules.players.min))
        )
        tally = Tally(sheet)
        checks.check_final_scores(tally, holes, columns)
        totals = [
            (row, sum(map(columns.has_entry, rows.holes[:count]))) for row, count in rows.totals
        ]
        wrong = list(checks.wrong_totals(tally, totals, columns))
        if wrong and not is_export:
            final = checks.as_final_scores(sheet)
            if not any(checks.wrong_totals(Tally(final), totals, columns)):
                self._reporter.note(
                    "Its totals show that these scores are final, so no rule changes them."
                )
                return final
        for doubt in wrong:
            self._warn(doubt)
        # With no closer named, a score may have the closer's penalty in it already.
        if columns.closer is None and self._rules.closer.matters:
            self._reporter.note("It does not say who closed, so no closer's rule is applied.")
        elif not is_export:
            for doubt in checks.doubtful_scores(sheet, holes, columns, reader):
                self._warn(doubt)
        return sheet

    def _warn(self, text: str) -> None:
        self._reporter.warn(f"{printable(str(self._path))}: {text}")


def _other_columns(
    table: Table, columns: Columns, labels: int | None, reasons: dict[int, str]
) -> list[str]:
    used = {
        *columns.players,
        *(columns.entered.get(at) for at in columns.players),
        columns.closer,
        columns.dealer,
    }
    others = []
    for at, cells in enumerate(zip(table.header, *table.rows, strict=True)):
        reason = "the holes" if at == labels else reasons.get(at)
        is_plain_label = at == labels and (not cells[0].text or role_of(cells[0].text) is Role.HOLE)
        if at not in used and not is_plain_label and any(cell.text for cell in cells):
            others.append((cells[0].name or f"column {at + 1}") + f" ({reason})" * bool(reason))
    return others
