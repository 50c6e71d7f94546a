"""What looks and trades are worth. A gain is how much lower the value is than after a pass."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.endings import NEVER, Endings
from golfcli.bots.expert.interpolation import ALL_CLASSES
from golfcli.bots.expert.placements import Outcomes, Placements
from golfcli.engine.aliases import Cell, CellMask, Place, Seat
from golfcli.engine.bits import has, lowest_bit
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.places import NOWHERE, cell_at, place_of, seat_at
from golfcli.engine.powers import ResolvedPower
from golfcli.engine.steps import Step, is_look

# The share of a trade's points that lasts until the end of the hole, since cards are replaced.
_LASTING: Final = 0.7
# To know more is never worse, whatever the network says.
_LEAST_GAIN_BY_LOOKING: Final = 0.01
# With more cards than this on the table, only each layout's extremes are tried in a trade.
_MOST_COUNTERPARTS: Final = 32


class PowerGains:
    """`discard` is the kind of card that fired the power."""

    def __init__(self, endings: Endings, placements: Placements) -> None:
        self._endings: Final = endings
        self._placements: Final = placements
        self._table: Final = endings.table
        self._kinds: Final = endings.model.kinds
        self._looks: Final[dict[int, Outcomes]] = {}
        # The other card of the trade that `gain_by_picking` last found.
        self.counterpart: Place = NOWHERE

    def gain_by_firing(self, power: ResolvedPower, discard: i64) -> float:
        return self._gain_from_step(power, 0, [], discard)

    def gain_by_looking(self, place: Place, discard: i64) -> float:
        """At the present step, with the steps that follow."""
        view = self._table.view
        power = view.power()
        assert power is not None
        later = self._gain_from_step(
            power, view.step_number() + 1, [*view.looked(), place], discard
        )
        return self.gain_by_knowing(place, discard) + later

    def gain_by_trading(self, one: Place, other: Place, discard: i64) -> float:
        before = self._placements.unchanged().after_look(discard)
        self._table.trade(one, other)
        return before - self._endings.as_imagined(discard)

    def gain_by_picking(self, picked: Place, discard: i64) -> float:
        view, best = self._table.view, -NEVER
        is_crowded = view.seat_count() * view.variant.cells > _MOST_COUNTERPARTS
        for seat in range(view.players):
            cells = view.counterparts(picked, seat)
            if is_crowded and cells:
                cells = 1 << self._most_telling(seat, cells)
            while cells:
                other = place_of(seat, lowest_bit(cells))
                gain = self.gain_by_trading(picked, other, discard)
                if gain > best:
                    best, self.counterpart = gain, other
                cells &= cells - 1
        return best

    def _gain_from_step(
        self, power: ResolvedPower, first: i64, looked: list[int], discard: i64
    ) -> float:
        """Steps that are still to come are given the most likely targets."""
        gain = 0.0
        for index in range(first, len(power.steps)):
            step = power.steps[index]
            if is_look(step):
                place = self._likely_look(step, looked, power.ends_in_trade and not power.is_free)
                if place != NOWHERE:
                    gain += self.gain_by_knowing(place, discard)
                    looked = [*looked, place]
            elif step is not Step.DRAW:
                trade = self._gain_by_likely_trade(looked, discard)
                if power.is_free and looked:
                    trade = max(trade, self._gain_by_likely_trade([], discard))
                gain += trade
        return gain

    def gain_by_knowing(self, place: Place, discard: i64) -> float:
        table = self._table
        if table.at(place).card != HIDDEN:
            return 0.0
        if seat_at(place) == table.view.seat:
            outcomes = self._placements.looking(cell_at(place), table.own.whole.face_down)
        else:
            outcomes = self._looking_at_another(seat_at(place), cell_at(place))
        before = self._placements.unchanged().after_look(discard)
        return max(_LEAST_GAIN_BY_LOOKING, before - outcomes.after_look(discard))

    def _looking_at_another(self, seat: Seat, cell: Cell) -> Outcomes:
        table, kinds = self._table, self._kinds
        place = place_of(seat, table.as_read[seat].first_alike(cell))
        outcomes = self._looks.get(place)
        if outcomes is None:
            outcomes = self._looks[place] = Outcomes(self._endings)
        if outcomes.look_reading != table.reading:
            outcomes.begin_look()
            is_open = self._endings.stays_open(table.own.whole.face_down)
            partners = table.as_read[seat].partners_of(cell) if is_open else ALL_CLASSES
            interpolation = self._placements.interpolation
            interpolation.plan(table.at(place).belief.chances, partners)
            chances = interpolation.weights
            for kind in range(FIRST_CARD, kinds.count):
                if chances[kind] > 0.0:
                    table.show(place, kinds.example[kind])
                    outcomes.add_to_look(chances[kind], self._endings.as_imagined(HIDDEN))
        return outcomes

    def _likely_look(self, step: Step, looked: list[int], must_trade_it: bool) -> Place:
        """The likeliest target of a look: an unknown card, the own first, or before a trade the
        card to give or to get."""
        table, own = self._table, self._table.view.seat
        looks_at_own = step is Step.LOOK_OWN or (
            step is Step.LOOK_ANY and table.own.whole.unknown != 0 and not looked
        )
        seat = own if looks_at_own else self._rival()
        summary = table.as_read[seat].whole
        cells = table.view.swappable(seat) & summary.face_down
        for place in looked:
            cells &= ~(1 << cell_at(place)) if seat_at(place) == seat else -1
        if cells & summary.unknown and not (must_trade_it and looks_at_own):
            cells &= summary.unknown
        return place_of(seat, self._most_telling(seat, cells)) if cells else NOWHERE

    def _rival(self) -> Seat:
        """The opponent whose cards are the most tempting, among those that can be touched."""
        table, view, rival = self._table, self._table.view, self._table.leader.seat
        for _ in range(view.seat_count()):
            if has(table.opponents, rival) and view.swappable(rival):
                return rival
            rival = view.left_of(rival)
        return rival

    def _most_telling(self, seat: Seat, cells: CellMask) -> Cell:
        """The own highest card, or another's lowest."""
        layout = self._table.as_read[seat]
        return layout.highest(cells) if seat == self._table.view.seat else layout.lowest(cells)

    def _gain_by_likely_trade(self, looked: list[int], discard: i64) -> float:
        """The own worst card for the best of the opponents', unless the looks have named a card."""
        table, view = self._table, self._table.view
        own = [place for place in looked if seat_at(place) == view.seat]
        theirs = [place for place in looked if seat_at(place) != view.seat]
        cells = view.swappable(view.seat)
        if len(own) > 1 or len(theirs) > 1 or not cells:
            return 0.0
        given: Place = own[0] if own else table.own_place(self._most_telling(view.seat, cells))
        got: Place = theirs[0] if theirs else self._lowest_of_opponents()
        if got == NOWHERE:
            return 0.0
        sees_given = bool(own) and table.at(given).card == HIDDEN
        sees_got = bool(theirs) and table.at(got).card == HIDDEN
        if not (sees_given or sees_got):
            return max(0.0, self.gain_by_trading(given, got, discard))
        lasting = 1.0 if table.is_closed() else _LASTING
        per_point = lasting * (1.0 + table.share) * table.per_player
        return per_point * self._saving(given, sees_given, got, sees_got)

    def _lowest_of_opponents(self) -> Place:
        table, view = self._table, self._table.view
        best: Place = NOWHERE
        for seat in range(view.players):
            if has(table.opponents, seat) and view.swappable(seat):
                place = place_of(seat, self._most_telling(seat, view.swappable(seat)))
                if best == NOWHERE or table.worth(place) < table.worth(best):
                    best = place
        return best

    def _saving(self, given: Place, sees_given: bool, got: Place, sees_got: bool) -> float:
        """The mean points saved by a trade that is made only if the cards looked at first favour
        it."""
        saving, theirs = 0.0, self._values(got, sees_got)
        for own_chance, own_value in self._values(given, sees_given):
            for chance, value in theirs:
                saving += own_chance * chance * max(0.0, own_value - value)
        return saving

    def _values(self, place: Place, is_seen: bool) -> list[tuple[float, float]]:
        if not is_seen:
            return [(1.0, self._table.worth(place))]
        chances, kinds = self._table.at(place).belief.chances, self._kinds
        return [(chances[kind], kinds.value[kind]) for kind in range(FIRST_CARD, kinds.count)]
