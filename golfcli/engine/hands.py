"""Where cards lie: a player's layout, with who has seen each card, and the two piles."""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.bits import filled, has
from golfcli.engine.cards import HIDDEN

# Sixteen seats and the onlooker.
EVERYONE: Final = 0x1FFFF


class Hand:
    """One player's layout. The masks have a bit for each cell; `seen_by` has one for each seat."""

    def __init__(self, cells: i64) -> None:
        self.cards: Final = filled(cells)
        self.seen_by: Final = filled(cells)
        self.present: i64 = 0
        self.face_down: i64 = 0
        self.swapped_in: i64 = 0
        self.turns: i64 = 0
        self.patterns_removed: i64 = 0

    def turn_up(self, cell: i64) -> None:
        self.face_down &= ~(1 << cell)
        self.seen_by[cell] = EVERYONE

    def unseen_by(self, seat: i64) -> i64:
        unseen: i64 = 0
        for cell in range(len(self.cards)):
            if not has(self.seen_by[cell], seat):
                unseen |= 1 << cell
        return unseen


class Pile:
    """A pile with its top card last."""

    def __init__(self, capacity: i64) -> None:
        self.cards: Final = filled(capacity)
        self.size: i64 = 0

    def push(self, card: i64) -> None:
        self.cards[self.size] = card
        self.size += 1

    def pop(self) -> i64:
        self.size -= 1
        return self.cards[self.size]

    def top(self) -> i64:
        return self.cards[self.size - 1] if self.size else HIDDEN

    def bottom_up(self) -> list[int]:
        return [self.cards[index] for index in range(self.size)]
