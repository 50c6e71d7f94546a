"""The tables in a worksheet, whether they stand side by side or one under another."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

from golfcli.notation.heading_words import Role, role_of
from golfcli.sheet.importing.cells import (
    Cells,
    Grid,
    TableCell,
    check_width,
    filled,
    scores_in,
    text_of,
)
from golfcli.sheet.importing.header import header_index, is_names, whole_header
from golfcli.sheet.importing.orientation import upright
from golfcli.words import name_key


class ScoreTable:
    """`labels` is the column that numbers or names the rows, if any does. `wording` is what
    stands around the holes' numbers, such as "round", and is None if they have none."""

    def __init__(self, titles: list[str], header: Cells, rows: Grid) -> None:
        self.titles, self.header, self.rows = titles, header, rows
        self.labels = _labels(header, rows)
        others = [at for at in range(len(header)) if at != self.labels]
        named = [at for at in others if header[at].player]
        self._scored = named if len(named) > 1 else others
        labels = map(self.label, filter(self.values, rows))
        wordings = Counter(each.wording for each in labels if _is_numbered(each))
        self.wording = max(wordings, key=wordings.__getitem__, default=None)

    def values(self, row: Cells) -> dict[int, float]:
        """The scores in the columns that may be players'. A dash or a slip counts as 0."""
        return {at: row[at].value or 0 for at in self._scored if row[at].is_score}

    def label(self, row: Cells) -> TableCell:
        if self.labels is not None and row[self.labels].text:
            return row[self.labels]
        first = filled(row)[0]
        totals = (cell for cell in row if cell.is_words and role_of(cell.text) is Role.TOTAL)
        is_label = first.is_words and row.index(first) < self._scored[0]
        return next(totals, first if is_label else TableCell(line=first.line))

    def number(self, row: Cells) -> int | None:
        label = self.label(row)
        is_alike = label.wording in ("", self.wording) or role_of(label.wording) is Role.HOLE
        return label.number if self.wording is not None and is_alike else None

    def numbers(self) -> list[int]:
        return [each for row in filter(self.values, self.rows) if (each := self.number(row))]


def _is_numbered(label: TableCell) -> bool:
    """Not like "Front 9", where the number is part of the name."""
    return label.number is not None and not re.search("total|front|back|first|last", label.wording)


def tables_in(grid: Grid) -> list[ScoreTable]:
    tables: list[ScoreTable] = []
    for strip in _side_by_side(upright(grid)):
        for table in _stacked(strip):
            due = [number + 1 for number in tables[-1].numbers()] if tables else []
            goes_on = due and table.numbers()[:1] == [max(due)]
            tables.append(_joined(tables.pop(), table) if goes_on else table)
    return tables


def _side_by_side(grid: Grid) -> Iterator[Grid]:
    """Split at a blank column, or where the first heading comes again, if each part has two
    players."""
    if (top := header_index(grid)) is None:
        return
    columns = list(zip(*grid, strict=True))
    written = [filled(column[top:]) for column in columns]
    players = [at for at, cells in enumerate(written) if scores_in(cells) and cells[0].player]
    first = next(at for at, cells in enumerate(written) if cells)
    # Each group of players, by the column where its table would start.
    groups = {0: players[:1]}
    for before, at in pairwise(players):
        cuts = (
            each
            for each in range(before + 1, at)
            if not written[each] or grid[top][each].name == grid[top][first].name
        )
        groups.setdefault(next(cuts, max(groups)), []).append(at)
    starts, left = [0], groups.pop(0)
    for start, group in groups.items():
        if len(left) > 1 < len(group) and not _adds_up(written[left[0]], written[group[0]]):
            starts, left = [*starts, start], []
        left += group
    for start, end in pairwise([*starts, len(columns)]):
        # A table with nothing before its players shares the labels of the first.
        shares = start and not any(written[start : groups[start][0]])
        yield list(
            zip(*columns[first : players[0] if shares else 0], *columns[start:end], strict=True)
        )


