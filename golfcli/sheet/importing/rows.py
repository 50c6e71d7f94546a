"""Telling a table's holes from its totals, averages and notes."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean

from golfcli.errors import InputError
from golfcli.notation.headings import Role, mentions, role_of
from golfcli.sheet.importing.cells import Cell, Cells, filled, is_close, scores_in
from golfcli.sheet.importing.table import Table
from golfcli.sheet.terms import LABELS
from golfcli.words import quoted

_TERMS = {label.casefold(): key for key, label in LABELS.items()}
# With fewer holes above it, a row that equals their sum is too likely to be a hole itself.
_HOLES_BEFORE_A_BARE_TOTAL = 3


class _Sums:
    """Each column's sum over some holes."""

    def __init__(self) -> None:
        self._totals: defaultdict[int, float] = defaultdict(float)
        self._counts: Counter[int] = Counter()

    def add(self, values: dict[int, float]) -> None:
        for column, value in values.items():
            self._totals[column] += value
            self._counts[column] += 1

    def compare(self, values: dict[int, float]) -> tuple[int, int, int]:
        """How many values equal their sums, are much nearer to them than to a usual hole, or are
        not. A 0 under zeros says nothing."""
        exact = near = far = 0
        for column, value in values.items():
            total, count = self._totals[column], self._counts[column]
            if count and value == total:
                exact += total != 0
            elif count and 2 * abs(value - total) < abs(value - total / count):
                near += 1
            elif count:
                far += 1
        return exact, near, far


