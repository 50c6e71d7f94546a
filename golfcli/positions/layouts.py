"""One layout of a position as words, read and written.

The reader is strict. A layout is one line, `/` parts its rows, and every word must be a card.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golfcli.engine.bits import has
from golfcli.engine.cards import FIRST_CARD, GAP_NAME, HIDDEN_NAME
from golfcli.engine.rules import Layout, Rules
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text, read_phrase
from golfcli.notation.named_cards import mark_names
from golfcli.notation.rows import why_not_a_card
from golfcli.notation.typed import is_in_cell_order
from golfcli.words import counted, listed, printable, quoted

# Another player's face-down card that they have peeked at, or have drawn and kept, and the lowest
# card that they have thrown away since.
_SECRET = re.compile(r"\(\s*(seen|kept)(?:\s+over\s+(.+?))?\s*\)", re.IGNORECASE)
OUT = "out"


class Secret(NamedTuple):
    is_swapped_in: bool
    kept_over: str | None

    @property
    def word(self) -> str:
        over = f" over {self.kept_over}" if self.kept_over else ""
        return f"({'kept' if self.is_swapped_in else 'seen'}{over})"


def secret_in(word: str) -> Secret | None:
    found = _SECRET.fullmatch(word)
    return Secret(found[1].lower() == "kept", found[2]) if found else None


def read_layout(line: str, seat: int, rules: Rules) -> tuple[str, list[str]]:
    """A player's name, and a plain word for each cell: `7`, `?`, `.`, `(7)`, `(seen)`, `(kept)`.
    A player who is `out` has none."""
    name, _, text = plain_text(line).rpartition(":")
    name = printable(name.strip()) or (f"Player {seat + 1}" if seat else "You")
    if seat and text.strip().lower() == OUT:
        return name, []
    rows = [_cells(row, name, rules) for row in text.split("/")]
    words, grid = [word for row in rows for word in row], rules.layout
    if rules.resizes_layouts and is_in_cell_order(rows, grid):
        words += GAP_NAME * (grid.cells - len(words))
    elif [len(row) for row in rows] not in ([grid.cells], [grid.columns] * grid.rows):
        found = (
            f"rows of {listed(map(len, rows))}" if len(rows) > 1 else counted(len(words), "card")
        )
        raise InputError(
            f"{name}: found {found}, but {printable(rules.name)} has {counted(grid.rows, 'row')} "
            f"of {grid.columns}. Write each layout on one line, or in one pair of quotes, as in "
            f"'{example_layout(grid)}'.{' Write . for a gap.' * rules.resizes_layouts}"
        )
    if seat == 0 and any(map(secret_in, words)):
        raise InputError(f"{name}: write your own face-down card as (7), or as ? if you forgot it")
    return name, words


def _cells(row: str, place: str, rules: Rules) -> list[str]:
    words = []
    for index, part in enumerate(re.split(r"\(([^()]*)\)", row)):
        if index % 2 == 0:
            words += read_cards(part, place, rules)
        elif secret := secret_in(f"({part})"):
            over = secret.kept_over and read_one_card(secret.kept_over, place, rules)
            words.append(secret._replace(kept_over=over).word)
        elif (card := read_one_card(part, place, rules)) in (HIDDEN_NAME, GAP_NAME):
            raise InputError(f"{place}: brackets are for a face-down card that you have seen")
        else:
            words.append(f"({card})")
    return words


def card_in(word: str) -> str:
    return HIDDEN_NAME if secret_in(word) else word.strip("()")


def is_face_up(word: str) -> bool:
    return word != HIDDEN_NAME and not word.startswith("(")


def read_cards(text: str, place: str, rules: Rules) -> list[str]:
    cards = []
    for part in mark_names(plain_text(text), rules.deck).split(","):
        words, index = part.split(), 0
        while index < len(words):
            phrase = read_phrase(words, index)
            if phrase is None:
                raise InputError(f"{place}: {why_not_a_card(words[index])}")
            cards.append(phrase[0])
            index = phrase[1]
    return cards


def read_one_card(text: str, place: str, rules: Rules) -> str:
    cards = read_cards(text, place, rules)
    if len(cards) != 1:
        raise InputError(f"{place}: expected one card, but found {quoted(text)}")
    return cards[0]


def example_layout(grid: Layout) -> str:
    return in_rows(["7", *HIDDEN_NAME * (grid.cells - 1)], grid.columns)


def in_rows(words: Sequence[str], width: int) -> str:
    return " / ".join(" ".join(words[at : at + width]) for at in range(0, len(words), width))


def written_layout(view: View, seat: int, cards: Sequence[int]) -> str:
    private = view.face_down(seat) & ~view.unseen_by_owner(seat) if seat != view.seat else 0
    words = view.variant.pack.spell(cards)
    for cell, card in enumerate(cards):
        if card >= FIRST_CARD and has(view.face_down(seat), cell):
            words[cell] = f"({words[cell]})"
        elif has(private, cell):
            over, is_swapped_in = view.kept_over(seat, cell), has(view.swapped_in(seat), cell)
            if over or is_swapped_in or not has(view.procedure.dealt_peeks, cell):
                name = view.variant.pack.names[over] if over else None
                words[cell] = Secret(is_swapped_in, name).word
    return in_rows(words, view.variant.columns) or OUT
