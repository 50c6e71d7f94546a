"""The network's inputs and outputs, and the row of weights that belongs to each.

There is one network for each closing. Each has rows for the table, a block of rows for each role
that a layout can have, and rows for its outputs.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.kinds import Kinds
from golfcli.bots.expert.situations import Situations, can_tabulate
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.spots import Spot
from golfcli.engine.variant import Variant

# Closings: who will have closed the hole when the turn ends.
OPEN: Final = 0
BY_ME: Final = 1
BY_OTHER: Final = 2
CLOSINGS: Final = 3

# Roles: the seat's own layout, and another's with or without a turn to come. Under teams, a
# partner's has the last two again.
OWN: Final = 0
PLAYING: Final = 1
DONE: Final = 2
AS_A_PARTNER: Final = 2

# A count from none to every cell, or a later turn, has a row for each number.
COUNTS: Final[i64] = MAX_CELLS + 1
BUCKETS: Final = 7

# The table's rows.
BIAS: Final = 0
NEXT_DRAW_GAIN: Final = 1
LEADER_RATING: Final = 2
NEAREST_RATING: Final = 3
CHANCE_LOWEST: Final = 4
STAKE: Final = 5
SETUP: Final = 6
TABLE_SIZE: Final = 7
TURN: Final = 8
TURNS_LEFT: Final[i64] = TURN + COUNTS
NEAREST_DISTANCE: Final[i64] = TURNS_LEFT + BUCKETS
NEXT_DISTANCE: Final[i64] = NEAREST_DISTANCE + COUNTS
RACE: Final[i64] = NEXT_DISTANCE + COUNTS
ODDS_OF_GRADE: Final[i64] = RACE + BUCKETS * BUCKETS

# A layout's rows. `Summary` says what the first six mean. The first three are added together.
RATING: Final = 0
WORST: Final = 1
HOPE: Final = 2
LIKELY: Final = 3
RESET: Final = 4
INFERRED: Final = 5
FACE_DOWN: Final = 6
UNSEEN: Final[i64] = FACE_DOWN + COUNTS
SIZE: Final[i64] = UNSEEN + COUNTS
FIRST_CELL_ROW: Final[i64] = SIZE + COUNTS

# The states of a cell, which has a row for each grade in each state. For the own layout, "the
# other side" is any opponent, and for an opponent's it is its owner.
FACE_UP: Final = 0
UNSEEN_BY_OTHER_SIDE: Final = 1
SEEN_BY_OTHER_SIDE: Final = 2
# A known card in a match, or an unknown one that its owner swapped in.
MATCHED: Final = 3
CHOSEN: Final = 3
CELL_STATES: Final = 4

# The output rows. All but the first two are multiplied by a fact about the discard, and the next
# three are added together.
MARGIN: Final = 0
VARIANCE: Final = 1
PER_GAIN: Final = 2
PER_GAIN_BEYOND_DRAW: Final = 3
PER_PARTNER: Final = 4
FOR_GRADE: Final = 5

_MAX_SPOT_FEATURES: Final = 130


def bucket(count: i64) -> i64:
    return count if count < 5 else 5 if count < 7 else 6


class SpotFeature:
    """A spot whose situations have rows."""

    def __init__(self, spot: Spot, situations: Situations, first_row: i64, odds_at: i64) -> None:
        self.spot: Final = spot
        self.cells: Final = spot.cells
        self.mask: Final = spot.mask
        self.shares: Final = spot.pattern.shares or not spot.pattern.replaces_values
        self.situations: Final = situations
        self.first_row: Final = first_row
        self.odds_at: Final = odds_at


class Features:
    def __init__(self, variant: Variant, kinds: Kinds) -> None:
        self._variant: Final = variant
        self._kinds: Final = kinds
        self._block: i64 = FIRST_CELL_ROW
        self.first_row_of_cell: Final = self._place_cells()
        self.first_spot_row: Final = self._block
        # One spot for each table of situations, and how many symbols those have in all.
        self.tabulated: Final[list[SpotFeature]] = []
        self.symbols: i64 = 0
        spots = self._place_spots()
        self.spots: Final = vec[SpotFeature](spots)
        self.spots_through: Final = vec[vec[SpotFeature]](
            [_through(spots, cell) for cell in range(variant.capacity)]
        )
        # Whether matched cells get rows of their own. They need them where spots overlap or are
        # left out.
        self.marks_matches: Final = len(spots) < len(variant.spots) or any(
            len(through) > 1 for through in variant.spots_through
        )
        self.first_layout_row: Final = ODDS_OF_GRADE + kinds.grades
        self.roles: Final[i64] = 1 + DONE + (AS_A_PARTNER if variant.rules.game.teams else 0)
        self.first_output_row: Final = self.first_layout_row + self.roles * self._block
        self.outputs: Final = FOR_GRADE + kinds.grades
        self.rows_per_closing: Final = self.first_output_row + self.outputs

    def first_row_of_role(self, role: i64) -> i64:
        return self.first_layout_row + role * self._block

    def starts_at_random(self, row: i64) -> bool:
        """Rare inputs start at zero, so that one never met adds no noise. So do the outputs."""
        row %= self.rows_per_closing
        if row < self.first_layout_row:
            return row < TABLE_SIZE
        in_block = (row - self.first_layout_row) % self._block
        return row < self.first_output_row and in_block < self.first_spot_row

    def _reserve(self, count: i64) -> i64:
        self._block += count
        return self._block - count

    def _place_cells(self) -> vec[i64]:
        """Cells in equally many spots share their rows."""
        first_rows: dict[int, int] = {}
        for spots in self._variant.spots_through:
            if len(spots) not in first_rows:
                first_rows[len(spots)] = self._reserve(self._kinds.grades * CELL_STATES)
        return vec[i64]([first_rows[len(spots)] for spots in self._variant.spots_through])

    def _place_spots(self) -> list[SpotFeature]:
        """The spots of one pattern and size share their rows. Too many are left out."""
        alike: dict[tuple[int, int], list[Spot]] = {}
        for spot in self._variant.spots:
            if can_tabulate(spot):
                alike.setdefault((int(spot.pattern.index), int(spot.size)), []).append(spot)
        features: list[SpotFeature] = []
        for spots in alike.values():
            if len(features) + len(spots) <= _MAX_SPOT_FEATURES:
                situations = Situations(spots[0], self._variant)
                first_row = self._reserve(situations.count)
                features += [
                    SpotFeature(spot, situations, first_row, self.symbols) for spot in spots
                ]
                self.tabulated.append(features[-1])
                self.symbols += situations.symbols
        return features


def _through(features: list[SpotFeature], cell: int) -> vec[SpotFeature]:
    return vec[SpotFeature]([feature for feature in features if (feature.mask >> cell) & 1])
