"""The search behind overlapping matches: dynamic programming over sets of covered cells."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from golfcli.engine.bits import COMPILED, filled
from golfcli.errors import RuleError

# About half a second of search on either build.
_MAX_STEPS: Final[i64] = 60_000_000 if COMPILED else 1_000_000


class Search:
    """A tree of choices that keeps the cheapest node for each set of covered cells.

    Node 0 is the empty choice. `_best` lists the nodes kept, and `_slot` finds one by its cells.
    """

    def __init__(self, cells: i64) -> None:
        self.steps: i64 = 0
        self.cells = filled(1)
        self.cost = filled(1)
        self.parent = filled(1)
        self.spot = filled(1)
        self._nodes: i64 = 0
        self._cell_sets: Final[i64] = 1 << cells
        self._best = filled(0)
        self._slot = filled(0)
        self._kept: i64 = 0

    def restart(self) -> None:
        # These are large and most layouts need no search, so they are made on first use.
        if not len(self._best):
            self._best = filled(self._cell_sets)
            self._slot = filled(self._cell_sets)
        self._nodes = 1
        self._kept = 1
        self._best[0] = 0
        self._slot[0] = 0

    def _spend(self, steps: i64) -> None:
        self.steps += steps
        if self.steps > _MAX_STEPS:
            raise RuleError(
                "this layout has too many overlapping matches to score. "
                "Use fewer wild cards, or patterns with fewer sets of cells."
            )

    def extend_apart(self, spot: i64, mask: i64, cost: i64) -> None:
        self._spend(self._kept)
        for slot in range(self._kept):
            node = self._best[slot]
            if self.cells[node] & mask == 0:
                self.extend(node, spot, mask, cost)

    def extend(self, node: i64, spot: i64, mask: i64, cost: i64) -> None:
        self.steps += 3
        cells = self.cells[node] | mask
        cost += self.cost[node]
        slot = self._slot[cells]
        if slot >= self._kept or self.cells[self._best[slot]] != cells:
            slot = self._kept
            self._kept += 1
            self._slot[cells] = slot
        # On a tie, one match alone explains a score better than several.
        elif self.cost[self._best[slot]] < cost + (1 if node else 0):
            return
        new = self._nodes
        if new == len(self.cells):
            self.cells = append(self.cells, 0)
            self.cost = append(self.cost, 0)
            self.parent = append(self.parent, 0)
            self.spot = append(self.spot, 0)
        self._nodes += 1
        self.cells[new] = cells
        self.cost[new] = cost
        self.parent[new] = node
        self.spot[new] = spot
        self._best[slot] = new

    def require_blocked(self, mask: i64) -> None:
        """Keep only the choices that overlap these cells. They hold a natural match, which a player
        may not leave unused if it is free."""
        self._spend(self._kept)
        kept: i64 = 0
        for slot in range(self._kept):
            node = self._best[slot]
            if self.cells[node] & mask:
                self._best[kept] = node
                self._slot[self.cells[node]] = kept
                kept += 1
        self._kept = kept

    def kept_nodes(self) -> vec[i64]:
        self._spend(self._kept * 8)
        return self._best[: self._kept]

    def best(self) -> i64:
        best = self._best[0]
        for slot in range(1, self._kept):
            if self.cost[self._best[slot]] < self.cost[best]:
                best = self._best[slot]
        return best
