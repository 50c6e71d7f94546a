"""The baseline rating of a layout: its score, with each unseen card at the deck's mean value.

Ratings are multiplied by the size of the pack, which keeps them exact.
"""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.aliases import Card, Cell, CellMask, Seat
from golfcli.engine.bits import count_bits, filled, has
from golfcli.engine.cards import HIDDEN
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
        self._read: Final = filled(variant.cells)
        # The scorer starts with every card hidden.
        self._rating = variant.cells * variant.pack_value
        # The last answer of `best_gain`, which is asked again once a discard has been taken.
        self._priced_card: Card = HIDDEN
        self._priced_cells: CellMask = 0
        self._gain: i64 = 0

    def rate(self, view: View, seat: Seat) -> i64:
        """Rate a seat's layout as the view knows it, and keep it for `best_gain`."""
        self.unknown = view.read_layout(seat, self._read)
        # A turn rates the same layout before and after its draw, so score only one that differs.
        cards, read, differs = self._scorer.cards, self._read, False
        for cell in range(len(cards)):
            if cards[cell] != read[cell]:
                cards[cell] = read[cell]
                differs = True
        if differs:
            self._rescore()
        return self._rating

    def _rescore(self) -> None:
        variant, scorer = self._variant, self._scorer
        self._rating = scorer.score() * self.point + count_bits(self.unknown) * variant.pack_value
        self._priced_card = HIDDEN

    def best_gain(self, card: Card, cells: CellMask) -> i64:
        """The largest fall in the rating from one swap into these cells. Sets `best_cell`."""
        if card == self._priced_card and cells == self._priced_cells and card != HIDDEN:
            return self._gain
        scorer, point, unknown = self._scorer, self.point, self.unknown
        cards, value, mean = scorer.cards, self._variant.value, self._variant.pack_value
        may_match = scorer.may_match(card)
        needs_scoring, incoming = scorer.matters_to_matches(may_match), value[card]
        best: i64 = NO_GAIN
        for cell in range(len(cards)):
            if has(cells, cell):
                if has(needs_scoring, cell):
                    gain = scorer.points - scorer.try_swap(cell, card, may_match)
                else:
                    gain = value[cards[cell]] - incoming
                gain = gain * point + ((unknown >> cell) & 1) * mean
                if gain > best:
                    best = gain
                    self.best_cell = cell
        self._priced_card, self._priced_cells, self._gain = card, cells, best
        return best