class Rows:
    """`totals` has each row of totals, with the number of `holes` above it."""

    def __init__(self, table: Table, hole_column: int | None) -> None:
        self.holes: list[Cells] = []
        self.totals: list[tuple[Cells, int]] = []
        self.terms: dict[str, Cells] = {}
        self.passed_over: list[str] = []
        self.doubts: list[str] = []
        self._hole_column = hole_column
        self._sums, self._sums_since_totals = _Sums(), _Sums()
        # The last hole's number and wording, where holes are numbered.
        self._number, self._wording = 0, ""
        self._has_labels = False
        self._is_below_totals = False
        self._second_header = 0
        places = [at for at, row in enumerate(table.rows) if filled(row)]
        gaps = [False, *(later > earlier + 1 for earlier, later in pairwise(places))]
        is_double_spaced = len(places) > 2 and all(gaps[1:])
        last = max((at for at in places if scores_in(table.rows[at])), default=0)
        for at, is_after_gap in zip(places, gaps, strict=False):
            self._sort(table.rows[at], is_after_gap and not is_double_spaced, at == last)

    def _label(self, row: Cells) -> Cell:
        if self._hole_column is not None and row[self._hole_column].text:
            return row[self._hole_column]
        first = filled(row)[0]
        totals = [cell for cell in row if role_of(cell.text) is Role.TOTAL]
        return totals[0] if totals else first if first.is_words else Cell(first.line)

    def _values(self, row: Cells) -> dict[int, float]:
        values = {at: cell.value for at, cell in enumerate(row) if at != self._hole_column}
        return {at: value for at, value in values.items() if value is not None}

    def _sort(self, row: Cells, is_after_gap: bool, is_last: bool) -> None:
        label, values = self._label(row), self._values(row)
        is_in_hole_column = self._hole_column is not None and label is row[self._hole_column]
        if label.name.casefold() in _TERMS:
            self.terms[_TERMS[label.name.casefold()]] = row
        elif mentions(label.text, Role.TOTAL):
            self._add_totals(row)
        elif is_in_hole_column and self._is_hole_number(label):
            if label.number != self._next_number():
                raise self._not_the_next_hole(label)
            self._number, self._wording = label.number, label.wording
            self._add_hole(row, label)
        elif not any(cell.is_score for cell in row if cell is not label):
            self._add_words(row)
        elif self._is_totals(values, label, is_after_gap, is_last):
            self._add_totals(row)
            self.passed_over.append(f"{label.name} (totals)" if label.text else "unlabelled totals")
        elif label.text and self._is_summary(values, label):
            self.passed_over.append(label.name)
        elif self._number and (label.text or is_after_gap):
            raise self._not_the_next_hole(label)
        else:
            if is_last and not label.text:
                self._doubt_last_hole(values, label.line, is_after_gap)
            self._number = self._next_number() if self._number else 0
            self._add_hole(row, label)

    def _next_number(self) -> int:
        return (self._number or len(self.holes)) + 1

    def _is_hole_number(self, label: Cell) -> bool:
        is_worded = label.wording in ("", self._wording) or role_of(label.wording) is Role.HOLE
        return label.number is not None and (is_worded or label.number == self._next_number())

    def _add_hole(self, row: Cells, label: Cell) -> None:
        if self._second_header and not self._number:
            raise InputError(
                f"line {self._second_header}: a second table seems to start here. Keep one game "
                "in a file."
            )
        self.holes.append(row)
        self._sums.add(self._values(row))
        self._sums_since_totals.add(self._values(row))
        self._has_labels |= bool(label.text)
        self._is_below_totals = False

    def _add_words(self, row: Cells) -> None:
        self.passed_over.append(filled(row)[0].name)
        if self.holes and sum(row[at].is_words for at in self._values(self.holes[-1])) > 1:
            self._second_header = row[0].line

    def _add_totals(self, row: Cells) -> None:
        self.totals.append((row, len(self.holes)))
        self._is_below_totals = True
        self._sums_since_totals = _Sums()

    def _not_the_next_hole(self, label: Cell) -> InputError:
        found = quoted(label.name) if label.text else "scores with no label"
        return InputError(
            f"line {label.line}: expected hole {self._next_number()} or the totals, but found "
            f"{found}. Keep one game in a file, with its holes numbered in order."
        )

    def _is_odd(self, label: Cell) -> bool:
        """Whether a row is labelled otherwise than the holes are."""
        return self._number > 0 or (bool(self.holes) and bool(label.text) != self._has_labels)

    def _is_totals(
        self, values: dict[int, float], label: Cell, is_after_gap: bool, is_last: bool
    ) -> bool:
        """A row that stands apart from the holes may be totals even if they are a little wrong."""
        is_between_numbers = self._number > 0 and not is_last
        is_apart = is_after_gap or (self._is_odd(label) if label.text else is_between_numbers)
        fewest = 1 if is_apart else 2 if label.text else _HOLES_BEFORE_A_BARE_TOTAL
        if len(self.holes) < fewest:
            return False
        for sums in [self._sums, self._sums_since_totals] if is_apart else [self._sums]:
            exact, near, far = sums.compare(values)
            if exact > max(far + near, 1) or (exact and not near + far):
                return True
            if is_apart and ((near and not far) or (exact >= far > 0 and len(self.holes) > 1)):
                return True
            if is_last and near and not far and (exact or self._number):
                return True
        return False

    def _doubt_last_hole(self, values: dict[int, float], line: int, is_after_gap: bool) -> None:
        is_half_totals = 2 * self._sums.compare(values)[0] >= len(values) > 0
        if len(self.holes) > 1 and (is_after_gap or is_half_totals):
            self.doubts.append(f"line {line} is read as a hole, but may be meant as totals")

    def _is_summary(self, values: dict[int, float], label: Cell) -> bool:
        """Whether a labelled row says something of the holes, such as their average."""
        role = role_of(re.sub(r"\d", "", label.text))
        is_dated = not self._is_odd(label) and re.search(r"\d", label.text) is not None
        if (self._is_below_totals and not is_dated) or role in (Role.REMARK, Role.DEALER):
            return True
        if not (self.holes and self._is_odd(label)):
            return False
        above = {
            at: [row[at].value or 0 for row in self.holes if row[at].is_score] for at in values
        }
        return role is not None or any(
            all(above[at] and is_close(value, summary(above[at])) for at, value in values.items())
            for summary in (fmean, min, max)
        )
