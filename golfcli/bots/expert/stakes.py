"""What the rules pay for being lowest, worked out from the layouts' ratings."""

import math
from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.believed_table import BelievedTable
from golfcli.bots.expert.features import BY_ME, OPEN
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.summaries import Summary
from golfcli.engine.aliases import NO_SCORE
from golfcli.engine.bits import count_bits, has
from golfcli.engine.settlement import CloserRank, Payoffs

_LEAST_DOUBT: Final = 0.1


class Stakes:
    """`estimate` sets the `points` that this adds to the margin, and the seat's `chance_lowest`.

    A *doubt* is the standard deviation of the gap between two ratings.
    """

    def __init__(self, model: Model, table: BelievedTable) -> None:
        self._table: Final = table
        self._payoffs: Final = model.variant.payoffs
        self._scale: Final = model.kinds.scale
        self.points = 0.0
        self.chance_lowest = 0.0

    def estimate(self, own: Summary, closing: i64, last_gain: float) -> None:
        """`last_gain` is what a last turn is likely to save an opponent."""
        table, payoffs = self._table, self._payoffs
        leader = table.leader.whole
        rival = leader.rating - (last_gain if closing == BY_ME else 0.0)
        doubt = self._doubt(own, leader, closing == OPEN or last_gain > 0.0)
        self.chance_lowest = chance_below(own.rating, rival, doubt)
        self.points = 0.0
        if closing == OPEN:
            return
        # A prize that this seat misses goes to one of the others.
        self.points = payoffs.change_for_lowest(own.rating) * self.chance_lowest
        self.points -= table.share * payoffs.change_for_lowest(rival) * (1.0 - self.chance_lowest)
        view = table.view
        if closing == BY_ME:
            self.points += self._closers_change(own, rival, doubt)
        else:
            weight = view.scorecard.sides.weight(view.seat, view.closer(), view.dealt_in())
            self.points += weight * self._other_closers_change(own)

    def _other_closers_change(self, own: Summary) -> float:
        table, view = self._table, self._table.view
        closer, rivals = table.layouts[view.closer()].whole, view.opponents(view.closer())
        nearest = own if has(rivals, view.seat) else table.leader.whole
        rival = nearest.rating
        for layout in table.layouts:
            if has(rivals, layout.seat) and layout.seat != view.seat:
                rival = min(rival, layout.whole.rating)
        return self._closers_change(closer, rival, self._doubt(nearest, closer, False))

    def _doubt(self, one: Summary, other: Summary, has_turn: bool) -> float:
        cards = count_bits(one.unknown) + count_bits(other.unknown) + (1 if has_turn else 0)
        return self._scale * math.sqrt(float(cards))

    def _closers_change(self, closer: Summary, rival: float, doubt: float) -> float:
        own_doubt = self._scale * math.sqrt(float(count_bits(closer.unknown)))
        scorers = self._table.view.scorecard.sides.scorers
        return closers_change(self._payoffs, closer.rating, rival, doubt, own_doubt, scorers)


def closers_change(
    payoffs: Payoffs, closer: float, rival: float, doubt: float, own_doubt: float, scorers: i64
) -> float:
    """The change in margin that the closer can expect, against its best rival's score. A side's
    score is the sum of so many `scorers`."""
    # Scores are whole, so half a point moves a tie to the side that it counts as.
    tie = payoffs.tie_counts_as
    edge = 0.5 if tie is CloserRank.LOWEST else -0.5 if tie is CloserRank.NOT_LOWEST else 0.0
    lowest, highest = chance_below(closer, rival + edge, doubt), max(closer, rival)
    if payoffs.closer_at_most != NO_SCORE:
        lowest *= chance_below(closer, float(payoffs.closer_at_most) + 0.5, own_doubt)
    if_lowest = _change(payoffs, closer, CloserRank.LOWEST, closer, highest, scorers)
    if_not = _change(payoffs, closer, CloserRank.NOT_LOWEST, min(closer, rival), highest, scorers)
    return lowest * if_lowest + (1.0 - lowest) * if_not


def _change(
    payoffs: Payoffs, closer: float, rank: CloserRank, lowest: float, highest: float, scorers: i64
) -> float:
    """Adding points to all the other sides is the same as taking them off the closer."""
    score = payoffs.closers_score(closer, rank, lowest, highest)
    return score - closer - float(scorers * payoffs.closers_points_for_opponents(rank))


def chance_below(score: float, other: float, doubt: float) -> float:
    """Within 0.01 of the normal distribution. It avoids `exp`, whose last digit differs from one
    machine to the next."""
    gap = (other - score) / max(doubt, _LEAST_DOUBT)
    stretched = gap * (1.0 + 0.2 * gap * gap)
    return 0.5 + 0.5 * stretched / math.sqrt(stretched * stretched + math.pi / 2)
