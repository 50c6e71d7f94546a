"""Every kind of card tried in each of the seat's own cells: what a draw or a flip may bring."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert import dense
from golfcli.bots.expert.dense import Row
from golfcli.bots.expert.endings import NEVER, Endings
from golfcli.bots.expert.features import CLOSINGS
from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import filled, has, zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN

# To save time, a draw is not tried in place of a known card that is lower by this many standard
# deviations. The second limit applies where the two cards could be building different matches.
_NEVER_WORTH: Final = 0.6
_NEVER_WORTH_FOR_A_MATCH: Final = 2.5


class Spread:
    """The mean and variance of values that come with given chances."""

    def __init__(self) -> None:
        self.mean = 0.0
        self._squares = 0.0

    def clear(self) -> None:
        self.mean = self._squares = 0.0

    def add(self, chance: float, value: float) -> None:
        if chance > 0.0:
            self.mean += chance * value
            self._squares += chance * value * value

    def variance(self, total_chance: float = 1.0) -> float:
        mean = self.mean / total_chance
        return self._squares / total_chance - mean * mean


class Outcomes:
    """The values for one cell, face up or face down. `swapped` has the value of swapping each kind
    in.

    The output is linear in the hidden layer. So the mean of that layer, over the cards that the
    cell may hold, gives the value of looking at the cell with any card on the pile.
    """

    def __init__(self, endings: Endings) -> None:
        self._endings: Final = endings
        self.swapped: Final = zeros(endings.model.kinds.count)
        self.swapped_reading: i64 = -1
        self.look_reading: i64 = -1
        self._baseline = 0.0
        self._hidden: Final = vec[Row]([dense.new_row() for _ in range(CLOSINGS)])
        self._closings: i64 = 0
        self._spread: Final = Spread()

    def begin_look(self) -> None:
        self.look_reading = self._endings.table.reading
        self._baseline, self._closings = 0.0, 0
        self._spread.clear()

    def add_to_look(self, chance: float, value: float) -> None:
        """Add the position that was evaluated last to the mean, with this chance."""
        evaluator = self._endings.last
        hidden = self._hidden[evaluator.closing]
        if not has(self._closings, evaluator.closing):
            self._closings |= 1 << evaluator.closing
            dense.clear(hidden)
        dense.add_scaled(hidden, evaluator.hidden, chance)
        self._baseline += chance * self._endings.last_baseline
        self._spread.add(chance, value)

    def after_look(self, discard: i64) -> float:
        endings = self._endings
        value = self._baseline + endings.variance_weight * self._spread.variance()
        for closing in range(CLOSINGS):
            if has(self._closings, closing):
                value += dense.dot(
                    self._hidden[closing], endings.evaluators[closing].output(discard)
                )
        return value


class Placements:
    def __init__(self, endings: Endings) -> None:
        variant = endings.model.variant
        self._endings: Final = endings
        self._table: Final = endings.table
        self._kinds: Final = endings.model.kinds
        self._outcomes: Final = vec[Outcomes](
            [Outcomes(endings) for _ in range(2 * variant.capacity)]
        )
        self._unchanged: Final = Outcomes(endings)
        # Whether a lower score is always the better, and whether it is just the sum of the cards.
        self._lower_is_better: Final = not (
            variant.rules.hole.resets or variant.payoffs.for_tied or variant.has_sweep
        )
        self.is_plain_sum: Final = (
            self._lower_is_better and len(variant.spots) == 0 and not variant.procedure.has_actions
        )
        self._allowance: Final = filled(self._kinds.count)
        self._allowance_reading: i64 = -1

    def unchanged(self) -> Outcomes:
        """The outcome of leaving the own layout as it is."""
        outcomes = self._unchanged
        if outcomes.look_reading != self._table.reading:
            outcomes.begin_look()
            outcomes.add_to_look(1.0, self._endings.as_imagined(HIDDEN))
        return outcomes

    def looking(self, cell: Cell, face_down: CellMask) -> Outcomes:
        """A flip, or a private look if the cell is still in `face_down`."""
        card = self._table.own.cards[cell]
        if card == HIDDEN:
            return self.swapping(cell, face_down)
        outcomes = self._outcomes[2 * cell + ((face_down >> cell) & 1)]
        if outcomes.look_reading != self._table.reading:
            self._endings.focus(cell, face_down, False)
            outcomes.begin_look()
            outcomes.add_to_look(1.0, self._endings.with_card(card, False, HIDDEN))
        return outcomes

    def swapping(self, cell: Cell, face_down: CellMask) -> Outcomes:
        """The outcomes of swapping a draw into a cell. If its card is unknown, looking at it leads
        to the same positions, so they serve for that too."""
        is_down, alike = (face_down >> cell) & 1, self._first_alike(cell)
        outcomes = self._outcomes[2 * alike + is_down]
        if outcomes.swapped_reading != self._table.reading:
            outcomes.swapped_reading = self._table.reading
            if alike != cell:
                face_down = (face_down | (1 << cell)) & ~(1 << alike) | (is_down << alike)
            self._endings.focus(alike, face_down, False)
            if self._table.own.cards[alike] == HIDDEN:
                self._try_in_unknown(outcomes, alike)
            else:
                self._try_in_known(outcomes, alike)
        return outcomes

    def already_swapped(self, cell: Cell, face_down: CellMask, card: Card) -> float:
        """The value of a draw into a cell if `swapping` has worked it out, or else NEVER."""
        outcomes = self._outcomes[2 * self._first_alike(cell) + ((face_down >> cell) & 1)]
        if outcomes.swapped_reading != self._table.reading:
            return NEVER
        return outcomes.swapped[self._kinds.of_card[card]]

    def _try_in_unknown(self, outcomes: Outcomes, cell: Cell) -> None:
        chances = self._table.own.laid[cell].belief.chances
        outcomes.begin_look()
        for kind in range(FIRST_CARD, self._kinds.count):
            value = self._endings.with_card(self._kinds.example[kind], True, HIDDEN)
            outcomes.swapped[kind] = value
            outcomes.add_to_look(chances[kind], value)

    def _try_in_known(self, outcomes: Outcomes, cell: Cell) -> None:
        kinds, own = self._kinds, self._table.own
        outgoing = kinds.of_card[own.cards[cell]]
        # Turning a card up brings the close nearer, which may be worth any card.
        may_skip = (
            self._lower_is_better
            and own.tried.face_down & own.whole.face_down == own.whole.face_down
        )
        self._work_out_allowances()
        for kind in range(FIRST_CARD, kinds.count):
            card = kinds.example[kind]
            if may_skip and own.rise_with(cell, card) > self._allowance[kind]:
                outcomes.swapped[kind] = NEVER
            else:
                outcomes.swapped[kind] = self._endings.with_card(card, True, outgoing)

    def _work_out_allowances(self) -> None:
        """For each kind of card, the most points that keeping it could be worth."""
        if self._allowance_reading == self._table.reading:
            return
        self._allowance_reading = self._table.reading
        kinds, offers = self._kinds, self._endings.offers
        for kind in range(FIRST_CARD, kinds.count):
            has_partner = self._has_partner(kinds.example[kind])
            allowance = _NEVER_WORTH_FOR_A_MATCH if has_partner else _NEVER_WORTH
            self._allowance[kind] = int((allowance + offers.beyond_draw[kind]) * kinds.scale)

    def _has_partner(self, card: Card) -> bool:
        variant, own = self._endings.model.variant, self._table.own
        for cell in range(own.size):
            other = own.cards[cell]
            if other >= FIRST_CARD and variant.match_class[other] == variant.match_class[card]:
                return not self.is_plain_sum
        return variant.wild[card] != 0

    def _first_alike(self, cell: Cell) -> Cell:
        """The first unknown cell that the rules cannot tell from this one."""
        own = self._table.own
        laid = own.laid[cell]
        if laid.card == HIDDEN:
            for other in range(cell):
                twin = own.laid[other]
                is_same = twin.card == HIDDEN and twin.belief is laid.belief
                if is_same and twin.seen_by == laid.seen_by and self._lie_alike(cell, other):
                    return other
        return cell

    def _lie_alike(self, one: Cell, other: Cell) -> bool:
        variant = self._endings.model.variant
        spots, others = variant.spots_through[one], variant.spots_through[other]
        if len(spots) != len(others) or len(spots) > 1:
            return False
        if len(spots) == 0:
            return True
        spot, twin = spots[0], others[0]
        if spot.pattern is not twin.pattern or spot.pattern.is_run or spot.size != twin.size:
            return False
        return spot is twin or (spot.mask | twin.mask) & ~self._table.own.whole.unknown == 0

    def better_to_replace(self, cell: Cell) -> Cell:
        """Where the score is a plain sum: the highest known card that is face up or down as this
        known one is. Otherwise the cell itself."""
        own, best = self._table.own, cell
        if self.is_plain_sum and own.cards[cell] != HIDDEN:
            for other in range(own.size):
                is_alike = own.laid[other].is_down == own.laid[cell].is_down
                if is_alike and own.cards[other] != HIDDEN and own.worth[other] > own.worth[best]:
                    best = other
        return best
