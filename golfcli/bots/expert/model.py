"""The expert's weights, and where each feature's weight lies among them."""

import math
from array import array
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.situations import Situations, can_tabulate
from golfcli.engine.bits import filled, zeros
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.spots import Spot
from golfcli.engine.variant import Variant

# A layout's stage says how many turns it has left. While the hole is open it is a pair of
# buckets: how far its owner is from closing, and how far the others are.
BUCKETS: Final = 7
LAST_TURN: Final = BUCKETS * BUCKETS
FINAL: Final = LAST_TURN + 1
# The own layout after another's close. Its known cards count exactly what they show, so they have
# no weights, whose noise could only mislead the last move.
SETTLED: Final = FINAL + 1
STAGES: Final = SETTLED + 1

# A cell's weights: one for each kind of card in each of these states, then the unknown ones.
FREE: Final = 0
COVERED: Final = 1
LOCKED: Final = 2
CELL_STATES: Final = 3
UNKNOWN_STATES: Final = 3

# The first weights of a block are for the layout as a whole.
RATING_WEIGHT: Final = 0
RESET_WEIGHT: Final = 1
WORST_WEIGHT: Final = 2
_LAYOUT_WEIGHTS: Final = 3

# Who will have closed the hole when the turn ends.
OPEN: Final = 0
BY_ME: Final = 1
BY_OTHER: Final = 2
CLOSINGS: Final = 3
# A seat can be from 0 to all of its cards away from closing.
DISTANCES: Final = MAX_CELLS + 1

LEAD_KNOTS: Final = 17
LEAD_ROWS: Final = LAST_TURN + 4 * BUCKETS
DISCARD_ROWS: Final = BUCKETS + 1
DISCARD_WEIGHTS: Final = 2
TURNS: Final = 32

_MAX_SPOT_FEATURES: Final = 130
_MAX_FEATURES: Final = 8192


def bucket(count: i64) -> i64:
    return count if count < 5 else 5 if count < 7 else 6


class SpotFeature:
    """A spot whose near matches have weights."""

    def __init__(self, spot: Spot, situations: Situations, offset: i64, chances_at: i64) -> None:
        self.cells: Final = spot.cells
        self.mask: Final = spot.mask
        self.situations: Final = situations
        self.offset: Final = offset
        self.chances_at: Final = chances_at
        self.replaces_values: Final = spot.pattern.replaces_values
        self.worth: Final = float(spot.pattern.opponents - spot.pattern.points)


def can_learn(variant: Variant) -> bool:
    """The features know nothing of powers, snaps, claims, redraws or sweeps."""
    procedure = variant.procedure
    return not (procedure.has_actions or procedure.has_redraw or variant.has_sweep)


