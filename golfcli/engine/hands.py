"""Where cards lie: a player's layout, and the discard pile."""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.aliases import Cell, CellMask, Serial
from golfcli.engine.bits import filled
from golfcli.engine.dealt import GAP_SERIAL, NO_SERIAL
from golfcli.engine.rules import MAX_CELLS


class Hand:
    """One player's layout of `size` cells, with room for the most that any layout can have."""

    def __init__(self) -> None:
        self.serials: Final = filled(MAX_CELLS)
        self.size: i64 = 0
        self.present: CellMask = 0
        self.face_down: CellMask = 0
        self.swapped_in: CellMask = 0
        self.turns: i64 = 0
        # A bit for each pattern that has removed cards from it.
        self.patterns_removed: i64 = 0

    def clear(self) -> None:
        self.size = self.present = self.face_down = self.swapped_in = 0
        self.turns = self.patterns_removed = 0

    def copy_from(self, other: "Hand") -> None:
        for cell in range(other.size):
            self.serials[cell] = other.serials[cell]
        self.size = other.size
        self.present = other.present
        self.face_down = other.face_down
        self.swapped_in = other.swapped_in
        self.turns = other.turns
        self.patterns_removed = other.patterns_removed

    def lift(self, cell: Cell) -> Serial:
        """Take a card out, and leave a gap."""
        serial, rest = self.serials[cell], ~(1 << cell)
        self.serials[cell] = GAP_SERIAL
        self.present &= rest
        self.face_down &= rest
        self.swapped_in &= rest
        return serial

    def lay(self, cell: Cell, serial: Serial, is_face_down: bool) -> None:
        """Put a card into a gap or a new cell."""
        self.serials[cell] = serial
        self.size = max(self.size, cell + 1)
        self.present |= 1 << cell
        if is_face_down:
            self.face_down |= 1 << cell


class Pile:
    """A pile with its top card last."""

    def __init__(self, capacity: i64) -> None:
        self.serials: Final = filled(capacity)
        self.size: i64 = 0

    def copy_from(self, other: "Pile") -> None:
        for index in range(other.size):
            self.serials[index] = other.serials[index]
        self.size = other.size

    def push(self, serial: Serial) -> None:
        self.serials[self.size] = serial
        self.size += 1

    def pop(self) -> Serial:
        self.size -= 1
        return self.serials[self.size]

    def top(self) -> Serial:
        if self.size == 0:
            return NO_SERIAL
        return self.serials[self.size - 1]
