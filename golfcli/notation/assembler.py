"""Putting classified lines together into layouts."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from golfcli.engine.rules import MAX_CELLS, Rules
from golfcli.errors import InputError
from golfcli.notation import labels
from golfcli.notation.classifier import (
    CardLine,
    LineClassifier,
    Progress,
    Spacer,
    Title,
    unreadable_line,
)
from golfcli.notation.header_row import is_numbering
from golfcli.notation.rows import Cells
from golfcli.notation.typed import TypedLayout, unreadable_row
from golfcli.words import quoted


class Assembler:
    """With `keeps_going`, a bad line raises nothing, but is one of its layout's `faults`.

    Under rules that let layouts shrink and grow, a line is a layout of any size, unless it and the
    next lines make the dealt grid.
    """

    def __init__(self, rules: Rules, note: Callable[[str], None], keeps_going: bool) -> None:
        self._classifier: Final = LineClassifier(rules)
        self._rows: Final = rules.layout.rows
        self._columns: Final = rules.layout.columns
        self._any_size: Final = rules.resizes_layouts
        self._numbered_cards: Final = rules.deck.cards is not None
        self._note: Final = note
        self._keeps_going: Final = keeps_going
        self._done: Final[list[TypedLayout]] = []
        self._open: TypedLayout | None = None
        # With any size: the open layout's lines, each as the layout that it may turn out to be.
        self._parts: list[TypedLayout] = []
        # A line such as `1,2,3,4,5,6`, which is a header row if any layout follows it.
        self._numbering: TypedLayout | None = None
        self._label = ""
        self._indent = -1
        self._number = 0
        self._lines_of_prose = 0

    def layouts(self, lines: Iterable[str]) -> Iterator[TypedLayout]:
        classifier = self._classifier
        for text in lines:
            self._number += 1
            line = classifier.quickly(text) or classifier.classify(
                text, self._number, self._progress()
            )
            if isinstance(line, CardLine):
                self._add(line)
            elif isinstance(line, Title):
                self._take_title(line.text)
            elif self._open is not None:
                self._take_spacer(line, self._open)
            self._number += text.count("\n")
            yield from self._done
            self._done.clear()
        self._close()
        if labels.card_count(self._label):
            fault = f"the card {quoted(self._label)} is left over at the end"
            self._done.append(TypedLayout(self._number))
            self._done[-1].rows = [self._refuse(1, fault)]
        if self._numbering is not None:
            self._done.append(self._numbering)
        yield from self._done

    def _progress(self) -> Progress:
        layout = self._open
        if self._any_size:
            return Progress.BETWEEN_LAYOUTS
        if layout is not None and 0 < len(layout.rows) < self._rows:
            return Progress.ROWS_MISSING
        is_done = layout is None or (len(layout.rows) == self._rows and self._are_rows(layout.rows))
        return Progress.BETWEEN_LAYOUTS if is_done and self._columns > 1 else Progress.IRREGULAR

    def _are_rows(self, rows: list[list[str]]) -> bool:
        """Whether each is as wide as the grid."""
        return all(len(row) == self._columns for row in rows)

    def _fits(self, layout: TypedLayout, cells: Cells) -> bool:
        """Whether the rows so far and these rows together are at most one grid."""
        has_room = len(layout.rows) + len(cells.rows) <= self._rows
        return has_room and self._are_rows(layout.rows) and self._are_rows(cells.rows)

    def _refuse(self, width: int, fault: str) -> list[str]:
        if not self._keeps_going:
            raise InputError(fault)
        return unreadable_row(width, fault)

    def _take_spacer(self, spacer: Spacer, layout: TypedLayout) -> None:
        rows = layout.rows
        if spacer is Spacer.BLANK:
            # Rows that stand apart, as double spacing leaves them, still make one grid.
            goes_on = len(rows) < self._rows and self._are_rows(rows)
            if not (bool(layout.name) if self._any_size else goes_on):
                self._close()
        # In a Markdown table, the row above the rule may just number the columns.
        is_numbered = len(rows) == 1 and not self._numbered_cards and is_numbering(rows[0])
        if spacer is Spacer.TABLE_RULE and is_numbered:
            rows.clear()

    def _take_title(self, text: str) -> None:
        if self._open is not None and self._open.rows:
            self._close()
        self._label = labels.tidy_name(text)
        self._lines_of_prose += 1
        if self._lines_of_prose > labels.MAX_LINES_OF_PROSE:
            fault = f"found no cards in {labels.MAX_LINES_OF_PROSE} lines of text"
            self._add(unreadable_line(text, f"line {self._number}: {fault}"))

    def _add(self, line: CardLine) -> None:
        if line.fault:
            self._refuse(1, line.fault)
        cells = line.cells
        is_whole = len(cells.rows) > 1 or cells.count() >= self._rows * self._columns
        if self._open is not None and not self._continues(self._open, line, is_whole):
            self._close()
        layout = self._open or self._begin(line)
        if cells.rows and self._any_size:
            self._add_any_size(layout, cells)
        elif cells.rows:
            self._add_to_grid(layout, line, is_whole)

    def _continues(self, layout: TypedLayout, line: CardLine, is_whole: bool) -> bool:
        if line.name and line.name != layout.name:
            return False
        if not layout.rows:
            return True
        if not self._any_size:
            is_full = bool(line.name) and len(layout.rows) >= self._rows
            return not is_full and (not is_whole or self._fits(layout, line.cells))
        if layout.name and not line.name:
            return all(len(row) <= self._columns for row in line.cells.rows)
        return self._fits(layout, line.cells)

    def _begin(self, line: CardLine) -> TypedLayout:
        layout = self._open = TypedLayout(self._number, line.name)
        layout.label, layout.doubtful_name = self._label, line.doubtful_name
        self._label, self._indent, self._lines_of_prose = "", -1, 0
        return layout

    def _add_any_size(self, layout: TypedLayout, cells: Cells) -> None:
        part = TypedLayout(self._number)
        part.rows = cells.rows
        if not layout.rows:
            self._parts, part.label = [], layout.label
        self._parts.append(part)
        layout.rows += cells.rows
        if not self._are_rows(layout.rows) or (len(layout.rows) >= self._rows and not layout.name):
            self._close()

    def _add_to_grid(self, layout: TypedLayout, line: CardLine, is_whole: bool) -> None:
        cells, is_first = line.cells, not layout.rows
        # The top rows of two layouts would pass for one whole layout.
        is_wide = self._rows > 1 and len(cells.rows[0]) >= 2 * self._columns
        if line.is_under_names and is_wide and not layout.name:
            raise InputError(
                f"line {self._number}: these layouts seem to stand side by side. Put one under "
                "the other or, if the line above is a title, start it with #."
            )
        if cells.delimiter and cells.indent >= 0:
            self._check_indent(cells, layout)
        layout.has_empty_fields |= cells.padding > 0 or cells.indent > int(bool(line.doubtful_name))
        layout.rows += cells.rows
        if is_whole and is_first:
            self._close_whole_line(layout, cells)
        elif len(layout.rows) >= 2 * self._rows and not layout.name and self._are_rows(layout.rows):
            # These are two grids with no blank line between them.
            later = layout.rows[self._rows :]
            del layout.rows[self._rows :]
            self._close()
            self._open = TypedLayout(self._number - len(later) + 1)
            self._open.rows = later
        elif len(layout.rows) > 2 * MAX_CELLS:
            self._close()

    def _check_indent(self, cells: Cells, layout: TypedLayout) -> None:
        # Under a name, a row may start at the margin, or be lined up with tabs.
        is_free = layout.name != "" and (cells.delimiter == "\t" or cells.indent == 0)
        if self._indent not in (-1, cells.indent) and not is_free:
            cells.rows[0] = self._refuse(
                len(cells.rows[0]),
                f"line {self._number}: this row and the one above do not line up, so a cell "
                "is empty. Write ? for a face-down card.",
            )
        self._indent = cells.indent

    def _close_whole_line(self, layout: TypedLayout, cells: Cells) -> None:
        counts_up = cells.delimiter != "" and not layout.name and is_numbering(layout.cards())
        if counts_up and not self._numbered_cards and self._numbering is None:
            self._numbering, self._open = layout, None
        elif not (1 < len(layout.rows) < self._rows and self._are_rows(layout.rows)):
            self._close()

    def _close(self) -> None:
        layout, self._open = self._open, None
        if layout is None:
            return
        rows = layout.rows
        if not rows:
            if layout.name and not labels.is_heading(layout.name):
                fault = f"line {layout.line}: {quoted(layout.name)} has no cards"
                layout.rows = [self._refuse(1, fault)]
                self._done.append(layout)
            return
        if self._any_size and not layout.name and len(rows) < self._rows:
            self._done.extend(self._parts)
            return
        if len(rows) == self._rows + 1 and self._indent >= 0 and is_numbering(rows[0]):
            self._note(f"line {layout.line} is read as a header row")
            del rows[0]
        if len(rows[0]) == 1 < self._columns and all(len(row) == 1 for row in rows):
            layout.rows = [layout.cards()]
        self._numbering = None
        self._done.append(layout)
