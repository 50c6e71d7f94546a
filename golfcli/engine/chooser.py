"""Choosing, among all the matches in a layout, the ones that it uses.

A choice has one cost, which orders choices by lowest score and then by most points for opponents.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import filled
from golfcli.engine.search import Search
from golfcli.engine.spots import Spot
from golfcli.engine.variant import Variant

_POINT_BITS: Final = 28
_HALF_POINT: Final = 1 << (_POINT_BITS - 1)


def points_of(cost: i64) -> i64:
    return (cost + _HALF_POINT) >> _POINT_BITS


def opponents_of(cost: i64) -> i64:
    return (points_of(cost) << _POINT_BITS) - cost


class Match:
    """A spot whose cards match. The objects are reused from one layout to the next."""

    def __init__(self, spot: Spot) -> None:
        self.spot: Final = spot
        self.mask: Final = spot.mask
        self.group: Final = spot.pattern.group
        self.shares: Final = spot.pattern.shares
        self.natural = False
        self.points: i64 = 0


class Chooser:
    """Give it matches with `clear` and `offer`; `choose` then fills `used` and `covered`."""

    def __init__(self, variant: Variant, cards: vec[i64]) -> None:
        self._variant: Final = variant
        self._cards: Final = cards
        self.matches: Final = vec[Match]([Match(spot) for spot in variant.spots])
        self.offered: Final = filled(len(variant.spots))
        self.offered_count: i64 = 0
        self.used: Final = filled(len(variant.spots))
        self.used_count: i64 = 0
        self.covered: i64 = 0
        self._groups: i64 = 0
        self._contested: Final = filled(len(variant.spots))
        self._search: Final = Search(variant.cells)

    def clear(self) -> None:
        self.offered_count = 0
        self._groups = 0

    def offer(self, spot: i64, natural: bool, points: i64) -> None:
        match = self.matches[spot]
        match.natural = natural
        match.points = points
        self.offered[self.offered_count] = spot
        self.offered_count += 1
        self._groups |= 1 << match.group

    def choose(self) -> i64:
        """The cost of the best choice, beyond the plain sum of the cards' values."""
        self.used_count = 0
        self.covered = 0
        self._search.steps = 0
        cost: i64 = 0
        group: i64 = 0
        while self._groups >> group:
            if (self._groups >> group) & 1:
                cost += self._choose_in(group)
            group += 1
        return cost

    def _choose_in(self, group: i64) -> i64:
        cost: i64 = 0
        claimed: i64 = 0
        overlap: i64 = 0
        for index in range(self.offered_count):
            match = self.matches[self.offered[index]]
            if match.group == group:
                if match.shares and match.natural:
                    cost += self._use(match)
                elif group == 0 or not match.shares:
                    overlap |= claimed & match.mask
                    claimed |= match.mask
        contested: i64 = 0
        in_all: i64 = -1
        for index in range(self.offered_count):
            match = self.matches[self.offered[index]]
            if match.group == group and not (match.shares and match.natural):
                if match.mask & overlap:
                    self._contested[contested] = self.offered[index]
                    contested += 1
                    in_all &= match.mask * i64(not match.shares)
                elif match.natural or self._cost(match, 0) < 0:
                    cost += self._use(match)
        if contested == 0:
            return cost
        return cost + (self._use_best(contested) if in_all else self._settle(contested))

    def _cost(self, match: Match, also_covered: i64) -> i64:
        points = match.points
        if match.group == 0:
            uncovered = ~(self.covered | also_covered)
            for cell in match.spot.cells:
                points -= self._variant.value[self._cards[cell]] * ((uncovered >> cell) & 1)
        return (points << _POINT_BITS) - match.spot.pattern.opponents

    def _use(self, match: Match) -> i64:
        cost = self._cost(match, 0)
        if match.group == 0:
            self.covered |= match.mask
        self.used[self.used_count] = match.spot.index
        self.used_count += 1
        return cost

    def _use_best(self, contested: i64) -> i64:
        """Use only the best match, when all of them share a cell, such as a wild card's. The result
        is that of `_settle`, without its search."""
        best = self.matches[self._contested[0]]
        lowest, is_required = self._cost(best, 0), best.natural
        for index in range(1, contested):
            match = self.matches[self._contested[index]]
            cost = self._cost(match, 0)
            is_required = is_required or match.natural
            if cost < lowest or (cost == lowest and match.mask == best.mask):
                best, lowest = match, cost
        if is_required or lowest < 0:
            return self._use(best)
        return 0

    def _settle(self, contested: i64) -> i64:
        """Find the best way to cover each set of cells, then use the best of those allowed."""
        search = self._search
        search.restart()
        for index in range(contested):
            match = self.matches[self._contested[index]]
            if not match.shares:
                search.extend_apart(match.spot.index, match.mask, self._cost(match, 0))
        for index in range(contested):
            match = self.matches[self._contested[index]]
            if match.natural:
                search.require_blocked(match.mask)
        for index in range(contested):
            match = self.matches[self._contested[index]]
            if match.shares:
                for node in search.kept_nodes():
                    cost = self._cost(match, search.cells[node])
                    search.extend(node, match.spot.index, match.mask, cost)
        total: i64 = 0
        node = search.best()
        while node:
            total += self._use(self.matches[search.spot[node]])
            node = search.parent[node]
        return total
