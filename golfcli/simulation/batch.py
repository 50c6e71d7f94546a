"""The inner loop of a simulation: play samples, and count what happens in each.

A sample is one game's cards, dealt again for every rotation of the bots through the seats.
"""

import math
from collections import Counter
from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.base import Bot
from golfcli.bots.greedy import Greedy
from golfcli.engine.aliases import NOBODY, Seat
from golfcli.engine.bits import filled, has, lowest_bit, zeros
from golfcli.engine.game import GameState
from golfcli.engine.legality import require_legal
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.rules import Rules
from golfcli.engine.settlement import CloserRank
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

# What is counted in each sample. `Counters` says where the rest lie.
GAMES: Final = 0
HOLES: Final = 1
TURNS: Final = 2
CAPPED_HOLES: Final = 3
CAPPED_GAMES: Final = 4
CLOSED: Final = 5
CLOSER_LOWEST: Final = 6
CLOSER_TIED: Final = 7
SQUARED_SCORES: Final = 8
# Holes in which every seat was dealt in. Only those are counted by position.
FULL_HOLES: Final = 9
_FIXED_COUNTERS: Final = 10
_USUAL_SCORE: Final = 200


class Counters:
    """Where each player's, position's and pattern's counter lies among a sample's."""

    def __init__(self, rules: Rules, players: i64) -> None:
        self.scores: Final[i64] = _FIXED_COUNTERS
        self.holes: Final = self.scores + players
        self.wins: Final = self.holes + players
        self.positions: Final = self.wins + players
        # Positions count from the dealer's left, and these from the player who went first.
        self.turn_order: Final = self.positions + players
        self.patterns: Final = self.turn_order + players
        self.size: Final[i64] = self.patterns + len(rules.patterns)
        # A win counts as this many shares, so that a shared win is still a whole number of them.
        self.win_shares: Final[i64] = math.lcm(*range(1, int(players) + 1))


class Histogram:
    """How many holes ended with each score. The usual scores are counted without a dict."""

    def __init__(self) -> None:
        self._usual: Final = filled(2 * _USUAL_SCORE)
        self._others: Counter[int] = Counter()

    def add(self, score: i64) -> None:
        if -_USUAL_SCORE <= score < _USUAL_SCORE:
            self._usual[score + _USUAL_SCORE] += 1
        else:
            self._others[score] += 1

    def take(self) -> Counter[int]:
        """The counts since they were last taken."""
        counts, self._others = self._others, Counter()
        for index in range(len(self._usual)):
            if self._usual[index]:
                counts[index - _USUAL_SCORE] = self._usual[index]
                self._usual[index] = 0
        return counts