class Model:
    """Unless it `is_learned`, it has no use for weights, and `holes` are played out for a move."""

    def __init__(self, variant: Variant, holes: i64 = 0) -> None:
        self.variant: Final = variant
        self.is_learned: Final = can_learn(variant)
        self.holes: Final = holes
        examples, kinds = _kinds(variant)
        self.kind: Final = vec[i64](kinds)
        self.example: Final = vec[i64](examples)
        self.kinds: Final[i64] = len(examples)
        self.value: Final = vec[float]([float(value) for value in variant.value])
        values = [int(variant.value[card]) for card in variant.pack.cards()]
        mean = sum(values) / len(values)
        low = [value for value in values if value <= mean]
        self.low_value: Final = sum(low) / len(low)
        self.scale: Final = max(
            1.0, math.sqrt(sum([(v - mean) * (v - mean) for v in values]) / len(values))
        )
        self.per_scale: Final = 1.0 / self.scale

        self.size: i64 = _LAYOUT_WEIGHTS
        self.cell_offset: Final = self._place_cells()
        self.chance_count: i64 = 0
        self.tabulated: Final[list[SpotFeature]] = []
        spot_features = self._place_spot_features()
        self.spot_features: Final = vec[SpotFeature](spot_features)
        self.spot_features_through: Final = vec[vec[SpotFeature]](
            [_through(spot_features, cell) for cell in range(variant.cells)]
        )
        # The weights so far are one block, which values one layout. Each stage has two blocks:
        # one for the seat's own layout, and one for the others'.
        self.block: Final = self.size
        self.size *= 2 * STAGES
        self.lead_offset: Final = self._reserve(LEAD_ROWS * LEAD_KNOTS)
        self.discard_offset: Final = self._reserve(DISCARD_ROWS * (DISCARD_WEIGHTS + self.kinds))
        self.counts_offset: Final = self._reserve(CLOSINGS * DISTANCES * DISTANCES)
        self.turn_offset: Final = self._reserve(CLOSINGS * TURNS)
        self.weights = zeros(self.size)

        self.tracing = False
        self.traced: i64 = 0
        self._traced_at: Final = filled(self.size)
        self.traced_index: Final = filled(_MAX_FEATURES)
        self.traced_amount: Final = zeros(_MAX_FEATURES)

    def _reserve(self, count: i64) -> i64:
        self.size += count
        return self.size - count

    def _place_cells(self) -> vec[i64]:
        """Cells in equally many spots share their weights."""
        offsets: dict[int, int] = {}
        for spots in self.variant.spots_through:
            if len(spots) not in offsets:
                offsets[len(spots)] = self._reserve(self.kinds * CELL_STATES + UNKNOWN_STATES)
        return vec[i64]([offsets[len(spots)] for spots in self.variant.spots_through])

    def _place_spot_features(self) -> list[SpotFeature]:
        """The spots of one pattern and size share their weights. Too many are left out."""
        alike: dict[tuple[int, int], list[Spot]] = {}
        for spot in self.variant.spots:
            if can_tabulate(spot):
                alike.setdefault((int(spot.pattern.index), int(spot.size)), []).append(spot)
        spot_features: list[SpotFeature] = []
        for spots in alike.values():
            if len(spot_features) + len(spots) <= _MAX_SPOT_FEATURES:
                situations = Situations(spots[0], self.variant)
                offset = self._reserve(1 + situations.count)
                spot_features += [
                    SpotFeature(spot, situations, offset, self.chance_count) for spot in spots
                ]
                self.tabulated.append(spot_features[-1])
                self.chance_count += situations.symbols
        return spot_features

    def term(self, index: i64, amount: float) -> float:
        """One feature's part of a value. While `tracing`, the feature is also noted."""
        if self.tracing:
            self._note(index, amount)
        return self.weights[index] * amount

    def _note(self, index: i64, amount: float) -> None:
        """Add up the amounts of a weight that cells share, or the optimizer would overshoot."""
        at = self._traced_at[index]
        if at >= self.traced or self.traced_index[at] != index:
            at = self.traced
            self.traced += 1
            self._traced_at[index] = at
            self.traced_index[at] = index
            self.traced_amount[at] = 0.0
        self.traced_amount[at] += amount

    def to_bytes(self) -> bytes:
        return array("f", list(self.weights)).tobytes()

    def load(self, data: bytes) -> None:
        weights = array("f", data)
        if len(weights) != self.size:
            raise ValueError("these weights belong to other rules")
        self.weights = vec[float](weights.tolist())


def _through(spot_features: list[SpotFeature], cell: int) -> vec[SpotFeature]:
    return vec[SpotFeature]([feature for feature in spot_features if (feature.mask >> cell) & 1])


def _kinds(variant: Variant) -> tuple[list[int], list[int]]:
    """Cards that the rules cannot tell apart are one kind. Returns a card of each kind, and
    each card's kind."""
    patterns = list({spot.pattern.index: spot.pattern for spot in variant.spots}.values())
    examples: list[int] = []
    kinds: list[int] = []
    by_traits: dict[str, int] = {}
    for card in range(len(variant.value)):
        traits = [min(card, FIRST_CARD), variant.value[card], variant.wild[card]]
        name = str(traits + [pattern.key[card] for pattern in patterns])
        if name not in by_traits:
            by_traits[name] = len(examples)
            examples.append(card)
        kinds.append(by_traits[name])
    return examples, kinds
