"""Finding a score table's header among the titles above it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from golfcli.errors import InputError
from golfcli.notation.headings import Role, role_of
from golfcli.sheet.export import TOTAL, header_for
from golfcli.sheet.importing.cells import Cell, Cells, counts_from_one, filled, scores_in


def exported_players(rows: Sequence[Cells]) -> int:
    """How many players a table has if golf wrote it, or else 0. Its header is known by the order
    alone, so that any name can stand in it."""
    headings = [cell.text for cell in takewhile(lambda cell: cell.text, rows[0])]
    for count, keeps_entries in (len(headings) // 2 - 1, True), (len(headings) - 2, False):
        label, *totals = rows[-1][: max(count, 0) + 1]
        has_totals = label.text == TOTAL and scores_in(totals) == count
        is_own = count > 1 and headings == header_for(headings[1 : count + 1], keeps_entries)
        if is_own and (keeps_entries or has_totals):
            return count
    return 0


def header_index(rows: Sequence[Cells]) -> int | None:
    """The last row of names above a row of scores, or a row that numbers the holes."""
    names = above_one_score = None
    for index, row in enumerate(rows):
        _refuse_folded_holes(row)
        if _is_names(row):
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
    is_blank_form = _heads_holes(rows[names]) or not any(map(_is_names, rows[:names]))
    return names if is_blank_form else None


def whole_header(header: Cells, above: Cells) -> Cells:
    """A name in the row above may span several columns, such as Score and Total."""
    if not (_has_repeats(header) and _is_names(above)):
        return header
    joined, owner = [], ""
    for cell, name in zip(header, above, strict=True):
        owner = name.text or owner
        if name.text and role_of(cell.text) is not Role.TOTAL:
            joined.append(name)
        else:
            joined.append(Cell(cell.line, cell.text and f"{owner} {cell.text}".strip()))
    return joined


def _is_names(row: Cells) -> bool:
    return len(filled(row)) > 1 and all(cell.is_seat or not cell.is_score for cell in row)


def _has_repeats(row: Cells) -> bool:
    texts = [cell.text.casefold() for cell in filled(row)]
    return len(set(texts)) < len(texts)


def _heads_holes(row: Cells) -> bool:
    return any(role_of(cell.text) is Role.HOLE for cell in row)


def _is_subheading(row: Cells, above: Cells) -> bool:
    """Whether a row only says more of the players above it, such as their teams."""
    return _heads_holes(filled(above)[:1]) and not _heads_holes(row) and not _has_repeats(row)


def _numbers_the_holes(rows: Sequence[Cells], index: int, names: int | None) -> bool:
    """Whether 1, 2, 3 head the holes of players who run down the side, and are not scores."""
    row = rows[index]
    first = next((at for at, cell in enumerate(row) if cell.number is not None), 0)
    below = next(filter(filled, rows[index + 1 : index + 4]), [])
    if not any(cell.is_name for cell in below[:first]) or (
        _is_names(below) and _heads_holes(below)
    ):
        return False
    if all(role_of(cell.text) for cell in filled(row[:first])):
        is_totals_below = any(role_of(cell.text) is Role.TOTAL for cell in below[:first])
        return counts_from_one(row[first:]) > 0 and not is_totals_below
    is_under_names = names is not None and len(filled(rows[names][first : first + 2])) == 2
    return counts_from_one(row[first:]) > 1 and not is_under_names


def _refuse_folded_holes(row: Cells) -> None:
    """A card that golf prints adds up its early holes when they do not fit."""
    if len(row) > 1 and row[0].text == "Hole" and re.fullmatch(r"1-\d+", row[1].text):
        raise InputError(
            f"line {row[1].line}: holes {row[1].text} are added up in one column. Resume the "
            "sheet that this card came from, or its CSV."
        )
