"""What the rules pay for being lowest, worked out for a seat's last turn."""

import math
from typing import Final

from golfcli.engine.settlement import Payoffs, Standing

# Gives the curve in `_chance_below` the slope of a normal distribution at its middle.
_BEND: Final = math.pi / 2
_LEAST_DOUBT: Final = 0.1


class Stakes:
    """`doubt` is the standard deviation of the gap between two estimated scores."""

    def __init__(self, payoffs: Payoffs) -> None:
        self._payoffs: Final = payoffs
        # Scores are whole, so half a point moves a tie to the side that it counts as.
        self._tie: Final = {Standing.LOWEST: 0.5, Standing.NOT_LOWEST: -0.5}.get(
            payoffs.tie_counts_as, 0.0
        )

    def closers_change(self, closer: float, rival: float, doubt: float) -> float:
        """The points that the closer can expect to be given, against its best rival's score."""
        lowest = _chance_below(closer, rival + self._tie, doubt)
        if_lowest = self._change(closer, Standing.LOWEST, closer, max(closer, rival))
        if_not = self._change(closer, Standing.NOT_LOWEST, min(closer, rival), max(closer, rival))
        return lowest * if_lowest + (1.0 - lowest) * if_not

    def _change(self, closer: float, standing: Standing, lowest: float, highest: float) -> float:
        """Points for all the others are, to a margin, as many off the closer."""
        payoffs = self._payoffs
        score = payoffs.closers_score(closer, standing, lowest, highest)
        return score - closer - float(payoffs.closers_points_for_opponents(standing))

    def prize(self, own: float, rival: float, doubt: float) -> float:
        """What `hole.lowest` is expected to add to the own score."""
        return self._payoffs.change_for_lowest(own) * _chance_below(own, rival, doubt)


def _chance_below(score: float, other: float, doubt: float) -> float:
    """An S-curve. It avoids `exp`, whose last digit differs from one machine to the next."""
    gap = (other - score) / max(doubt, _LEAST_DOUBT)
    return 0.5 + 0.5 * gap / math.sqrt(gap * gap + _BEND)
