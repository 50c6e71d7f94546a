"""From the layouts' scores to a hole's scores, a game's totals and its winners."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import filled
from golfcli.engine.moves import NOBODY
from golfcli.engine.rules import MAX_HOLES, Adjustment, Rules

# How the closer stood against the other layouts.
NO_CLOSER: Final = 0
LOWEST: Final = 1
TIED_LOWEST: Final = 2
NOT_LOWEST: Final = 3


class Scorecard:
    """Fill `layout_scores` and `opponent_points` (points for opponents), then call `add_hole`."""

    def __init__(self, rules: Rules, players: i64) -> None:
        self.players: Final = players
        self.layout_scores: Final = filled(players)
        self.opponent_points: Final = filled(players)
        # One hole's scores after each step, so that a result can be explained.
        self.after_resets: Final = filled(players)
        self.after_closer: Final = filled(players)
        self.after_places: Final = filled(players)
        self.scores: Final = filled(players)
        self.totals: Final = filled(players)
        self.closer_standing: i64 = NO_CLOSER
        self.holes_played: i64 = 0
        self.over = False
        self.planned_holes: Final = rules.game.holes_for(players)
        self._last_hole: Final[i64] = min(self.planned_holes or MAX_HOLES, MAX_HOLES)
        self._limit: Final = rules.game.limit
        self._hole_resets: Final = dict(rules.hole.resets)
        self._game_resets: Final = dict(rules.game.resets)
        self._for_lowest: Final[i64] = rules.hole.lowest
        self._for_tied: Final[i64] = rules.hole.tied
        closer = rules.closer
        on_tie = {"lowest": closer.if_lowest, "not-lowest": closer.if_not_lowest}.get(closer.tie)
        self._adjustments: Final = [None, closer.if_lowest, on_tie, closer.if_not_lowest]

    def restart(self) -> None:
        self.holes_played = 0
        self.over = False
        for seat in range(self.players):
            self.totals[seat] = 0

    def dealer(self) -> i64:
        """Who deals the next hole."""
        return (self.holes_played + self.players - 1) % self.players

    def after_reset(self, score: i64) -> i64:
        return self._hole_resets.get(score, score) if self._hole_resets else score

    def add_hole(self, closer: i64) -> None:
        self._settle(closer)
        self.holes_played += 1
        for seat in range(self.players):
            total = self.totals[seat] + self.scores[seat]
            self.totals[seat] = self._game_resets.get(total, total) if self._game_resets else total
        self.over = self.holes_played >= self._last_hole or self._limit_reached()

    def _limit_reached(self) -> bool:
        limit = self._limit
        if limit is not None:
            for total in self.totals:
                if total >= limit:
                    return True
        return False

    def stopped_at_max_holes(self) -> bool:
        """Whether the game ended only because no game may be longer."""
        return self.over and self.holes_played != self.planned_holes and not self._limit_reached()

    def _settle(self, closer: i64) -> None:
        all_opponent_points: i64 = 0
        for seat in range(self.players):
            score = self.after_reset(self.layout_scores[seat])
            self.after_resets[seat] = score
            self.after_closer[seat] = score
            all_opponent_points += self.opponent_points[seat]
        self.closer_standing = self._standing(closer)
        adjustment = self._adjustments[self.closer_standing]
        if adjustment is not None:
            self.after_closer[closer] = _adjusted(self.after_resets[closer], adjustment)
        lowest = lowest_of(self.after_closer)
        for seat in range(self.players):
            score = self.after_closer[seat]
            extra = self._for_lowest if score == lowest else 0
            if self._for_tied and count_of(self.after_closer, score) > 1:
                extra += self._for_tied
            self.after_places[seat] = score + extra
            self.scores[seat] = score + extra + all_opponent_points - self.opponent_points[seat]

    def _standing(self, closer: i64) -> i64:
        if closer == NOBODY:
            return NO_CLOSER
        score = self.after_resets[closer]
        if score > lowest_of(self.after_resets):
            return NOT_LOWEST
        return LOWEST if count_of(self.after_resets, score) == 1 else TIED_LOWEST

    def leaders(self) -> list[int]:
        """The seats with the lowest total: the winners, once the game is over."""
        lowest = lowest_of(self.totals)
        return [seat for seat in range(self.players) if self.totals[seat] == lowest]


def _adjusted(score: int, adjustment: Adjustment) -> int:
    if adjustment.set is not None:
        score = adjustment.set
    if adjustment.multiply is not None and score > 0:
        score *= adjustment.multiply
    return score + (adjustment.add or 0)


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
