"""The baseline rating of a layout: its score, with each unseen card at the deck's mean value.

Ratings are multiplied by the size of the pack, which keeps them exact.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import NOBODY, Card, Cell, CellMask, Seat
from golfcli.engine.bits import bits_of, count_bits, filled, has, lowest_bit
from golfcli.engine.cards import GAP, HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

NO_GAIN: Final = -(1 << 56)
_LAST_CELL: Final = 15
_CELL_BITS: Final = 4
NO_SWAP: Final = NO_GAIN << _CELL_BITS
# A larger table would not stay in the processor's cache.
_MOST_ENTRIES: Final = 1 << 13
_NOT_YET: Final = 1 << 60


def swap_of(gain: i64, cell: Cell) -> i64:
    """A swap as one number, highest for the largest gain and then the lowest cell. The best is
    found with `max`, which is faster than a comparison that the processor cannot predict."""
    return (gain << _CELL_BITS) | (_LAST_CELL - cell)


def less_gain(swap: i64, amount: i64) -> i64:
    return swap - (amount << _CELL_BITS)


class Rater:
    """Follows one layout from move to move, and leaves the arithmetic to a subclass.

    A card that will be redrawn counts as unseen. So do the own cells given to `forget`.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant: Final = variant
        self.point: Final = variant.pack_size
        self.forgotten: CellMask = 0
        # The layout as it was last rated. It starts as a gap in every cell.
        self.rating: i64 = 0
        self.size: i64 = 0
        self.unknown: CellMask = 0
        self.best_cell: Cell = 0
        self._seen: Final = filled(variant.capacity, GAP)
        self._blanked: CellMask = 0
        self._view: View | None = None
        self._seat: Seat = NOBODY
        self._revision: i64 = 0
        self._has_redraw: Final = variant.procedure.has_redraw
        # The last answer of `best_gain`, which is asked again once a discard has been taken.
        self._priced_card: Card = HIDDEN
        self._priced_cells: CellMask = 0
        self._gain: i64 = 0

    def put(self, cell: Cell, card: Card) -> None:
        """Change one cell. `rerate` follows the last change."""
        raise NotImplementedError

    def rerate(self) -> None:
        raise NotImplementedError

    def best_swap(self, card: Card, cells: CellMask) -> i64:
        """The best of the swaps into these cells, as `swap_of` gives it."""
        raise NotImplementedError

    def forget(self, cells: CellMask) -> None:
        self.forgotten = cells
        self._view = None

    def card(self, view: View, seat: Seat, cell: Cell) -> Card:
        """A layout's card, or HIDDEN if it counts as unseen."""
        if seat == view.seat and has(self.forgotten, cell):
            return HIDDEN
        return self._as_counted(view.card(seat, cell))

    def _as_counted(self, card: Card) -> Card:
        if self._has_redraw and self.variant.procedure.is_redrawn[card]:
            return HIDDEN
        return card

    def worth(self, card: Card) -> i64:
        """What one card adds to a rating, matches aside."""
        return self.variant.pack_value if card == HIDDEN else self.variant.value[card] * self.point

    def rate(self, view: View, seat: Seat) -> i64:
        """Rate a seat's layout as the view knows it, and keep it for the gains below."""
        if view is not self._view or view.revision() != self._revision or seat != self._seat:
            self._view, self._revision, self._seat = view, view.revision(), seat
            self._catch_up(view, seat)
        return self.rating

    def _catch_up(self, view: View, seat: Seat) -> None:
        size = view.size(seat)
        changed = view.update_layout(seat, self._seen)
        while self.size > size:
            self.size -= 1
            self._seen[self.size] = GAP
            changed |= 1 << self.size
        self.size = size
        blanked: CellMask = 0
        if seat == view.seat:
            blanked = self.forgotten
        changed |= blanked ^ self._blanked
        self._blanked = blanked
        if changed == 0:
            return
        while changed:
            cell = lowest_bit(changed)
            card = self._as_counted(self._seen[cell])
            if has(blanked, cell):
                card = HIDDEN
            self.unknown = (self.unknown & ~(1 << cell)) | (i64(card == HIDDEN) << cell)
            self.put(cell, card)
            changed &= changed - 1
        self.rerate()
        self._priced_card = HIDDEN

    def best_gain(self, card: Card, cells: CellMask) -> i64:
        """The largest fall in the rating from one swap into these cells. Sets `best_cell`."""
        if card != self._priced_card or cells != self._priced_cells or card == HIDDEN:
            self._priced_card, self._priced_cells = card, cells
            swap = self.best_swap(self._as_counted(card), cells)
            self._gain, self.best_cell = swap >> _CELL_BITS, _LAST_CELL - (swap & _LAST_CELL)
        return self._gain

    def gain_without(self, cell: Cell) -> i64:
        """The fall in the rating if a card were gone."""
        return self.best_gain(GAP, 1 << cell)


