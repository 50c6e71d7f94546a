"""The cells of a score table, and what each seems to hold."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.notation.headings import is_numbered_seat
from golfcli.notation.labels import holds_cards, is_title
from golfcli.notation.spreadsheet import DASH, unguarded
from golfcli.sheet.entries import EntryReader

_DATE_OR_TIME = re.compile(r"\d+([-/.])\d+\1\d+([ T].*)?|\d+/\d+|\d+:\d\d.*|[$£€].*|.*[%$£€]")
_NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d+)?")
# No word, but a digit: a score, or a slip for one.
_FIGURES = re.compile(r"(?!.*[^\W\d]{2}).*\d.*", re.DOTALL)
_SHORT_SEAT = re.compile(r"(p|player|#)\d+", re.IGNORECASE)
_LABEL = re.compile(r"(\D*?)(\d{1,9})(?:\.0+|st|nd|rd|th)?(\D*)")


class Cell(NamedTuple):
    """`is_score` holds for a mistyped score too, which has no `value`."""

    line: int
    text: str = ""
    is_score: bool = False
    value: float | None = None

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
        return self.is_seat or (self.is_words and not re.search(r"^\d|\b\d+$", self.text))

    @property
    def number(self) -> int | None:
        """The number in a label such as "3", "3rd" or "Round 3"."""
        found = _LABEL.fullmatch(self.text)
        return int(found[2]) if found and not self.text.startswith("-") else None

    @property
    def wording(self) -> str:
        """What the labels of like holes have in common."""
        return _LABEL.sub(r"\1\3", self.text).casefold().strip(" .:")


Cells = Sequence[Cell]


def read_cell(line: int, text: str, reader: EntryReader) -> Cell:
    text = re.sub(r"^(\*\*|__)(.+)\1$", r"\2", unguarded(text.strip(" \t\xa0\ufeff")))
    plain = plain_text(text)
    if not plain.strip():
        return Cell(line)
    if plain == DASH:
        return Cell(line, DASH, True)
    if _NUMBER.fullmatch(plain):
        return Cell(line, text, True, float(plain.replace(",", ".")))
    if _DATE_OR_TIME.fullmatch(plain) or plain.isalpha():
        return Cell(line, text)
    try:
        entry = reader.entry(plain)
    except InputError:
        is_slip_in_cards = len(plain.split()) > 2 and holds_cards(plain) and not is_title(plain)
        return Cell(line, text, bool(_FIGURES.fullmatch(plain)) or is_slip_in_cards)
    return Cell(line, text, True, entry.score if entry else None)


def filled(cells: Cells) -> list[Cell]:
    return [cell for cell in cells if cell.text]


def scores_in(cells: Cells) -> int:
    return sum(cell.is_score for cell in cells)


def counts_from_one(cells: Cells) -> int:
    """How many of these labels are 1, 2, 3 and so on, with any others between them."""
    count = 0
    for cell in cells:
        count += cell.number == count + 1
    return count


def is_close(value: float, expected: float) -> bool:
    """An average may be rounded."""
    return abs(value - expected) <= (0 if expected == int(expected) else 0.5)
