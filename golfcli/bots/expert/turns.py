"""The search of one turn: the best that can be done with a card, and so the worth of a draw."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.endings import NEVER, Endings
from golfcli.bots.expert.placements import Outcomes, Placements, Spread
from golfcli.bots.expert.powers import PowerGains
from golfcli.bots.expert.shedding import Shedding
from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import filled, has, lowest_bit, zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.moves import Verb
from golfcli.engine.powers import NO_POWER
from golfcli.engine.steps import Step


class TurnSearch:
    """After `weigh_draws`, `keeping` has the value of the best swap for each kind of card, or NEVER
    where a discard is plainly better."""

    def __init__(self, endings: Endings) -> None:
        kinds = endings.model.kinds
        self._endings: Final = endings
        self._table: Final = endings.table
        self._kinds: Final = kinds
        self._procedure: Final = endings.model.variant.procedure
        self.placements: Final = Placements(endings)
        self.powers: Final = PowerGains(endings, self.placements)
        self.shedding: Final = Shedding(endings, self.placements)
        self.keeping: Final = zeros(kinds.count)
        self._discarding: Final = zeros(kinds.count)
        self._to_beat: Final = zeros(kinds.count)
        self._draws_reading: i64 = -1
        self._untried: CellMask = 0
        self._flips: Final[list[Outcomes]] = []
        self._flips_reading: i64 = -1
        self._power_gain: Final = zeros(len(self._procedure.powers))
        self._power_reading: Final = filled(len(self._procedure.powers), -1)
        self._spread: Final = Spread()

    def drawing(self, draws: i64 = 1) -> float:
        """The value of a draw, when a power allows `draws` in all and keeping a card ends them."""
        self.weigh_draws()
        kinds, chances, spread = self._kinds, self._table.odds.stock.chances, self._spread
        again = self.drawing(draws - 1) if draws > 1 else NEVER
        spread.clear()
        counted = 0.0
        for kind in range(FIRST_CARD, kinds.count):
            # A card that fires another draw is as good as the mean of the rest.
            if not self._draws_fired_by(kind):
                value = self.after_drawing(kind)
                if self._procedure.power_of[kinds.example[kind]] == NO_POWER:
                    value = min(value, again)
                spread.add(chances[kind], value)
                counted += chances[kind]
        if counted == 0.0:
            return self.placements.unchanged().after_look(HIDDEN)
        return spread.mean / counted + self._endings.variance_weight * spread.variance(counted)

    def drawing_against(self, rival: float) -> float:
        """The value of a draw. Once it is sure to be below the rival's, the search stops short."""
        procedure, if_all_discarded = self._procedure, NEVER
        if procedure.may_skip_flip(self._table.own.whole.face_down):
            if_all_discarded = self.placements.unchanged().after_look(HIDDEN)
        elif not procedure.has_actions:
            if_all_discarded = self._ending_with(HIDDEN)
        if if_all_discarded < rival:
            return if_all_discarded
        self._begin_draws()
        while self._untried:
            self._try_next_cell()
            so_far, chances = 0.0, self._table.odds.stock.chances
            for kind in range(FIRST_CARD, self._kinds.count):
                so_far += chances[kind] * self.after_drawing(kind)
            if so_far < rival:
                return so_far
        return self.drawing()

    def after_drawing(self, kind: i64) -> float:
        return min(self.keeping[kind], self._discarding[kind])

    def weigh_draws(self) -> None:
        self._begin_draws()
        while self._untried:
            self._try_next_cell()

    def _begin_draws(self) -> None:
        if self._draws_reading != self._table.reading:
            self._draws_reading, self._untried = self._table.reading, self._table.own.swappable()
            for kind in range(FIRST_CARD, self._kinds.count):
                self.keeping[kind], self._discarding[kind] = NEVER, self._ending_with(kind)

    def _try_next_cell(self) -> None:
        cell = self.likeliest(self._untried)
        self._untried &= ~(1 << cell)
        if self.is_worth_trying(cell):
            self._try_draws(Verb.SWAP, cell)
            if self._procedure.may_swap_up(True):
                self._try_draws(Verb.SWAP_UP, cell)
            if self._procedure.swaps_many:
                self._try_claims(cell)

    def likeliest(self, cells: CellMask) -> Cell:
        """The cell to try a swap in first. A good value lets more be left untried in the others."""
        unknown = cells & self._table.own.whole.unknown
        return lowest_bit(unknown) if unknown else self._table.own.highest(cells)

    def could_beat(self, value: float, card: Card, verb: Verb, cell: Cell) -> bool:
        """Whether a swap is worth working out."""
        if self._table.own.cards[cell] == HIDDEN or value == NEVER:
            return True
        swaps = self.placements.filter_for(cell, self.face_down_after(verb, cell))
        return swaps.passes(card, value + self.gain_after_swap(cell))

    def is_worth_trying(self, cell: Cell) -> bool:
        """Whether no other cell is sure to be as good for a swap."""
        is_first = self._table.own.first_alike(cell) == cell
        return is_first and self.placements.better_to_replace(cell) == cell

    def _try_draws(self, verb: Verb, cell: Cell) -> None:
        face_down, gain = self.face_down_after(verb, cell), self.gain_after_swap(cell)
        if self._table.own.cards[cell] == HIDDEN:
            swapped = self.placements.into_unknown(cell, face_down).swapped
        else:
            for kind in range(FIRST_CARD, self._kinds.count):
                self._to_beat[kind] = self.after_drawing(kind) + gain
            swapped = self.placements.into_known(cell, face_down, self._to_beat).swapped
        for kind in range(FIRST_CARD, self._kinds.count):
            self.keeping[kind] = min(self.keeping[kind], swapped[kind] - gain)

    def _try_claims(self, cell: Cell) -> None:
        twins = self.shedding.twins_of(cell)
        if twins and lowest_bit(twins) > cell:
            for kind in range(FIRST_CARD, self._kinds.count):
                value = self.swapping(
                    self._kinds.example[kind], Verb.SWAP, cell, twins, False, False
                )
                self.keeping[kind] = min(self.keeping[kind], value)

    def swapping(
        self, card: Card, verb: Verb, cell: Cell, marked: CellMask, is_taken: bool, is_unseen: bool
    ) -> float:
        face_down = self.face_down_after(verb, cell)
        if marked:
            value = self.shedding.claiming(card, cell, marked, has(face_down, cell), is_taken)
            return value - self.gain_by_firing_from(cell)
        value = self.placements.placing(card, cell, face_down, is_taken, is_unseen)
        return value - self.gain_after_swap(cell)

    def discarding(self, kind: i64) -> float:
        """A drawn card, with the power or the flip that follows."""
        draws = self._draws_fired_by(kind)
        return min(self._ending_with(kind), self.drawing(draws) if draws else NEVER)

    def flipping(self, verb: Verb, cell: Cell, discard: i64) -> float:
        return self.placements.looking(cell, self.face_down_after(verb, cell)).after_look(discard)

    def face_down_after(self, verb: Verb, cell: Cell) -> CellMask:
        return self._procedure.face_down_after(verb, cell, self._table.own.whole.face_down)

    def _ending_with(self, kind: i64) -> float:
        """The value of a discard, not counting any further draws that its power gives."""
        procedure, face_down = self._procedure, self._table.own.whole.face_down
        card, best = self._kinds.example[kind], NEVER
        fires = procedure.power_of[card] != NO_POWER
        if fires or procedure.may_skip_flip(face_down):
            best = self.placements.unchanged().after_look(kind) - self._gain_by_firing(card)
        if not fires:
            for flip in self._flips_after_discard():
                best = min(best, flip.after_look(kind))
        return best - (self.shedding.gain_by_snapping(card) if procedure.has_snap else 0.0)

    def _flips_after_discard(self) -> list[Outcomes]:
        if self._flips_reading != self._table.reading:
            self._flips_reading = self._table.reading
            self._flips.clear()
            cells = self._procedure.flips_after_discard(self._table.own.whole.face_down)
            while cells:
                cell = lowest_bit(cells)
                if self._table.own.first_alike(cell) == cell:
                    face_down = self.face_down_after(Verb.FLIP, cell)
                    self._flips.append(self.placements.looking(cell, face_down))
                cells &= cells - 1
        return self._flips

    def gain_after_swap(self, cell: Cell) -> float:
        """From the snap or the power that the card swapped out may bring."""
        gain, card = self.gain_by_firing_from(cell), self._table.own.cards[cell]
        if self._procedure.has_snap and card != HIDDEN:
            gain += self.shedding.gain_by_snapping(card, self._table.own_place(cell))
        return gain

    def gain_by_firing_from(self, cell: Cell) -> float:
        if not self._procedure.fires_swapped_out:
            return 0.0
        # Half, since the swap has just done some of what the power could.
        return 0.5 * self._gain_by_firing(self._table.own.cards[cell])

    def _gain_by_firing(self, card: Card) -> float:
        index = self._procedure.power_of[card]
        if index == NO_POWER:
            return 0.0
        if self._power_reading[index] != self._table.reading:
            self._power_reading[index] = self._table.reading
            self._power_gain[index] = self.powers.gain_by_firing(
                self._procedure.powers[index], HIDDEN
            )
        return self._power_gain[index]

    def _draws_fired_by(self, kind: i64) -> i64:
        power = self._procedure.power_for(self._kinds.example[kind])
        return len(power.steps) if power is not None and power.steps[0] is Step.DRAW else 0
