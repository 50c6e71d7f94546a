"""Every kind of card tried in each of the seat's own cells: what a draw or a flip may bring."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert import dense
from golfcli.bots.expert.dense import Row
from golfcli.bots.expert.endings import NEVER, Endings
from golfcli.bots.expert.features import CLOSINGS
from golfcli.bots.expert.interpolation import ALL_CLASSES, Interpolation
from golfcli.bots.expert.swap_filter import SwapFilter
from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import has, zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN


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
        # Those of the values that were worked out in full. The others are NEVER.
        self.drawn: Final = zeros(endings.model.kinds.count)
        # The last card that was placed here, and how, so that taking it is valued only once.
        self.placed: i64 = 0
        self.placed_value = 0.0
        self._swaps_reading: i64 = -1
        self.look_reading: i64 = -1
        self._baseline = 0.0
        self._hidden: Final = vec[Row]([dense.new_row() for _ in range(CLOSINGS)])
        self._closings: i64 = 0
        self._spread: Final = Spread()

    def begin_swaps(self) -> None:
        """Forget the values of an earlier position."""
        if self._swaps_reading != self._endings.table.reading:
            self._swaps_reading, self.placed = self._endings.table.reading, 0
            for kind in range(len(self.drawn)):
                self.drawn[kind] = NEVER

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
        self._filter: Final = SwapFilter(endings.model, endings.table)
        self.interpolation: Final = Interpolation(endings.model)
        self.is_plain_sum: Final = (
            variant.lower_is_better
            and len(variant.spots) == 0
            and not variant.procedure.has_actions
        )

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
            return self.into_unknown(cell, face_down)
        outcomes = self._of(cell, face_down)
        if outcomes.look_reading != self._table.reading:
            self._endings.focus(cell, face_down, False)
            outcomes.begin_look()
            outcomes.add_to_look(1.0, self._endings.with_card(card, False, HIDDEN))
        return outcomes

    def _of(self, cell: Cell, face_down: CellMask) -> Outcomes:
        return self._outcomes[2 * self._table.own.first_alike(cell) + ((face_down >> cell) & 1)]

    def into_unknown(self, cell: Cell, face_down: CellMask) -> Outcomes:
        """The outcomes of swapping a draw for an unknown card. Looking at that card leads to the
        same positions, so they serve for that too."""
        outcomes = self._of(cell, face_down)
        if outcomes.look_reading != self._table.reading:
            own, endings, interpolation = self._table.own, self._endings, self.interpolation
            endings.focus(cell, face_down, False)
            partners = own.partners_of(cell) if endings.stays_open(face_down) else ALL_CLASSES
            interpolation.plan(own.laid[cell].belief.chances, partners)
            outcomes.begin_look()
            outcomes.begin_swaps()
            for kind in range(FIRST_CARD, self._kinds.count):
                if interpolation.is_tried(kind):
                    value = endings.with_card(self._kinds.example[kind], True, HIDDEN)
                    outcomes.swapped[kind] = outcomes.drawn[kind] = value
                    outcomes.add_to_look(interpolation.weights[kind], value)
            interpolation.fill_in(outcomes.swapped)
        return outcomes

    def into_known(self, cell: Cell, face_down: CellMask, to_beat: vec[float]) -> Outcomes:
        """The outcomes of swapping a draw for a known card. A kind that could hardly do better than
        its value in `to_beat` is left at NEVER."""
        kinds, outcomes, is_focused = self._kinds, self._of(cell, face_down), False
        outgoing = kinds.of_card[self._table.own.cards[cell]]
        outcomes.begin_swaps()
        swaps = self.filter_for(cell, face_down)
        for kind in range(FIRST_CARD, kinds.count):
            value = NEVER
            if swaps.passes(kinds.example[kind], to_beat[kind]):
                if not is_focused:
                    self._endings.focus(cell, face_down, False)
                    is_focused = True
                value = self._endings.with_card(kinds.example[kind], True, outgoing)
            outcomes.swapped[kind] = outcomes.drawn[kind] = value
        return outcomes

    def filter_for(self, cell: Cell, face_down: CellMask) -> SwapFilter:
        """The filter, focused on one of the own known cards."""
        outgoing = self._kinds.of_card[self._table.own.cards[cell]]
        self._filter.focus(cell, face_down, self.unchanged().after_look(outgoing))
        return self._filter

    def placing(
        self, card: Card, cell: Cell, face_down: CellMask, is_taken: bool, is_unseen: bool
    ) -> float:
        """The value of one swap, which is never interpolated."""
        outcomes, kind = self._of(cell, face_down), self._kinds.of_card[card]
        outcomes.begin_swaps()
        if is_unseen and outcomes.drawn[kind] < NEVER:
            return outcomes.drawn[kind]
        key = 4 * card + 2 * i64(is_taken) + i64(is_unseen)
        if outcomes.placed != key:
            self._endings.focus(cell, face_down, is_taken)
            outgoing = self._kinds.of_card[self._table.own.cards[cell]]
            outcomes.placed = key
            outcomes.placed_value = self._endings.with_card(card, is_unseen, outgoing)
        return outcomes.placed_value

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
