"""What the rules pay for being lowest, worked out for a seat's last turn."""

import math
from typing import Final

from golfcli.engine.rules import Adjustment, Rules

# Gives the curve in `_chance_below` the slope of a normal distribution at its middle.
_BEND: Final = math.pi / 2
_LEAST_DOUBT: Final = 0.1


class _Change:
    """An `Adjustment`, for a score that is only an estimate."""

    def __init__(self, adjustment: Adjustment | None) -> None:
        rule = adjustment or Adjustment()
        self._sets: Final = rule.set is not None
        self._set: Final = float(rule.set or 0)
        self._multiply: Final = 1.0 if rule.multiply is None else float(rule.multiply)
        self._add: Final = float(rule.add or 0)

    def of(self, score: float) -> float:
        changed = self._set if self._sets else score
        return (changed * self._multiply if changed > 0.0 else changed) + self._add - score


class Stakes:
    def __init__(self, rules: Rules) -> None:
        self._if_lowest: Final = _Change(rules.closer.if_lowest)
        self._if_not_lowest: Final = _Change(rules.closer.if_not_lowest)
        self._tie: Final = {"lowest": 0.5, "not-lowest": -0.5}.get(rules.closer.tie, 0.0)
        self._for_lowest: Final = float(rules.hole.lowest)

    def closers_change(self, closer: float, rival: float, doubt: float) -> float:
        """The points that the closer can expect to be given, against its best rival's score."""
        lowest = _chance_below(closer, rival + self._tie, doubt)
        return lowest * self._if_lowest.of(closer) + (1.0 - lowest) * self._if_not_lowest.of(closer)

    def prize(self, own: float, rival: float, doubt: float) -> float:
        """What `hole.lowest` is expected to add to the own score."""
        return self._for_lowest * _chance_below(own, rival, doubt)


def _chance_below(score: float, other: float, doubt: float) -> float:
    """An S-curve with no `exp`, whose last digit would differ from one machine to the next."""
    gap = (other - score) / max(doubt, _LEAST_DOUBT)
    return 0.5 + 0.5 * gap / math.sqrt(gap * gap + _BEND)
