"""How much of a loss comes true, measured by playing both moves on with the same cards.

Where cards lie face down, the expert learns half of the time against greedy, which closes early.
That makes it strong against weak players, but it then expects a bad card to stay to the end, where
a longer hole gives time to be rid of it. Powers and snaps are valued by rules of thumb, too. So
under such rules its values rank moves well, but overstate the gaps between them.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.endings import NEVER
from golfcli.bots.expert.features import OPEN
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.aliases import Seat
from golfcli.engine.bits import zeros
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.rng import BOT_STREAM, Rng
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

# What a choice is about. Each topic has its own share.
_CARDS: Final = 0
_SNAP: Final = 1
_CLOSING: Final = 2
_TOPICS: Final = 3

_SEED: Final = 0x5EED_6017_0000_0002
# The best move is often the one that the network's noise favours, so a small gap is mostly noise.
# A gap of this many standard deviations of a card's value is half real.
_NOISE: Final = 0.15
# A large gap tells the most, so a move is tried with a chance that rises up to this gap.
_TELLING_GAP: Final = 2.0
# Most choices are chances to snap, so fewer of those are tried.
_TRIES_ONE_IN: Final = 2
_TRIES_A_SNAP_ONE_IN: Final = 10
# The part of each draw's luck that is taken out of a result. Any part leaves the mean as it is,
# and this one left the least variance.
_LUCK_TAKEN_OUT: Final = 0.7
# Until it is outweighed, a share is held near 1 by this much of a loss that came true.
_PRIOR: Final = 25.0
_LEAST_SHARE: Final = 0.2


def needs_calibrating(variant: Variant) -> bool:
    return variant.procedure.places_face_down or variant.procedure.has_actions


def real_loss(judge: Judge, index: i64) -> float:
    """What a move that the judge has weighed loses against the best, in points that come true."""
    shares = judge.endings.model.shares
    if not shares or judge.table.is_closed():
        return judge.values[index] - judge.values[judge.best]
    return shares[_topic(judge, index)] * _gap_beyond_noise(judge, index)


def _gap_beyond_noise(judge: Judge, index: i64) -> float:
    gap = max(0.0, judge.values[index] - judge.values[judge.best])
    return gap * gap / (gap + _NOISE * judge.endings.model.kinds.scale)


def _topic(judge: Judge, index: i64) -> i64:
    if _closes(judge, judge.moves[index]) != _closes(judge, judge.moves[judge.best]):
        return _CLOSING
    return _SNAP if judge.table.view.phase() is Phase.SNAP else _CARDS


def _closes(judge: Judge, move: Move) -> bool:
    face_down = judge.search.face_down_after(move.verb, move.cell)
    return judge.endings.closing(face_down, move.verb is Verb.KNOCK) != OPEN


class _Playout:
    """A hole among experts, with each seat's luck in its draws."""

    def __init__(self, variant: Variant, players: i64) -> None:
        self.game: Final = GameState(variant, players)
        self.views: Final = vec[View]([View(self.game, seat) for seat in range(players)])
        self.luck: Final = zeros(players)
        self._value_of_draw = NEVER

    def deal(self, number: i64) -> None:
        self.game.start(_SEED, number)
        self.game.deal()
        for seat in range(self.game.players):
            self.luck[seat] = 0.0

    def branch_from(self, other: "_Playout") -> None:
        self.game.copy_from(other.game)
        for seat in range(self.game.players):
            self.luck[seat] = other.luck[seat]

    def is_over(self) -> bool:
        return self.game.hole.phase is Phase.OVER

    def weigh(self, judge: Judge) -> None:
        seat = self.game.hole.to_move
        judge.weigh(self.views[seat])
        if self._value_of_draw != NEVER:
            self.luck[seat] += judge.values[judge.best] - self._value_of_draw

    def play(self, judge: Judge, index: i64) -> None:
        move = judge.moves[index]
        self._value_of_draw = judge.values[index] if move.verb is Verb.DRAW else NEVER
        self.game.play(move)

    def result(self, seat: Seat) -> float:
        """The seat's margin, less most of the luck."""
        game, sides = self.game, self.game.scorecard.sides
        scores: list[float | None] = [float(score) for score in game.settlement.scores]
        margin = sides.margins(scores)[seat]
        for other in range(game.players):
            weight = sides.weight(seat, other, game.hole.dealt_in)
            margin -= _LUCK_TAKEN_OUT * weight * self.luck[other]
        return margin


class Calibrator:
    """`measure_a_hole` as often as there is time for, and then read the `shares`."""

    def __init__(self, model: Model, players: i64) -> None:
        self._scale: Final = model.kinds.scale
        self._main: Final = _Playout(model.variant, players)
        self._branch: Final = _Playout(model.variant, players)
        self._judge: Final = Judge(model, self._main.views[0])
        self._rng: Final = Rng()
        self._said: Final = zeros(_TOPICS)
        self._came: Final = zeros(_TOPICS)
        self.holes: i64 = 0
        self.moves: i64 = 0

    def measure_a_hole(self) -> None:
        """The hole goes on with the best moves, so its result serves for all of its branches."""
        main, judge = self._main, self._judge
        main.deal(self.holes)
        self._rng.start(_SEED, self.holes, 0, BOT_STREAM, 0)
        branches: list[tuple[int, int]] = []
        while not main.is_over():
            self.moves += 1
            main.weigh(judge)
            other = self._rng.below(len(judge.moves))
            is_tried = self._is_worth_trying(other)
            if is_tried:
                seat, topic = main.game.hole.to_move, _topic(judge, other)
                branches.append((seat, topic))
                self._said[topic] += _gap_beyond_noise(judge, other)
                self._branch.branch_from(main)
                self._branch.play(judge, other)
            main.play(judge, judge.best)
            if is_tried:
                self._finish_branch()
                self._came[topic] += self._branch.result(seat)
        for seat, topic in branches:
            self._came[topic] -= main.result(seat)
        self.holes += 1

    def _is_worth_trying(self, index: i64) -> bool:
        judge = self._judge
        one_in = _TRIES_A_SNAP_ONE_IN if _topic(judge, index) == _SNAP else _TRIES_ONE_IN
        chance = min(1.0, _gap_beyond_noise(judge, index) / (_TELLING_GAP * self._scale))
        return not judge.table.is_closed() and self._rng.below(1000 * one_in) < int(1000 * chance)

    def _finish_branch(self) -> None:
        while not self._branch.is_over():
            self.moves += 1
            self._branch.weigh(self._judge)
            self._branch.play(self._judge, self._judge.best)

    def shares(self) -> list[float]:
        prior = _PRIOR * self._scale
        return [
            max(_LEAST_SHARE, (self._came[topic] + prior) / (self._said[topic] + prior))
            for topic in range(_TOPICS)
        ]
