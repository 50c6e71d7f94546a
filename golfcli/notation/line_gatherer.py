"""Gathering layouts under rules that let them shrink and grow."""

from collections.abc import Callable

from golfcli.engine.rules import Layout
from golfcli.notation import labels
from golfcli.notation.gatherer import Gatherer
from golfcli.notation.rows import Cells
from golfcli.notation.typed import TypedLayout


class LineGatherer(Gatherer):
    """A line is a layout, however few its cards, unless it and the next lines make the dealt grid.
    Under a name, rows go on for as long as they are as wide as the grid."""

    def __init__(self, shape: Layout, note: Callable[[str], None], numbered_cards: bool) -> None:
        super().__init__(shape, note, numbered_cards)
        # The open layout's lines, each as the layout that it is if they do not make the grid.
        self._lines: list[TypedLayout] = []

    def _add(self, cells: Cells, name: str, doubtful_name: str = "") -> None:
        if self._open is not None and not self._continues(self._open, cells, name):
            self._close()
        layout = self._open or self._begin(name, doubtful_name)
        if not cells.rows:
            return
        self._seen_cards = True
        line = TypedLayout(self._number)
        line.rows = cells.rows
        if not layout.rows:
            self._lines, line.label = [], layout.label
        self._lines.append(line)
        layout.rows += cells.rows
        if not self._is_part(layout.rows) or (len(layout.rows) >= self._rows and not layout.name):
            self._close()

    def _continues(self, layout: TypedLayout, cells: Cells, name: str) -> bool:
        if name and name != layout.name:
            return False
        if layout.name and not name:
            return not layout.rows or all(len(row) <= self._columns for row in cells.rows)
        return not layout.rows or self._is_short(layout, cells)

    def _close(self) -> None:
        layout = self._open
        if layout is not None and not layout.name and 0 < len(layout.rows) < self._rows:
            self._open = None
            self._done.extend(self._lines)
        else:
            super()._close()

    def _blank_line(self) -> None:
        if self._open is not None and not self._open.name:
            self._close()

    def _is_caption(self, name: str, one_card: str) -> bool:
        return labels.is_caption_word(name)

    def _leading_name(self, text: str) -> tuple[str, str] | None:
        return labels.leading_name(text, 1)

    def _is_title_not_name(self, text: str, rest: str) -> bool:
        return labels.card_count(rest) == 1 and labels.is_caption_word(text)

    def _is_title_not_card(self, text: str) -> bool:
        return False

    def _is_inside_a_layout(self) -> bool:
        return False

    def _is_between_layouts(self) -> bool:
        return True

    def _is_one_too_many(self, cells: Cells) -> bool:
        return False
