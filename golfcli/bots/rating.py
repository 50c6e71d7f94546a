"""The baseline rating of a layout: its score, with each unseen card at the deck's mean value.

Ratings are multiplied by the size of the pack, which keeps them exact.
"""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.aliases import Card, Cell, CellMask, Seat
from golfcli.engine.bits import count_bits
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

NO_GAIN: Final = -(1 << 60)


class Rater:
    def __init__(self, variant: Variant) -> None:
        self.point: Final = variant.pack_size
        self.unknown: CellMask = 0
        self.best_cell: Cell = 0
        self._variant: Final = variant
        self._scorer: Final = Scorer(variant)

    def rate(self, view: View, seat: Seat) -> i64:
        """Rate a seat's layout as the view knows it, and keep it for `best_gain`."""
        self.unknown = view.read_layout(seat, self._scorer.cards)
        return (
            self._scorer.score() * self.point + count_bits(self.unknown) * self._variant.pack_value
        )

    def best_gain(self, card: Card, cells: CellMask) -> i64:
        """The largest fall in the rating from one swap into these cells. Sets `best_cell`."""
        scorer = self._scorer
        may_match = scorer.may_match(card)
        best: i64 = NO_GAIN
        for cell in range(self._variant.cells):
            if (cells >> cell) & 1:
                gain = (scorer.points - scorer.try_swap(cell, card, may_match)) * self.point
                gain += ((self.unknown >> cell) & 1) * self._variant.pack_value
                if gain > best:
                    best = gain
                    self.best_cell = cell
        return best
