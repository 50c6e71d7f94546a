"""A cell of any seat's layout as one number, and a short list of them."""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.aliases import Cell, CellMask, Place, Seat
from golfcli.engine.bits import filled
from golfcli.engine.rules import MAX_CELLS

NOWHERE: Final = -1
_CELL_BITS: Final = 4


def place_of(seat: Seat, cell: Cell) -> Place:
    return (seat << _CELL_BITS) | cell


def seat_at(place: Place) -> Seat:
    return place >> _CELL_BITS


def cell_at(place: Place) -> Cell:
    return place & ((1 << _CELL_BITS) - 1)


class Places:
    """In the order in which they were added."""

    def __init__(self) -> None:
        self.items: Final = filled(MAX_CELLS)
        self.size: i64 = 0

    def add(self, place: Place) -> None:
        self.items[self.size] = place
        self.size += 1

    def copy_from(self, other: "Places") -> None:
        self.size = 0
        for index in range(other.size):
            self.add(other.items[index])

    def cells_of(self, seat: Seat) -> CellMask:
        cells: CellMask = 0
        for index in range(self.size):
            if seat_at(self.items[index]) == seat:
                cells |= 1 << cell_at(self.items[index])
        return cells

    def as_list(self) -> list[int]:
        return [self.items[index] for index in range(self.size)]
