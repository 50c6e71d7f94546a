"""From a file to a sheet, saying how it was read."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from golfcli.bots.seats import require_distinct
from golfcli.engine.rules import MAX_HOLES, Rules
from golfcli.errors import InputError
from golfcli.notation.headings import Role, role_of
from golfcli.notation.tables import is_workbook
from golfcli.progress import Reporter
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing import checks
from golfcli.sheet.importing.cells import filled
from golfcli.sheet.importing.columns import columns_with, hole_column, known_players
from golfcli.sheet.importing.holes import with_holes
from golfcli.sheet.importing.players import NAME_THEM, Ask, PlayerFinder
from golfcli.sheet.importing.rows import Rows
from golfcli.sheet.importing.table import read_table
from golfcli.sheet.model import Player, Sheet
from golfcli.sheet.names import MAX_NAME
from golfcli.sheet.tally import Tally
from golfcli.words import counted, listed, printable, quoted


class Imported(NamedTuple):
    sheet: Sheet
    # Whether golf's CSV of this sheet would have all that the file has.
    can_be_rewritten: bool
    is_export: bool


def import_sheet(
    path: Path, rules: Rules, names: Sequence[str], reporter: Reporter, ask: Ask = None
) -> Imported:
    try:
        return _Importer(path, rules, names, reporter, ask).imported()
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
    def __init__(
        self, path: Path, rules: Rules, names: Sequence[str], reporter: Reporter, ask: Ask
    ) -> None:
        self._path = path
        self._rules = rules
        self._reporter = reporter
        self._table = table = read_table(path, rules, reporter.note)
        self._is_export = table.exported_players > 0
        known = known_players(table, names)
        self._is_guessed = not (names or self._is_export)
        self._hole_column = hole_column(table, known)
        self._rows = Rows(table, self._hole_column)
        self._finder = PlayerFinder(table.header, self._rows.holes, self._hole_column)
        self._columns = columns_with(table, known or self._finder.find(ask))

    def imported(self) -> Imported:
        names = [self._table.header[at].name for at in self._columns.players]
        passed_over = list(dict.fromkeys(self._other_columns() + self._rows.passed_over))
        aside = printable(f" Passed over: {listed(passed_over)}.") if passed_over else ""
        _check_names(names, aside)
        if self._is_guessed or self._rows.passed_over:
            self._reporter.note(f"Players: {printable(listed(names))}.{aside}")
        sheet = self._filled(Sheet(self._rules, tuple(map(Player, names))))
        has_more = passed_over or self._table.has_surroundings or self._columns.dealer is not None
        is_csv = not is_workbook(self._path) and self._path.suffix.lower() != ".md"
        return Imported(sheet, is_csv and not has_more, self._is_export)

    def _other_columns(self) -> list[str]:
        others = []
        for at, cells in enumerate(zip(self._table.header, *self._table.rows, strict=True)):
            heading, reason = cells[0].name, self._finder.reasons.get(at)
            if at == self._hole_column:
                if not heading or role_of(heading) is Role.HOLE:
                    continue
                reason = "the holes"
            if filled(cells) and not self._columns.is_used(at):
                others.append((heading or f"column {at + 1}") + (f" ({reason})" if reason else ""))
        return others

    def _filled(self, sheet: Sheet) -> Sheet:
        columns, rows = self._columns, self._rows
        holes = list(filter(columns.has_entry, rows.holes))
        if len(holes) > MAX_HOLES and not self._is_export:
            raise InputError(
                f"it has {counted(len(holes), 'hole')}, but a game has {MAX_HOLES:,} at most"
            )
        reader = EntryReader(self._rules, len(sheet.players), self._warn)
        sheet = with_holes(sheet, holes, rows.terms, columns, reader)
        checks.check_final_scores(Tally(sheet), holes, columns)
        for doubt in self._finder.doubts + rows.doubts:
            self._warn(doubt)
        sheet = self._agreeing_with_totals(sheet)
        if columns.closer is None and self._rules.closer.matters:
            # A score may then have the closer's penalty in it, so none is impossible.
            self._reporter.note("It does not say who closed, so no closer's rule is applied.")
        elif not self._is_export:
            for doubt in checks.doubtful_scores(sheet, holes, columns, reader):
                self._warn(doubt)
        return sheet

    def _agreeing_with_totals(self, sheet: Sheet) -> Sheet:
        """The scores are final if only that makes the totals right. Other totals get a warning."""
        columns = self._columns
        played = [0, *accumulate(map(columns.has_entry, self._rows.holes))]
        totals = [(row, played[count or -1]) for row, count in self._rows.totals]
        wrong = list(checks.wrong_totals(Tally(sheet), totals, columns))
        if wrong and not self._is_export:
            final = checks.as_final_scores(sheet)
            if not any(checks.wrong_totals(Tally(final), totals, columns)):
                self._reporter.note(
                    "Its totals show that the scores are final, so none is changed."
                )
                return final
        for doubt in wrong:
            self._warn(doubt)
        return sheet

    def _warn(self, text: str) -> None:
        self._reporter.warn(f"{printable(str(self._path))}: {text}")


def _check_names(names: list[str], aside: str) -> None:
    if len(names) < 2:
        found = f"only {printable(names[0])}" if names else "nobody"
        raise InputError(f"found scores for {found}.{aside} {NAME_THEM}")
    if long := [name for name in names if len(name) > MAX_NAME]:
        raise InputError(f"{quoted(long[0])} is too long for a name")
    try:
        require_distinct(names)
    except InputError as error:
        raise InputError(f"{error} Each player needs one column, or one row.") from None
