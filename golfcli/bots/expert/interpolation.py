"""Trying only some kinds of card in an unknown cell, and reading the rest off a line between them.

This is for values that are averaged over all kinds, in which the small errors cancel.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.model import Model
from golfcli.bots.expert.outlook import class_bit
from golfcli.engine.bits import filled, zeros
from golfcli.engine.cards import FIRST_CARD

# The widest gap between two kinds that are tried, in standard deviations of a card's value.
_WIDEST_GAP: Final = 1.0
# For `plan`, to have every kind tried.
ALL_CLASSES: Final = -1


class Interpolation:
    """`plan`, evaluate each kind that `is_tried`, with its `weights` entry, and `fill_in`."""

    def __init__(self, model: Model) -> None:
        kinds, variant = model.kinds, model.variant
        self._value: Final = kinds.value
        self._gap: Final = _WIDEST_GAP * kinds.scale
        is_smooth = variant.lower_is_better and all(spot.size > 1 for spot in variant.spots)
        plain = [
            (kinds.value[kind], int(kind))
            for kind, card in enumerate(kinds.example)
            if is_smooth and card >= FIRST_CARD
            if not (variant.wild[card] or variant.procedure.is_redrawn[card])
        ]
        self._by_value: Final = vec[i64]([kind for _, kind in sorted(plain)])
        self._class_bit: Final = vec[i64]([class_bit(variant, card) for card in kinds.example])
        self._line: Final = filled(kinds.count)
        self.weights: Final = zeros(kinds.count)
        # For each kind, the two that it lies between, and how far it is toward the second.
        self._below: Final = filled(kinds.count)
        self._above: Final = filled(kinds.count)
        self._fraction: Final = zeros(kinds.count)

    def plan(self, chances: vec[float], partners: i64) -> None:
        """A kind in one of the classes of `partners` may match, so it is always tried."""
        line, value = self._line, self._value
        for kind in range(len(chances)):
            self.weights[kind], self._below[kind] = chances[kind], kind
        count: i64 = 0
        for kind in self._by_value:
            line[count] = kind
            count += i64(self._class_bit[kind] & partners == 0)
        start: i64 = 0
        while start < count - 1:
            end = start + 1
            while end + 1 < count and value[line[end + 1]] - value[line[start]] <= self._gap:
                end += 1
            for between in range(start + 1, end):
                self._skip(line[between], line[start], line[end])
            start = end

    def _skip(self, kind: i64, below: i64, above: i64) -> None:
        value, weights = self._value, self.weights
        span = value[above] - value[below]
        fraction = (value[kind] - value[below]) / span if span else 0.5
        self._below[kind], self._above[kind], self._fraction[kind] = below, above, fraction
        weights[below] += (1.0 - fraction) * weights[kind]
        weights[above] += fraction * weights[kind]
        weights[kind] = 0.0

    def is_tried(self, kind: i64) -> bool:
        return self._below[kind] == kind

    def fill_in(self, values: vec[float]) -> None:
        for kind in range(FIRST_CARD, len(values)):
            if not self.is_tried(kind):
                low = values[self._below[kind]]
                values[kind] = low + self._fraction[kind] * (values[self._above[kind]] - low)
