"""Short cuts for streams. They read a line just as `read_any_cells` would, or else give None."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from golfcli.notation.cards import RANK_BY_WORD, read_card
from golfcli.notation.rows import (
    Cells,
    NotCardsError,
    is_spelled,
    read_any_cells,
    with_lists_as_rows,
)

_LONGEST_SHORT_CARD: Final = len(" 10H ")
_LONGEST_DRESSED_CARD: Final = 40
# Stands for " of ", so that "ace of spades" is one word.
_OF: Final = "\0"
# Words whose meaning may depend on their neighbours.
_DEPENDS_ON_PLACE: Final = re.compile(r"[|*_]|[\])]\.|\w-|\( *[0-9]|[0-9] *\)")
_LETTER_A: Final = re.compile(r"\b[aA]\b")


def read_cells(text: str) -> Cells:
    """The cards of a line, or `NotCardsError` with the first thing that is not one."""
    quick = quick_cells(text)
    return quick if quick is not None and len(quick.rows[0]) > 1 else read_any_cells(text)


def quick_cells(line: str) -> Cells | None:
    """For a line that has only short cards and separators."""
    return _cells(line, _short_card)


def dressed_cells(line: str) -> Cells | None:
    """For cards in brackets, quotes or words, if there is one between each two separators."""
    if _OF in line or not line.isascii():
        return None
    cells = _cells(with_lists_as_rows(line).replace(" of ", _OF), _dressed_card)
    if cells is None or len(cells.rows[0]) < 2:
        return None
    may_have_article = not cells.delimiter or cells.delimiter == ";"
    if may_have_article and _LETTER_A.search(line) and is_spelled(line):
        return None
    return cells


def _cells(line: str, card_of: Callable[[str], str | None]) -> Cells | None:
    comma = "," if "," in line else ""
    delimiter = "\t" if "\t" in line else ";" if ";" in line else comma
    rows = _rows(line, "/", delimiter, card_of)
    if rows is None and delimiter == ";":
        rows = _rows(line, ";", comma, card_of)
        if rows is not None and min([len(row) for row in rows]) < 2:
            return None
    return None if rows is None else Cells(rows, delimiter)


def _rows(
    line: str, between_rows: str, between_cards: str, card_of: Callable[[str], str | None]
) -> list[list[str]] | None:
    rows: list[list[str]] = []
    for part in line.split(between_rows):
        row: list[str] = []
        for word in part.split(between_cards) if between_cards else part.split():
            card = card_of(word)
            if card is None:
                return None
            row.append(card)
        if not row:
            return None
        rows.append(row)
    return rows


@lru_cache(maxsize=4096)
def _short_card(word: str) -> str | None:
    if len(word) > _LONGEST_SHORT_CARD or word.strip().lower() in RANK_BY_WORD:
        return None
    return read_card(word.strip(" "))


@lru_cache(maxsize=4096)
def _dressed_card(word: str) -> str | None:
    """The one card that a word is, whatever stands around it."""
    text = word.replace(_OF, " of ")
    if len(text) > _LONGEST_DRESSED_CARD or text.count('"') % 2 or _DEPENDS_ON_PLACE.search(text):
        return None
    try:
        cells = read_any_cells(text)
    except NotCardsError:
        return None
    is_one = len(cells.rows) == 1 and len(cells.rows[0]) == 1 and not cells.delimiter
    return cells.rows[0][0] if is_one else None
