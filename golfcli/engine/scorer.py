"""The one scorer: a layout's matches and score, and what one swap would make of them."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from mypy_extensions import i64

from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import bits_of, filled
from golfcli.engine.cards import FIRST_CARD, GAP
from golfcli.engine.chooser import Chooser, opponents_of, points_of
from golfcli.engine.settlement import NO_SWEEP
from golfcli.engine.spots import NO_MATCH, Spot
from golfcli.engine.variant import Variant


class UsedMatch(NamedTuple):
    pattern: str
    cells: list[int]
    points: int
    replaces_values: bool
    opponents: int
    wild: bool


class Scorer:
    """Fill `cards`, set `size` and call `score`. `try_swap` then prices one change at a time."""

    def __init__(self, variant: Variant) -> None:
        self.variant: Final = variant
        self.cards: Final = filled(variant.capacity)
        self.size: i64 = variant.cells
        self.points: i64 = 0
        self.opponents: i64 = 0
        self.covered: CellMask = 0
        self.swap_opponents: i64 = 0
        self.swap_covered: CellMask = 0
        self._value_sum: i64 = 0
        self._known: CellMask = 0
        self._wild: CellMask = 0
        self._matched: CellMask = 0
        self._has_grown = False
        self._classes: Final = filled(variant.capacity)
        self._cells_of_class: Final = filled(len(variant.value))
        self._sorted: i64 = 0
        self._layout: Final = Chooser(variant, self.cards)
        self._trial: Final = Chooser(variant, self.cards)

    def score(self) -> i64:
        """The layout's score, before any reset."""
        variant = self.variant
        may_match = self._read_cards()
        self._matched = 0
        self._has_grown = False
        for cell in range(variant.cells, self.size):
            self._has_grown = self._has_grown or self.cards[cell] != GAP
        self._layout.clear()
        if may_match:
            for spot in variant.spots:
                if spot.mask & ~may_match == 0 and self._look(spot, self._wild, self._layout):
                    self._matched |= spot.mask
        cost = self._layout.choose()
        self.covered = self._layout.covered
        self.opponents = opponents_of(cost)
        self.points = self._value_sum + points_of(cost)
        return self.points

    def _read_cards(self) -> CellMask:
        """Sum the values and sort the cells by class. Returns the cells that might be matched."""
        variant, classes, cells_of = self.variant, self._classes, self._cells_of_class
        for cell in range(self._sorted):
            cells_of[classes[cell]] = 0
        self._sorted = self.size
        value_sum: i64 = 0
        known: CellMask = 0
        wild: CellMask = 0
        bit: CellMask = 1
        for cell in range(self.size):
            card = self.cards[cell]
            value_sum += variant.value[card]
            wild |= variant.wild[card] * bit
            known |= i64(card >= FIRST_CARD) * bit
            classes[cell] = variant.match_class[card]
            cells_of[classes[cell]] |= bit
            bit <<= 1
        cells_of[0] = 0
        self._value_sum, self._known, self._wild = value_sum, known, wild
        may_match: CellMask = 0
        for cell in range(self.size):
            may_match |= variant.filled_by(cells_of[classes[cell]] | wild)
        return may_match

    def _look(self, spot: Spot, wild: CellMask, chooser: Chooser) -> bool:
        if self._has_grown and spot.is_whole_layout:
            return False
        natural = spot.is_natural(self.cards)
        top: i64 = 0
        if not natural:
            if spot.mask & wild == 0 or not spot.pattern.takes_wilds:
                return False
            top = spot.wild_top_value(self.cards, self.variant.value, wild)
            if top == NO_MATCH:
                return False
        elif spot.pattern.minus_value:
            top = spot.top_value(self.cards, self.variant.value)
        points = -max(top, 0) if spot.pattern.minus_value else spot.pattern.points
        chooser.offer(spot.index, natural, points)
        return True

    def may_match(self, card: Card) -> CellMask:
        """The cells where this card might be in a match. Elsewhere it cannot be."""
        return self.variant.completions(self._agreeing(card))

    def _agreeing(self, card: Card) -> CellMask:
        if self.variant.wild[card]:
            return self._known
        return self._cells_of_class[self.variant.match_class[card]] | self._wild

    def matters_to_matches(self, may_match: CellMask) -> CellMask:
        """The cells where a swap can make or break a match. Elsewhere only values change."""
        return self._matched | may_match

    def try_swap(self, cell: Cell, card: Card, may_match: CellMask) -> i64:
        """The score with `card` in `cell`. Also sets `swap_opponents` and `swap_covered`."""
        change = self.variant.value[card] - self.variant.value[self.cards[cell]]
        if (self.matters_to_matches(may_match) >> cell) & 1 == 0:
            self.swap_opponents = self.opponents
            self.swap_covered = self.covered
            return self.points + change
        cost = self._choose_after_swap(cell, card, (may_match >> cell) & 1 != 0)
        self.swap_opponents = opponents_of(cost)
        self.swap_covered = self._trial.covered
        return self._value_sum + change + points_of(cost)

    def _choose_after_swap(self, cell: Cell, card: Card, may_match: bool) -> i64:
        bit = 1 << cell
        trial = self._trial
        trial.clear()
        for index in range(self._layout.offered_count):
            spot = self._layout.offered[index]
            match = self._layout.matches[spot]
            if match.mask & bit == 0:
                trial.offer(spot, match.natural, match.points)
        outgoing = self.cards[cell]
        self.cards[cell] = card
        if may_match:
            wild = (self._wild & ~bit) | (self.variant.wild[card] << cell)
            agreeing = self._agreeing(card) | bit
            for through in self.variant.spots_through[cell]:
                if through.mask & ~agreeing == 0:
                    self._look(through, wild, trial)
        cost = trial.choose()
        self.cards[cell] = outgoing
        return cost

    def patterns_used(self) -> i64:
        """A bit for each pattern that the layout uses."""
        patterns: i64 = 0
        for index in range(self._layout.used_count):
            patterns |= 1 << self.variant.spots[self._layout.used[index]].pattern.index
        return patterns

    def sweep(self) -> i64:
        """What the layout's sweep gives the others, or NO_SWEEP."""
        points: i64 = NO_SWEEP
        for index in range(self._layout.used_count):
            points = max(points, self.variant.spots[self._layout.used[index]].pattern.sweep)
        return points

    def score_cards(self, cards: Sequence[int]) -> int:
        self.size = len(cards)
        for cell, card in enumerate(cards):
            self.cards[cell] = card
        return self.score()

    def matches_used(self) -> list[UsedMatch]:
        names = list(self.variant.rules.patterns)
        used: list[UsedMatch] = []
        for index in sorted(self._layout.used[: self._layout.used_count]):
            match = self._layout.matches[index]
            pattern = match.spot.pattern
            used.append(
                UsedMatch(
                    names[pattern.index],
                    bits_of(match.mask),
                    match.points,
                    pattern.replaces_values,
                    pattern.opponents,
                    not match.natural,
                )
            )
        return used
