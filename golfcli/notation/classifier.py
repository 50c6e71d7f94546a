"""What one line of typed or pasted text is: cards, a title, a blank, or something to skip."""

import re
from enum import Enum, auto
from typing import Final

from golfcli.engine.rules import Rules
from golfcli.notation import labels, pasted
from golfcli.notation.header_row import Header, read_header
from golfcli.notation.quick_rows import dressed_cells, quick_cells, read_cells
from golfcli.notation.rows import (
    Cells,
    EmptyCellError,
    NotCardsError,
    apparent_widths,
    read_any_cells,
)
from golfcli.notation.tables import is_ruled, split_fields
from golfcli.notation.typed import unreadable_row
from golfcli.words import counted, quoted

_NAME_AND_REST: Final = re.compile(r"([^\W\d]+(?: [^\W\d]{3,})?)([:,;\t ])(.*)")


class CardLine:
    """Cards, a name, or both. A `doubtful_name` was taken for a name without a colon."""

    def __init__(self, cells: Cells, name: str = "", doubtful_name: str = "") -> None:
        self.cells: Final = cells
        self.name: Final = name
        self.doubtful_name: Final = doubtful_name
        # Why the line cannot be read. Its cells then only hold its place.
        self.fault = ""
        # Whether it is the first, and stands under names that are far apart.
        self.is_under_names = False


class Title:
    def __init__(self, text: str) -> None:
        self.text: Final = text


class Spacer(Enum):
    BLANK = auto()
    # The line under a Markdown table's headings.
    TABLE_RULE = auto()
    # A comment, a header row, a caption or a row of totals.
    SKIPPED = auto()


class Progress(Enum):
    """How far the layout above the line has got."""

    BETWEEN_LAYOUTS = auto()
    ROWS_MISSING = auto()
    # It has only a name, or rows that do not make the grid.
    IRREGULAR = auto()


def unreadable_line(text: str, fault: str) -> CardLine:
    name, rest = labels.name_before_colon(text) or labels.apparent_name(text)
    cells = Cells([unreadable_row(width, fault) for width in apparent_widths(rest)])
    line = CardLine(cells, "" if labels.is_row_label(name) else name)
    line.fault = fault
    return line


