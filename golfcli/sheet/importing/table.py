"""Finding the table in a file: its header, and which way it runs."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.headings import Role, is_numbered_seat, role_of
from golfcli.sheet.export import TOTAL, header_for
from golfcli.sheet.importing.cells import Cell, Cells, counts_from_one, filled, scores_in

_NO_HEADER = "found no table of scores. Its first row must name the players, as in Hole,Ann,Bob."


class Table(NamedTuple):
    """Players run across it, however they ran in the file. Its rows are as long as its header."""

    header: Cells
    rows: Sequence[Cells]
    # Whether something in the file is not in the table, such as a title.
    has_surroundings: bool = False
    # How many players there are, where golf wrote it.
    exported_players: int = 0
    is_transposed: bool = False


def find_table(rows: Sequence[Cells]) -> Table:
    width = max(map(len, rows), default=0)
    rows = [[*row, *[Cell(row[0].line)] * (width - len(row))] for row in rows if row]
    written = [row for row in rows if filled(row)]
    if written and (players := _exported_players(written)):
        return Table(written[0], written[1:], exported_players=players)
    top = _header_index(rows)
    if top is None:
        return _without_header(written)
    above = [row for row in rows[:top] if filled(row)]
    header: Cells = rows[top]
    texts = [cell.text for cell in header]
    body = [row for row in rows[top + 1 :] if [cell.text for cell in row] != texts]
    if above and _has_repeats(header) and _is_names(above[-1]):
        header = _under_names(header, above[-1])
    column = _column_of_names(header, body)
    if column is None:
        return Table(header, body, bool(above))
    return _transposed([header, *body], column, bool(above))


def _exported_players(rows: Sequence[Cells]) -> int:
    """golf's own header is known by its order, so that any name can stand in it."""
    headings = [cell.text for cell in takewhile(lambda cell: cell.text, rows[0])]
    for count, keeps_entries in (len(headings) // 2 - 1, True), (len(headings) - 2, False):
        is_own = count > 1 and headings == header_for(headings[1 : count + 1], keeps_entries)
        if is_own and (keeps_entries or rows[-1][0].text == TOTAL):
            return count
    return 0


def _is_seat(cell: Cell) -> bool:
    return (
        is_numbered_seat(cell.name) or re.fullmatch(r"(?i)(p|player|#)\d+", cell.name) is not None
    )


def _is_names(row: Cells) -> bool:
    return len(filled(row)) > 1 and all(_is_seat(cell) or not cell.is_score for cell in row)


def _is_hole_numbers(row: Cells) -> bool:
    first = next((at for at, cell in enumerate(row) if cell.number is not None), 0)
    has_corner = first > 0 and all(role_of(cell.text) or not cell.text for cell in row[:first])
    if first and re.fullmatch(r"1-\d+", row[first - 1].text):
        return False
    return counts_from_one(row[first:]) >= (1 if has_corner else 2) and first > 0


def _has_role(row: Cells, role: Role) -> bool:
    return any(role_of(cell.text) is role for cell in row)


def _header_index(rows: Sequence[Cells]) -> int | None:
    """The row of names above the first scores. A title has no scores under it, or only one."""
    top = best = None
    for index, row in enumerate(rows):
        if _is_names(row):
            # A row of teams or seats may stand between the names and the scores.
            is_second = top == index - 1 and role_of(filled(rows[index - 1])[0].text) is Role.HOLE
            if not is_second or _has_role(row, Role.HOLE) or _has_repeats(row):
                top = index
        elif _heads_holes(rows, index, top):
            return index
        elif top is not None and scores_in(row) > 1:
            return top
        elif top is not None and (scores_in(row) or filled(row)):
            best = top if scores_in(row) else None
    is_blank_form = top is not None and not any(map(filled, rows[top + 1 :]))
    return top if is_blank_form else best


def _heads_holes(rows: Sequence[Cells], index: int, top: int | None) -> bool:
    """Whether a row numbers the holes of players who run down the side."""
    row = rows[index]
    if (folded := next((c for c in row if re.fullmatch(r"1-\d+", c.text)), None)) and row[
        0
    ].text == "Hole":
        raise InputError(
            f"line {folded.line}: holes {folded.text} are added up in one column. Resume the "
            "sheet that this card came from, or its CSV."
        )
    below = next((each for each in rows[index + 1 : index + 4] if filled(each)), None)
    if (
        below is None
        or not _is_hole_numbers(row)
        or (_is_names(below) and _has_role(below, Role.HOLE))
    ):
        return False
    first = next(at for at, cell in enumerate(row) if cell.number is not None)
    has_names_above = top is not None and all(cell.text for cell in rows[top][first : first + 2])
    is_labelled = role_of(filled(row)[0].text) in (Role.HOLE, Role.NAME)
    return any(cell.is_words or _is_seat(cell) for cell in below[:first]) and (
        is_labelled or not has_names_above
    )


def _has_repeats(row: Cells) -> bool:
    texts = [cell.text.casefold() for cell in filled(row)]
    return len(set(texts)) < len(texts)


def _under_names(header: Cells, names: Cells) -> Cells:
    """Each name spans several columns, such as Score and Total. The first is the player's own."""
    joined, owner = [], ""
    for cell, name in zip(header, names, strict=True):
        owner = name.text or owner
        is_own = name.text and role_of(cell.text) is not Role.TOTAL
        joined.append(
            Cell(
                cell.line, owner if is_own else f"{owner} {cell.text}".strip() if cell.text else ""
            )
        )
    return joined


def _column_of_names(header: Cells, body: Sequence[Cells]) -> int | None:
    """The column that names the players, if they run down the side."""
    rows = [row for row in body if scores_in(row)] or [row for row in body if filled(row)]
    columns = [
        column
        for column in range(len(header))
        if 2 * sum(_is_a_name(row[column]) for row in rows) > len(rows)
    ]
    for column in columns:
        if role_of(header[column].text) is Role.NAME:
            return column
    holes = (
        [cell for cell in filled(header[columns[0] + 1 :]) if not role_of(cell.text)]
        if columns
        else []
    )
    numbered = sum(bool(re.search(r"\d", cell.text)) and not _is_seat(cell) for cell in holes)
    return columns[0] if holes and 2 * numbered > len(holes) else None


def _is_a_name(cell: Cell) -> bool:
    return _is_seat(cell) or (cell.is_words and not re.search(r"^\d|\b\d+$", cell.text))


def _transposed(rows: Sequence[Cells], column: int, has_surroundings: bool) -> Table:
    header, *body = rows
    players = [
        row
        for row in body
        if len(filled(row)) > 1 or (_is_a_name(row[column]) and not any(map(scores_in, body)))
    ]
    # The holes' labels become a column, whatever stood in the corner.
    labels = [
        Cell(header[0].line, "Hole") if at == column else cell for at, cell in enumerate(header)
    ]
    turned = [list(cells) for cells in zip(labels, *players, strict=True)]
    is_more = any(map(filled, turned[:column])) or len(players) < sum(map(bool, map(filled, body)))
    return Table(
        turned[column], turned[column + 1 :], has_surroundings or is_more, is_transposed=True
    )


def _without_header(rows: Sequence[Cells]) -> Table:
    """Lines such as `Ann,12,7` need none."""
    scored = [row for row in rows if scores_in(row)]
    if len(scored) < 2 or not all(_is_a_name(row[0]) for row in scored):
        raise InputError(_NO_HEADER)
    return _transposed([[Cell(0)] * len(scored[0]), *scored], 0, len(scored) < len(rows))
