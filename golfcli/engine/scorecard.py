"""The game above the hole: who is dealt in and who deals, the totals, the places, and the end."""

from enum import Enum
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from golfcli.engine.aliases import NO_SCORE, NOBODY, Seat, SeatMask
from golfcli.engine.bits import bits_of, filled, has
from golfcli.engine.rules import MAX_HOLES, Rules
from golfcli.engine.settlement import highest_of, scores_or_none
from golfcli.engine.sides import Sides

# Sides are placed by tier, and within one by total. Those that are out have a tier for each hole.
_FIRST: Final = 0
_LOST_THE_TIE_BREAK: Final = 1
_IN: Final = 2
_OUT_IN_THE_FIRST_HOLE: Final = _IN + MAX_HOLES
_LEFT: Final = _OUT_IN_THE_FIRST_HOLE + 1


class Ending(Enum):
    """Why a game ended. A play-off comes after that."""

    NOT_YET = "not yet"
    LIMIT = "limit"
    LAST_ONE_IN = "last one in"
    HOLES = "holes"
    STOPPED = "stopped"
    MAX_HOLES = "max holes"


class Scorecard:
    """Call `begin_hole` and `add_hole` in turn until it is `over`. A change to the table that is
    made between the two takes effect after that hole.

    Every column is by seat, and partners have their side's figure.
    """

    def __init__(self, rules: Rules, players: i64, allows_solo: bool = False) -> None:
        """With `allows_solo`, as on a score sheet, the game goes on if all but one have left."""
        game = rules.game
        self.rules: Final = rules
        self.players: Final = players
        self.sides: Final = Sides(rules, players)
        self.limit: Final = game.limit
        self.counts_points: Final = game.count == "points"
        self.counts_wins: Final = game.count == "holes-won"
        self.counts_back: Final = game.tie == "countback"
        self.eliminates: Final = game.at_limit == "out"
        self._resets: Final = dict(game.resets)
        self._resets_each: Final[i64] = MAX_HOLES if game.resets_each is None else game.resets_each
        self._has_resets: Final = bool(game.resets)
        self._tie: Final = game.tie
        self._usual_holes: Final[i64] = game.holes_for(players) or 0
        self._fewest_in: Final[i64] = 1 if allows_solo and not self.eliminates else 2
        self._everybody: Final[SeatMask] = (1 << players) - 1

        self.totals: Final = filled(players)
        # What a reset has just added to a total.
        self.reset_by: Final = filled(players)
        self.resets_used: Final = filled(players)
        # How many holes a total stands for. A seat is charged for those that it has missed since.
        self.holes_counted: Final = filled(players)
        # The hole after which a seat dropped out, or 0.
        self.out_after: Final = filled(players)

        # Each hole's scores. A game that was built from a position may lack the earliest. Copies
        # share this list, so it is never changed in place.
        self.holes = vec[vec[i64]]()
        # A simulation, which shows no hole, turns this off unless a countback will read them.
        self.keeps_holes = True
        self.holes_played: i64 = 0
        # 0 if only a limit ends the game.
        self.planned_holes = self._usual_holes
        self.left: SeatMask = 0
        self.has_played: SeatMask = 0
        # The deal goes to the first seat that plays from this one on. At first it is the last.
        self.next_dealer: Seat = NOBODY
        self.last_closer: Seat = NOBODY
        self.is_hole_in_hand = False
        self.has_reached_limit = False
        self.is_stopped = False
        self.has_begun_play_off = False
        # At the end: the seats that were placed first, and those that the tie-break has left.
        self.tied: SeatMask = 0
        self.contenders: SeatMask = 0
        # The seats of the hole in hand, or else of the next.
        self.dealt_in = self._everybody
        self.ending = Ending.NOT_YET
        self.over = False

    def restart(self) -> None:
        for seat in range(self.players):
            self.totals[seat] = self.reset_by[seat] = self.resets_used[seat] = 0
            self.holes_counted[seat] = self.out_after[seat] = 0
        self.holes = vec[vec[i64]]()
        self.planned_holes = self._usual_holes
        self.holes_played = self.left = self.has_played = 0
        self.next_dealer = self.last_closer = NOBODY
        self.is_hole_in_hand = self.has_reached_limit = False
        self.is_stopped = self.has_begun_play_off = False
        self.decide()

    def copy_from(self, other: "Scorecard") -> None:
        """The other may have fewer seats. The extra ones are then absent until they `join`."""
        for seat in range(other.players):
            self.totals[seat] = other.totals[seat]
            self.reset_by[seat] = other.reset_by[seat]
            self.resets_used[seat] = other.resets_used[seat]
            self.holes_counted[seat] = other.holes_counted[seat]
            self.out_after[seat] = other.out_after[seat]
        self.holes = other.holes
        if other.players < self.players:
            absent: list[i64] = [NO_SCORE] * (self.players - other.players)
            self.holes = vec[vec[i64]]([vec[i64](list(hole) + absent) for hole in other.holes])
        self.holes_played, self.planned_holes = other.holes_played, other.planned_holes
        self.left = other.left | (self._everybody & ~other._everybody)
        self.has_played = other.has_played
        self.next_dealer, self.last_closer = other.next_dealer, other.last_closer
        self.is_hole_in_hand = other.is_hole_in_hand
        self.has_reached_limit, self.is_stopped = other.has_reached_limit, other.is_stopped
        self.has_begun_play_off = other.has_begun_play_off
        self.tied, self.contenders = other.tied, other.contenders
        self.dealt_in, self.ending, self.over = other.dealt_in, other.ending, other.over

    # Holes

    def dealer(self, sitting_out: SeatMask = 0) -> Seat:
        """Who deals the next hole."""
        seats = (self.dealt_in & ~sitting_out) or self.dealt_in
        seat = self.next_dealer
        if seat == NOBODY:
            seat = self.players - 1
            while not has(seats, seat):
                seat -= 1
        elif seats >> seat == 0:
            seat = 0
        while not has(seats, seat):
            seat += 1
        return seat

    def begin_hole(self) -> None:
        self.is_hole_in_hand = True
        self.has_begun_play_off = self.tied != 0

    def add_hole(self, scores: vec[i64], dealer: Seat, closer: Seat) -> None:
        if self.keeps_holes:
            self.holes = append(self.holes[:], scores[:])
        self.holes_played += 1
        self.next_dealer, self.last_closer = dealer + 1, closer
        self.is_hole_in_hand = False
        for seat in range(self.players):
            if scores[seat] != NO_SCORE:
                self.has_played |= 1 << seat
                self.holes_counted[seat] = self.holes_played
                self.totals[seat] += self._gain(scores, seat)
            elif has(self.still_in(), seat) and not self.has_begun_play_off:
                self._charge(seat)
        if self._has_resets:
            self._reset_totals(scores)
        if self.has_begun_play_off:
            lowest = self.sides.lowest(scores, self.contenders & ~self.left)
            self.contenders = lowest or self.contenders
        else:
            self._apply_limit()
        self.decide()

    def _gain(self, scores: vec[i64], seat: Seat) -> i64:
        sides, seats = self.sides, self._everybody
        if self.counts_points:
            return sides.score(scores, seat)
        gaining = sides.lowest(scores, seats) if self.counts_wins else sides.highest(scores, seats)
        return (gaining >> seat) & 1

    def _charge(self, seat: Seat) -> None:
        """A missed hole costs its highest score. Where holes are counted, it costs nothing."""
        while self.holes_counted[seat] < self.holes_played:
            if self.counts_points:
                missed = self.holes[self.holes_counted[seat] - self.holes_played]
                self.totals[seat] += highest_of(missed)
            self.holes_counted[seat] += 1

    def _reset_totals(self, scores: vec[i64]) -> None:
        """Of those who played or were charged, but not in a play-off."""
        for seat in range(self.players):
            total, self.reset_by[seat] = self.totals[seat], 0
            if total not in self._resets or self.has_begun_play_off:
                continue
            is_due = scores[seat] != NO_SCORE or (self.counts_points and has(self._exposed(), seat))
            if is_due and self.resets_used[seat] < self._resets_each:
                self.totals[seat] = self._resets[total]
                self.reset_by[seat] = self.totals[seat] - total
                self.resets_used[seat] += 1

    def _apply_limit(self) -> None:
        limit = self.limit
        if limit is None:
            return
        exposed = self._exposed()
        for seat in range(self.players):
            if has(exposed, seat) and self.totals[seat] >= limit:
                if self.eliminates:
                    self.out_after[seat] = self.holes_played
                else:
                    self.has_reached_limit = True

    def _exposed(self) -> SeatMask:
        """What a latecomer is charged must not end the game before they have played."""
        return self.still_in() & self.has_played

    # Changes to the table

    def add_handicap(self, seat: Seat, points: i64) -> None:
        for partner in bits_of(self.sides.of(seat)):
            self.totals[partner] += points

    def start_from(self, seat: Seat, total: i64, first_hole: i64) -> None:
        """Give a latecomer a total that stands for all the holes before their first."""
        self.add_handicap(seat, total)
        self.holes_counted[seat] = first_hole - 1

    def join(self, seat: Seat) -> None:
        self.left &= ~(1 << seat)
        self._charge(seat)
        self.decide()

    def leave(self, seat: Seat) -> None:
        self.left |= 1 << seat
        self.decide()

    def set_length(self, holes: i64) -> None:
        """A hole in hand that lies beyond it is abandoned."""
        self.planned_holes, self.is_stopped = holes, False
        self.is_hole_in_hand = self.is_hole_in_hand and holes > self.holes_played
        self.decide()

    def stop(self) -> None:
        """End the game without the hole in hand, and with no more play-off."""
        self.is_stopped, self.is_hole_in_hand = True, False
        self.decide()

    # The end

    def decide(self) -> None:
        """Between holes, work out whether the game is over, and who is dealt in if it is not."""
        if self.is_hole_in_hand:
            return
        still_in = self.still_in()
        if self.has_begun_play_off:
            self.contenders = (self.contenders & ~self.left) or self.contenders
        else:
            self.tied = self.contenders = 0
            self.ending = self._ending(still_in)
            if self.ending is Ending.NOT_YET:
                self.dealt_in, self.over = still_in, False
                return
            self.tied = self.leaders()
            self.contenders = self.tied
            if self.sides.among(self.tied) > 1:
                self.contenders = self._after_tie_break(self.tied) or self.tied
        self.over = not self._needs_play_off() or self.is_stopped or self.holes_played >= MAX_HOLES
        self.dealt_in = 0 if self.over else self.contenders

    def _needs_play_off(self) -> bool:
        return self._tie == "play-off" and self.sides.among(self.contenders) > 1

    def _ending(self, still_in: SeatMask) -> Ending:
        if self.has_reached_limit:
            return Ending.LIMIT
        if still_in != self._everybody and self.sides.among(still_in) < self._fewest_in:
            return Ending.LAST_ONE_IN
        if 0 < self.planned_holes <= self.holes_played:
            return Ending.HOLES
        if self.is_stopped:
            return Ending.STOPPED
        return Ending.MAX_HOLES if self.holes_played >= MAX_HOLES else Ending.NOT_YET

    def _after_tie_break(self, tied: SeatMask) -> SeatMask:
        """The seats that it leaves. If it leaves none, the win is shared."""
        closers: SeatMask = 0 if self.last_closer == NOBODY else self.sides.of(self.last_closer)
        if self._tie == "closer":
            return tied & closers
        if self._tie == "not-closer":
            return tied & ~closers
        if self.counts_back:
            for index in range(len(self.holes) - 1, -1, -1):
                if self._all_played(self.holes[index], tied):
                    tied = self.sides.lowest(self.holes[index], tied)
        return tied

    def _all_played(self, scores: vec[i64], seats: SeatMask) -> bool:
        for seat in range(self.players):
            if has(seats, seat) and scores[seat] == NO_SCORE:
                return False
        return True

    # How the game stands

    def still_in(self) -> SeatMask:
        """The seats that have neither left nor dropped out."""
        seats = self._everybody & ~self.left
        if self.eliminates:
            for seat in range(self.players):
                seats &= ~(i64(self.out_after[seat] != 0) << seat)
        return seats

    def last_hole(self) -> i64:
        """The most holes that the game can have, before any play-off."""
        return min(self.planned_holes or MAX_HOLES, MAX_HOLES)

    def is_play_off(self) -> bool:
        """Whether the hole in hand, or else the next, is one."""
        return self.tied != 0 and not self.over

    def adds_points(self) -> bool:
        """Whether it matters by how much the hole in hand is won, and not only who wins it."""
        return self.counts_points and not self.is_play_off()

    def carried(self, seat: Seat) -> i64:
        """The points that a seat takes into the hole in hand, for deciding who wins."""
        return self.totals[seat] * i64(self.adds_points())

    def is_played_not_to_lose(self) -> bool:
        """Whether all that matters in the hole in hand is not to be highest."""
        return not (self.counts_points or self.counts_wins or self.is_play_off())

    def stopped_at_max_holes(self) -> bool:
        """Whether the game ended only because no game may be longer."""
        is_cut_short = self._needs_play_off() and self.holes_played >= MAX_HOLES
        return self.ending is Ending.MAX_HOLES or is_cut_short

    def _tier(self, seat: Seat) -> i64:
        if has(self.left, seat):
            return _LEFT
        if has(self.tied, seat):
            return _FIRST if has(self.contenders, seat) else _LOST_THE_TIE_BREAK
        return _OUT_IN_THE_FIRST_HOLE + 1 - self.out_after[seat] if self.out_after[seat] else _IN

    def _gap(self, seat: Seat, other: Seat) -> i64:
        """By how much one total is the better."""
        gap = self.totals[other] - self.totals[seat]
        return -gap if self.counts_wins else gap

    def place(self, seat: Seat) -> i64:
        """One more than the number of sides ahead."""
        tier = self._tier(seat)
        place: i64 = 1
        for side in range(self.sides.count):
            other = self._tier(side)
            if other < tier or (other == tier != _FIRST and self._gap(side, seat) > 0):
                place += 1
        return place

    def places(self) -> list[int]:
        return [self.place(seat) for seat in range(self.players)]

    def leaders(self) -> SeatMask:
        seats: SeatMask = 0
        for side in range(self.sides.count):
            if self.place(side) == 1:
                seats |= self.sides.of(side)
        return seats

    def winners(self) -> list[int]:
        """Every seat of a winning side. There is none until the game is over."""
        return bits_of(self.contenders) if self.over else []

    def lead(self, seat: Seat) -> i64:
        """By how much a seat's total is better than that of the best-placed other side."""
        places = self.places()
        others = bits_of(self._everybody & ~self.sides.of(seat))
        return self._gap(seat, min(others, key=lambda other: places[other]))

    def scores(self) -> list[list[int | None]]:
        """Each hole's, by seat."""
        return [scores_or_none(hole) for hole in self.holes]

    # These deal in lists, since mypyc never frees a vec that interpreted code hands to it.

    def side_scores(self, side: Seat) -> list[int | None]:
        """By hole, with None for one that the side did not play."""
        scores: list[int | None] = []
        for hole in self.holes:
            scores.append(None if hole[side] == NO_SCORE else int(self.sides.score(hole, side)))
        return scores

    def hole_winners(self) -> list[list[int]]:
        return [bits_of(self.sides.lowest(hole, self.has_played)) for hole in self.holes]

    def set_scores(self, scores: list[list[int | None]]) -> None:
        self.holes = vec[vec[i64]]()
        for hole in scores:
            written: list[i64] = [NO_SCORE if score is None else score for score in hole]
            self.holes = append(self.holes, vec[i64](written))
