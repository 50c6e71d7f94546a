"""The baseline rating of a layout: its score, with each unseen card at the deck's mean value.

Ratings are multiplied by the size of the pack, which keeps them exact.
"""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.aliases import Card, Cell, CellMask, Seat
from golfcli.engine.bits import count_bits, filled, has
from golfcli.engine.cards import GAP, HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

NO_GAIN: Final = -(1 << 60)


class Rater:
    """A card that will be redrawn counts as unseen. So do the own cells in `forgotten`."""

    def __init__(self, variant: Variant) -> None:
        self.point: Final = variant.pack_size
        self.forgotten: CellMask = 0
        self.unknown: CellMask = 0
        self.best_cell: Cell = 0
        self._variant: Final = variant
        self._has_redraw: Final = variant.procedure.has_redraw
        self._scorer: Final = Scorer(variant)
        self._read: Final = filled(variant.capacity)
        # The scorer starts with every card hidden.
        self._rating = variant.cells * variant.pack_value
        # The last answer of `best_gain`, which is asked again once a discard has been taken.
        self._priced_card: Card = HIDDEN
        self._priced_cells: CellMask = 0
        self._gain: i64 = 0

    def card(self, view: View, seat: Seat, cell: Cell) -> Card:
        """A layout's card, or HIDDEN if it counts as unseen."""
        if seat == view.seat and has(self.forgotten, cell):
            return HIDDEN
        return self._as_counted(view.card(seat, cell))

    def _as_counted(self, card: Card) -> Card:
        if self._has_redraw and self._variant.procedure.is_redrawn[card]:
            return HIDDEN
        return card

    def worth(self, card: Card) -> i64:
        """What one card adds to a rating, matches aside."""
        return (
            self._variant.pack_value if card == HIDDEN else self._variant.value[card] * self.point
        )

    def rate(self, view: View, seat: Seat) -> i64:
        """Rate a seat's layout as the view knows it, and keep it for the gains below."""
        cards, read, size = self._scorer.cards, self._read, view.size(seat)
        self.unknown = view.read_layout(seat, read)
        if self._has_redraw or self.forgotten:
            for cell in range(size):
                read[cell] = self.card(view, seat, cell)
                if read[cell] == HIDDEN:
                    self.unknown |= 1 << cell
        # A turn rates the same layout before and after its draw, so score only one that differs.
        differs = size != self._scorer.size
        for cell in range(size):
            if cards[cell] != read[cell]:
                cards[cell] = read[cell]
                differs = True
        if differs:
            self._scorer.size = size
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
        self._priced_card, self._priced_cells = card, cells
        scorer, point, unknown = self._scorer, self.point, self.unknown
        cards, value, mean = scorer.cards, self._variant.value, self._variant.pack_value
        card = self._as_counted(card)
        may_match: CellMask = 0
        if card != HIDDEN:
            may_match = scorer.may_match(card)
        needs_scoring, incoming = scorer.matters_to_matches(may_match), value[card]
        best: i64 = NO_GAIN
        for cell in range(scorer.size):
            if has(cells, cell):
                if has(needs_scoring, cell):
                    gain = scorer.points - scorer.try_swap(cell, card, may_match)
                else:
                    gain = value[cards[cell]] - incoming
                gain = gain * point + ((unknown >> cell) & 1) * mean
                if gain > best:
                    best = gain
                    self.best_cell = cell
        self._gain = best - mean if card == HIDDEN else best
        return self._gain

    def gain_without(self, cell: Cell) -> i64:
        """The fall in the rating if a card were gone."""
        scorer = self._scorer
        before, card = scorer.points, scorer.cards[cell]
        scorer.cards[cell] = GAP
        gain = (before - scorer.score()) * self.point
        scorer.cards[cell] = card
        scorer.score()
        return gain + ((self.unknown >> cell) & 1) * self._variant.pack_value
