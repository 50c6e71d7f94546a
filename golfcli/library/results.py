"""How a game stands, be it a record or a sheet."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from golfcli.bots.seats import people_among
from golfcli.display.scores import Standings
from golfcli.records.replay import Replay
from golfcli.sheet.model import Sheet
from golfcli.sheet.tally import Tally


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

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1 and self.is_over]

    def win(self, seat: int) -> Fraction:
        """A shared win is split."""
        return Fraction(1, len(self.winners)) if seat in self.winners else Fraction()

    def took_part(self, seat: int) -> bool:
        """Of a game that is known only by its totals, everybody did."""
        return self.holes[seat] > 0 or not any(self.holes)


def record_result(replay: Replay) -> GameResult:
    card = replay.game.scorecard
    return _result(
        replay.game.variant.rules.name,
        Standings(replay.players, replay.scores, list(card.totals)),
        people_among(replay.players),
        card.planned_holes and card.last_hole,
        card.over,
    )


def sheet_result(sheet: Sheet, is_only_totals: bool = False) -> GameResult:
    """A table does not say how long its game was to be, so it is over until it gets a new hole."""
    tally = Tally(sheet)
    if not tally.is_over and 0 < tally.holes_played == len(sheet.holes) <= sheet.origin.holes:
        tally = Tally(replace(sheet, length=tally.holes_played))
    everybody, last_hole = list(range(len(sheet.players))), tally.sheet.planned_holes
    is_over = tally.is_over or is_only_totals
    return _result(sheet.rules.name, tally.standings(), everybody, last_hole, is_over)


def _result(
    rules: str, standings: Standings, people: list[int], last_hole: int | None, is_over: bool
) -> GameResult:
    played = [
        [score for hole in standings.holes if (score := hole[seat]) is not None]
        for seat in range(len(standings.names))
    ]
    return GameResult(
        rules,
        list(standings.names),
        people,
        list(standings.left),
        len(standings.holes) + (not is_over),
        last_hole,
        is_over,
        list(standings.totals),
        standings.places(),
        list(map(sum, played)),
        list(map(len, played)),
    )


def as_number(wins: Fraction) -> int | float:
    return int(wins) if wins.denominator == 1 else round(float(wins), 6)
