"""From the layouts' scores to a hole's scores: resets, the closer, places, opponents, sweeps."""

from enum import Enum
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import NO_SCORE, NOBODY, Seat, SeatMask
from golfcli.engine.bits import filled, has
from golfcli.engine.rules import HIGHEST, LOWEST, Adjustment, Replacement, Rules
from golfcli.engine.sides import Sides

# Below any sweep's points.
NO_SWEEP: Final = -(1 << 40)


class CloserRank(Enum):
    """How the closer stood against the other sides. The values are for people to read."""

    NO_CLOSER = "nobody closed"
    LOWEST = "lowest"
    TIED_LOWEST = "tied for lowest"
    NOT_LOWEST = "not lowest"
    # Lowest or tied, but above `closer.at_most`.
    TOO_HIGH = "too high"


class _Amount:
    """A number of points, or the table's lowest or highest score."""

    def __init__(self, amount: int | str | None) -> None:
        self._points: Final = float(amount if isinstance(amount, int) else 0)
        self._is_lowest: Final = amount == LOWEST
        self._is_highest: Final = amount == HIGHEST

    def given(self, lowest: float, highest: float) -> float:
        return lowest if self._is_lowest else highest if self._is_highest else self._points


class _Change:
    def __init__(self, adjustment: Adjustment | None) -> None:
        rule = adjustment or Adjustment()
        self.opponents: Final[i64] = rule.opponents or 0
        self._sets: Final = rule.set is not None
        self._set: Final = _Amount(rule.set)
        self._multiply: Final = 1.0 if rule.multiply is None else float(rule.multiply)
        self._add: Final = _Amount(rule.add)

    def of(self, score: float, lowest: float, highest: float) -> float:
        changed = self._set.given(lowest, highest) if self._sets else score
        scaled = changed * self._multiply if changed > 0.0 else changed
        return scaled + self._add.given(lowest, highest)


class Payoffs:
    """What the rules do to a layout's score, as functions that change nothing."""

    def __init__(self, rules: Rules) -> None:
        closer = rules.closer
        self._resets: Final = dict(rules.hole.resets)
        self._if_lowest: Final = _Change(closer.if_lowest)
        self._if_not_lowest: Final = _Change(closer.if_not_lowest)
        self._otherwise: Final = _Change(None)
        self.tie_counts_as: Final = {
            "lowest": CloserRank.LOWEST,
            "not-lowest": CloserRank.NOT_LOWEST,
            "neither": CloserRank.TIED_LOWEST,
        }[closer.tie]
        self.closer_at_most: Final[i64] = NO_SCORE if closer.at_most is None else closer.at_most
        lowest = rules.hole.lowest
        self._replaces_lowest: Final = isinstance(lowest, Replacement)
        self._for_lowest: Final = float(lowest.set if isinstance(lowest, Replacement) else lowest)
        self.for_tied: Final[i64] = rules.hole.tied
        # Whether being lowest or tied can change a score.
        self.rewards_place: Final = closer.matters or lowest != 0 or self.for_tied != 0

    def after_reset(self, score: i64) -> i64:
        if self._resets:
            return self._resets.get(score, score)
        return score

    # These take floats so that a bot can ask about an estimate. A whole score stays whole.

    def closers_score(
        self, score: float, standing: CloserRank, lowest: float, highest: float
    ) -> float:
        """`lowest` and `highest` are the table's, before the change."""
        return self._change(standing).of(score, lowest, highest)

    def change_for_lowest(self, score: float) -> float:
        return self._for_lowest - score if self._replaces_lowest else self._for_lowest

    def closers_points_for_opponents(self, standing: CloserRank) -> i64:
        return self._change(standing).opponents

    def _change(self, standing: CloserRank) -> _Change:
        counts_as = self.tie_counts_as if standing is CloserRank.TIED_LOWEST else standing
        if counts_as is CloserRank.LOWEST:
            return self._if_lowest
        is_beaten = counts_as is CloserRank.NOT_LOWEST or counts_as is CloserRank.TOO_HIGH
        return self._if_not_lowest if is_beaten else self._otherwise


