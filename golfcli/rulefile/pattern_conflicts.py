"""Patterns that contradict themselves or do not fit the layout."""

from collections.abc import Iterator

from golfcli.engine.cards import Pack
from golfcli.engine.rules import Layout, Pattern, Rules
from golfcli.engine.shapes import cell_sets, shape_sets
from golfcli.rulefile.nodes import GRID, Conflict, KeyPath
from golfcli.words import counted, listed, quoted

MAX_PATTERNS = 32
MAX_CELL_SETS = 5_000


def pattern_conflicts(rules: Rules) -> Iterator[Conflict]:
    if len(rules.patterns) > MAX_PATTERNS:
        problem = f"there are {len(rules.patterns)} patterns; the limit is {MAX_PATTERNS}"
        yield Conflict([("patterns",)], problem)
        return
    sets = 0
    for name, pattern in rules.patterns.items():
        misfits = list(_misfits(pattern, rules.layout)) or list(_miscounts(pattern, rules.layout))
        for keys, problem in (*_worth(pattern), *_exact_cards(pattern, rules), *misfits):
            paths: list[KeyPath] = [("patterns", name, key) for key in keys]
            paths.append(("patterns", name))
            if (keys, problem) in misfits:
                paths += GRID
            yield Conflict(paths, f"the pattern {quoted(name)} {problem}")
        if not misfits and sets <= MAX_CELL_SETS:
            sets += len(cell_sets(pattern, rules.layout))
            if sets > MAX_CELL_SETS:
                problem = f"the patterns look at more than {MAX_CELL_SETS:,} sets of cells"
                yield Conflict([("patterns", name), *GRID], problem)


def _worth(pattern: Pattern) -> Iterator[tuple[list[str], str]]:
    given = {
        "score": pattern.score is not None,
        "bonus": pattern.bonus is not None,
        "remove": pattern.remove,
        "sweep": pattern.sweep is not None,
    }
    worth = [key for key, is_given in given.items() if is_given]
    if len(worth) > 1:
        yield worth, f"has {listed(worth)}, but may have only one. Set the rest to none."
    if not worth and pattern.opponents is None:
        yield [], "is worth nothing. Give it a score, a bonus, remove, sweep or opponents."
    for key in "remove", "sweep":
        if given[key] and pattern.opponents is not None:
            yield [key, "opponents"], f"has {key}, which does not go with opponents"
    if pattern.share and "any" in pattern.shape:
        yield ["share", "shape"], "has share, which does not go with the shape any"


def _exact_cards(pattern: Pattern, rules: Rules) -> Iterator[tuple[list[str], str]]:
    replaced = {"match": pattern.match != "rank", "only": pattern.only, "except": pattern.except_}
    for key, is_given in replaced.items():
        if pattern.cards and is_given:
            yield ["cards", key], f"has cards, which takes the place of {key}. Set one to none."
    pack = Pack(rules.deck)
    for card in dict.fromkeys(pattern.cards):
        if card in pack.aliases and card not in pack.ranks:
            yield ["cards"], f"has {card} under cards, which takes ranks with no suit or colour"


def _miscounts(pattern: Pattern, layout: Layout) -> Iterator[tuple[list[str], str]]:
    if not pattern.cards:
        return
    for size in sorted({len(cells) for cells in cell_sets(pattern, layout)} - {len(pattern.cards)}):
        found = counted(len(pattern.cards), "card")
        yield ["cards", "shape", "size"], f"lists {found}, but looks at {counted(size, 'cell')}"


def _misfits(pattern: Pattern, layout: Layout) -> Iterator[tuple[list[str], str]]:
    shapes = set(pattern.shape)
    if not shapes:
        yield ["shape"], "needs a shape, such as row, column or adjacent"
        return
    if pattern.size is not None and not shapes & {"row", "column", "any", "columns"}:
        yield ["size", "shape"], "has a size, which only row, column, any and columns take"
    if pattern.cells and "cells" not in shapes:
        yield ["cells", "shape"], "lists cells, which needs the shape cells"
    for cells in pattern.cells:
        if not cells or len(set(cells)) < len(cells):
            yield ["cells"], "has a list of cells that is empty or names a cell twice"
        elif max(cells) > layout.cells:
            yield ["cells"], f"names cell {max(cells)}, but the cells are 1 to {layout.cells}"
    for shape in pattern.shape:
        if problem := _shape_misfit(shape, pattern, layout):
            yield ["shape", "size"], problem


def _shape_misfit(shape: str, pattern: Pattern, layout: Layout) -> str | None:
    grid = f"{counted(layout.rows, 'row')} of {layout.columns}"
    if shape == "diagonal" and layout.rows != layout.columns:
        return f"has the shape diagonal, which needs a square layout, not {grid}"
    if shape in ("any", "columns") and pattern.size is None:
        return f"has the shape {shape}, which needs a size"
    if shape == "cells":
        return None if pattern.cells else "has the shape cells, which needs a list under cells"
    first = next(iter(shape_sets(shape, pattern, layout)), ())
    if not first or (len(first) == 1 and pattern.size is None):
        size = f" of size {pattern.size}" if pattern.size else ""
        return f"has the shape {shape}{size}, which does not fit {grid}"
    return None
