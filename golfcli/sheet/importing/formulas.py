"""Whether a column of numbers can be worked out, so that it is no player's."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from statistics import fmean
from typing import NamedTuple

from golfcli.sheet.importing.cells import Cell, Cells, is_close

# Evidence, in holes. With less than the first, a column is a player's.
UNCLEAR, SURE = 2, 3
COUNTER, CONSTANT = "a counter", "a constant"
# Two of many columns add up to a third by chance, so each of these sizes asks for one more hole.
_MANY_COLUMNS = 3, 5
_FIRST_HOLES = 18


class Fit(NamedTuple):
    """`evidence` counts the holes that agree with the formula, less those that do not."""

    kind: str
    evidence: int
    slips: Sequence[tuple[Cell, float]] = ()

    @property
    def is_derived(self) -> bool:
        return self.kind not in (COUNTER, CONSTANT)


_NO_FIT = Fit("", 0)


def best_fit(
    column: Cells, earlier: Sequence[Cells], later: Sequence[Cells], tolerance: int
) -> Fit:
    """A formula may miss one hole for every `tolerance` that it gets right."""
    if len(column) > _FIRST_HOLES:
        # Most columns fit nothing, and their first holes show that.
        before, after = ([each[:_FIRST_HOLES] for each in side] for side in (earlier, later))
        if not best_fit(column[:_FIRST_HOLES], before, after, tolerance).kind:
            return _NO_FIT
    fits = []
    for kind, sources, expected, doubt in _formulas(column, earlier, later):
        rows = [
            (cell, value, any(source[at].value is not None for source in sources) or not sources)
            for at, (cell, value) in enumerate(zip(column, expected, strict=True))
            if cell.value is not None
        ]
        slips = [(cell, value) for cell, value, _ in rows if not is_close(cell.value or 0, value)]
        # A formula that is filled down over holes still to come proves nothing there.
        agreed = sum(is_played for _, _, is_played in rows) - len(slips)
        if agreed > doubt and agreed >= tolerance * len(slips):
            fits.append(Fit(kind, agreed - len(slips) - doubt, slips))
    fractions = [cell.value % 1 != 0 for cell in column if cell.value is not None]
    if 2 * sum(fractions) > len(fractions):
        fits.append(Fit("a list of fractions", sum(fractions)))
    values = {cell.value for cell in column}
    if len(values) == 1 < len(column) and None not in values:
        # A good player does score 0 again and again, so that is never certain.
        fits.insert(0, Fit(CONSTANT, len(column) if any(values) else UNCLEAR))
    return max(fits, key=lambda fit: fit.evidence, default=_NO_FIT)


def _formulas(
    column: Cells, earlier: Sequence[Cells], later: Sequence[Cells]
) -> Iterator[tuple[str, Sequence[Cells], list[float], int]]:
    """Each with the columns that it uses, its values, and how many holes it needs extra."""
    if column and (first := column[0].value) is not None:
        # Any first number agrees with itself, so only a 1 says anything.
        yield COUNTER, [], _running([first, *[1] * (len(column) - 1)], column), int(first != 1)
    for source in *earlier, *later:
        yield "a running total", [source], list(accumulate(_values(source))), 0
        yield "a running total", [source], _running(_values(source), column), 0
    doubt = sum(len(earlier) > size for size in _MANY_COLUMNS)
    for pair in combinations(earlier, 2):
        rows = list(zip(*map(_values, pair), strict=True))
        yield "a sum", pair, [one + other for one, other in rows], doubt
        differences = [one - other for one, other in rows]
        for each in differences, list(accumulate(differences)):
            for signed in each, [-value for value in each], [abs(value) for value in each]:
                yield "a difference", pair, signed, doubt
    if len(earlier) > 1:
        played = [
            [c.value for c in row if c.value is not None] or [0]
            for row in zip(*earlier, strict=True)
        ]
        for kind, formula in (
            ("a sum", sum),
            ("an average", fmean),
            ("the lowest", min),
            ("the highest", max),
        ):
            yield kind, earlier, [formula(row) for row in played], 0


def _values(column: Cells) -> list[float]:
    return [cell.value or 0 for cell in column]


def _running(steps: Sequence[float], written: Cells) -> list[float]:
    """Each step added to the total as it is written above, so that one slip counts once."""
    totals, total = [], 0.0
    for step, cell in zip(steps, written, strict=True):
        totals.append(total + step)
        total = totals[-1] if cell.value is None else cell.value
    return totals
