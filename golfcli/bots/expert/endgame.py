"""Playing for the game: on its last hole, or where holes are counted, the chance of winning
counts more than the points."""

import math
from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.believed_table import BelievedTable
from golfcli.bots.expert.evidence import turns_left
from golfcli.bots.expert.judge import SAME, Judge
from golfcli.bots.expert.stakes import chance_below
from golfcli.engine.bits import bits_of

# A variance weight too small to change a later choice in the turn, so that it only measures the
# variance.
_PROBE: Final = 1e-5
_LEAST_VARIANCE: Final = 1.0
# Losing one standard deviation of points also counts as losing this much of a win. So the expert
# does not give away many points for a slightly better chance.
_WINS_PER_SCALE: Final = 0.12
# A move that loses more than this many standard deviations is not considered.
_MOST_GIVEN_AWAY: Final = 1.0
# A game is as good as decided by a gap of this many times a layout's standard deviation.
_DECIDED: Final = 2.5
# Further than this from the end of the hole, in cards or turns, moves hardly differ in their risk.
_NEAR_THE_END: Final = 2


class Endgame:
    """Chooses among the moves that the judge has just weighed."""

    def __init__(self, judge: Judge) -> None:
        self._judge: Final = judge
        self._model: Final = judge.endings.model
        self._probing_judge: Judge | None = None

    def lead(self) -> float:
        """The points by which the seat can expect to win the game, if this hole is its last."""
        table = self._judge.table
        card, own = table.view.scorecard, table.view.seat
        sides, ratings = bits_of(table.opponents & ((1 << card.sides.count) - 1)), table.ratings()
        rated = [table.together(ratings, card.sides.of(side)) for side in sides]
        mean = math.fsum(rated) * table.share
        ends = [float(card.carried(side)) + rated[at] - mean for at, side in enumerate(sides)]
        rival = max(ends) if card.is_played_not_to_lose() else min(ends)
        return rival - float(card.carried(own)) - self._judge.values[self._judge.best]

    def best(self) -> i64:
        """The index of the move that is best for the game."""
        judge, best = self._judge, self._judge.best
        if len(judge.moves) == 1 or not risk_matters(judge.table):
            return best
        if not any(self._is_candidate(index) for index in range(len(judge.moves))):
            return best
        lead = self.lead()
        if abs(lead) > _DECIDED * math.sqrt(self._model.variance_unit):
            return best
        probing = self._probing_judge = self._probing_judge or Judge(self._model, judge.table.view)
        probing.read(judge.table.view, _PROBE)
        most = self._worth(best, lead, probing)
        for index in range(len(judge.moves)):
            worth = self._worth(index, lead, probing) if self._is_candidate(index) else most
            if worth > most + SAME:
                best, most = index, worth
        return best

    def _is_candidate(self, index: i64) -> bool:
        judge = self._judge
        loss = (judge.values[index] - judge.values[judge.best]) * self._model.kinds.per_scale
        return SAME < loss < _MOST_GIVEN_AWAY and not judge.is_plain_mistake(index)

    def _worth(self, index: i64, lead: float, probing: Judge) -> float:
        values = self._judge.values
        loss = values[index] - values[self._judge.best]
        probed = probing.value(self._judge.moves[index])
        variance = max(_LEAST_VARIANCE, (probed - values[index]) / _PROBE)
        chance = chance_below(loss, lead, math.sqrt(variance))
        return chance - _WINS_PER_SCALE * loss * self._model.kinds.per_scale


def risk_matters(table: BelievedTable) -> bool:
    distance = min(table.distance(table.own.whole), table.distance(table.nearest.whole))
    is_near = table.is_closed() or min(distance, turns_left(table.view)) <= _NEAR_THE_END
    return is_near and is_decisive(table)


def is_decisive(table: BelievedTable) -> bool:
    """Whether the hole is played for its own sake, or is the last: by the count of holes, or
    because half of what shows would take a total to a limit that ends the game."""
    card, dealt_in = table.view.scorecard, table.view.dealt_in()
    if not card.adds_points() or card.holes_played + 1 >= card.last_hole():
        return True
    if card.limit is not None and (not card.eliminates or card.sides.among(dealt_in) == 2):
        ratings = table.ratings()
        for seat in bits_of(dealt_in):
            rating = table.together(ratings, card.sides.of(seat))
            if float(card.totals[seat]) + 0.5 * rating >= card.limit:
                return True
    return False
