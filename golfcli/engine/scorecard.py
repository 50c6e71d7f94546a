"""A game's totals: whose deal it is, when it ends, and who won."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import Seat
from golfcli.engine.bits import filled
from golfcli.engine.rules import MAX_HOLES, Rules
from golfcli.engine.settlement import lowest_of


class Scorecard:
    def __init__(self, rules: Rules, players: i64) -> None:
        self.players: Final = players
        self.totals: Final = filled(players)
        self.resets_used: Final = filled(players)
        self.holes_played: i64 = 0
        self.over = False
        self.planned_holes: Final = rules.game.holes_for(players)
        self.last_hole: Final[i64] = min(self.planned_holes or MAX_HOLES, MAX_HOLES)
        self.limit: Final = rules.game.limit
        self._resets: Final = dict(rules.game.resets)
        each = rules.game.resets_each
        self._resets_each: Final[i64] = MAX_HOLES if each is None else each

    def restart(self) -> None:
        self.holes_played = 0
        self.over = False
        for seat in range(self.players):
            self.totals[seat] = 0
            self.resets_used[seat] = 0

    def resume(self, holes_played: i64, totals: vec[i64], resets_used: vec[i64]) -> None:
        """Set the totals to those after this many holes."""
        self.holes_played = holes_played
        for seat in range(self.players):
            self.totals[seat] = totals[seat]
            self.resets_used[seat] = resets_used[seat]
        self.over = self._has_ended()

    def add_hole(self, scores: vec[i64]) -> None:
        self.holes_played += 1
        for seat in range(self.players):
            total = self.totals[seat] + scores[seat]
            if (
                self._resets
                and total in self._resets
                and self.resets_used[seat] < self._resets_each
            ):
                total = self._resets[total]
                self.resets_used[seat] += 1
            self.totals[seat] = total
        self.over = self._has_ended()

    def dealer(self) -> Seat:
        """Who deals the next hole."""
        return (self.holes_played + self.players - 1) % self.players

    def _has_ended(self) -> bool:
        return self.holes_played >= self.last_hole or self.limit_reached()

    def limit_reached(self) -> bool:
        limit = self.limit
        if limit is not None and self.holes_played > 0:
            for total in self.totals:
                if total >= limit:
                    return True
        return False

    def stopped_at_max_holes(self) -> bool:
        """Whether the game ended only because no game may be longer."""
        return self.over and self.holes_played != self.planned_holes and not self.limit_reached()

    def leaders(self) -> list[int]:
        """The seats with the lowest total: the winners, once the game is over."""
        lowest = lowest_of(self.totals)
        return [seat for seat in range(self.players) if self.totals[seat] == lowest]
