"""One layout as a seat believes it to be, described for the network."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.features import (
    CELL_STATES,
    CHOSEN,
    FACE_UP,
    MATCHED,
    SEEN_BY_OTHER_SIDE,
    UNSEEN_BY_OTHER_SIDE,
    SpotFeature,
)
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.odds import Odds
from golfcli.bots.expert.situations import NOT_WANTED, WILD
from golfcli.bots.expert.summaries import Laid, Summary
from golfcli.engine.aliases import Card, Cell, CellMask, Seat, SeatMask
from golfcli.engine.bits import filled, has, lowest_bit, zeros
from golfcli.engine.cards import FIRST_CARD, GAP, HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.settlement import NO_SWEEP
from golfcli.engine.variant import Variant


def class_bit(variant: Variant, card: Card) -> i64:
    """Cards that could match have the same bit. In a very large pack, so do some others."""
    return 1 << (variant.match_class[card] & 31)


class Outlook:
    """`begin`, `put` each cell and `describe`. After that, `focus` on a cell and `try_card`."""

    def __init__(self, model: Model, odds: Odds) -> None:
        variant, procedure = model.variant, model.variant.procedure
        self._model: Final = model
        self._kinds: Final = model.kinds
        self._features: Final = model.features
        self._odds: Final = odds
        self._scorer: Final = Scorer(variant)
        self._sheds_twins: Final = procedure.swaps_many or procedure.has_snap
        self._has_sweep: Final = variant.has_sweep
        self._procedure: Final = procedure
        self._has_resets: Final = bool(variant.rules.hole.resets)
        self._marks_matches: Final = model.features.marks_matches
        self.gap: Final = Laid(GAP, odds.stock, 0, False, False)
        self.laid: Final = vec[Laid]([self.gap] * variant.capacity)
        self.cards: Final = self._scorer.cards
        self.worth: Final = zeros(variant.capacity)
        self.size: i64 = 0
        self.seat: Seat = 0
        self._other_side: SeatMask = 0
        # The cell, if any, whose card the odds still count as unseen.
        self.uncounted: CellMask = 0
        self.whole: Final = Summary()
        self._beyond_scorer = 0.0
        self._may_match: Final = filled(model.kinds.count)
        self._first_alike: Final = filled(variant.capacity)
        self._has_found_alike = False

        # The focused cell's part of `whole`, and the layout with a card tried there.
        self.focused: Final = Summary()
        self.tried: Final = Summary()
        self._cell: Cell = 0
        self._state: i64 = 0
        self._worst_elsewhere = 0.0

    def begin(self, seat: Seat, viewer: Seat, opponents: SeatMask) -> None:
        self.seat = seat
        if seat != viewer:
            self._other_side = 1 << seat
        elif self._procedure.has_actions:
            self._other_side = opponents
        else:
            # Without powers or snaps, it hardly matters who has seen the own cards.
            self._other_side = 0
        self.size = 0
        self.uncounted = 0

    def copy_from(self, other: "Outlook") -> None:
        self.seat, self._other_side, self.size = other.seat, other._other_side, other.size
        self.uncounted = 0
        for cell in range(other.size):
            self.laid[cell] = other.laid[cell]

    def put(self, cell: Cell, laid: Laid) -> None:
        self.laid[cell] = laid
        self.size = max(self.size, cell + 1)

    def describe(self) -> None:
        whole, scorer = self.whole, self._scorer
        self._model.layouts_scored += 1
        self._has_found_alike = False
        self._read_cells()
        scorer.size = self.size
        scorer.score()
        for kind in range(self._kinds.count):
            self._may_match[kind] = -1
        whole.clear_parts()
        for cell in range(self.size):
            laid = self.laid[cell]
            self._add_cell(whole, cell, self._state_of(laid.is_down, laid.seen_by))
        for feature in self._features.spots:
            self._add_spot(whole, feature)
        whole.hope += self._twins()
        whole.worst = self._worst(~scorer.covered)
        self._rate(whole, scorer.points, scorer.opponents, self._beyond_scorer)
        if self._model.variant.has_sweep and scorer.sweep() != NO_SWEEP:
            whole.rating = -float(scorer.sweep())

    def is_matched(self, cell: Cell) -> bool:
        return has(self._scorer.covered, cell)

    def swappable(self) -> CellMask:
        return self._swappable(self.whole.face_down)

    def free_cell(self) -> Cell:
        return lowest_bit(~self.whole.present)

    def highest(self, cells: CellMask) -> Cell:
        """The card to be rid of, outside a match if there is one."""
        return self._extreme(cells & ~self._scorer.covered or cells, 1.0)

    def lowest(self, cells: CellMask) -> Cell:
        return self._extreme(cells, -1.0)

    def _extreme(self, cells: CellMask, sign: float) -> Cell:
        best = lowest_bit(cells)
        for cell in range(best + 1, self.size):
            if has(cells, cell) and sign * self.worth[cell] > sign * self.worth[best]:
                best = cell
        return best

    def first_alike(self, cell: Cell) -> Cell:
        """The first unknown cell that neither the rules nor the odds can tell from this one."""
        if not self._has_found_alike:
            self._has_found_alike = True
            for each in range(self.size):
                first: Cell = 0 if self.cards[each] == HIDDEN else each
                while first < each and not self._are_alike(each, first):
                    first += 1
                self._first_alike[each] = first
        return self._first_alike[cell]

    def _are_alike(self, one: Cell, other: Cell) -> bool:
        if self.cards[other] != HIDDEN or self._first_alike[other] != other:
            return False
        laid, twin = self.laid[one], self.laid[other]
        if twin.belief is not laid.belief or twin.seen_by != laid.seen_by:
            return False
        through = self._model.variant.spots_through
        spots, others = through[one], through[other]
        if len(spots) != 1 or len(others) != 1:
            return len(spots) + len(others) == 0
        spot, its = spots[0], others[0]
        if spot.pattern is not its.pattern or spot.pattern.is_run or spot.size != its.size:
            return False
        return spot is its or (spot.mask | its.mask) & ~self.whole.unknown == 0

    def partners_of(self, cell: Cell) -> i64:
        """The `class_bit` of each known card that one in this cell could match or be shed with."""
        variant = self._model.variant
        cells: CellMask = -1 if self._sheds_twins else 0
        for spot in variant.spots_through[cell]:
            cells |= spot.mask
        cells &= self.whole.present & ~self.whole.unknown & ~(1 << cell)
        classes: i64 = 0
        while cells:
            card = self.cards[lowest_bit(cells)]
            classes |= -1 if variant.wild[card] else class_bit(variant, card)
            cells &= cells - 1
        return classes

    def rise_with(self, cell: Cell, card: Card) -> i64:
        """How many points a swap adds to what the known cards score."""
        scorer, kind = self._scorer, self._kinds.of_card[card]
        if self._may_match[kind] < 0:
            self._may_match[kind] = scorer.may_match(card)
        points = scorer.try_swap(cell, card, self._may_match[kind])
        return points - scorer.swap_opponents - (scorer.points - scorer.opponents)

    def focus(self, cell: Cell, face_down: CellMask, seen_by: SeatMask) -> None:
        """Prepare to try cards in a cell, with these cells face down afterwards."""
        whole, tried, laid, others = self.whole, self.tried, self.laid[cell], ~(1 << cell)
        self._cell = cell
        self._state = self._state_of(has(face_down, cell), seen_by)
        self._add_through(self.focused, self._state_of(laid.is_down, laid.seen_by), whole.face_down)
        self._worst_elsewhere = self._worst(others & ~self._scorer.covered)
        tried.present, tried.face_down = whole.present, face_down
        tried.unknown = whole.unknown & others
        tried.unseen_by_owner = whole.unseen_by_owner & others
        tried.inferred = whole.inferred - self._inferred(laid)

    def try_card(self, card: Card, is_unseen: bool) -> bool:
        """Fill `tried` by updating only the rows through the focused cell. False if that is not
        enough, because the card makes or breaks a match that changes other cells' rows."""
        cell, scorer, whole, tried = self._cell, self._scorer, self.whole, self.tried
        self._model.cards_tried += 1
        rise = self.rise_with(cell, card)
        covered = scorer.swap_covered
        if (self._marks_matches and covered != scorer.covered) or (
            self._has_sweep and self._could_sweep(card)
        ):
            return False
        value, outgoing = self._model.variant.value, self.cards[cell]
        worth = self._kinds.value[self._kinds.of_card[card]]
        beyond = (
            self._beyond_scorer + worth - self.worth[cell] + float(value[outgoing] - value[card])
        )
        twins = self._twins() if self._sheds_twins else 0.0
        self.cards[cell] = card
        if is_unseen:
            self.uncounted = 1 << cell
        self._add_through(tried, self._state, tried.face_down)
        tried.hope += whole.hope - self.focused.hope
        if self._sheds_twins:
            tried.hope += self._twins() - twins
        self.cards[cell], self.uncounted = outgoing, 0
        tried.likely += whole.likely - self.focused.likely
        tried.worst = self._worst_elsewhere
        if covered != scorer.covered:
            tried.worst = self._worst(~(covered | (1 << cell)))
        if has(self._swappable(tried.face_down) & ~covered, cell):
            tried.worst = max(tried.worst, worth)
        points = scorer.points - scorer.opponents + rise + scorer.swap_opponents
        self._rate(tried, points, scorer.swap_opponents, beyond)
        return True

    def _could_sweep(self, card: Card) -> bool:
        if self._scorer.sweep() != NO_SWEEP:
            return True
        outgoing, sweeps = self.cards[self._cell], False
        self.cards[self._cell] = card
        for spot in self._model.variant.spots_through[self._cell]:
            sweeps = sweeps or (spot.pattern.sweep != NO_SWEEP and spot.is_natural(self.cards))
        self.cards[self._cell] = outgoing
        return sweeps

    def _read_cells(self) -> None:
        whole, kinds = self.whole, self._kinds
        whole.present = whole.face_down = whole.unknown = whole.unseen_by_owner = 0
        whole.inferred = self._beyond_scorer = 0.0
        for cell in range(self.size):
            laid, bit = self.laid[cell], 1 << cell
            card = laid.card
            self.cards[cell] = card
            self.worth[cell] = kinds.value[kinds.of_card[card]]
            if card == HIDDEN:
                self.worth[cell] = laid.belief.mean
                whole.unknown |= bit
                whole.inferred += self._inferred(laid)
            self._beyond_scorer += self.worth[cell] - float(self._model.variant.value[card])
            if card != GAP:
                whole.present |= bit
            if laid.is_down:
                whole.face_down |= bit
                if not has(laid.seen_by, self.seat):
                    whole.unseen_by_owner |= bit

    def _inferred(self, laid: Laid) -> float:
        return self._odds.stock.mean - laid.belief.mean if laid.card == HIDDEN else 0.0

    def _rate(self, summary: Summary, points: i64, opponents: i64, beyond_scorer: float) -> None:
        summary.rating = float(points - opponents) + beyond_scorer - summary.likely
        summary.reset = 0.0
        if self._has_resets and not summary.unknown:
            summary.reset = float(self._model.variant.payoffs.after_reset(points) - points)

    def _swappable(self, face_down: CellMask) -> CellMask:
        return self._procedure.swappable(self.whole.present, face_down)

    def _worst(self, cells: CellMask) -> float:
        worst = 0.0
        cells &= self.swappable()
        for cell in range(self.size):
            if has(cells, cell):
                worst = max(worst, self.worth[cell])
        return worst

    def _twins(self) -> float:
        """Known cards of one rank can leave together, by a claim or by snaps."""
        saved = 0.0
        if self._sheds_twins:
            rank, kinds = self._model.variant.rank, self._kinds
            for cell in range(self.size):
                card, has_twin = self.cards[cell], False
                for other in range(cell):
                    has_twin = has_twin or rank[self.cards[other]] == rank[card]
                if has_twin and card >= FIRST_CARD:
                    saved += 0.1 * (kinds.value[kinds.of_card[card]] + kinds.low_value)
        return saved

    def _state_of(self, is_down: bool, seen_by: SeatMask) -> i64:
        if not is_down:
            return FACE_UP
        return SEEN_BY_OTHER_SIDE if seen_by & self._other_side else UNSEEN_BY_OTHER_SIDE

    def _add_through(self, summary: Summary, state: i64, face_down: CellMask) -> None:
        summary.clear_parts()
        summary.present, summary.face_down = self.whole.present, face_down
        self._add_cell(summary, self._cell, state)
        for feature in self._features.spots_through[self._cell]:
            self._add_spot(summary, feature)

    def _add_cell(self, summary: Summary, cell: Cell, state: i64) -> None:
        card = self.cards[cell]
        grade = self._kinds.grade[self._kinds.of_card[card]]
        row = self._features.first_row_of_cell[cell] + grade * CELL_STATES
        if card == HIDDEN:
            if self.laid[cell].is_chosen:
                state = CHOSEN
            summary.uncertain.add(row + state, 1.0)
        elif card != GAP:
            if self._marks_matches and self.is_matched(cell):
                state = MATCHED
            summary.certain.add(row + state, 1.0)

    def _add_spot(self, summary: Summary, feature: SpotFeature) -> None:
        if feature.mask & ~summary.present:
            return
        situations, cards, is_uncertain = feature.situations, self.cards, False
        code: i64 = 0
        for cell in feature.cells:
            code = code * situations.symbols + situations.symbol[cards[cell]]
            is_uncertain = is_uncertain or cards[cell] == HIDDEN
        situation = situations.of(code)
        (summary.uncertain if is_uncertain else summary.certain).add(
            feature.first_row + situation, 1.0
        )
        if feature.shares or not (self._marks_matches and feature.mask & self._scorer.covered):
            for way in range(2 * code, 2 * code + 2):
                if situations.wanted[way] != NOT_WANTED:
                    self._add_hope(summary, feature, situations.wanted[way])

    def _add_hope(self, summary: Summary, feature: SpotFeature, wanted: i64) -> None:
        """Add the expected saving from one way of finishing a match with one card."""
        situations, odds = feature.situations, self._odds
        symbol, missing = wanted >> 4, feature.cells[wanted & 15]
        chance = odds.of_symbol[feature.odds_at + symbol]
        if (
            feature.mask & self.uncounted
            and situations.symbol[self.cards[lowest_bit(self.uncounted)]] == symbol
        ):
            chance = max(0.0, chance - odds.one_card)
        chance += odds.of_symbol[feature.odds_at + WILD]
        saved = situations.saving[symbol]
        if self.cards[missing] == HIDDEN:
            summary.likely += chance * saved
        if has(self._swappable(summary.face_down), missing):
            if situations.replaces_values:
                saved += self._worth_now(missing) - situations.value[symbol]
            summary.hope += chance * max(0.0, saved)

    def _worth_now(self, cell: Cell) -> float:
        """Unlike `worth`, this follows a card that is being tried."""
        card = self.cards[cell]
        return self.worth[cell] if card == HIDDEN else self._kinds.value[self._kinds.of_card[card]]
