"""Means, ratios and differences with 95% intervals, by the delta method.

Samples are independent, while the holes and seats within one are not. So every figure is a
function of the per-sample counters, and its error follows from their covariance.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from operator import add, or_
from statistics import NormalDist
from typing import TypedDict

_NORMAL = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776)
_LEAST_FREEDOM = 3


@dataclass
class Sums:
    samples: int = 0
    sums: list[int] = field(default_factory=list)
    products: list[int] = field(default_factory=list)
    # For each line-up and player, how many holes ended with each score.
    histograms: list[list[Counter[int]]] = field(default_factory=list)
    # For each line-up that is watched, the keys of the rules that came into play.
    came_up: list[set[str]] = field(default_factory=list)

    def __add__(self, other: "Sums") -> "Sums":
        if not self.samples:
            return other
        return Sums(
            self.samples + other.samples,
            list(map(add, self.sums, other.sums)),
            list(map(add, self.products, other.products)),
            [list(map(add, a, b)) for a, b in zip(self.histograms, other.histograms, strict=True)],
            list(map(or_, self.came_up, other.came_up)),
        )

    def covariance(self, one: int, other: int) -> float:
        """Between two counters, from one sample to the next."""
        row, column = max(one, other), min(one, other)
        product = self.products[row * (row + 1) // 2 + column]
        spread = self.samples * product - self.sums[one] * self.sums[other]
        return spread / (self.samples * (self.samples - 1))


class Interval(TypedDict):
    """An estimate and its 95% interval. The ends are None when one sample cannot give them."""

    mean: float
    low: float | None
    high: float | None


def student_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t: exact for a few samples, else its series in 1/freedom."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return _NORMAL + 2.37227 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def _quantile_among(tests: int, freedom: int) -> float:
    """Bonferroni's bar for Student's t, which any of so many tests passes by chance in at most one
    run of twenty. It is Peizer and Pratt's approximation, which needs a few samples."""
    if freedom < _LEAST_FREEDOM:
        return math.inf
    normal = NormalDist().inv_cdf(1 - 0.025 / tests)
    return math.sqrt(freedom * math.expm1(normal**2 * (freedom - 5 / 6) / (freedom - 2 / 3) ** 2))


@dataclass(frozen=True)
class Quantity:
    """A figure, and how it moves with the mean of each counter."""

    tally: Sums
    value: float
    slopes: dict[int, float]
    least: float = -math.inf

    @classmethod
    def counter(cls, tally: Sums, index: int) -> "Quantity":
        return cls(tally, tally.sums[index] / tally.samples, {index: 1.0})

    def _joined(self, other: "Quantity", value: float, own: float, others: float) -> "Quantity":
        slopes = {
            index: own * self.slopes.get(index, 0) + others * other.slopes.get(index, 0)
            for index in self.slopes | other.slopes
        }
        return Quantity(self.tally, value, slopes)

    def __add__(self, other: "Quantity") -> "Quantity":
        return self._joined(other, self.value + other.value, 1, 1)

    def __sub__(self, other: "Quantity") -> "Quantity":
        return self._joined(other, self.value - other.value, 1, -1)

    def __mul__(self, other: "Quantity") -> "Quantity":
        return self._joined(other, self.value * other.value, other.value, self.value)

    def __truediv__(self, other: "Quantity | int") -> "Quantity":
        if isinstance(other, int):
            return self._joined(self, self.value / other, 1 / other, 0)
        ratio = self.value / other.value
        return self._joined(other, ratio, 1 / other.value, -ratio / other.value)

    def root(self) -> "Quantity":
        root = math.sqrt(max(0.0, self.value))
        return self._joined(self, root, 0.5 / root if root else 0, 0).at_least(0)

    def at_least(self, least: float) -> "Quantity":
        """The same figure, with an interval that stops where it could go no lower."""
        return replace(self, least=least)

    def _variance(self) -> float:
        if self.tally.samples < 2:
            return 0.0
        spread = math.fsum(
            slope * other_slope * self.tally.covariance(index, other)
            for index, slope in self.slopes.items()
            for other, other_slope in self.slopes.items()
        )
        return max(0.0, spread / self.tally.samples)

    def interval(self) -> Interval:
        if self.tally.samples < 2:
            return {"mean": _tidy(self.value), "low": None, "high": None}
        half = student_quantile(self.tally.samples - 1) * math.sqrt(self._variance())
        return _interval(self.value, max(self.least, self.value - half), self.value + half)

    def is_exactly_zero(self) -> bool:
        return _tidy(self.value) == 0 and _tidy(math.sqrt(self._variance())) == 0

    def is_clear_among(self, tests: int) -> bool:
        """Whether it differs from 0, allowing for how many figures are tested at once."""
        bar = _quantile_among(max(1, tests), self.tally.samples - 1) * math.sqrt(self._variance())
        return abs(_tidy(self.value)) > bar

    def share_interval(self) -> Interval:
        """Wilson's interval, which stays within 0 and 1, and is not empty after no failures."""
        share, variance, samples = (
            min(1.0, max(0.0, self.value)),
            self._variance(),
            self.tally.samples,
        )
        if variance > 1e-18 and 0 < share < 1:
            pull = student_quantile(samples - 1) ** 2 * variance / (share * (1 - share))
        else:
            pull = _NORMAL**2 / samples
        centre = (share + pull / 2) / (1 + pull)
        half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return _interval(share, centre - half, centre + half)


def _tidy(number: float) -> float:
    return round(number, 6) + 0.0


def _interval(mean: float, low: float, high: float) -> Interval:
    return {"mean": _tidy(mean), "low": _tidy(low), "high": _tidy(high)}


def is_clear(difference: Interval) -> bool:
    """Whether a difference is clear of the noise."""
    low, high = difference["low"], difference["high"]
    return low is not None and high is not None and (low > 0 or high < 0)
