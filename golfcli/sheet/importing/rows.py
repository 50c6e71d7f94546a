"""Telling a table's holes from its totals, averages and notes."""

import re
from collections.abc import Sequence
from statistics import fmean

from golfcli.errors import InputError
from golfcli.notation.headings import Role, mentions, role_of
from golfcli.sheet.importing.cells import Cell, Cells, counts_from_one, filled, is_close, scores_in
from golfcli.sheet.importing.table import Table
from golfcli.sheet.terms import LABELS
from golfcli.words import quoted

_TERMS = {label.casefold(): key for key, label in LABELS.items()}
# With fewer holes above it, a row that equals their sum is too likely to be a hole itself.
_HOLES_BEFORE_A_BARE_TOTAL = 3


def hole_column(table: Table, players: Sequence[int]) -> int | None:
    """The column that labels the holes: by its heading, or by counting them before any scores."""
    columns = [list(cells) for cells in zip(table.header, *table.rows, strict=True)]
    columns_of_scores = [at for at, cells in enumerate(columns) if scores_in(cells[1:])]
    headed = [
        at
        for at, cells in enumerate(columns)
        if role_of(cells[0].text) is Role.HOLE and at not in players
    ]
    if headed:
        return max(headed, key=lambda at: counts_from_one(columns[at][1:]))
    for at, (heading, *cells) in enumerate(columns):
        count, labels = counts_from_one(cells), [cell for cell in cells if cell.number is not None]
        if at in players or not count:
            continue
        if not heading.text or labels[0].value is None:
            return at
        before = [each for each in columns_of_scores if each < at]
        if count == scores_in(cells) > 1 and not before and len(columns_of_scores) > 2:
            return at
    return None


class Rows:
    """`totals` has each row of totals, with the number of `holes` above it."""

    def __init__(self, table: Table, hole_column: int | None) -> None:
        self.holes: list[Cells] = []
        self.totals: list[tuple[Cells, int]] = []
        self.terms: dict[str, Cells] = {}
        self.passed_over: list[str] = []
        # For each column, the sum and the number of its scores: of all the holes, and of those
        # since the last totals.
        self._sums: list[dict[int, tuple[float, int]]] = [{}, {}]
        self._hole_column = hole_column
        self._numbers = 0
        self._wording: str | None = None
        self._has_labels = False
        self._is_below_total = False
        self._is_after_blank = False
        gaps = sum(not filled(row) for row in table.rows)
        self._is_double_spaced = gaps > 1 and not any(
            filled(row) and filled(below)
            for row, below in zip(table.rows, table.rows[1:], strict=False)
        )
        for row in table.rows:
            if filled(row):
                self._sort(row)
            self._is_after_blank = not filled(row) and not self._is_double_spaced

    def _label(self, row: Cells) -> Cell:
        if self._hole_column is not None and row[self._hole_column].text:
            return row[self._hole_column]
        first = filled(row)[0]
        totals = [cell for cell in row if role_of(cell.text) is Role.TOTAL]
        return totals[0] if totals else first if first.is_words else Cell(first.line)

    def _sort(self, row: Cells) -> None:
        label = self._label(row)
        scores = {
            at: cell for at, cell in enumerate(row) if cell.is_score and at != self._hole_column
        }
        is_numbered = self._hole_column is not None and label is row[self._hole_column]
        if label.name.casefold() in _TERMS:
            self.terms[_TERMS[label.name.casefold()]] = row
        elif mentions(label.text, Role.TOTAL):
            self._add_totals(row)
        elif is_numbered and self._is_hole_number(label):
            self._add_numbered(row, label)
        elif not scores:
            self.passed_over.append(filled(row)[0].name)
        elif self._is_total(scores, label):
            self._add_totals(row)
            self.passed_over.append(f"{label.name or f'line {label.line}'} (totals)")
        elif label.text and self._is_summary(scores, label):
            self.passed_over.append(label.name)
        elif self._numbers and (label.text or self._is_after_blank):
            raise self._not_the_next_hole(label)
        else:
            self._add(row, label)
            self._numbers += self._numbers > 0

    def _is_hole_number(self, label: Cell) -> bool:
        is_next = label.number == self._numbers + 1
        return label.number is not None and (is_next or self._wording in (None, label.wording))

    def _add_numbered(self, row: Cells, label: Cell) -> None:
        if label.number != (self._numbers or len(self.holes)) + 1:
            raise self._not_the_next_hole(label)
        self._numbers, self._wording = label.number, label.wording
        self._add(row, label)

    def _add(self, row: Cells, label: Cell) -> None:
        self.holes.append(row)
        for sums in self._sums:
            for column, cell in enumerate(row):
                total, count = sums.get(column, (0, 0))
                sums[column] = total + (cell.value or 0), count + (cell.value is not None)
        self._has_labels |= bool(label.text)
        self._is_below_total = False

    def _add_totals(self, row: Cells) -> None:
        self.totals.append((row, len(self.holes)))
        self._is_below_total = True
        self._sums[1] = {}

    def _not_the_next_hole(self, label: Cell) -> InputError:
        found = quoted(label.name) if label.text else "scores with no label"
        return InputError(
            f"line {label.line}: expected hole {self._numbers + 1} or the totals, but found "
            f"{found}. Number it, or take it out."
        )

    def _above(self, column: int) -> list[float]:
        values = (row[column].value for row in self.holes)
        return [value for value in values if value is not None]

    def _is_odd(self, label: Cell) -> bool:
        """Whether a row is labelled otherwise than the holes are."""
        return self._numbers > 0 or (bool(self.holes) and bool(label.text) != self._has_labels)

    def _is_total(self, scores: dict[int, Cell], label: Cell) -> bool:
        is_set_apart = self._is_after_blank or (bool(label.text) and self._is_odd(label))
        if len(self.holes) < (1 if is_set_apart else _HOLES_BEFORE_A_BARE_TOTAL):
            return False
        is_expected = is_set_apart or self._numbers > 0
        return any(_adds_up(scores, sums, is_expected) for sums in self._sums[: 1 + is_expected])

    def _is_summary(self, scores: dict[int, Cell], label: Cell) -> bool:
        """Whether a labelled row says something of the holes, such as their average."""
        role = role_of(re.sub(r"\d", "", label.text))
        if self._is_below_total or role in (Role.REMARK, Role.DEALER):
            return True
        if not self._is_odd(label) and (self.holes or self._hole_column is None):
            return False
        values = {at: cell.value for at, cell in scores.items() if cell.value is not None}
        is_derived = any(
            all(
                self._above(at) and is_close(value, summary(self._above(at)))
                for at, value in values.items()
            )
            for summary in (fmean, min, max)
        )
        return bool(self.holes) and (bool(role) or is_derived)


def _adds_up(
    scores: dict[int, Cell], sums: dict[int, tuple[float, int]], is_expected: bool
) -> bool:
    """Whether a row is these sums, or a try at them: far nearer to them than to a usual hole."""
    exact = near = far = 0
    for column, cell in scores.items():
        total, count = sums.get(column, (0, 0))
        if cell.value is not None and count:
            is_near = 2 * abs(cell.value - total) < abs(cell.value - total / count)
            exact += cell.value == total
            near += cell.value != total and is_near
            far += cell.value != total and not is_near
    return exact > max(1, far) or (not far and (exact > 0 or (near > 0 and is_expected)))
