"""What each kind of card would offer the next player, if it were left on the pile."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.believed_table import BelievedTable
from golfcli.bots.expert.model import Model
from golfcli.bots.rating import rater_for
from golfcli.engine.bits import zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN


class Offers:
    """The gains are the baseline's, in units of the pack's scale."""

    def __init__(self, model: Model) -> None:
        count = model.kinds.count
        self.gain: Final = zeros(count)
        self.beyond_draw: Final = zeros(count)
        # How many of their unmatched cards it agrees with.
        self.partners: Final = zeros(count)
        self.draw_gain = 0.0

    def copy_from(self, other: "Offers") -> None:
        for kind in range(len(self.gain)):
            self.gain[kind] = other.gain[kind]
            self.beyond_draw[kind] = other.beyond_draw[kind]
            self.partners[kind] = other.partners[kind]


class OfferReader:
    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._rater: Final = rater_for(model.variant)
        self._per_point: Final = model.kinds.per_scale / float(self._rater.point)
        self.offers: Final = Offers(model)

    def read(self, table: BelievedTable) -> None:
        view, kinds, offers = table.view, self._model.kinds, self.offers
        receiver, procedure = view.left_of(view.seat), view.procedure
        cells = view.swappable(receiver)
        self._rater.rate(view, receiver)
        offers.draw_gain = 0.0
        for kind in range(FIRST_CARD, kinds.count):
            gain = max(0, self._rater.best_gain(kinds.example[kind], cells))
            offers.gain[kind] = float(gain) * self._per_point
            offers.draw_gain += table.odds.stock.chances[kind] * offers.gain[kind]
        for kind in range(FIRST_CARD, kinds.count):
            if not procedure.may_take(kinds.example[kind]):
                offers.gain[kind] = 0.0
            offers.beyond_draw[kind] = max(0.0, offers.gain[kind] - offers.draw_gain)
            offers.partners[kind] = 0.0
        self._count_partners(table, receiver)

    def _count_partners(self, table: BelievedTable, receiver: i64) -> None:
        layout, kinds = table.as_read[receiver], self._model.kinds
        for cell in range(layout.size):
            if layout.cards[cell] != HIDDEN and not layout.is_matched(cell):
                self.offers.partners[kinds.of_card[layout.cards[cell]]] += 1.0