class Arena:
    """One rule set and one line-up of bots."""

    def __init__(self, variant: Variant, bots: list[Bot], rotations: i64) -> None:
        players = len(bots)
        self.game: Final = GameState(variant, players)
        self.game.scorecard.keeps_holes = self.game.scorecard.counts_back
        self.sample: i64 = 0
        self.rotation: i64 = 0
        self.counters: Final = Counters(variant.rules, players)
        self.counts: Final = zeros(self.counters.size)
        self.histograms: Final = vec[Histogram]([Histogram() for _ in bots])
        self.after_hole: Callable[[], None] | None = None
        self._bots: Final = bots
        self._seated: Final = vec[Bot](bots)
        self._player_at: Final = filled(players)
        self._views: Final = vec[View]([View(self.game, seat) for seat in range(players)])
        self._rotations: Final = rotations
        self._first: Seat = 0
        # Greedy is so fast that checking its moves and logging their events would take a sixth of
        # the time. It reads no events, and its tests check its moves under generated rules.
        self._is_all_greedy: Final = all(isinstance(bot, Greedy) for bot in bots)

    def player_at(self, seat: i64) -> i64:
        return self._player_at[seat]

    def play_sample(self, seed: int, number: i64) -> None:
        self.sample = number
        self.game.hole.events.is_kept = not self._is_all_greedy or self.after_hole is not None
        for index in range(len(self.counts)):
            self.counts[index] = 0
        for rotation in range(self._rotations):
            self.rotation = rotation
            self.game.start(seed, number)
            for seat in range(self.game.players):
                self._player_at[seat] = (seat + self.game.players - rotation) % self.game.players
                self._seated[seat] = self._bots[self.player_at(seat)]
                self._seated[seat].start_game(self._views[seat], seed, number)
            while not self.game.scorecard.over:
                self._play_hole()
                self._count_hole()
                if self.after_hole is not None:
                    self.after_hole()
            self._count_game()

    def _play_hole(self) -> None:
        game = self.game
        hole = game.hole
        game.deal()
        self._first = NOBODY
        while hole.phase is not Phase.OVER:
            seat = hole.to_move
            if self._first == NOBODY and not is_setup(hole.phase):
                self._first = seat
            move = self._seated[seat].choose(self._views[seat])
            if not self._is_all_greedy:
                require_legal(hole, move)
            game.push(move)
        for seat in range(game.players):
            self._seated[seat].end_hole(self._views[seat])

    def _count_hole(self) -> None:
        game, counts, at = self.game, self.counts, self.counters
        standing = game.settlement.closer_standing
        counts[HOLES] += 1
        counts[TURNS] += float(game.hole.turns)
        counts[CAPPED_HOLES] += float(i64(game.hole.hit_turn_limit()))
        counts[CLOSED] += float(i64(standing is not CloserRank.NO_CLOSER))
        counts[CLOSER_LOWEST] += float(i64(standing is CloserRank.LOWEST))
        counts[CLOSER_TIED] += float(i64(standing is CloserRank.TIED_LOWEST))
        is_full = game.hole.seat_count == game.players
        counts[FULL_HOLES] += float(i64(is_full))
        seat = game.hole.dealer
        for position in range(game.hole.seat_count):
            seat = game.hole.left_of(seat)
            score, player = game.settlement.scores[seat], self.player_at(seat)
            counts[at.scores + player] += float(score)
            counts[at.holes + player] += 1
            if is_full:
                counts[at.positions + position] += float(score)
                behind_first = seat - self._first + game.players * i64(seat < self._first)
                counts[at.turn_order + behind_first] += float(score)
            counts[SQUARED_SCORES] += float(score) * float(score)
            self.histograms[player].add(score)
            patterns = game.patterns_used[seat]
            while patterns:
                counts[at.patterns + _lowest_pattern(patterns)] += 1
                patterns &= patterns - 1

    def _count_game(self) -> None:
        scorecard = self.game.scorecard
        self.counts[GAMES] += 1
        self.counts[CAPPED_GAMES] += 1.0 if scorecard.stopped_at_max_holes() else 0.0
        share = self.counters.win_shares // scorecard.sides.among(scorecard.contenders)
        for seat in range(self.game.players):
            if has(scorecard.contenders, seat):
                self.counts[self.counters.wins + self.player_at(seat)] += float(share)


def _lowest_pattern(patterns: i64) -> i64:
    return lowest_bit(patterns) if patterns & 0xFFFF else 16 + lowest_bit(patterns >> 16)


def play_samples(
    arenas: list[Arena], seed: int, start: i64, stop: i64
) -> tuple[list[int], list[int]]:
    """Play the same samples in each arena, whose counters stand one after another.

    Returns the sum of each counter, and of each product of two (the lower triangle, by rows).
    """
    size: i64 = sum([len(arena.counts) for arena in arenas])
    sample, sums, products = zeros(size), zeros(size), zeros(size * (size + 1) // 2)
    for number in range(start, stop):
        index: i64 = 0
        for arena in arenas:
            arena.play_sample(seed, number)
            for count in arena.counts:
                sample[index] = count
                index += 1
        index = 0
        for row in range(size):
            count = sample[row]
            sums[row] += count
            for column in range(row + 1):
                products[index] += count * sample[column]
                index += 1
    return [int(total) for total in sums], [int(total) for total in products]
