"""The sets of cells at which a pattern looks. Cells count from 0 here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from golfcli.engine.rules import Layout, Pattern


def cell_sets(pattern: Pattern, layout: Layout) -> list[tuple[int, ...]]:
    """Each set once, with its cells in reading order."""
    found = (cells for shape in pattern.shape for cells in shape_sets(shape, pattern, layout))
    return list(dict.fromkeys(tuple(sorted(cells)) for cells in found))


def whole_layout_set(pattern: Pattern, layout: Layout) -> tuple[int, ...] | None:
    """Every cell, if only the shape `layout` gives that set. Such a match fails if the layout has
    gained a card."""
    every_cell = tuple(range(layout.cells))
    others = replace(pattern, shape=tuple(each for each in pattern.shape if each != "layout"))
    is_whole = "layout" in pattern.shape and every_cell not in cell_sets(others, layout)
    return every_cell if is_whole else None


def shape_sets(shape: str, pattern: Pattern, layout: Layout) -> Iterable[Sequence[int]]:
    width, cells, size = layout.columns, layout.cells, pattern.size
    rows = [range(start, start + width) for start in range(0, cells, width)]
    columns = [range(start, cells, width) for start in range(width)]
    match shape:
        case "row":
            return _stretches(rows, size or width)
        case "column":
            return _stretches(columns, size or layout.rows)
        case "adjacent":
            return _stretches(rows + columns, 2)
        case "diagonal":
            falling = [row[step] for step, row in enumerate(rows)]
            return [falling, [row[-1 - step] for step, row in enumerate(rows)]]
        case "block":
            return [(a, b, a + width, b + width) for a, b in _stretches(rows[:-1], 2)]
        case "any":
            return combinations(range(cells), size or cells)
        case "columns":
            chosen = combinations(columns, size or width)
            return [[cell for column in some for cell in column] for some in chosen]
        case "layout":
            return [range(cells)]
        case _:
            return [[number - 1 for number in numbers] for numbers in pattern.cells]


def _stretches(lines: Sequence[range], size: int) -> list[range]:
    return [line[start : start + size] for line in lines for start in range(len(line) - size + 1)]
