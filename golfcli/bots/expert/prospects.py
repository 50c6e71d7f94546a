"""What one layout will score by the end of the hole, as it is or after one change."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.model import (
    CELL_STATES,
    COVERED,
    FINAL,
    FREE,
    LOCKED,
    RATING_WEIGHT,
    RESET_WEIGHT,
    SETTLED,
    STAGES,
    WORST_WEIGHT,
    Model,
    SpotFeature,
)
from golfcli.bots.expert.odds import Odds
from golfcli.bots.expert.situations import NOT_WANTED, WILD
from golfcli.engine.aliases import Card, Cell, CellMask, Seat
from golfcli.engine.bits import count_bits, filled, has, lowest_bit, zeros
from golfcli.engine.cards import GAP, HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.view import View


class Prospects:
    """`rating` is what shows: the score less points for opponents, unknown cards at their mean."""

    def __init__(self, model: Model, odds: Odds) -> None:
        variant = model.variant
        self._model: Final = model
        self._odds: Final = odds
        self._scorer: Final = Scorer(variant)
        self._payoffs: Final = variant.payoffs
        self._procedure: Final = variant.procedure
        self._per_cell: Final = model.per_scale / float(variant.cells)
        self.cards: Final = self._scorer.cards
        self.unknown: CellMask = 0
        self.face_down: CellMask = 0
        self.unseen_by_owner: CellMask = 0
        self.rating = 0.0
        self.changed_rating = 0.0
        self._role: i64 = 0
        self._swapped_in: CellMask = 0
        self._gaps: CellMask = 0
        self._covered: CellMask = 0
        self._drawn: Card = HIDDEN
        # For each stage and cell, the part of the value that a change in that cell leaves alone.
        self._rest: Final = zeros(STAGES * variant.cells)
        self._worst_of_rest: Final = zeros(variant.cells)
        self._rest_read: Final = filled(STAGES, -1)
        self._reading: i64 = 0
        self._matchable: Final = filled(model.kinds)
        self._matchable_read: Final = filled(model.kinds, -1)

    def read(self, view: View, seat: Seat) -> None:
        self.unknown = view.read_layout(seat, self.cards)
        self.face_down = view.face_down(seat)
        self.unseen_by_owner = view.unseen_by_owner(seat)
        self._swapped_in = view.swapped_in(seat)
        self._role = 0 if seat == view.seat else STAGES
        self._gaps = 0
        for cell in range(len(self.cards)):
            if self.cards[cell] == GAP:
                self._gaps |= 1 << cell
        self._rescore()

    def change(self, cell: Cell, card: Card, face_down: CellMask) -> None:
        self.cards[cell] = card
        self.unknown &= ~(1 << cell)
        self.unseen_by_owner &= ~(1 << cell)
        self.face_down = face_down
        self._rescore()

    def _rescore(self) -> None:
        self._reading += 1
        points = self._scorer.score()
        self._covered = self._scorer.covered
        self.rating = self._rated(points - self._scorer.opponents, self.unknown)

    def _rated(self, points: i64, unknown: CellMask) -> float:
        return float(points) + float(count_bits(unknown)) * self._odds.mean_value

    def likely_rating(self) -> float:
        """The rating, given that a card which its owner chose to keep is probably low."""
        kept = float(count_bits(self.unknown & self._swapped_in))
        return self.rating + kept * (self._model.low_value - self._odds.mean_value)

    def value(self, stage: i64) -> float:
        whole = self._whole(stage, self.rating, self._scorer.points, self.unknown, self._worst(-1))
        return whole + self._parts(self._block(stage))

    def value_with(
        self, stage: i64, cell: Cell, card: Card, face_down: CellMask, is_unseen: bool
    ) -> float:
        """The value with `card` in `cell`. Also sets `changed_rating`.

        A card that `is_unseen` is still counted in the odds, so it is taken out of them.
        """
        scorer = self._scorer
        kind = self._model.kind[card]
        if self._matchable_read[kind] != self._reading:
            self._matchable_read[kind] = self._reading
            self._matchable[kind] = scorer.may_match(card)
        points = scorer.try_swap(cell, card, self._matchable[kind])
        unknown = self.unknown & ~(1 << cell)
        self.changed_rating = self._rated(points - scorer.swap_opponents, unknown)
        is_local = scorer.swap_covered == scorer.covered and stage != SETTLED
        rest = self._rest_of(stage, cell) if is_local else 0.0

        outgoing, was_down = self.cards[cell], self.face_down
        self.cards[cell] = card
        self.face_down = face_down
        self._covered = scorer.swap_covered
        self._drawn = card if is_unseen else HIDDEN
        block = self._block(stage)
        parts = self._parts_through(block, cell) if is_local else self._parts(block)
        worst = (
            max(self._worst_of_rest[cell], self._worst(1 << cell)) if is_local else self._worst(-1)
        )
        whole = self._whole(stage, self.changed_rating, points, unknown, worst)
        self.cards[cell] = outgoing
        self.face_down = was_down
        self._covered = scorer.covered
        self._drawn = HIDDEN
        return whole + rest + parts

    def _block(self, stage: i64) -> i64:
        return (self._role + stage) * self._model.block

    def _rest_of(self, stage: i64, cell: Cell) -> float:
        cells = len(self.cards)
        if self._rest_read[stage] != self._reading:
            self._rest_read[stage] = self._reading
            block = self._block(stage)
            parts = self._parts(block)
            for each in range(cells):
                self._rest[stage * cells + each] = parts - self._parts_through(block, each)
                self._worst_of_rest[each] = self._worst(~(1 << each))
        return self._rest[stage * cells + cell]

    def _whole(
        self, stage: i64, rating: float, points: i64, unknown: CellMask, worst: float
    ) -> float:
        model = self._model
        block = self._block(stage)
        jump = 0.0 if unknown else float(self._payoffs.after_reset(points) - points)
        if stage == SETTLED:
            return rating + jump
        value = rating + model.term(block + RATING_WEIGHT, rating * self._per_cell)
        if jump != 0.0:
            sure = jump if stage == FINAL else 0.0
            value += sure + model.term(block + RESET_WEIGHT, (jump - sure) * model.per_scale * 0.25)
        return value + model.term(block + WORST_WEIGHT, worst * model.per_scale)

    def _worst(self, cells: CellMask) -> float:
        """The value of the card that most needs replacing: a turn replaces only one."""
        worst = 0.0
        cells &= ~self._covered & self._swappable()
        while cells:
            worst = max(worst, self._cell_value(lowest_bit(cells)))
            cells &= cells - 1
        return worst

    def _swappable(self) -> CellMask:
        return self._procedure.swappable(self._model.variant.all_cells, self.face_down)

    def _cell_value(self, cell: Cell) -> float:
        card = self.cards[cell]
        return self._odds.mean_value if card == HIDDEN else self._model.value[card]

    def _parts(self, block: i64) -> float:
        if block == self._block(SETTLED):
            return self._open_matches(block)
        total = 0.0
        for cell in range(len(self.cards)):
            total += self._cell_part(block, cell)
        for feature in self._model.spot_features:
            total += self._spot_part(block, feature)
        return total

    def _open_matches(self, block: i64) -> float:
        """The part of the value that hangs on what the unknown cards will match."""
        total = 0.0
        for feature in self._model.spot_features:
            for cell in feature.cells:
                if self.cards[cell] == HIDDEN:
                    total += self._spot_part(block, feature)
                    break
        return total

    def _parts_through(self, block: i64, cell: Cell) -> float:
        total = self._cell_part(block, cell)
        for feature in self._model.spot_features_through[cell]:
            total += self._spot_part(block, feature)
        return total

    def _cell_part(self, block: i64, cell: Cell) -> float:
        model = self._model
        card = self.cards[cell]
        index = model.kind[card] * CELL_STATES
        if card == HIDDEN:
            known = 0 if has(self.unseen_by_owner, cell) else 1 + ((self._swapped_in >> cell) & 1)
            index = model.kinds * CELL_STATES + known
        elif has(self._covered, cell):
            index += COVERED
        else:
            index += FREE if has(self._swappable(), cell) else LOCKED
        return model.term(block + model.cell_offset[cell] + index, 1.0)

    def _spot_part(self, block: i64, feature: SpotFeature) -> float:
        if feature.mask & self._gaps:
            return 0.0
        situations = feature.situations
        code: i64 = 0
        for cell in feature.cells:
            code = code * situations.symbols + situations.symbol[self.cards[cell]]
        part = self._model.term(block + feature.offset + 1 + situations.of(code), 1.0)
        if situations.wanted[2 * code] == NOT_WANTED:
            return part
        chance = self._chance(feature, situations.wanted[2 * code])
        chance += self._chance(feature, situations.wanted[2 * code + 1])
        hope = chance * self._stake(feature) * self._model.per_scale
        return part + self._model.term(block + feature.offset, hope * 4.0)

    def _chance(self, feature: SpotFeature, wanted: i64) -> float:
        """The chance that one draw finishes the match in this way."""
        if wanted == NOT_WANTED or not has(self._swappable(), feature.cells[wanted & 15]):
            return 0.0
        symbol = wanted >> 4
        chance = self._odds.of_symbol[feature.chances_at + symbol]
        if feature.situations.symbol[self._drawn] == symbol:
            chance = max(0.0, chance - self._odds.one_card)
        return chance + self._odds.of_symbol[feature.chances_at + WILD]

    def _stake(self, feature: SpotFeature) -> float:
        """The points that finishing the match would save."""
        stake = feature.worth
        if feature.replaces_values:
            for cell in feature.cells:
                if not has(self._covered, cell):
                    stake += self._cell_value(cell)
        return max(0.0, stake)
