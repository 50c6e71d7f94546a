"""The header row of a table of layouts."""

import re
from typing import Final, NamedTuple

from golfcli.notation.cards import plain_text
from golfcli.notation.heading_words import Role, role_of
from golfcli.notation.labels import holds_cards
from golfcli.notation.rows import is_like_a_card
from golfcli.notation.tables import split_fields

_MAX_COLUMNS: Final = 40


class Header(NamedTuple):
    """A table's header row: which column has the names, and which have no cards."""

    delimiter: str
    name_column: int | None
    other_columns: frozenset[int]

    @property
    def only_cards(self) -> bool:
        return self.name_column is None and not self.other_columns

    def is_name_then_cards(self, delimiter: str) -> bool:
        return self.delimiter == delimiter and self.name_column == 0 and not self.other_columns


def read_header(line: str, numbered_cards: bool) -> Header | None:
    """The header row that a line is, if it is one."""
    delimiter, fields = split_fields(plain_text(line))
    fields = fields if delimiter else line.split()
    labels = [re.sub(r"\.0+$|[\W_]", "", field).lower() for field in fields]
    roles = [role_of(field) for field in fields]
    names = [index for index, role in enumerate(roles) if role is Role.NAME]
    others = {at for at, role in enumerate(roles) if role not in (None, Role.NAME, Role.CARDS)}
    # No playing card is called 1, so whatever stands before 1, 2, 3 heads the names.
    if not (names or others or numbered_cards) and len(labels) > 4 and is_numbering(labels[1:]):
        names = [0]
    rest = [label for index, label in enumerate(labels) if label and index not in {*names, *others}]
    if not 0 < len(rest) < _MAX_COLUMNS or ":" in line:
        return None
    if not delimiter:
        return Header("", None, frozenset()) if names and is_numbering(rest) else None
    if not (is_numbering(rest) or _are_headings(rest, fields)):
        return None
    # A caption such as "Note,at the lake" must not hide the first column of the rows below.
    is_note = len(rest) < 2 and not (others and Role.CARDS in roles)
    if not names and (is_note or (not others and rest[0] == "1" == labels[0])):
        return None
    others |= {index for index in range(names[0] if names else 0) if not labels[index]}
    return Header(delimiter, names[0] if names else None, frozenset(others))


def _are_headings(labels: list[str], fields: list[str]) -> bool:
    words = [label for label in labels if not re.fullmatch(r"r\dc\d", label)]
    return not any(map(is_like_a_card, words)) and not any(map(holds_cards, fields))


def is_numbering(labels: list[str]) -> bool:
    """Whether labels count up from 1, as in `1 2 3` or `card1 card2 card3`, or run `a b c`."""
    prefix = labels[0].removesuffix("1")
    by_number = all(label == f"{prefix}{number}" for number, label in enumerate(labels, 1))
    return len(labels) > 1 and (by_number or "abcdefghijklmnop".startswith("".join(labels)))
