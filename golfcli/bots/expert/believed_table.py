"""The whole table as one seat believes it to be, on which a few changes can be tried."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.model import Model
from golfcli.bots.expert.odds import Odds
from golfcli.bots.expert.outlook import Outlook
from golfcli.bots.expert.summaries import Laid, Summary
from golfcli.engine.aliases import NOBODY, Card, Cell, Place, Seat, SeatMask
from golfcli.engine.bits import count_bits, filled, has, lowest_bit
from golfcli.engine.cards import HIDDEN
from golfcli.engine.phases import is_setup
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.view import View

# In standard deviations of a card's value.
_DOUBT_BETWEEN_PARTNERS: Final = 0.4


class BelievedTable:
    """`read` a view. Changes last until `restore`, and may touch two layouts.

    A layout's *distance* is the cards that it has yet to turn up before it can close, or, where
    only a knock closes, those that its owner has yet to see.
    """

    def __init__(self, model: Model, view: View) -> None:
        procedure = view.procedure
        self.view = view
        self.odds: Final = Odds(model)
        self.everybody: Final[SeatMask] = (1 << view.players) - 1
        self.partners: SeatMask = 0
        self.opponents: SeatMask = 0
        # One other side's weight in a margin, and one opponent's in the mean of them all.
        self.share = 0.0
        self.per_opponent = 0.0
        self._takes_best: Final = view.scorecard.sides.takes_best
        # About how much of one player's point shows in their side's score.
        self.per_player: Final = 0.5 if self._takes_best else 1.0
        self._doubt: Final = _DOUBT_BETWEEN_PARTNERS * model.kinds.scale
        self.counts_face_down: Final = (
            procedure.closes_face_up or procedure.knock_max_hidden < model.variant.cells
        )
        outlooks = [Outlook(model, self.odds) for _ in range(view.players + 2)]
        self.as_read: Final = vec[Outlook](outlooks[2:])
        self.layouts: Final = vec[Outlook](outlooks[2:])
        self._spares: Final = vec[Outlook](outlooks[:2])
        self.own = self.as_read[0]
        # By seat, the cells that are to be read as unseen. Only the lower levels forget.
        self.forgotten: Final = filled(view.players)
        self.changed: SeatMask = 0
        self._is_described = True
        # It rises with each reading. A cached value is current if it was stored with this number.
        self.reading: i64 = 0
        self.is_setup = False
        # Among the opponents: the lowest rating, and the least distance.
        self.leader = self.own
        self.nearest = self.own

    def read(self, view: View) -> None:
        self.view = view
        self.reading += 1
        self.is_setup = is_setup(view.phase())
        self.restore()
        self.odds.count(view)
        self.partners, self.opponents = view.partners(view.seat), view.opponents(view.seat)
        self.share = 1.0 / float(view.scorecard.sides.among(self.opponents))
        self.per_opponent = 1.0 / float(count_bits(self.opponents))
        for seat in range(view.players):
            layout = self.as_read[seat]
            layout.begin(seat, view.seat, self.opponents)
            for cell in range(view.size(seat)):
                layout.put(cell, self._read_cell(view, seat, cell))
            if layout.size:
                layout.describe()
        self.own = self.as_read[view.seat]
        self._survey()

    def _read_cell(self, view: View, seat: Seat, cell: Cell) -> Laid:
        card, seen_by = view.card(seat, cell), view.seen_by(seat, cell)
        if has(self.forgotten[seat], cell):
            return Laid(HIDDEN, self.odds.stock, seen_by & ~(1 << view.seat), True, False)
        belief = self.odds.belief(view, seat, cell) if card == HIDDEN else self.odds.stock
        is_down, is_chosen = has(view.face_down(seat), cell), has(view.swapped_in(seat), cell)
        # Most cells are as they were at the last reading, and a new object is slow to make.
        old = self.as_read[seat].laid[cell]
        is_same_card = old.card == card and old.belief is belief and old.seen_by == seen_by
        if is_same_card and old.is_down == is_down and old.is_chosen == is_chosen:
            return old
        return Laid(card, belief, seen_by, is_down, is_chosen)

    def distance(self, summary: Summary) -> i64:
        return count_bits(summary.face_down if self.counts_face_down else summary.unseen_by_owner)

    def _survey(self) -> None:
        view = self.view
        seat = view.left_of(view.seat)
        self.leader = self.nearest = self.layouts[seat]
        while seat != view.seat:
            layout = self.layouts[seat]
            if has(self.opponents, seat):
                if layout.whole.rating < self.leader.whole.rating:
                    self.leader = layout
                if self.distance(layout.whole) < self.distance(self.nearest.whole):
                    self.nearest = layout
            seat = view.left_of(seat)

    def ratings(self) -> vec[float]:
        """By seat, as they were read."""
        return vec[float]([layout.whole.rating for layout in self.as_read])

    def joined(self, rating: float, partners: float, is_open: bool) -> float:
        """The rating of partners together. Where only the best counts, either may yet be the lower:
        so it is their mean while the hole is open, and then a smooth minimum."""
        if not self._takes_best:
            return rating + partners
        gap = rating - partners
        spread = 0.0 if is_open else math.sqrt(gap * gap + self._doubt * self._doubt)
        return 0.5 * (rating + partners - spread)

    def together(self, ratings: vec[float], seats: SeatMask, is_open: bool = False) -> float:
        """The rating of some partners, given each seat's."""
        rating = ratings[lowest_bit(seats)]
        seats &= seats - 1
        while seats:
            rating = self.joined(rating, ratings[lowest_bit(seats)], is_open)
            seats &= seats - 1
        return rating

    def is_closed(self) -> bool:
        return self.view.closer() != NOBODY

    # What lies where, as it was read

    def at(self, place: Place) -> Laid:
        return self.as_read[seat_at(place)].laid[cell_at(place)]

    def worth(self, place: Place) -> float:
        return self.as_read[seat_at(place)].worth[cell_at(place)]

    def own_place(self, cell: Cell) -> Place:
        return place_of(self.view.seat, cell)

    # Imagined changes

    def put(self, place: Place, laid: Laid) -> None:
        seat = seat_at(place)
        if not has(self.changed, seat):
            spare = self._spares[count_bits(self.changed)]
            spare.copy_from(self.as_read[seat])
            self.layouts[seat] = spare
            self.changed |= 1 << seat
        self.layouts[seat].put(cell_at(place), laid)
        self._is_described = False

    def lay(self, cell: Cell, card: Card, is_down: bool, is_public: bool, is_unseen: bool) -> None:
        """Put a known card in the own layout. One that `is_unseen` is still counted in the odds."""
        seen_by = self.audience(is_public or not is_down)
        self.put(self.own_place(cell), Laid(card, self.odds.stock, seen_by, is_down, True))
        if is_unseen:
            self.layouts[self.view.seat].uncounted = 1 << cell

    def audience(self, is_public: bool) -> SeatMask:
        return self.everybody if is_public else 1 << self.view.seat

    def show(self, place: Place, card: Card) -> None:
        """Let this seat see a card."""
        laid = self.at(place)
        seen_by = laid.seen_by | self.audience(False)
        self.put(place, Laid(card, laid.belief, seen_by, laid.is_down, laid.is_chosen))

    def remove(self, place: Place) -> None:
        self.put(place, self.own.gap)

    def move(self, source: Place, target: Place) -> None:
        """Copy a card to another player's layout, as a trade or a gift does. The source is left as
        it is."""
        laid = self.at(source)
        self.put(target, Laid(laid.card, laid.belief, laid.seen_by, laid.is_down, False))

    def trade(self, one: Place, other: Place) -> None:
        self.move(one, other)
        self.move(other, one)

    def own_now(self) -> Summary:
        """The own layout with any changes. This also brings the others up to date."""
        if not self._is_described:
            self._is_described = True
            for index in range(count_bits(self.changed)):
                self._spares[index].describe()
            if self.others_changed():
                self._survey()
        return self.layouts[self.view.seat].whole

    def others_changed(self) -> bool:
        return self.changed & ~(1 << self.view.seat) != 0

    def restore(self) -> None:
        needs_survey = self.others_changed()
        for index in range(count_bits(self.changed)):
            seat = self._spares[index].seat
            self.layouts[seat] = self.as_read[seat]
        self.changed = 0
        self._is_described = True
        if needs_survey:
            self._survey()
