"""The table in a file, turned so that its players run across it."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.notation.headings import Role, role_of
from golfcli.notation.labels import MAX_LINES_OF_PROSE
from golfcli.notation.tables import file_lines, read_rows
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing.cells import Cell, Cells, filled, read_cell, scores_in
from golfcli.sheet.importing.header import exported_players, header_index, whole_header

_MAX_LINES = 100_000
_MAX_CELLS = 2_000_000
_MAX_COLUMNS = 100


class Table(NamedTuple):
    """Its rows are as long as its header."""

    header: Cells
    rows: Sequence[Cells]
    # Whether something in the file is not in the table, such as a title.
    has_surroundings: bool = False
    # How many players there are, if golf wrote it.
    exported_players: int = 0


def read_table(path: Path, rules: Rules, note: Callable[[str], None]) -> Table:
    lines = list(islice(file_lines(path, note), _MAX_LINES + 1))
    rows = read_rows(lines)
    width = max((len(row.cells) for row in rows), default=0)
    if len(lines) > _MAX_LINES or len(rows) * width > _MAX_CELLS:
        raise InputError(f"a sheet has {_MAX_LINES:,} lines and {_MAX_CELLS:,} cells at most")
    reader = EntryReader(rules, rules.players.min, lambda warning: None)
    grid: list[Cells] = []
    for line, texts in rows:
        grid.append(
            [read_cell(line, text, reader) for text in texts] + [Cell(line)] * (width - len(texts))
        )
        if len(grid) == MAX_LINES_OF_PROSE and not any(map(scores_in, grid)):
            raise InputError(f"found no scores in its first {MAX_LINES_OF_PROSE} lines")
    table = _table_in(grid)
    if sum(map(bool, map(filled, zip(table.header, *table.rows, strict=True)))) > _MAX_COLUMNS:
        raise InputError(f"a sheet has {_MAX_COLUMNS} players and other columns at most")
    return table


def _table_in(rows: Sequence[Cells]) -> Table:
    written = list(filter(filled, rows))
    if written and (players := exported_players(written)):
        return Table(written[0], written[1:], exported_players=players)
    top = header_index(rows)
    if top is None:
        return _without_header(written)
    above, texts = list(filter(filled, rows[:top])), [cell.text for cell in rows[top]]
    header = whole_header(rows[top], above[-1]) if above else rows[top]
    # A printed sheet repeats its header on every page.
    body = [row for row in rows[top + 1 :] if [cell.text for cell in row] != texts]
    column = _column_of_names(header, body)
    if column is None:
        return Table(header, body, bool(above))
    return _transposed(header, body, column, bool(above))


def _column_of_names(header: Cells, body: Sequence[Cells]) -> int | None:
    """The column that names the players, if they run down the side."""
    rows = list(filter(scores_in, body)) or list(filter(filled, body))
    columns = [
        at for at in range(len(header)) if 2 * sum(row[at].is_name for row in rows) > len(rows)
    ]
    headed = [at for at in columns if role_of(header[at].text) is Role.NAME]
    if headed or not columns:
        return next(iter(headed), None)
    beside = [cell for cell in filled(header[columns[0] + 1 :]) if not role_of(cell.text)]
    holes = [cell for cell in beside if re.search(r"\d", cell.text) and not cell.is_seat]
    return columns[0] if 2 * len(holes) > len(beside) else None


def _transposed(header: Cells, body: Sequence[Cells], column: int, has_title: bool) -> Table:
    written = list(filter(filled, body))
    # Among rows with scores, a row of one cell is a note.
    players = [row for row in written if len(filled(row)) > 1] or written
    labels = [*header[:column], Cell(header[0].line, "Hole"), *header[column + 1 :]]
    turned = list(zip(labels, *players, strict=True))
    has_more = has_title or any(map(filled, turned[:column])) or len(players) < len(written)
    return Table(turned[column], turned[column + 1 :], has_more)


def _without_header(rows: Sequence[Cells]) -> Table:
    """Lines such as `Ann,12,7` need none."""
    scored = list(filter(scores_in, rows))
    if len(scored) < 2 or not all(row[0].is_name for row in scored):
        raise InputError(
            "found no table of scores. Its first row must name the players, as in Hole,Ann,Bob."
        )
    return _transposed(
        [Cell(scored[0][0].line)] * len(scored[0]), scored, 0, len(scored) < len(rows)
    )
