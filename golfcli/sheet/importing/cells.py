"""The cells of a score table, and what each seems to hold."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.notation.dates import date_in
from golfcli.notation.heading_words import Role, is_numbered_seat, mentions, role_of
from golfcli.notation.labels import MAX_LINES_OF_PROSE, holds_cards, is_title
from golfcli.notation.spreadsheet import DASH, unguarded
from golfcli.notation.tables import Worksheet, check_size, closed_up
from golfcli.sheet.entries import EntryReader

_MAX_COLUMNS = 100
_DATE_OR_TIME = re.compile(r"\d+([-/.])\d+\1\d+([ T].*)?|\d+:\d\d.*|[$£€].*|.*[%$£€]")
_NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d+)?")
_STARRED = re.compile(r"([+-]?\d+) ?\*|\*([+-]?\d+)")
# Text with a digit and no word is a score, perhaps mistyped.
_FIGURES = re.compile(r"(?!.*[^\W\d]{2}).*\d.*", re.DOTALL)
_SHORT_SEAT = re.compile(r"(p|player|#)\d+", re.IGNORECASE)
_LABEL = re.compile(r"(\D*?)(\d{1,9})(?:\.0+|st|nd|rd|th)?(\D*)")
_AROUND_A_NAME = re.compile(
    r"(['’]s)?[ _:(-]+(scores?|points|pts)\)?$|^(scores?|points)[ _:-]+", re.I
)


class TableCell(NamedTuple):
    """`is_score` is true for a mistyped score too, which has no `value`. `marks` has any reason,
    such as being hidden, that a workbook gives why the cell's column or row is not a player's."""

    text: str = ""
    is_score: bool = False
    value: float | None = None
    has_star: bool = False
    line: int = 0
    marks: tuple[str, str] = ("", "")

    @property
    def name(self) -> str:
        return " ".join(self.text.split()).removesuffix(":")

    @property
    def is_words(self) -> bool:
        return bool(self.text) and not self.is_score

    @property
    def is_seat(self) -> bool:
        """Whether it is a name with a number in it, such as "Player 2" or "P2"."""
        return is_numbered_seat(self.name) or _SHORT_SEAT.fullmatch(self.name) is not None

    @property
    def is_name(self) -> bool:
        is_numbered = re.search(r"^\d|\b\d+$", self.text)
        return self.is_seat or (self.is_words and not is_numbered and not date_in(self.text))

    @property
    def player(self) -> str:
        return _player_in(self.name) if self.is_seat or not self.is_score else ""

    @property
    def number(self) -> int | None:
        """The number in a label such as "3", "3rd" or "Round 3"."""
        found = _LABEL.fullmatch(self.text)
        is_label = found and not self.text.startswith("-") and not date_in(self.text)
        return int(found[2]) if found and is_label else None

    @property
    def wording(self) -> str:
        """What the labels of like holes have in common."""
        return _LABEL.sub(r"\1\3", self.text).casefold().strip(" .:")


Cells = Sequence[TableCell]
Grid = Sequence[Cells]


@lru_cache(maxsize=1024)
def _player_in(heading: str) -> str:
    """Ann for "Ann" or "Ann score", and nobody for "Par" or "Ann total"."""
    is_total = mentions(heading, Role.TOTAL) or re.search(r"(?i)\b(running|cumulative)\b", heading)
    return "" if is_total or role_of(heading) else _AROUND_A_NAME.sub("", heading)


def read_cells(worksheet: Worksheet, reader: EntryReader) -> Grid:
    """Equally long rows, in which a run of blank columns is cut to one. Prose has none."""
    columns = closed_up({at for row in worksheet.rows for at, text in enumerate(row.cells) if text})
    width = max(columns.values(), default=-1) + 1
    check_size(len(worksheet.rows), width)
    read, rows = cache(lambda text: _read(text, reader)[:4]), []
    for index, (line, texts) in enumerate(worksheet.rows):
        rows.append([TableCell(line=line)] * width)
        for at, text in enumerate(texts):
            if text:
                marks = worksheet.marks.get((index, at), ("", ""))
                rows[-1][columns[at]] = TableCell(*read(text), line, marks)
        if index == MAX_LINES_OF_PROSE and not any(map(scores_in, rows)):
            return []
    return rows


def _read(text: str, reader: EntryReader) -> TableCell:
    text = re.sub(r"^(\*\*|__)(.+)\1$", r"\2", unguarded(text.strip(" \t\xa0\ufeff")))
    plain = plain_text(text)
    if not plain.strip():
        return TableCell()
    if plain == DASH:
        return TableCell(DASH, True)
    if starred := _STARRED.fullmatch(plain):
        return TableCell(starred[1] or starred[2], True, float(starred[1] or starred[2]), True)
    if _NUMBER.fullmatch(plain):
        return TableCell(text, True, float(plain.replace(",", ".")))
    if _DATE_OR_TIME.fullmatch(plain) or date_in(plain) == plain or plain.isalpha():
        return TableCell(text)
    try:
        entry = reader.entry(plain)
    except InputError:
        is_slip_in_cards = len(plain.split()) > 2 and holds_cards(plain) and not is_title(plain)
        return TableCell(text, bool(_FIGURES.fullmatch(plain)) or is_slip_in_cards)
    return TableCell(text, True, entry.score if entry else None)


def check_width(columns: int) -> None:
    if columns > _MAX_COLUMNS:
        raise InputError(f"a table has {_MAX_COLUMNS} players and other columns at most")


def filled(cells: Cells) -> list[TableCell]:
    return [cell for cell in cells if cell.text]


def scores_in(cells: Cells) -> int:
    return sum(cell.is_score for cell in cells)


def text_of(cells: Cells) -> str:
    return " ".join(cell.name for cell in cells if cell.text)
