"""The baseline rating of a layout: its score, with each unseen card at the deck's mean value.

Ratings are multiplied by the size of the pack, which keeps them exact.
"""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.aliases import NOBODY, Card, Cell, CellMask, Seat
from golfcli.engine.bits import filled, has, lowest_bit
from golfcli.engine.cards import GAP, HIDDEN
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

NO_GAIN: Final = -(1 << 56)
_LAST_CELL: Final = 15
_CELL_BITS: Final = 4
NO_SWAP: Final = NO_GAIN << _CELL_BITS


def swap_of(gain: i64, cell: Cell) -> i64:
    """A swap as one number, highest for the largest gain and then the lowest cell. The best is
    found with `max`, which is faster than a comparison that the processor cannot predict."""
    return (gain << _CELL_BITS) | (_LAST_CELL - cell)


def less_gain(swap: i64, amount: i64) -> i64:
    return swap - (amount << _CELL_BITS)


class Rater:
    """Follows one layout from move to move, and leaves the arithmetic to a subclass.

    A card that will be redrawn counts as unseen. So do the own cells given to `forget`.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant: Final = variant
        self.point: Final = variant.pack_size
        self.forgotten: CellMask = 0
        # The layout as it was last rated. It starts as a gap in every cell.
        self.rating: i64 = 0
        self.size: i64 = 0
        self.unknown: CellMask = 0
        self.best_cell: Cell = 0
        self._seen: Final = filled(variant.capacity, GAP)
        self._blanked: CellMask = 0
        self._view: View | None = None
        self._seat: Seat = NOBODY
        self._revision: i64 = 0
        self._has_redraw: Final = variant.procedure.has_redraw
        # The last answer of `best_gain`, which is asked again once a discard has been taken.
        self._priced_card: Card = HIDDEN
        self._priced_cells: CellMask = 0
        self._gain: i64 = 0

    def put(self, cell: Cell, card: Card) -> None:
        """Change one cell. `rerate` follows the last change."""
        raise NotImplementedError

    def rerate(self) -> None:
        raise NotImplementedError

    def best_swap(self, card: Card, cells: CellMask) -> i64:
        """The best of the swaps into these cells, as `swap_of` gives it."""
        raise NotImplementedError

    def forget(self, cells: CellMask) -> None:
        self.forgotten = cells
        self._view = None

    def card(self, view: View, seat: Seat, cell: Cell) -> Card:
        """A layout's card, or HIDDEN if it counts as unseen."""
        if seat == view.seat and has(self.forgotten, cell):
            return HIDDEN
        return self._as_counted(view.card(seat, cell))

    def _as_counted(self, card: Card) -> Card:
        if self._has_redraw and self.variant.procedure.is_redrawn[card]:
            return HIDDEN
        return card

    def worth(self, card: Card) -> i64:
        """What one card adds to a rating, matches aside."""
        return self.variant.pack_value if card == HIDDEN else self.variant.value[card] * self.point

    def rate(self, view: View, seat: Seat) -> i64:
        """Rate a seat's layout as the view knows it, and keep it for the gains below."""
        if view is not self._view or view.revision() != self._revision or seat != self._seat:
            self._view, self._revision, self._seat = view, view.revision(), seat
            self._catch_up(view, seat)
        return self.rating

    def _catch_up(self, view: View, seat: Seat) -> None:
        size = view.size(seat)
        changed = view.update_layout(seat, self._seen)
        while self.size > size:
            self.size -= 1
            self._seen[self.size] = GAP
            changed |= 1 << self.size
        self.size = size
        blanked: CellMask = 0
        if seat == view.seat:
            blanked = self.forgotten
        changed |= blanked ^ self._blanked
        self._blanked = blanked
        if changed == 0:
            return
        while changed:
            cell = lowest_bit(changed)
            card = self._as_counted(self._seen[cell])
            if has(blanked, cell):
                card = HIDDEN
            self.unknown = (self.unknown & ~(1 << cell)) | (i64(card == HIDDEN) << cell)
            self.put(cell, card)
            changed &= changed - 1
        self.rerate()
        self._priced_card = HIDDEN

    def best_gain(self, card: Card, cells: CellMask) -> i64:
        """The largest fall in the rating from one swap into these cells. Sets `best_cell`."""
        if card != self._priced_card or cells != self._priced_cells or card == HIDDEN:
            self._priced_card, self._priced_cells = card, cells
            swap = self.best_swap(self._as_counted(card), cells)
            self._gain, self.best_cell = swap >> _CELL_BITS, _LAST_CELL - (swap & _LAST_CELL)
        return self._gain

    def gain_without(self, cell: Cell) -> i64:
        """The fall in the rating if a card were gone."""
        return self.best_gain(GAP, 1 << cell)
