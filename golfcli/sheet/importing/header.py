"""Finding a score table's header among the titles above it."""

import re

from golfcli.errors import InputError
from golfcli.notation.heading_words import Role, role_of
from golfcli.sheet.importing.cells import Cells, Grid, TableCell, filled, scores_in


def header_index(rows: Grid, start: int = 0) -> int | None:
    """The last row of names above a row of scores, or a row that numbers the holes."""
    names = above_one_score = None
    for index in range(start, len(rows)):
        row = rows[index]
        if is_names(row):
            if names != index - 1 or not _is_subheading(row, rows[index - 1]):
                names = index
        elif _numbers_the_holes(rows, index, names):
            return index
        elif names is not None and scores_in(row) > 1:
            return names
        elif filled(row):
            # A title may have one number under it, but so may a sheet that has just begun.
            above_one_score = names if scores_in(row) else None
    if names is None or any(map(filled, rows[names + 1 :])):
        return above_one_score
    return names if _heads_holes(rows[names]) or sum(map(is_names, rows)) == 1 else None


def whole_header(header: Cells, above: Cells) -> Cells:
    """A name in the row above may span several columns, such as Score and Total."""
    if not (_has_repeats(header) and is_names(above)):
        return header
    joined, owner = [], ""
    for cell, name in zip(header, above, strict=True):
        owner = name.text or owner
        if cell.player or (name.text and role_of(cell.text) is not Role.TOTAL):
            joined.append(cell if cell.player else name)
        else:
            joined.append(TableCell(cell.text and f"{owner} {cell.text}".strip(), line=cell.line))
    return joined


def is_names(row: Cells) -> bool:
    return len(filled(row)) > 1 and all(not cell.is_score or cell.is_seat for cell in row)


def _has_repeats(row: Cells) -> bool:
    texts = [cell.text.casefold() for cell in filled(row) if not cell.player]
    return len(set(texts)) < len(texts) and sum(bool(cell.player) for cell in row) < 2


def _heads_holes(row: Cells) -> bool:
    return any(role_of(cell.text) is Role.HOLE for cell in row)


def _is_subheading(row: Cells, above: Cells) -> bool:
    """Whether a row only says more of the players above it, such as their teams."""
    return _heads_holes(filled(above)[:1]) and not _heads_holes(row) and not _has_repeats(row)


def _numbers_the_holes(rows: Grid, index: int, names: int | None) -> bool:
    """Whether 1, 2, 3 head the holes of players who run down the side, and are not scores."""
    row = rows[index]
    if len(row) > 1 and row[0].text == "Hole" and re.fullmatch(r"1-\d+", row[1].text):
        # A card that golf prints adds up its early holes when they do not fit.
        raise InputError(
            f"line {row[1].line}: holes {row[1].text} are added up in one column. Resume the "
            "sheet that this card came from, or its CSV."
        )
    first = next((at for at, cell in enumerate(row) if cell.number is not None), 0)
    below = next(filter(filled, rows[index + 1 : index + 4]), [])
    if not any(cell.is_name for cell in below[:first]) or (is_names(below) and _heads_holes(below)):
        return False
    numbers = {cell.number for cell in row[first:]}
    if all(role_of(cell.text) for cell in filled(row[:first])):
        return 1 in numbers and not any(role_of(cell.text) is Role.TOTAL for cell in below[:first])
    is_under_names = names is not None and len(filled(rows[names][first : first + 2])) == 2
    return {1, 2} <= numbers and not is_under_names
