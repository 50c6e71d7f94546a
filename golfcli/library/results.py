"""How a game stands, be it a record or a sheet."""

from fractions import Fraction
from typing import NamedTuple

from golfcli.bots.seats import people_among
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.standings import standings_of
from golfcli.records.replay import Replay
from golfcli.sheet.model import Sheet
from golfcli.sheet.tally import Tally, ended


class GameResult(NamedTuple):
    """Plain data, so that it can be cached. The lists are by seat, or of seats.

    `points` is the sum of a seat's scores in the `holes` that it played. Unlike a total, it has
    no handicap, reset or charge in it.
    """

    rules: str
    players: list[str]
    people: list[int]
    left: list[int]
    hole: int
    last_hole: int | None
    is_over: bool
    totals: list[int]
    places: list[int]
    points: list[int]
    holes: list[int]
    best_holes: list[int | None]
    sides: list[list[int]]
    winners: list[int]
    counts_points: bool

    def win(self, seat: int) -> Fraction:
        """Each partner has a team's whole win. One that sides share is split."""
        sharing = sum(side[0] in self.winners for side in self.sides)
        return Fraction(1, sharing) if seat in self.winners else Fraction()

    def opponents(self, seat: int) -> list[int]:
        return sorted(other for side in self.sides if seat not in side for other in side)

    def took_part(self, seat: int) -> bool:
        """Of a game that is known only by its totals, everybody did."""
        return self.holes[seat] > 0 or not any(self.holes)


def record_result(replay: Replay) -> GameResult:
    return _result(replay.game.scorecard, replay.players, people_among(replay.players))


def sheet_result(sheet: Sheet, is_only_totals: bool = False) -> GameResult:
    """A table does not say how long its game was to be, so it is over until it gets a new hole."""
    tally = Tally(sheet)
    if not tally.is_over and 0 < tally.holes_played == len(sheet.holes) <= sheet.origin.holes:
        tally = Tally(ended(tally))
    if is_only_totals:
        tally.card.stop()
    return _result(tally.card, sheet.names, list(range(len(sheet.players))))


def _result(card: Scorecard, players: list[str], people: list[int]) -> GameResult:
    standings = standings_of(card, players)
    played = [
        [score for hole in standings.holes if (score := hole[seat]) is not None]
        for seat in range(len(players))
    ]
    return GameResult(
        card.rules.name,
        list(players),
        people,
        standings.left,
        card.holes_played + (not card.over),
        None if standings.play_off else standings.last_hole,
        card.over,
        standings.totals,
        standings.places,
        list(map(sum, played)),
        list(map(len, played)),
        [min(scores, default=None) for scores in played],
        [side.seats for side in standings.sides],
        standings.winners,
        card.counts_points,
    )


def as_number(wins: Fraction) -> int | float:
    return int(wins) if wins.denominator == 1 else round(float(wins), 6)
