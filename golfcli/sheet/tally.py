"""What follows from a sheet: each hole's scores, the totals, the dealer and the winners."""

from dataclasses import replace
from typing import NamedTuple

from golfcli.display.headline import hole_headline
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, has, mask_of
from golfcli.engine.changes import why_no_longer
from golfcli.engine.scorecard import Ending, Scorecard
from golfcli.engine.seating import check_teams
from golfcli.engine.settlement import Payoffs, Settlement, scores_or_none
from golfcli.engine.standings import Standings, standings_of
from golfcli.sheet.model import Entry, Sheet, SheetHole
from golfcli.words import printable


class _AfterHole(NamedTuple):
    totals: list[int]
    # The points that each seat has been charged for missed holes.
    charges: list[int]
    # The seats of the next hole.
    dealt_in: int


class Tally:
    """The sheet's holes, entered on the engine's `card` up to the first open one or the end of the
    game. It goes on from the tally of an `earlier` sheet, if only later holes differ."""

    def __init__(self, sheet: Sheet, earlier: "Tally | None" = None) -> None:
        check_teams(sheet.rules, len(sheet.players))
        self.sheet = sheet
        self.card = Scorecard(sheet.rules, len(sheet.players), allows_solo=True)
        self._payoffs = Payoffs(sheet.rules)
        self._after: list[_AfterHole] = []
        if earlier and earlier._leads_to(sheet):
            self.card.copy_from(earlier.card)
            self._after += earlier._after
        else:
            self._seat_players()
        while not self.is_over and self._is_complete():
            self._add_hole()

    def _leads_to(self, sheet: Sheet) -> bool:
        own, count = self.sheet, self.holes_played
        return (
            own.rules is sheet.rules
            and (own.players, own.length, own.ended_after, own.named_deal)
            == (sheet.players, sheet.length, sheet.ended_after, sheet.named_deal)
            and own.holes[:count] == sheet.holes[:count]
        )

    def _seat_players(self) -> None:
        if self.sheet.length:
            self.card.set_length(self.sheet.length)
        for seat, player in enumerate(self.sheet.players):
            self.card.add_handicap(seat, player.handicap)
            self.card.start_from(seat, player.start or 0, player.first_hole)
        self._between_holes([0] * len(self.sheet.players))

    def _between_holes(self, charges: list[int]) -> None:
        sheet, card = self.sheet, self.card
        # A file has blanks for those who are not dealt in, which may be read as their leaving.
        playing = card.dealt_in if card.is_play_off() else card.still_in()
        for seat in bits_of(0 if card.sides.has_teams else playing):
            if sheet.players[seat].last_hole == card.holes_played:
                card.leave(seat)
        if sheet.ended_after == card.holes_played:
            card.stop()
        if sheet.named_deal and sheet.named_deal.hole == card.holes_played + 1:
            card.next_dealer = sheet.named_deal.seat
        self._after.append(_AfterHole(list(card.totals), charges, card.dealt_in))

    def _is_complete(self) -> bool:
        hole = self.sheet.hole(self.open_hole)
        has_closer = hole.closer is not None or not self.sheet.rules.closer.matters
        return has_closer and bool(self._entries(self.open_hole)) and not self.waiting_for()

    def _add_hole(self) -> None:
        card, before, dealer = self.card, self._after[-1], self.dealer()
        entries, settled = self._entries(self.open_hole), self._settlement(self.open_hole)
        for seat, entry in entries.items():
            if entry.is_final:
                settled.scores[seat] = entry.score
        card.begin_hole()
        card.add_hole(settled.scores, dealer, settled.closer)
        charges = list(before.charges)
        for seat in set(range(card.players)) - entries.keys():
            charges[seat] += card.totals[seat] - card.reset_by[seat] - before.totals[seat]
        self._between_holes(charges)

    def _entries(self, number: int) -> dict[int, Entry]:
        """Of those who played."""
        entries = self.sheet.hole(number).entries
        return {seat: entry for seat in self.seats_at(number) if (entry := entries.get(seat))}

    def _settlement(self, number: int) -> Settlement:
        entries, closer = self._entries(number), self.sheet.hole(number).closer
        settlement = Settlement(self._payoffs, self.card.sides)
        for seat, entry in entries.items():
            settlement.enter(seat, entry.score, entry.gives, entry.sweep)
        settlement.settle(closer if closer is not None and closer in entries else NOBODY)
        return settlement

    @property
    def holes_played(self) -> int:
        return self.card.holes_played

    @property
    def open_hole(self) -> int:
        return self.holes_played + 1

    @property
    def is_over(self) -> bool:
        return self.card.over

    @property
    def scores(self) -> list[list[int | None]]:
        return self.card.scores()

    def scores_of(self, number: int) -> list[int | None]:
        return scores_or_none(self.card.holes[number - 1])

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

    def seats_at(self, number: int) -> list[int]:
        """Those who are dealt in, or sit out. Beyond the tally it is all who have not left."""
        if number <= self.open_hole and (seats := self._after[number - 1].dealt_in):
            return bits_of(seats)
        return self.sheet.seats_at(number)

    def waiting_for(self, number: int | None = None) -> list[int]:
        """By default, in the open hole. Under teams, a hole cannot be missed."""
        entries = self.sheet.hole(number := number or self.open_hole).entries
        given = self._entries(number) if self.card.sides.has_teams else entries
        return [seat for seat in self.seats_at(number) if seat not in given]

    def uncounted_seats(self) -> list[int]:
        """Those who have a score for a hole that they were not dealt into."""
        holes = enumerate(self.sheet.holes[: self.holes_played])
        entered = [(seat, at) for at, hole in holes for seat, each in hole.entries.items() if each]
        return sorted({seat for seat, at in entered if not has(self._after[at].dealt_in, seat)})

    def dealer(self) -> int:
        """Who deals the open hole."""
        hole = self.sheet.hole(self.open_hole)
        return self.card.dealer(mask_of(filter(hole.was_missed_by, hole.entries)))

    def headline(self) -> str:
        """Of the last hole that is complete. Empty if it has scores that no rule may change."""
        if any(entry.is_final for entry in self._entries(self.holes_played).values()):
            return ""
        names = list(map(printable, self.sheet.names))
        return hole_headline(self.card, names, self._settlement(self.holes_played))

    def standings(self) -> Standings:
        return standings_of(self.card, self.sheet.names)

    def as_data(self) -> dict[str, object]:
        names, standings = self.sheet.names, self.standings()
        return {
            "rules": self.sheet.rules.name,
            "players": names,
            "holes": standings.holes,
            "totals": self.totals,
            "over": self.is_over,
            "dealer": None if self.is_over else names[self.dealer()],
            "winners": [names[seat] for seat in standings.winners],
            "places": standings.places,
            "left": [names[seat] for seat in standings.left],
            "out": [names[seat] for seat in standings.out],
        }


