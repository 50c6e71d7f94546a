"""How a game stands, be it a record or a sheet, and which games a report is to cover."""

from datetime import date
from fractions import Fraction
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.records.replay import Replay
from golfcli.rulefile.loader import load
from golfcli.sheet.tally import Tally
from golfcli.words import quoted


class GameResult(NamedTuple):
    """Plain data, so that it can be cached. The lists are by seat.

    `points` is the sum of a seat's scores in the `holes` that it played. Unlike a total, it has
    no handicap, reset or charge in it. `winners` is empty until the game is over.
    """

    rules: str
    players: list[str]
    hole: int
    last_hole: int | None
    totals: list[int]
    winners: list[int]
    points: list[int]
    holes: list[int]

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    def win(self, seat: int) -> Fraction:
        """A shared win is split."""
        return Fraction(1, len(self.winners)) if seat in self.winners else Fraction()


def record_result(replay: Replay) -> GameResult:
    game, card = replay.game, replay.game.scorecard
    return GameResult(
        game.variant.rules.name,
        replay.players,
        card.holes_played + (not card.over),
        card.planned_holes and card.last_hole,
        list(card.totals),
        card.leaders() if card.over else [],
        [sum(hole[seat] for hole in replay.scores) for seat in range(game.players)],
        [len(replay.scores)] * game.players,
    )


def sheet_result(tally: Tally) -> GameResult:
    sheet, standings = tally.sheet, tally.standings()
    played = [
        [score for hole in standings.holes if (score := hole[seat]) is not None]
        for seat in range(len(sheet.players))
    ]
    return GameResult(
        sheet.rules.name,
        sheet.names,
        tally.holes_played + (not tally.is_over),
        sheet.planned_holes,
        tally.totals,
        standings.leaders() if tally.is_over else [],
        list(map(sum, played)),
        list(map(len, played)),
    )


def as_number(wins: Fraction) -> int | float:
    return int(wins) if wins.denominator == 1 else round(float(wins), 6)


class Selection:
    """`--since` and `--rules`. A game's date is the day on which its file last changed."""

    def __init__(self, since: str | None, rules: str | None) -> None:
        try:
            self._since = date.min if since is None else date.fromisoformat(since)
        except ValueError:
            raise InputError(
                f"--since takes a date as in 2026-01-31, not {quoted(since or '')}"
            ) from None
        self.is_narrow = since is not None or rules is not None
        self._names = {rules.casefold()} if rules is not None else set()
        # A rule file may be long gone, so this matters only if no game has the name either.
        self._unknown_rules: InputError | None = None
        try:
            if rules is not None:
                self._names.add(load(rules).name.casefold())
        except InputError as error:
            self._unknown_rules = error

    def covers(self, result: GameResult, time: float) -> bool:
        if self._names and result.rules.casefold() not in self._names:
            return False
        self._unknown_rules = None
        return result.is_over and date.fromtimestamp(time) >= self._since

    def require_known_rules(self) -> None:
        """Call this once every game has been through `covers`."""
        if self._unknown_rules:
            raise self._unknown_rules
