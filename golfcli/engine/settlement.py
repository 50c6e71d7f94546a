"""From the layouts' scores to a hole's scores: resets, the closer, places, and opponents."""

from enum import Enum
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import NOBODY, Seat
from golfcli.engine.bits import filled
from golfcli.engine.rules import Adjustment, Rules


class Standing(Enum):
    """How the closer stood against the other layouts. The values are for people to read."""

    NO_CLOSER = "nobody closed"
    LOWEST = "lowest"
    TIED_LOWEST = "tied for lowest"
    NOT_LOWEST = "not lowest"


class _Change:
    def __init__(self, adjustment: Adjustment | None) -> None:
        rule = adjustment or Adjustment()
        self.scales: Final = rule.set is not None or rule.multiply is not None
        self._sets: Final = rule.set is not None
        self._set: Final = float(rule.set or 0)
        self._multiply: Final = 1.0 if rule.multiply is None else float(rule.multiply)
        self._add: Final = float(rule.add or 0)

    def of(self, score: float) -> float:
        changed = self._set if self._sets else score
        return (changed * self._multiply if changed > 0.0 else changed) + self._add


class Payoffs:
    """What the rules do to a layout's score, as functions that change nothing."""

    def __init__(self, rules: Rules) -> None:
        closer = rules.closer
        self._resets: Final = dict(rules.hole.resets)
        self._if_lowest: Final = _Change(closer.if_lowest)
        self._if_not_lowest: Final = _Change(closer.if_not_lowest)
        self.tie_counts_as: Final = {
            "lowest": Standing.LOWEST,
            "not-lowest": Standing.NOT_LOWEST,
            "neither": Standing.TIED_LOWEST,
        }[closer.tie]
        self.for_lowest: Final[i64] = rules.hole.lowest
        self.for_tied: Final[i64] = rules.hole.tied
        # Whether a score can change with its place, and whether the closer's change is not flat.
        self.rewards_place: Final = closer.matters or self.for_lowest != 0 or self.for_tied != 0
        self.scales_closer: Final = self._if_lowest.scales or self._if_not_lowest.scales

    def after_reset(self, score: i64) -> i64:
        if self._resets:
            return self._resets.get(score, score)
        return score

    def closers_score(self, score: float, standing: Standing) -> float:
        """It takes a float so that a bot can ask about an estimate. A whole score stays whole."""
        counts_as = self.tie_counts_as if standing is Standing.TIED_LOWEST else standing
        if counts_as is Standing.LOWEST:
            return self._if_lowest.of(score)
        return self._if_not_lowest.of(score) if counts_as is Standing.NOT_LOWEST else score


class Settlement:
    """Fill `layout_scores` and `opponent_points`, then `settle`, which can be done any number of
    times. The scores after each step are kept, so that a result can be explained."""

    def __init__(self, payoffs: Payoffs, players: i64) -> None:
        self.payoffs: Final = payoffs
        self.layout_scores: Final = filled(players)
        self.opponent_points: Final = filled(players)
        self.after_resets: Final = filled(players)
        self.after_closer: Final = filled(players)
        self.after_places: Final = filled(players)
        self.scores: Final = filled(players)
        self.closer_standing = Standing.NO_CLOSER

    def settle(self, closer: Seat) -> None:
        payoffs, players = self.payoffs, len(self.scores)
        all_opponent_points: i64 = 0
        for seat in range(players):
            score = payoffs.after_reset(self.layout_scores[seat])
            self.after_resets[seat] = score
            self.after_closer[seat] = score
            all_opponent_points += self.opponent_points[seat]
        self.closer_standing = self._standing(closer)
        if closer != NOBODY and payoffs.rewards_place:
            before = float(self.after_resets[closer])
            self.after_closer[closer] = int(payoffs.closers_score(before, self.closer_standing))
        lowest = lowest_of(self.after_closer)
        for seat in range(players):
            score = self.after_closer[seat]
            extra: i64 = 0
            if score == lowest:
                extra += payoffs.for_lowest
            if payoffs.for_tied and count_of(self.after_closer, score) > 1:
                extra += payoffs.for_tied
            self.after_places[seat] = score + extra
            self.scores[seat] = score + extra + all_opponent_points - self.opponent_points[seat]

    def _standing(self, closer: Seat) -> Standing:
        if closer == NOBODY:
            return Standing.NO_CLOSER
        score = self.after_resets[closer]
        if score > lowest_of(self.after_resets):
            return Standing.NOT_LOWEST
        return Standing.LOWEST if count_of(self.after_resets, score) == 1 else Standing.TIED_LOWEST


def lowest_of(scores: vec[i64]) -> i64:
    lowest = scores[0]
    for score in scores:
        lowest = min(lowest, score)
    return lowest


def count_of(scores: vec[i64], wanted: i64) -> i64:
    count: i64 = 0
    for score in scores:
        if score == wanted:
            count += 1
    return count