def rater_for(variant: Variant) -> Rater:
    kinds, parts = _kinds(variant), _parts(variant)
    is_small = all((max(kinds) + 1) ** part.bit_count() <= _MOST_ENTRIES for part in parts)
    return TableRater(variant, kinds, parts) if is_small else ScoringRater(variant)


def _kinds(variant: Variant) -> list[int]:
    """A number for each card, equal for those that rate alike."""
    numbers: dict[tuple[int, ...], int] = {}
    kinds: list[int] = []
    for card in range(len(variant.value)):
        keys = [int(pattern.key[card]) for pattern in variant.patterns]
        traits = int(card == HIDDEN), int(card == GAP), variant.value[card], variant.wild[card]
        kinds.append(numbers.setdefault((*traits, *keys), len(numbers)))
    return kinds


def _parts(variant: Variant) -> list[int]:
    """Split the layout into the smallest sets of cells such that every match lies within one."""
    parts = [1 << cell for cell in range(variant.capacity)]
    for spot in variant.spots:
        if spot.pattern.replaces_values or spot.pattern.points:
            # A card in a new cell spoils a match of the whole layout.
            reach: int = -1 if spot.is_whole_layout else spot.mask
            joined = sum([part for part in parts if part & reach])
            parts = [joined, *[part for part in parts if not part & reach]]
    return sorted(parts)


class ScoringRater(Rater):
    """For any rules."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self._scorer: Final = Scorer(variant)
        # For each cell that is in no match, `swap_of` for replacing its card with nothing.
        self._emptying: Final = filled(variant.capacity)
        for cell in range(variant.capacity):
            self.put(cell, GAP)

    def put(self, cell: Cell, card: Card) -> None:
        self._scorer.cards[cell] = card
        self._emptying[cell] = swap_of(self.worth(card), cell)

    def rerate(self) -> None:
        self._scorer.size = self.size
        unseen = count_bits(self.unknown) * self.variant.pack_value
        self.rating = self._scorer.score() * self.point + unseen

    def best_swap(self, card: Card, cells: CellMask) -> i64:
        scorer, mean = self._scorer, self.variant.pack_value
        may_match: CellMask = 0
        if card != HIDDEN:
            may_match = scorer.may_match(card)
        needs_scoring = cells & scorer.matters_to_matches(may_match)
        best = less_gain(self._best_emptying(cells & ~needs_scoring), self.worth(card))
        while needs_scoring:
            cell = lowest_bit(needs_scoring)
            fewer_unseen = i64(has(self.unknown, cell)) - i64(card == HIDDEN)
            gain = (scorer.points - scorer.try_swap(cell, card, may_match)) * self.point
            best = max(best, swap_of(gain + fewer_unseen * mean, cell))
            needs_scoring &= needs_scoring - 1
        return best

    def _best_emptying(self, cells: CellMask) -> i64:
        best: i64 = NO_SWAP
        for cell in range(self.size):
            best = max(best, self._emptying[cell] + (~cells & 1) * NO_SWAP)
            cells >>= 1
        return best

    def gain_without(self, cell: Cell) -> i64:
        scorer = self._scorer
        before, card = scorer.points, scorer.cards[cell]
        scorer.cards[cell] = GAP
        gain = (before - scorer.score()) * self.point
        scorer.cards[cell] = card
        scorer.score()
        return gain + ((self.unknown >> cell) & 1) * self.variant.pack_value


class _Part:
    """Cells that can match only each other. `entry` indexes its tables: each cell is one digit of
    it, the kind of its card.

    The tables are filled as entries come up. The part's rows of best swaps begin at `first_swap`:
    there is a row for each entry, and a column for each kind.
    """

    def __init__(self, number: i64, mask: CellMask, kinds: i64, gap: i64, first_swap: i64) -> None:
        self.number: Final = number
        self.mask: Final = mask
        self.cells: Final = vec[i64](bits_of(mask))
        entries: i64 = int(kinds) ** len(self.cells)
        self.ratings: Final = filled(entries, _NOT_YET)
        self.first_swap: Final = first_swap
        self.entry: i64 = gap * (entries - 1) // (kinds - 1)
        self.rating: i64 = 0


class _Digit:
    """One cell, as a digit of its part's entry."""

    def __init__(self, part: _Part, unit: i64, kind: i64) -> None:
        self.part: Final = part
        self.unit: Final = unit
        self.kind = kind

    def entry_with(self, kind: i64) -> i64:
        return self.part.entry + (kind - self.kind) * self.unit


