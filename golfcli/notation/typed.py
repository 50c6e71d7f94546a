"""A layout as it was typed, before any rules are asked whether it fits."""

from typing import Final

from golfcli.engine.rules import MAX_CELLS, Layout

_UNREADABLE: Final = "\0"


def unreadable_row(width: int, fault: str) -> list[str]:
    """Holds the place of a bad line, so that the rows around it stay in their own layouts."""
    return [_UNREADABLE + fault] * max(1, width)


class TypedLayout:
    def __init__(self, line: int, name: str = "") -> None:
        self.line: Final = line
        self.name = name
        # The file, where there are several.
        self.source = ""
        self.rows: list[list[str]] = []
        # Text with no colon on a line above: a name if all layouts have one, else a title.
        self.label = ""
        # The word that was taken for a name although it had no colon.
        self.doubtful_name = ""
        self.has_empty_fields = False

    def cards(self) -> list[str]:
        return self.rows[0] if len(self.rows) == 1 else [card for row in self.rows for card in row]

    def faults(self) -> list[str]:
        """What is wrong with each of its lines that could not be read."""
        found = [card[1:] for card in self.cards() if card.startswith(_UNREADABLE)]
        return list(dict.fromkeys(found))


def is_dealt_grid(rows: list[list[str]], grid: Layout) -> bool:
    """Whether they are the grid's rows, or one row of all its cards."""
    columns = grid.columns
    if len(rows) == 1:
        return len(rows[0]) == grid.rows * columns
    return len(rows) == grid.rows and all(len(row) == columns for row in rows)


def is_in_cell_order(rows: list[list[str]], grid: Layout) -> bool:
    """Whether a layout that shrank or grew is typed so that each card's cell is plain: in one row,
    or in rows of the grid's width, of which only the last may be short."""
    widths = [len(row) for row in rows]
    is_grid = all(width == grid.columns for width in widths[:-1]) and widths[-1] <= grid.columns
    return 0 < sum(widths) <= MAX_CELLS and (len(rows) == 1 or is_grid)
