"""Whole-number sums over samples. They add up in any order to the same result."""

from collections import Counter
from dataclasses import dataclass, field
from operator import add


@dataclass
class Tally:
    samples: int = 0
    sums: list[int] = field(default_factory=list)
    products: list[int] = field(default_factory=list)
    # For each line-up and player, how many holes ended with each score.
    histograms: list[list[Counter[int]]] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        if not self.samples:
            return other
        return Tally(
            self.samples + other.samples,
            list(map(add, self.sums, other.sums)),
            list(map(add, self.products, other.products)),
            [list(map(add, a, b)) for a, b in zip(self.histograms, other.histograms, strict=True)],
        )

    def covariance(self, one: int, other: int) -> float:
        """Between two counters, from one sample to the next."""
        row, column = max(one, other), min(one, other)
        product = self.products[row * (row + 1) // 2 + column]
        spread = self.samples * product - self.sums[one] * self.sums[other]
        return spread / (self.samples * (self.samples - 1))