class TableRater(Rater):
    """For rules whose matches keep to small parts of the layout, such as its columns. A layout's
    rating is then the sum of its parts', and the scorer is asked about each of those only once."""

    def __init__(self, variant: Variant, kinds: list[int], parts: list[int]) -> None:
        super().__init__(variant)
        self._scorer: Final = Scorer(variant)
        self._kinds: Final[i64] = max(kinds) + 1
        self._kind_of: Final = vec[i64](kinds)
        self._examples: Final = vec[i64]([kinds.index(kind) for kind in range(max(kinds) + 1)])
        made: list[_Part] = []
        swaps: i64 = 0
        for mask in parts:
            made.append(_Part(len(made), mask, self._kinds, kinds[GAP], swaps))
            swaps += len(made[-1].ratings) * self._kinds
        self._parts: Final = vec[_Part](made)
        self._best_swaps: Final = filled(swaps, _NOT_YET)
        # Where each part's present row begins.
        self._rows: Final = filled(len(parts))
        # The first parts, which make up a layout with no gap and no added card.
        self._usual_parts: Final[i64] = len([mask for mask in parts if mask & variant.all_cells])
        self._usual_cells: Final[CellMask] = sum(parts[: self._usual_parts])
        digits: dict[int, _Digit] = {}
        for part in self._parts:
            for place, cell in enumerate(bits_of(part.mask)):
                digits[cell] = _Digit(part, int(self._kinds) ** place, kinds[GAP])
        self._digits: Final = vec[_Digit]([digits[cell] for cell in sorted(digits)])

    def put(self, cell: Cell, card: Card) -> None:
        digit, kind = self._digits[cell], self._kind_of[card]
        part = digit.part
        part.entry, digit.kind = digit.entry_with(kind), kind
        row = self._rows[part.number] = part.first_swap + part.entry * self._kinds
        if self._best_swaps[row] == _NOT_YET:
            self._fill_row(part)
        self.rating += part.ratings[part.entry] - part.rating
        part.rating = part.ratings[part.entry]

    def rerate(self) -> None:
        pass

    def best_swap(self, card: Card, cells: CellMask) -> i64:
        kind = self._kind_of[card]
        if cells != self._usual_cells:
            return self._best_of_some(kind, cells)
        best: i64 = NO_SWAP
        for number in range(self._usual_parts):
            best = max(best, self._best_swaps[self._rows[number] + kind])
        return best

    def _best_of_some(self, kind: i64, cells: CellMask) -> i64:
        best: i64 = NO_SWAP
        for part in self._parts:
            if part.mask & cells == part.mask:
                best = max(best, self._best_swaps[self._rows[part.number] + kind])
            elif part.mask & cells:
                best = max(best, self._best_among(part, kind, cells))
            cells &= ~part.mask
            if cells == 0:
                break
        return best

    def _best_among(self, part: _Part, kind: i64, cells: CellMask) -> i64:
        best: i64 = NO_SWAP
        for cell in part.cells:
            if has(cells, cell):
                gain = part.ratings[part.entry] - part.ratings[self._digits[cell].entry_with(kind)]
                best = max(best, swap_of(gain, cell))
        return best

    def _fill_row(self, part: _Part) -> None:
        for cell in part.cells:
            for kind in range(self._kinds):
                entry = self._digits[cell].entry_with(kind)
                if part.ratings[entry] == _NOT_YET:
                    part.ratings[entry] = self._score(part, entry)
        for kind in range(self._kinds):
            best = self._best_among(part, kind, part.mask)
            self._best_swaps[self._rows[part.number] + kind] = best

    def _score(self, part: _Part, entry: i64) -> i64:
        scorer = self._scorer
        scorer.size = len(scorer.cards)
        for cell in range(scorer.size):
            scorer.cards[cell] = GAP
        unseen: i64 = 0
        for cell in part.cells:
            scorer.cards[cell] = self._examples[entry % self._kinds]
            entry //= self._kinds
            if scorer.cards[cell] == HIDDEN:
                unseen += self.variant.pack_value
        return scorer.score() * self.point + unseen
