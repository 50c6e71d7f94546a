"""Turning a worksheet so that its players run across it, however they were written."""

import re
from collections import Counter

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
from golfcli.sheet.importing.header import header_index
from golfcli.words import name_key

_SCORE = re.compile(r"scores?|points|pts", re.IGNORECASE)
_WHICH_HOLE = re.compile(r"\b(hole|round|deal|hand|game|week|date)\b", re.IGNORECASE)


def upright(grid: Grid) -> Grid:
    top = header_index(grid)
    if top is None:
        # Lines such as `Ann,12,7` need no header.
        scored = list(filter(scores_in, grid))
        if len(scored) < 2 or not all(row[0].is_name for row in scored):
            return []
        top = grid.index(scored[0])
        return _transposed(grid[:top], [TableCell()] * len(grid[0]), grid[top:], 0)
    header, body = grid[top], grid[top + 1 :]
    names = _column_of_names(header, list(filter(scores_in, body)) or list(filter(filled, body)))
    if names is None:
        return grid
    if sum(bool(_SCORE.fullmatch(cell.name)) for cell in header) == 1 and any(
        _WHICH_HOLE.search(cell.text) and cell.number is None for cell in header
    ):
        return [*grid[:top], *_spread(header, body, names)]
    return _transposed(grid[:top], header, body, names)


def _column_of_names(header: Cells, rows: Grid) -> int | None:
    columns = [[row[at] for row in rows] for at in range(len(header))]
    # Beyond two players, a column of names says something else, such as who dealt.
    players = [at for at, cell in enumerate(header) if cell.player and scores_in(columns[at])]
    found = [
        at
        for at in range(players[1] if players[1:] else len(header))
        if 2 * sum(cell.is_name for cell in columns[at]) > len(rows)
        or (role_of(header[at].text) is Role.NAME and any(cell.is_name for cell in columns[at]))
    ]
    if headed := [at for at in found if role_of(header[at].text) is Role.NAME]:
        return headed[0]
    beside = (
        [cell for cell in filled(header[found[0] + 1 :]) if not role_of(cell.text)] if found else []
    )
    holes = [cell for cell in beside if re.search(r"\d", cell.text) and not cell.is_seat]
    return found[0] if 2 * len(holes) > len(beside) else None


def _transposed(titles: Grid, header: Cells, body: Grid, names: int) -> Grid:
    """A title among the rows becomes a blank column, with the title above it."""
    order = [
        names,
        *(at for at, cell in enumerate(header) if at > names or (at < names and cell.text)),
    ]
    blanks, has_scores = [TableCell()] * len(order), any(map(scores_in, body))
    columns = [[TableCell(" ".join(map(text_of, titles)).strip()), *blanks]]
    for row in header, *body:
        if row is not header and len(filled(row)) < 1 + has_scores:
            columns.append([TableCell(text_of(row)), *blanks])
        else:
            cells = [row[at]._replace(marks=row[at].marks[::-1]) for at in order]
            # Whatever stands in a header's corner, it is no player.
            is_corner = cells[0].player and cells[0].text == header[names].text
            columns.append([TableCell(), TableCell() if is_corner else cells[0], *cells[1:]])
    return list(zip(*columns, strict=True))


def _spread(header: Cells, body: Grid, names: int) -> Grid:
    """Rows of `Hole,Player,Score`, with a column for each player."""
    score = next(at for at, cell in enumerate(header) if _SCORE.fullmatch(cell.name))
    keys = [at for at, cell in enumerate(header) if _WHICH_HOLE.search(cell.text)]
    closers = [at for at, cell in enumerate(header) if role_of(cell.text) is Role.CLOSER]
    players: dict[str, TableCell] = {}
    holes: dict[object, tuple[Cells, dict[str, TableCell]]] = {}
    seen, labels, name = Counter[object](), [TableCell()] * len(keys), TableCell()
    for row in body:
        if row[names].text == header[names].text or not row[score].text:
            continue
        # A hole's number, or a name, may stand only beside the first of its rows.
        labels = [row[at] if row[at].text else old for at, old in zip(keys, labels, strict=True)]
        name = row[names] if row[names].text else name
        player, hole = name_key(name.name), text_of(labels)
        players.setdefault(player, name)
        seen[hole, player] += 1
        has_closed = any(
            name_key(row[at].text) in ("x", "y", "yes", "true", "1", player) for at in closers
        )
        cell = row[score]._replace(has_star=True) if has_closed else row[score]
        holes.setdefault((hole, seen[hole, player]), (labels, {}))[1][player] = cell
    check_width(len(players))
    return [
        [*(header[at] for at in keys), *players.values()],
        *(
            [*labels, *(cells.get(each, TableCell(line=labels[0].line)) for each in players)]
            for labels, cells in holes.values()
        ),
    ]