class LineClassifier:
    """Under rules that let layouts shrink, one card can be a layout, so less is taken for prose."""

    def __init__(self, rules: Rules) -> None:
        self._columns: Final = rules.layout.columns
        self._cells: Final = rules.layout.cells
        self._any_size: Final = rules.resizes_layouts
        self._numbered_cards: Final = rules.deck.cards is not None
        self._header: Header | None = None
        self._header_words: list[str] = []
        self._text_above = ""
        self._has_seen_cards = False
        self._progress = Progress.BETWEEN_LAYOUTS

    def quickly(self, line: str) -> CardLine | None:
        """For the plainest lines of a stream, the same as `classify` but faster. Else None."""
        if not self._has_seen_cards:
            return None
        return self._only_cards(line) or self._name_and_cards(line) or self._dressed_cards(line)

    def classify(self, line: str, number: int, progress: Progress) -> CardLine | Title | Spacer:
        if not line:
            return Spacer.BLANK
        text = pasted.without_list_mark(pasted.without_total(pasted.without_comment(line)))
        if is_ruled(text):
            return Spacer.TABLE_RULE if "|" in text else Spacer.SKIPPED
        if not text.strip(' \t,;|"\xa0\ufeff'):
            return Spacer.SKIPPED if line.lstrip().startswith("#") else Spacer.BLANK
        self._progress = progress
        try:
            found = self._text(_without_time(text))
        except NotCardsError as error:
            found = unreadable_line(text, f"line {number}: {error}")
        if isinstance(found, CardLine) and found.cells.rows and not self._has_seen_cards:
            self._has_seen_cards = True
            found.is_under_names = labels.are_names_side_by_side(self._text_above, self._columns)
        self._text_above = text
        return found

    def _only_cards(self, line: str) -> CardLine | None:
        cells = quick_cells(line) if self._header is None or self._header.only_cards else None
        return None if cells is None or labels.may_begin_with_a_name(line) else CardLine(cells)

    def _name_and_cards(self, line: str) -> CardLine | None:
        found = _NAME_AND_REST.fullmatch(line)
        if found is None:
            return None
        name, separator, rest = found.groups()
        cells, header = quick_cells(rest), self._header
        if cells is None or len(cells.rows[0]) < 3 or not labels.is_surely_a_name(name):
            return None
        if header is None and separator == ":":
            cells.indent = -1
            return CardLine(cells, name)
        if separator != (cells.delimiter or " "):
            return None
        if header is None:
            cells.indent = 1 if cells.delimiter else 0
            return CardLine(cells, name, name)
        is_row = header.is_name_then_cards(separator) and not self._repeats_header(line)
        return CardLine(cells, name) if is_row else None

    def _dressed_cards(self, line: str) -> CardLine | None:
        """Cards in brackets or words, after any name and colon."""
        name, colon, rest = line.rpartition(":")
        if self._header is not None or (colon and not labels.is_surely_a_name(name)):
            return None
        if pasted.may_have_more_than_cards(rest) or labels.is_jack_a_name(rest):
            return None
        try:
            cells = dressed_cells(rest) or read_any_cells(rest)
        except NotCardsError:
            return None
        if cells.count() < 2 or self._is_one_too_many(cells):
            return None
        if colon:
            cells.indent = -1
        return CardLine(cells, name)

    def _repeats_header(self, text: str) -> bool:
        return text.lower().split() == self._header_words

    def _text(self, text: str) -> CardLine | Title | Spacer:
        if self._repeats_header(text):
            return Spacer.SKIPPED
        header = None if self._has_seen_cards else read_header(text, self._numbered_cards)
        if header is not None:
            self._header, self._header_words = header, text.lower().split()
            return Spacer.SKIPPED
        if self._header is not None and (row := self._table_row(text, self._header)):
            return row
        if labels.is_dated_title(text):
            return self._title(text)
        named = labels.name_before_colon(text)
        return self._without_colon(text) if named is None else self._with_colon(text, *named)

    def _table_row(self, text: str, header: Header) -> CardLine | Spacer | None:
        delimiter, column = header.delimiter, header.name_column
        if not delimiter or delimiter not in text or header.only_cards:
            return None
        fields = split_fields(text, delimiter)[1]
        is_one_field = sum(1 for field in fields if field.strip()) == 1
        if is_one_field and self._has_seen_cards and len(text.split()) > 2:
            return None  # a footnote
        has_name = column is not None and column < len(fields)
        name = labels.tidy_name(fields[column or 0]) if has_name else ""
        if labels.is_total(name):
            return Spacer.SKIPPED
        kept = [f for at, f in enumerate(fields) if at != column and at not in header.other_columns]
        cells = read_cells(delimiter.join([*kept, ""]) if len(kept) > 1 else "".join(kept))
        cells.padding = max(0, cells.padding - 1)
        if cells.indent or not cells.rows:
            raise EmptyCellError("the first cell is empty. Write ? for a face-down card.")
        return CardLine(cells, name)

    def _with_colon(self, text: str, name: str, rest: str) -> CardLine | Spacer:
        if labels.is_json_key(name, text):
            raise NotCardsError(
                "this is a JSON object. Give just its list of cards, or 'Ann: 3 Q 9 / 2 K A'."
            )
        if labels.card_count(name) > 2:
            raise NotCardsError(f"{quoted(name)} stands before a colon, but looks like cards")
        try:
            cells = read_cells(rest)
        except NotCardsError:
            if self._has_seen_cards or not (
                labels.is_title(text) and labels.is_caption(name, rest)
            ):
                raise
            return Spacer.SKIPPED
        if cells.count() == 1 and self._is_caption(name, rest):
            return Spacer.SKIPPED
        cells.indent = -1
        return CardLine(cells, "" if labels.is_row_label(name) else name)

    def _without_colon(self, text: str) -> CardLine | Title:
        named = labels.leading_name(text, 1 if self._any_size else 2)
        is_between = self._progress is Progress.BETWEEN_LAYOUTS
        try:
            cells = read_cells(text)
        except EmptyCellError:
            if named is None:
                raise
        except NotCardsError:
            if named is None or self._is_title_not_name(text, named[1]):
                return self._title(text)
        else:
            if cells.count() == 1 and is_between and not self._any_size and labels.is_title(text):
                return self._title(text)
            # Jack and Ace are names only where the cards after them are complete without them.
            if named is None or not self._is_one_too_many(cells):
                if named is not None and labels.is_jack_a_name(text) and is_between:
                    rest = counted(cells.count() - 1, "card")
                    raise NotCardsError(
                        f"'Jack' could be a card, or a player with {rest}. Write J for the card, "
                        "or 'Jack:' for the name."
                    )
                return CardLine(cells)
        name, rest = named
        return CardLine(read_cells(rest), "" if labels.is_row_label(name) else name, name)

    def _is_caption(self, name: str, one_card: str) -> bool:
        if self._any_size:
            return labels.is_caption_word(name)
        return self._columns > 1 and labels.is_caption(name, one_card)

    def _is_one_too_many(self, cells: Cells) -> bool:
        first = len(cells.rows[0]) - 1
        fits = first == self._columns or (first == self._cells and len(cells.rows) == 1)
        return fits and not self._any_size

    def _is_title_not_name(self, text: str, rest: str) -> bool:
        count, has_caption_word = labels.card_count(rest), labels.is_caption_word(text)
        if self._any_size:
            return count == 1 and has_caption_word
        return count < (3 if has_caption_word else min(self._columns, 3)) and labels.is_title(text)

    def _title(self, text: str) -> Title:
        """If the text is no prose, this raises the reason that it is not cards."""
        if self._progress is Progress.ROWS_MISSING or not labels.is_title(text):
            # Blame the slip among the cards, not the name before them.
            read_cells(labels.apparent_name(text)[1])
            read_cells(text)
        return Title(text)


def _without_time(text: str) -> str:
    """A line of a chat as a name and cards, or as a title if it is only talk."""
    message = pasted.chat_message(text)
    if message is None:
        return text
    name, said = message
    is_talk = not labels.holds_cards(said) and labels.is_title(said)
    return f"{name} {said.replace(':', ' ')}" if is_talk else f"{name}: {said}"
