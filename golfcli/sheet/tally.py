"""What follows from a sheet: each hole's scores, the totals, the dealer and the winners."""

from dataclasses import replace
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.display.headline import hole_headline
from golfcli.display.scores import Standings
from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import MAX_HOLES
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.settlement import Payoffs, Settlement
from golfcli.sheet.model import Entry, Sheet, SheetHole
from golfcli.words import printable


class _AfterHole(NamedTuple):
    scores: list[int | None]
    totals: list[int]
    resets_used: list[int]
    # The points that each seat has been charged for missed holes.
    charges: list[int]
    has_played: frozenset[int] = frozenset()
    dealer: int = NOBODY
    has_reached_limit: bool = False


class Tally:
    """It goes up to the first open hole, or the end of the game. Given the tally of an `earlier`
    sheet, it takes over the holes that are the same."""

    def __init__(self, sheet: Sheet, earlier: "Tally | None" = None) -> None:
        self.sheet = sheet
        self._payoffs = Payoffs(sheet.rules)
        self._after: list[_AfterHole] = earlier._shared_with(sheet) if earlier else []
        if not self._after:
            totals = [(player.start or 0) + player.handicap for player in sheet.players]
            self._after.append(_AfterHole([], totals, [0] * len(totals), [0] * len(totals)))
        while not self.is_over and sheet.is_complete(self.open_hole):
            self._after.append(self._next())

    def _shared_with(self, sheet: Sheet) -> list[_AfterHole]:
        own, count = self.sheet, max(0, min(self.holes_played, len(sheet.holes) - 1))
        is_same = (
            own.rules is sheet.rules
            and (own.players, own.length, own.named_deal)
            == (sheet.players, sheet.length, sheet.named_deal)
            and own.holes[:count] == sheet.holes[:count]
        )
        return self._after[: count + 1] if is_same else []

    @property
    def holes_played(self) -> int:
        return len(self._after) - 1

    @property
    def open_hole(self) -> int:
        return len(self._after)

    @property
    def has_reached_limit(self) -> bool:
        return self._after[-1].has_reached_limit

    @property
    def is_over(self) -> bool:
        last_hole = min(self.sheet.planned_holes or MAX_HOLES, MAX_HOLES)
        return self.has_reached_limit or self.holes_played >= last_hole

    @property
    def scores(self) -> list[list[int | None]]:
        return [after.scores for after in self._after[1:]]

    def scores_of(self, number: int) -> list[int | None]:
        return self._after[number].scores

    @property
    def totals(self) -> list[int]:
        return self._after[-1].totals

    @property
    def running_totals(self) -> list[list[int]]:
        """At the start, and after each hole."""
        return [after.totals for after in self._after]

    @property
    def charges(self) -> list[int]:
        return self._after[-1].charges

    def dealer(self) -> int:
        """Who deals the open hole. The last seat deals first, and the deal skips the absent."""
        sheet, number = self.sheet, self.open_hole
        seats, hole = sheet.seats_at(number), sheet.hole(number)
        present = [seat for seat in seats if not hole.was_missed_by(seat)] or seats
        if sheet.named_deal and sheet.named_deal.hole == number:
            due = sheet.named_deal.seat
        else:
            due = present[-1] if number == 1 else self._after[-1].dealer + 1
        return next((seat for seat in present if seat >= due), present[0])

    def _next(self) -> _AfterHole:
        sheet, number, before = self.sheet, self.open_hole, self._after[-1]
        scores = self._final_scores(sheet.hole(number))
        highest, has_played = max(scores.values()), before.has_played.union(scores)
        totals, resets_used = list(before.totals), list(before.resets_used)
        charges, points = list(before.charges), dict(scores)
        for seat in sheet.seats_at(number):
            if seat not in scores and number >= sheet.players[seat].first_hole:
                points[seat] = highest
                charges[seat] += highest
        # What a late joiner is charged must not reach back and end the game before they came.
        seats = [seat for seat in points if seat in has_played]
        for seat in points.keys() - has_played:
            totals[seat] += points[seat]
        card = Scorecard(sheet.rules, len(seats))
        card.resume(number - 1, _of(totals, seats), _of(resets_used, seats))
        card.add_hole(vec[i64]([points[seat] for seat in seats]))
        for place, seat in enumerate(seats):
            totals[seat], resets_used[seat] = card.totals[place], card.resets_used[place]
        row = [scores.get(seat) for seat in range(len(totals))]
        return _AfterHole(
            row, totals, resets_used, charges, has_played, self.dealer(), card.limit_reached()
        )

    def _settlement(self, hole: SheetHole) -> tuple[dict[int, Entry], Settlement]:
        """The entries of the seats that played, and their settlement, in the same order."""
        played = {seat: entry for seat, entry in sorted(hole.entries.items()) if entry}
        settlement = Settlement(self._payoffs, len(played))
        for place, entry in enumerate(played.values()):
            settlement.layout_scores[place] = entry.score
            settlement.opponent_points[place] = entry.gives
            settlement.sweeps[place] = entry.sweep
        settlement.settle(list(played).index(hole.closer) if hole.closer in played else NOBODY)
        return played, settlement

    def _final_scores(self, hole: SheetHole) -> dict[int, int]:
        played, settlement = self._settlement(hole)
        return {
            seat: entry.score if entry.is_final else settlement.scores[place]
            for place, (seat, entry) in enumerate(played.items())
        }

    def headline(self) -> str:
        """Of the last hole that is complete. Empty if it has scores that no rule may change."""
        played, settlement = self._settlement(self.sheet.hole(self.holes_played))
        if any(entry.is_final for entry in played.values()):
            return ""
        names = [printable(self.sheet.names[seat]) for seat in played]
        totals = [(self._after[-2].totals[seat], self.totals[seat]) for seat in played]
        return hole_headline(self.holes_played, self.sheet.rules, names, settlement, totals)

    def standings(self) -> Standings:
        players = self.sheet.players
        left = [seat for seat, player in enumerate(players) if not player.is_at(self.open_hole)]
        return Standings(self.sheet.names, self.scores, self.totals, left)

    def as_data(self) -> dict[str, object]:
        names, standings = self.sheet.names, self.standings()
        return {
            "rules": self.sheet.rules.name,
            "players": names,
            "holes": standings.holes,
            "totals": self.totals,
            "over": self.is_over,
            "dealer": None if self.is_over else names[self.dealer()],
            "winners": [names[seat] for seat in standings.leaders() if self.is_over],
            "places": standings.places(),
            "left": [names[seat] for seat in standings.left],
        }


def with_every_hole(sheet: Sheet, keeps_holes: bool = False, keeps_limit: bool = False) -> Sheet:
    """Lengthen the game, if its rules would end it before the last hole that was played."""
    count, game = len(sheet.holes), sheet.rules.game
    if not (keeps_holes or sheet.length) and count > (sheet.planned_holes or count):
        sheet = replace(sheet, length=count)
    if not keeps_limit and game.limit is not None:
        tally = Tally(sheet)
        if tally.has_reached_limit and tally.holes_played < count:
            rules = replace(sheet.rules, game=replace(game, limit=None))
            sheet = replace(sheet, rules=rules, length=sheet.planned_holes or count)
    return sheet


def with_final_scores(sheet: Sheet) -> Sheet:
    """Take each total that was entered as it stands, with no rule to change it."""

    def final(hole: SheetHole) -> SheetHole:
        entries = {
            seat: entry._replace(is_final=True) if entry and not entry.cards else entry
            for seat, entry in hole.entries.items()
        }
        return SheetHole(entries, hole.closer)

    return replace(sheet, holes=tuple(map(final, sheet.holes)))


def _of(numbers: list[int], seats: list[int]) -> vec[i64]:
    return vec[i64]([numbers[seat] for seat in seats])
