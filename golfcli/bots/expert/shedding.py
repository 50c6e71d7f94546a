"""What snaps and claims are worth: the moves that leave a layout with fewer cards, or more."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.endings import NEVER, Endings
from golfcli.bots.expert.placements import Placements
from golfcli.bots.expert.summaries import Laid
from golfcli.engine.aliases import Card, Cell, CellMask, Place
from golfcli.engine.bits import has, lowest_bit
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.places import NOWHERE, place_of, seat_at

# In standard deviations of a card's value.
_MOST_GAIN_BY_A_HIT: Final = 4.0


class Shedding:
    def __init__(self, endings: Endings, placements: Placements) -> None:
        self._endings: Final = endings
        self._placements: Final = placements
        self._table: Final = endings.table
        self._kinds: Final = endings.model.kinds
        self._variant: Final = endings.model.variant
        self._missing = 0.0
        self._missing_reading: i64 = -1

    def snapping(self, place: Place, top: Card) -> float:
        chance, discard = self.chance_of_hit(place, top), self._kinds.of_card[top]
        value = chance * self._hitting(place, discard) if chance > 0.0 else 0.0
        return value + ((1.0 - chance) * self._after_miss(discard) if chance < 1.0 else 0.0)

    def could_pay(self, place: Place, top: Card) -> bool:
        """Whether a snap is likely enough to hit that its value is worth working out."""
        chance = self.chance_of_hit(place, top)
        most_gain = _MOST_GAIN_BY_A_HIT * self._kinds.scale
        return chance * most_gain > (1.0 - chance) * self._least_cost_of_a_miss()

    def _least_cost_of_a_miss(self) -> float:
        """Misses are rare in training, so the network is not trusted to make them costly."""
        table = self._table
        return 0.5 * float(table.view.snap_penalty(table.view.seat)) * table.odds.stock.mean

    def chance_of_hit(self, place: Place, top: Card) -> float:
        key = self._variant.procedure.snap_key
        return self._chance(place, key, key[top])

    def giving(self, cell: Cell, gap: Place, discard: i64) -> float:
        self.imagine_gift(cell, gap)
        return self._endings.as_imagined(discard)

    def imagine_gift(self, cell: Cell, gap: Place) -> None:
        self._table.move(self._table.own_place(cell), gap)
        self._table.remove(self._table.own_place(cell))

    def gain_by_snapping(self, top: Card, source: Place = NOWHERE) -> float:
        """From the best known match for a card that this seat is about to put on the pile."""
        table, procedure, best = self._table, self._variant.procedure, 0.0
        view, discard, key = table.view, self._kinds.of_card[top], procedure.snap_key
        wanted = key[top]
        for layout in table.as_read:
            if layout.seat == view.seat or procedure.snaps_others:
                for cell in range(layout.size):
                    place = place_of(layout.seat, cell)
                    matches = key[layout.cards[cell]] == wanted
                    if matches and place != source and has(view.swappable(layout.seat), cell):
                        before = self._placements.unchanged().after_look(discard)
                        best = max(best, before - self._hitting(place, discard))
        return best

    def _hitting(self, place: Place, discard: i64) -> float:
        view = self._table.view
        if seat_at(place) == view.seat:
            self._table.remove(place)
            return self._endings.as_imagined(discard)
        cells = view.swappable(view.seat)
        value = self.giving(self._table.own.highest(cells), place, discard) if cells else NEVER
        if self._variant.procedure.must_give:
            return value
        self._table.remove(place)
        return min(value, self._endings.as_imagined(discard))

    def _after_miss(self, discard: i64) -> float:
        table = self._table
        if self._missing_reading != table.reading:
            self._missing_reading = table.reading
            present = table.own.whole.present
            for _ in range(table.view.snap_penalty(table.view.seat)):
                cell = lowest_bit(~present)
                present |= 1 << cell
                table.put(table.own_place(cell), Laid(HIDDEN, table.odds.stock, 0, True, False))
            penalized = self._endings.as_imagined(discard)
            unchanged = self._placements.unchanged().after_look(discard)
            self._missing = max(penalized, unchanged + self._least_cost_of_a_miss())
        return self._missing

    def _chance(self, place: Place, keys: vec[i64], wanted: i64) -> float:
        laid, kinds = self._table.at(place), self._kinds
        if laid.card != HIDDEN:
            return 1.0 if keys[laid.card] == wanted else 0.0
        chance = 0.0
        for kind in range(FIRST_CARD, kinds.count):
            if keys[kinds.example[kind]] == wanted:
                chance += laid.belief.chances[kind]
        return chance

    # A claim is `card` swapped into `cell`, with the `marked` cells said to be of that cell's rank.

    def claiming(
        self, card: Card, cell: Cell, marked: CellMask, is_down: bool, is_public: bool
    ) -> float:
        chance = self.chance_of_one_rank(marked | (1 << cell))
        value = 0.0
        if chance > 0.0:
            self.imagine_claim(card, cell, marked, is_down, is_public)
            outgoing = self._kinds.of_card[self._table.own.cards[cell]]
            value = chance * self._endings.as_imagined(outgoing)
        if chance < 1.0:
            value += (1.0 - chance) * self._after_wrong_claim(card, is_down, is_public)
        return value

    def imagine_claim(
        self, card: Card, cell: Cell, marked: CellMask, is_down: bool, is_public: bool
    ) -> None:
        table = self._table
        table.lay(cell, card, is_down, is_public, False)
        while marked:
            table.remove(table.own_place(lowest_bit(marked)))
            marked &= marked - 1

    def twins_of(self, cell: Cell) -> CellMask:
        """The other own cards that are known to be of this known card's rank."""
        own, rank = self._table.own, self._variant.rank
        twins: CellMask = 0
        for other in range(own.size):
            if own.cards[cell] >= FIRST_CARD and rank[own.cards[other]] == rank[own.cards[cell]]:
                twins |= 1 << other
        return twins & own.swappable() & ~(1 << cell)

    def _after_wrong_claim(self, card: Card, is_down: bool, is_public: bool) -> float:
        table, kind = self._table, self._kinds.of_card[card]
        unchanged = self._placements.unchanged().after_look(kind)
        cell, procedure = table.own.free_cell(), self._variant.procedure
        if not procedure.keeps_after_wrong_claim or cell >= self._variant.capacity:
            return unchanged
        table.lay(cell, card, is_down or procedure.places_as_replaced, is_public, False)
        return max(self._endings.as_imagined(HIDDEN), unchanged + 0.5 * self._kinds.value[kind])

    def chance_of_one_rank(self, cells: CellMask) -> float:
        table, kinds, rank = self._table, self._kinds, self._variant.rank
        first, others = table.at(table.own_place(lowest_bit(cells))), cells & (cells - 1)
        if first.card != HIDDEN:
            return self._chance_of_all(others, rank[first.card])
        chance = 0.0
        for kind in range(FIRST_CARD, kinds.count):
            chance += first.belief.chances[kind] * self._chance_of_all(
                others, rank[kinds.example[kind]]
            )
        return chance

    def _chance_of_all(self, cells: CellMask, wanted: i64) -> float:
        chance = 1.0
        while cells:
            place = self._table.own_place(lowest_bit(cells))
            chance *= self._chance(place, self._variant.rank, wanted)
            cells &= cells - 1
        return chance