class Settlement:
    """`enter` each seat's layout, then `settle`, which can be done any number of times. The scores
    after each step are kept, so that a result can be explained. A seat that has no layout has
    NO_SCORE in all of them."""

    def __init__(self, payoffs: Payoffs, sides: Sides) -> None:
        self.payoffs: Final = payoffs
        self.sides: Final = sides
        self.layout_scores: Final = filled(sides.players, NO_SCORE)
        self.opponent_points: Final = filled(sides.players)
        self.sweeps: Final = filled(sides.players, NO_SWEEP)
        self.after_resets: Final = filled(sides.players)
        self.after_closer: Final = filled(sides.players)
        self.after_places: Final = filled(sides.players)
        self.scores: Final = filled(sides.players)
        self.closer: Seat = NOBODY
        self.closer_standing = CloserRank.NO_CLOSER
        # What the closer's rule adds to the other sides' players.
        self.from_closer: i64 = 0
        self.is_swept = False

    def enter(self, seat: Seat, score: i64, opponent_points: i64, sweep: i64) -> None:
        self.layout_scores[seat] = score
        self.opponent_points[seat] = opponent_points
        self.sweeps[seat] = sweep

    def settle(self, closer: Seat) -> None:
        payoffs, players = self.payoffs, len(self.scores)
        self.closer = closer
        self.from_closer = 0
        sweep = highest_of(self.sweeps)
        self.is_swept = sweep != NO_SWEEP
        if self.is_swept:
            self._sweep(sweep)
            return
        any_points: i64 = 0
        for seat in range(players):
            score = payoffs.after_reset(self.layout_scores[seat])
            self.after_resets[seat] = score
            self.after_closer[seat] = score
            self.after_places[seat] = score
            any_points |= self.opponent_points[seat]
        self.closer_standing = self._standing(self.after_resets, payoffs.closer_at_most)
        if payoffs.rewards_place:
            self._reward_places()
        for seat in range(players):
            self.scores[seat] = self.after_places[seat]
            if (any_points or self.from_closer) and self.scores[seat] != NO_SCORE:
                self.scores[seat] += self.from_closer_to(seat) + self._from_matches_to(seat)

    def from_closer_to(self, seat: Seat) -> i64:
        if self.closer == NOBODY or has(self.sides.of(seat), self.closer):
            return 0
        return self.from_closer

    def _from_matches_to(self, seat: Seat) -> i64:
        points: i64 = 0
        for other in range(len(self.scores)):
            if not has(self.sides.of(seat), other):
                points += self.opponent_points[other]
        return points

    def sweepers(self) -> SeatMask:
        """Those who have a sweep, and their partners."""
        seats: SeatMask = 0
        for seat in range(len(self.scores)):
            if self.sweeps[seat] != NO_SWEEP:
                seats |= self.sides.of(seat)
        return seats

    def _sweep(self, points: i64) -> None:
        sweepers = self.sweepers()
        for seat in range(len(self.scores)):
            if self.layout_scores[seat] == NO_SCORE:
                self.scores[seat] = NO_SCORE
            else:
                self.scores[seat] = 0 if has(sweepers, seat) else points
        self.closer_standing = self._standing(self.scores, NO_SCORE)

    def _reward_places(self) -> None:
        payoffs, before, standing = self.payoffs, self.after_resets, self.closer_standing
        if self.closer != NOBODY:
            ends = float(lowest_of(before)), float(highest_of(before))
            changed = payoffs.closers_score(float(before[self.closer]), standing, ends[0], ends[1])
            self.after_closer[self.closer] = int(changed)
            self.from_closer = payoffs.closers_points_for_opponents(standing)
        lowest = lowest_of(self.after_closer)
        for seat in range(len(self.scores)):
            score = self.after_closer[seat]
            self.after_places[seat] = score
            if score == lowest:
                self.after_places[seat] += int(payoffs.change_for_lowest(float(score)))
            if payoffs.for_tied and score != NO_SCORE and count_of(self.after_closer, score) > 1:
                self.after_places[seat] += payoffs.for_tied

    def _standing(self, scores: vec[i64], at_most: i64) -> CloserRank:
        if self.closer == NOBODY:
            return CloserRank.NO_CLOSER
        score, side = scores[self.closer], self.sides.of(self.closer)
        rival: i64 = NO_SCORE
        for seat in range(len(scores)):
            if not has(side, seat):
                rival = min(rival, scores[seat])
        if score > rival:
            return CloserRank.NOT_LOWEST
        if score > at_most:
            return CloserRank.TOO_HIGH
        return CloserRank.LOWEST if score < rival else CloserRank.TIED_LOWEST

    def lowest_among(self, seats: SeatMask) -> SeatMask:
        """Those of these players who had the lowest score of their own."""
        found: SeatMask = 0
        lowest: i64 = NO_SCORE - 1
        for seat in range(len(self.scores)):
            if has(seats, seat) and self.scores[seat] < lowest:
                found, lowest = 0, self.scores[seat]
            if has(seats, seat) and self.scores[seat] == lowest:
                found |= 1 << seat
        return found


def scores_or_none(scores: vec[i64]) -> list[int | None]:
    """As records and messages have them."""
    return [None if score == NO_SCORE else score for score in scores]


def highest_of(scores: vec[i64]) -> i64:
    highest: i64 = -NO_SCORE
    for score in scores:
        if score != NO_SCORE:
            highest = max(highest, score)
    return highest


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
