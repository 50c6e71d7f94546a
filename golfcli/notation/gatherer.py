"""Lines of typed or pasted text, gathered into layouts of the dealt size."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final

from golfcli.engine.rules import MAX_CELLS, Layout
from golfcli.errors import InputError
from golfcli.notation import labels, pasted
from golfcli.notation.header_row import Header, is_numbering, read_header
from golfcli.notation.quick_rows import dressed_cells, quick_cells, read_cells
from golfcli.notation.rows import (
    Cells,
    EmptyCellError,
    NotCardsError,
    apparent_widths,
    read_any_cells,
)
from golfcli.notation.tables import is_ruled, split_fields
from golfcli.notation.typed import TypedLayout, unreadable_row
from golfcli.words import counted, quoted

_NAME_AND_REST: Final = re.compile(r"([^\W\d]+(?: [^\W\d]{3,})?)([:,;\t ])(.*)")


class Gatherer:
    def __init__(self, shape: Layout, note: Callable[[str], None], numbered_cards: bool) -> None:
        self._rows: Final = shape.rows
        self._columns: Final = shape.columns
        self._cells: Final = shape.cells
        self._note: Final = note
        self._numbered_cards: Final = numbered_cards
        self._done: Final[list[TypedLayout]] = []
        self._open: TypedLayout | None = None
        self._label = ""
        self._header: Header | None = None
        self._header_words: list[str] = []
        self._text_above = ""
        self._indent = -1
        self._numbering: TypedLayout | None = None
        self._seen_cards = False
        self._number = 0
        self._lines_of_prose = 0
        self._keeps_going = False

    def gather(self, lines: Iterable[str], keeps_going: bool) -> Iterator[TypedLayout]:
        """With `keeps_going`, a bad line raises nothing, but is one of its layout's `faults`."""
        self._keeps_going = keeps_going
        for line in lines:
            self._number += 1
            self._read(line)
            self._number += line.count("\n")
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

    def _read(self, line: str) -> None:
        if self._seen_cards and (
            self._quick_cards(line) or self._quick_name_and_cards(line) or self._quick_dressed(line)
        ):
            return
        text = pasted.without_list_mark(pasted.without_total(pasted.without_comment(line)))
        if is_ruled(text):
            self._ruled_line(text)
        elif not text.strip(' \t,;|"\xa0\ufeff'):
            if not line.lstrip().startswith("#"):
                self._blank_line()
        else:
            try:
                self._text_line(self._without_time(text))
            except NotCardsError as error:
                self._bad_line(text, f"line {self._number}: {error}")
            self._text_above = text

    def _refuse(self, width: int, fault: str) -> list[str]:
        if not self._keeps_going:
            raise InputError(fault) from None
        return unreadable_row(width, fault)

    def _bad_line(self, text: str, fault: str) -> None:
        name, rest = labels.name_before_colon(text) or labels.apparent_name(text)
        cells = Cells([self._refuse(width, fault) for width in apparent_widths(rest)])
        self._add(cells, "" if labels.is_row_label(name) else name)

    def _without_time(self, text: str) -> str:
        """A line of a chat as a name and cards, or as a title if it is only talk."""
        message = pasted.chat_message(text)
        if message is None:
            return text
        name, said = message
        is_talk = not labels.holds_cards(said) and labels.is_title(said)
        return f"{name} {said.replace(':', ' ')}" if is_talk else f"{name}: {said}"

    def _quick_cards(self, line: str) -> bool:
        """The short cuts for streams read the plainest lines, just as the full reader would."""
        cells = quick_cells(line) if self._header is None or self._header.only_cards else None
        if cells is None or labels.may_begin_with_a_name(line):
            return False
        self._add(cells, "")
        return True

    def _quick_name_and_cards(self, line: str) -> bool:
        found = _NAME_AND_REST.fullmatch(line)
        if found is None:
            return False
        name, separator, rest = found.groups()
        cells, header = quick_cells(rest), self._header
        if cells is None or len(cells.rows[0]) < 3 or not labels.is_surely_a_name(name):
            return False
        if header is None and separator == ":":
            cells.indent = -1
            self._add(cells, name)
        elif separator != (cells.delimiter or " "):
            return False
        elif header is None:
            cells.indent = 1 if cells.delimiter else 0
            self._add(cells, name, name)
        elif header.is_name_then_cards(separator) and not self._repeats_header(line):
            self._add(cells, name)
        else:
            return False
        return True

    def _quick_dressed(self, line: str) -> bool:
        """Cards in brackets or words, after any name and colon."""
        name, colon, rest = line.rpartition(":")
        if self._header is not None or (colon and not labels.is_surely_a_name(name)):
            return False
        if pasted.may_have_more_than_cards(rest) or labels.is_jack_a_name(rest):
            return False
        try:
            cells = dressed_cells(rest) or read_any_cells(rest)
        except NotCardsError:
            return False
        if sum([len(row) for row in cells.rows]) < 2 or self._is_one_too_many(cells):
            return False
        if colon:
            cells.indent = -1
        self._add(cells, name)
        return True

    def _blank_line(self) -> None:
        # Rows that stand apart, as double spacing leaves them, still make one grid.
        layout = self._open
        if layout is not None and not (
            len(layout.rows) < self._rows and self._is_part(layout.rows)
        ):
            self._close()

    def _is_part(self, rows: list[list[str]]) -> bool:
        return all(len(row) == self._columns for row in rows)

    def _ruled_line(self, text: str) -> None:
        """In a Markdown table, the row above the rule may just number the columns."""
        layout = self._open
        if layout is None or "|" not in text or self._numbered_cards:
            return
        if len(layout.rows) == 1 and is_numbering(layout.rows[0]):
            layout.rows.clear()

    def _repeats_header(self, text: str) -> bool:
        return text.lower().split() == self._header_words

    def _text_line(self, text: str) -> None:
        if self._repeats_header(text):
            return
        header = None if self._seen_cards else read_header(text, self._numbered_cards)
        if header is not None:
            self._header, self._header_words = header, text.lower().split()
            return
        if self._header is not None and self._table_row(text, self._header):
            return
        named = labels.name_before_colon(text)
        if labels.is_dated_title(text):
            self._title(text)
        elif named is None:
            self._line_without_colon(text)
        else:
            self._line_with_colon(text, named[0], named[1])

    def _table_row(self, text: str, header: Header) -> bool:
        delimiter, column = header.delimiter, header.name_column
        if not delimiter or delimiter not in text or header.only_cards:
            return False
        fields = split_fields(text, delimiter)[1]
        if (
            sum(1 for field in fields if field.strip()) == 1
            and self._seen_cards
            and len(text.split()) > 2
        ):
            return False  # a footnote
        name = (
            labels.tidy_name(fields[column]) if column is not None and column < len(fields) else ""
        )
        if labels.is_total(name):
            return True
        kept = [
            each
            for at, each in enumerate(fields)
            if at != column and at not in header.other_columns
        ]
        cells = read_cells(delimiter.join([*kept, ""]) if len(kept) > 1 else "".join(kept))
        cells.padding = max(0, cells.padding - 1)
        if cells.indent or not cells.rows:
            raise EmptyCellError("the first cell is empty. Write ? for a face-down card.")
        self._add(cells, name)
        return True

    def _line_with_colon(self, text: str, name: str, rest: str) -> None:
        if labels.is_json_key(name, text):
            raise NotCardsError(
                "this is a JSON object. Give just its list of cards, or 'Ann: 3 Q 9 / 2 K A'."
            )
        if labels.card_count(name) > 2:
            raise NotCardsError(f"{quoted(name)} stands before a colon, but looks like cards")
        try:
            cells = read_cells(rest)
        except NotCardsError:
            if self._seen_cards or not labels.is_title(text) or not labels.is_caption(name, rest):
                raise
            return
        if sum(len(row) for row in cells.rows) == 1 and self._is_caption(name, rest):
            return
        if labels.is_row_label(name):
            name = ""
        cells.indent = -1
        self._add(cells, name)

    def _line_without_colon(self, text: str) -> None:
        named = self._leading_name(text)
        try:
            cells = read_cells(text)
        except EmptyCellError:
            if named is None:
                raise
        except NotCardsError:
            if named is None or self._is_title_not_name(text, named[1]):
                self._title(text)
                return
        else:
            count = sum(len(row) for row in cells.rows)
            if count == 1 and self._is_title_not_card(text):
                self._title(text)
                return
            # Jack and Ace are names only where the cards after them are complete without them.
            if named is None or not self._is_one_too_many(cells):
                if named is not None and labels.is_jack_a_name(text) and self._is_between_layouts():
                    raise NotCardsError(
                        f"'Jack' could be a card, or a player with {counted(count - 1, 'card')}. "
                        "Write J for the card, or 'Jack:' for the name."
                    )
                self._add(cells, "")
                return
        assert named is not None
        cells = read_cells(named[1])
        self._add(cells, "" if labels.is_row_label(named[0]) else named[0], named[0])

    def _is_caption(self, name: str, one_card: str) -> bool:
        return self._columns > 1 and labels.is_caption(name, one_card)

    def _leading_name(self, text: str) -> tuple[str, str] | None:
        return labels.leading_name(text, 2)

    def _is_title_not_card(self, text: str) -> bool:
        return self._is_between_layouts() and labels.is_title(text)

    def _is_inside_a_layout(self) -> bool:
        return self._open is not None and 0 < len(self._open.rows) < self._rows

    def _is_between_layouts(self) -> bool:
        layout = self._open
        is_done = layout is None or (len(layout.rows) == self._rows and self._is_part(layout.rows))
        return is_done and self._columns > 1

    def _is_one_too_many(self, cells: Cells) -> bool:
        first = len(cells.rows[0]) - 1
        return first == self._columns or (first == self._cells and len(cells.rows) == 1)

    def _is_title_not_name(self, text: str, rest: str) -> bool:
        fewest = 3 if labels.is_caption_word(text) else min(self._columns, 3)
        return labels.card_count(rest) < fewest and labels.is_title(text)

    def _title(self, text: str) -> None:
        """Note a line of prose, or raise the reason that it is not cards."""
        layout = self._open
        if self._is_inside_a_layout() or not labels.is_title(text):
            # Blame the slip among the cards, not the name before them.
            read_cells(labels.apparent_name(text)[1])
            read_cells(text)
        if layout is not None and layout.rows:
            self._close()
        self._label = labels.tidy_name(text)
        self._lines_of_prose += 1
        if self._lines_of_prose > labels.MAX_LINES_OF_PROSE:
            raise NotCardsError(f"found no cards in {labels.MAX_LINES_OF_PROSE} lines of text")

    def _add(self, cells: Cells, name: str, doubtful_name: str = "") -> None:
        is_whole = len(cells.rows) > 1 or (
            len(cells.rows) == 1 and len(cells.rows[0]) >= self._cells
        )
        layout = self._open
        if layout is not None:
            continues = name == layout.name and len(layout.rows) < self._rows
            if (name and not continues) or (
                is_whole and layout.rows and not self._is_short(layout, cells)
            ):
                self._close()
        layout = self._open or self._begin(name, doubtful_name)
        if not cells.rows:
            return
        if not self._seen_cards and not layout.name:
            self._refuse_side_by_side(cells)
        self._seen_cards = True
        if cells.delimiter and cells.indent >= 0:
            self._check_indent(cells, layout)
        layout.has_empty_fields |= cells.padding > 0 or cells.indent > (1 if doubtful_name else 0)
        is_first = not layout.rows
        layout.rows += cells.rows
        if is_whole and is_first:
            self._close_whole_line(layout, cells)
        elif len(layout.rows) >= 2 * self._rows and not layout.name and self._is_part(layout.rows):
            self._split(layout)
        elif len(layout.rows) > 2 * MAX_CELLS:
            self._close()

    def _refuse_side_by_side(self, first: Cells) -> None:
        """The top rows of two layouts would pass for one whole layout."""
        is_wide = self._rows > 1 and len(first.rows[0]) >= 2 * self._columns
        if is_wide and labels.are_names_side_by_side(self._text_above, self._columns):
            raise InputError(
                f"line {self._number}: these layouts seem to stand side by side. Put one under "
                "the other or, if the line above is a title, start it with #."
            )

    def _is_short(self, layout: TypedLayout, cells: Cells) -> bool:
        """Whether the rows so far and these rows together make one grid."""
        return len(layout.rows) + len(cells.rows) <= self._rows and self._is_part(
            layout.rows + cells.rows
        )

    def _begin(self, name: str, doubtful_name: str) -> TypedLayout:
        layout = TypedLayout(self._number, name)
        layout.label = self._label
        layout.doubtful_name = doubtful_name
        self._label = ""
        self._indent = -1
        self._lines_of_prose = 0
        self._open = layout
        return layout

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
            # `1,2,3,4,5,6` cannot be playing cards. It is a header if anything follows it.
            self._numbering = layout
            self._open = None
        elif (
            len(layout.rows) == 1
            or len(layout.rows) >= self._rows
            or not self._is_part(layout.rows)
        ):
            self._close()

    def _split(self, layout: TypedLayout) -> None:
        """Grids with no blank line between them."""
        later = layout.rows[self._rows :]
        del layout.rows[self._rows :]
        self._close()
        self._open = TypedLayout(self._number - len(later) + 1)
        self._open.rows = later

    def _close(self) -> None:
        layout, self._open = self._open, None
        if layout is None:
            return
        if not layout.rows:
            if layout.name and not labels.is_heading(layout.name):
                fault = f"line {layout.line}: {quoted(layout.name)} has no cards"
                layout.rows = [self._refuse(1, fault)]
                self._done.append(layout)
            return
        if (
            len(layout.rows) == self._rows + 1
            and self._indent >= 0
            and is_numbering(layout.rows[0])
        ):
            self._note(f"line {layout.line} is read as a header row")
            del layout.rows[0]
        if len(layout.rows[0]) == 1 < self._columns and all(len(row) == 1 for row in layout.rows):
            layout.rows = [layout.cards()]
        self._numbering = None
        self._done.append(layout)
