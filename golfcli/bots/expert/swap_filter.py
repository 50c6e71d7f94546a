"""Sparing the network the swaps for a known card that could hardly be a card's best use."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.believed_table import BelievedTable
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.outlook import class_bit
from golfcli.engine.aliases import Card, Cell, CellMask

# A point that a swap saves is taken to be worth at most one, and one that it adds at least this.
_LEAST_WORTH_OF_A_RISE: Final = 0.25
# The most that building toward a match is worth, in standard deviations of a card's value.
_MOST_FOR_A_MATCH: Final = 2.5


class SwapFilter:
    """`focus` on one of the seat's known cards, and then ask which card `passes`."""

    def __init__(self, model: Model, table: BelievedTable) -> None:
        self._variant: Final = model.variant
        self._table: Final = table
        self._for_a_match: Final = _MOST_FOR_A_MATCH * model.kinds.scale
        self._cell: Cell = 0
        self._before = 0.0
        self._partners: i64 = 0
        self._is_highest = False
        self._passes_all = False

    def focus(self, cell: Cell, face_down: CellMask, before: float) -> None:
        """`before` is the value of the layout as it is, with this cell's card on the pile."""
        own = self._table.own
        self._cell, self._before, self._partners = cell, before, own.partners_of(cell)
        self._is_highest = cell == own.highest(own.swappable() & ~own.whole.unknown)
        # Turning a card up brings the close nearer, which may be worth any card.
        turns_a_card = own.whole.face_down & ~face_down != 0
        self._passes_all = turns_a_card or not self._variant.lower_is_better

    def passes(self, card: Card, to_beat: float) -> bool:
        if self._passes_all:
            return True
        rise = float(self._table.own.rise_with(self._cell, card))
        may_match = class_bit(self._variant, card) & self._partners or self._variant.wild[card]
        # The swap that saves most is always tried, since a closer's rule can multiply its worth.
        if rise < 0.0 and (self._is_highest or may_match):
            return True
        least = rise - self._for_a_match if may_match else rise
        return self._before + min(least, _LEAST_WORTH_OF_A_RISE * rise) < to_beat