def _adds_up(scores: Cells, totals: Cells) -> bool:
    """Whether one column begins as the running total of another."""
    values, sums = ([c.value for c in each if c.value is not None][:3] for each in (scores, totals))
    return len(sums) == 3 and sums == list(accumulate(values))


def _stacked(grid: Grid) -> Iterator[ScoreTable]:
    start = 0
    while (top := header_index(grid, start)) is not None:
        above = list(filter(filled, grid[start:top]))
        header = whole_header(grid[top], above[-1]) if above else grid[top]
        start, repeated = _end(grid, top), text_of(grid[top])
        rows = [row for row in grid[top + 1 : start] if text_of(row) != repeated]
        check_width(sum(map(bool, map(filled, zip(header, *rows, strict=True)))))
        yield ScoreTable(list(map(text_of, above)), header, rows)


def _end(grid: Grid, top: int) -> int:
    """Where the titles of the next table with another header begin."""
    header, corner, end = grid[top], grid[top].index(filled(grid[top])[0]), 0
    for index in range(top + 1, len(grid)):
        row = grid[index]
        if not is_names(row):
            end = index + 1 if scores_in(row) else end
        elif end and sum(cell.is_name and bool(cell.player) for cell in row) > 1:
            # Straight after the scores, a row with another label is a note.
            label = row[corner]
            is_apart = index > end and role_of(label.text) not in (Role.REMARK, Role.DEALER)
            is_alike = label.text == header[corner].text or (label.player and header[corner].player)
            below = next(filter(filled, grid[index + 1 : index + 4]), [])
            if (is_apart or is_alike) and scores_in(below) and text_of(row) != text_of(header):
                return end
    return len(grid)


def _labels(header: Cells, rows: Grid) -> int | None:
    """The column headed Hole, or else the first ahead of the players that counts or has words."""
    columns = [[row[at] for row in rows] for at in range(len(header))]
    if headed := [at for at, cell in enumerate(header) if role_of(cell.text) is Role.HOLE]:
        return max(headed, key=lambda at: ("hole" in header[at].wording, _counts(columns[at])))
    scored = [at for at, cell in enumerate(header) if cell.player and scores_in(columns[at])]
    varied = [at for at in scored if len({cell.value for cell in columns[at]} - {None}) > 1]
    ahead = range((varied or scored or [len(header) - 1])[0] + 1)
    for at in ahead:
        may_count = at not in scored or (_numbers(columns[at])[:3] == [1, 2, 3] and scored[2:])
        if may_count and _counts(columns[at]):
            return at
    worded = (at for at in ahead if at not in scored and any(c.is_words for c in columns[at]))
    return next(worded, None)


def _numbers(column: Cells) -> list[int]:
    return [number for cell in column if (number := cell.number) is not None]


def _counts(column: Cells) -> bool:
    """Up or down, perhaps starting again."""
    numbers = _numbers(column)
    return bool(numbers) and any(
        all(after == before + 1 or after == 1 < before for before, after in pairwise(each))
        for each in (numbers, numbers[::-1])
    )


def _joined(first: ScoreTable, second: ScoreTable) -> ScoreTable:
    """The later holes under the earlier, with the columns matched by their headings."""

    def by_heading(table: ScoreTable, row: Cells) -> dict[object, TableCell]:
        seen: dict[object, TableCell] = {}
        for at, heading in enumerate(table.header):
            key = None if at == table.labels else name_key(heading.name)
            seen[(key, at) if key in seen else key] = row[at]
        return seen

    header = by_heading(first, first.header)
    header |= {
        key: cell for key, cell in by_heading(second, second.header).items() if key not in header
    }
    rows = [
        [cells.get(key, TableCell(line=row[0].line)) for key in header]
        for table in (first, second)
        for row in table.rows
        for cells in [by_heading(table, row)]
    ]
    return ScoreTable(first.titles, list(header.values()), rows)
