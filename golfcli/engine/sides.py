"""Who plays with whom, and a side's score for a hole. A side is a team, or one player."""

from collections.abc import Sequence
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import NO_SCORE, Seat, SeatMask
from golfcli.engine.bits import bits_of, has, mask_of
from golfcli.engine.rules import Rules


class Sides:
    """Partners' seats are equal modulo `count`, so the first `count` seats are one of each side.

    `scores` is always one hole's, by seat, with NO_SCORE for a seat that did not play it.
    """

    def __init__(self, rules: Rules, players: i64) -> None:
        count: int = rules.game.teams or players
        self.players: Final = players
        self.count: Final[i64] = count
        self.has_teams: Final = rules.game.teams is not None
        self.takes_best: Final = self.has_teams and rules.game.team_score == "best"
        # How many players' scores make up a side's.
        self.scorers: Final[i64] = 1 if self.takes_best else players // count
        self._seats: Final = vec[i64](
            [mask_of(range(seat % count, players, count)) for seat in range(int(players))]
        )

    def of(self, seat: Seat) -> SeatMask:
        """The seat and its partners."""
        return self._seats[seat]

    def among(self, seats: SeatMask) -> i64:
        """How many sides these seats make."""
        sides: i64 = 0
        for side in range(self.count):
            sides += (seats >> side) & 1
        return sides

    def score(self, scores: vec[i64], seat: Seat) -> i64:
        """The score of the seat's side."""
        if not self.has_teams or scores[seat] == NO_SCORE:
            return scores[seat]
        score = scores[seat]
        for other in range(self.players):
            if other != seat and has(self.of(seat), other):
                score = min(score, scores[other]) if self.takes_best else score + scores[other]
        return score

    def lowest(self, scores: vec[i64], among: SeatMask) -> SeatMask:
        """The sides with the lowest score, of those among these seats that played."""
        return self._extreme(scores, among, 1)

    def highest(self, scores: vec[i64], among: SeatMask) -> SeatMask:
        return self._extreme(scores, among, -1)

    def lead(self, scores: vec[i64], seat: Seat) -> i64:
        """By how much a seat's side was lower than the best of the others."""
        rival = bits_of(self.lowest(scores, ~self.of(seat)))[0]
        return self.score(scores, rival) - self.score(scores, seat)

    def _extreme(self, scores: vec[i64], among: SeatMask, sign: i64) -> SeatMask:
        seats: SeatMask = 0
        least: i64 = NO_SCORE
        for side in range(self.count):
            if has(among, side) and scores[side] != NO_SCORE:
                score = sign * self.score(scores, side)
                if score < least:
                    seats, least = 0, score
                if score == least:
                    seats |= self.of(side)
        return seats

    def margins(self, scores: Sequence[float | None]) -> list[float]:
        """Each seat's side's score less the mean of the other sides', so lower is better. It is 0
        for a seat that has no score."""
        by_side: dict[int, float] = {}
        total = 0.0
        for side in range(int(self.count)):
            own = [float(each) for each in scores[side :: int(self.count)] if each is not None]
            if own:
                by_side[side] = min(own) if self.takes_best else sum(own)
                total += by_side[side]
        others = float(len(by_side) - 1)
        margins = {side: own - (total - own) / others for side, own in by_side.items()}
        return [margins.get(seat % int(self.count), 0.0) for seat in range(len(scores))]

    def weight(self, seat: Seat, other: Seat, dealt_in: SeatMask) -> float:
        """What a point more for another seat's side adds to this seat's margin."""
        return 1.0 if has(self.of(seat), other) else -1.0 / float(self.among(dealt_in) - 1)