def ended(tally: Tally) -> Sheet:
    """The sheet with its game ended after the last complete hole."""
    sheet, played = tally.sheet, tally.holes_played
    if not why_no_longer(tally.card):
        sheet = replace(sheet, length=played)
    return sheet if Tally(sheet).is_over else replace(sheet, ended_after=played)


def with_every_hole(sheet: Sheet, keeps_holes: bool = False, keeps_limit: bool = False) -> Sheet:
    """Lengthen the game, if its rules would end it before the last hole that was played."""
    count, game = len(sheet.holes), sheet.rules.game

    def early_ending() -> Ending | None:
        card = Tally(sheet).card
        return card.ending if card.over and card.holes_played < count else None

    is_beyond = not (keeps_holes or sheet.length) and count > (sheet.planned_holes or count)
    # Holes beyond the length may be a play-off's.
    if is_beyond and (game.tie != "play-off" or early_ending()):
        sheet = replace(sheet, length=count)
    may_lift_limit = not keeps_limit and game.limit is not None
    if may_lift_limit and early_ending() in (Ending.LIMIT, Ending.LAST_ONE_IN):
        unlimited = replace(sheet.rules, game=replace(game, limit=None, at_limit="end"))
        sheet = replace(sheet, rules=unlimited, length=sheet.planned_holes or count)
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
