"""Setups that a player could not carry out."""

from collections import Counter
from collections.abc import Collection, Iterator

from golfcli.engine.rules import Rules
from golfcli.rulefile.conflict import GRID, Conflict
from golfcli.words import listed

_FLIPS = [("setup", "flip"), ("setup", "flip_where"), *GRID]
_PLACES = {
    "any": "the layout",
    "one-column": "one column",
    "apart": "different columns",
    "one-per-row": "different rows",
}


def setup_conflicts(rules: Rules) -> Iterator[Conflict]:
    setup = rules.setup
    if setup.first == "matches-discard" and not setup.discard:
        yield Conflict(
            [("setup", "first"), ("setup", "discard")],
            "setup.first is matches-discard, but there is no card to match: with setup.discard "
            "off, the discard pile starts empty",
        )
    if bad_lists := list(_cell_lists(rules)):
        yield from bad_lists
        return
    every_cell = range(1, rules.layout.cells + 1)
    if setup.flip > (room := _most_flips_among(every_cell, rules)):
        where = setup.flip_where
        place = _PLACES[where] if isinstance(where, str) else "the cells of setup.flip_where"
        problem = f"setup.flip is {setup.flip}, but only {room} can be turned up in {place}"
        yield Conflict(_FLIPS, problem)
        return
    cells = every_cell if isinstance(setup.peek_where, str) else setup.peek_where
    flipped = (
        0 if setup.peek_where == "nearest" else min(setup.flip, _most_flips_among(cells, rules))
    )
    if setup.peek > (unseen := len(cells) - flipped):
        left = f"a player has only {unseen} to peek at"
        if flipped and cells is not every_cell:
            left = f"the flips could leave only {unseen} of cells {listed(cells)} to peek at"
        keys = [("setup", "peek"), ("setup", "peek_where"), *_FLIPS]
        yield Conflict(keys, f"setup.peek is {setup.peek}, but {left}")


def _cell_lists(rules: Rules) -> Iterator[Conflict]:
    count = rules.layout.cells
    for key in "flip_where", "peek_where":
        cells = getattr(rules.setup, key)
        if isinstance(cells, str):
            continue
        if len(set(cells)) < len(cells):
            yield Conflict([("setup", key)], f"setup.{key} names a cell twice")
        if max(cells, default=0) > count:
            problem = f"setup.{key} names cell {max(cells)}, but the cells are 1 to {count}"
            yield Conflict([("setup", key), *GRID], problem)


def _most_flips_among(cells: Collection[int], rules: Rules) -> int:
    """How many of these cells `flip_where` would let one player turn up."""
    where, width = rules.setup.flip_where, rules.layout.columns
    by_column = Counter((cell - 1) % width for cell in cells)
    if not isinstance(where, str):
        return len(set(cells) & set(where))
    return {
        "any": len(cells),
        "one-column": max(by_column.values(), default=0),
        "apart": len(by_column),
        "one-per-row": len({(cell - 1) // width for cell in cells}),
    }[where]
