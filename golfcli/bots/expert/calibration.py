"""How much of a loss comes true, measured by playing both moves on with the same cards.

Where cards lie face down, the expert learns half of the time against greedy, which closes early.
That makes it strong against weak players, but it then expects a bad card to stay to the end, where
a longer hole gives time to be rid of it. Powers and snaps are valued by rules of thumb, too. So
under such rules its values rank moves well, but overstate the gaps between them.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.aliases import Seat
from golfcli.engine.bits import filled, has, zeros
from golfcli.engine.game import GameState
from golfcli.engine.moves import Verb
from golfcli.engine.phases import Phase
from golfcli.engine.rng import BOT_STREAM, Rng
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

# A model's `shares`. A choice is about the cards, a snap, or whether to close. For the last, the
# share depends on the size of the gap, and is measured for a small one and for a large one.
_CARDS: Final = 0
_SNAP: Final = 1
_CLOSING: Final = 2
_CLOSING_BY_FAR: Final = 3
_SHARES: Final = 4

# These gaps are in standard deviations of a card's value. The best move is often the one that the
# network's noise favours, so a gap as small as the first is only half real.
_NOISE: Final = 0.1
_SMALL_GAP: Final = 1.0
_LARGE_GAP: Final = 4.0
# A smaller gap is lost in the luck, so such a move is not tried.
_LEAST_GAP_TRIED: Final = 0.3
# Each seat tries a worse move in about one round of this many: for the cards, and for snaps.
_ROUNDS_PER_TRIAL: Final = (2, 4)
# The part of each draw's luck that is taken out of a result. This one left the least variance.
_LUCK_TAKEN_OUT: Final = 0.7
# Until it is outweighed, a share is held near 1 by this much of a loss, or near that of the
# weights that learning started from by the second amount.
_PRIOR: Final = 10.0
_INHERITED_PRIOR: Final = 100.0
_LEAST_SHARE: Final = 0.2
# Measuring may stop once the standard error of each share is below this.
_GOOD_ENOUGH: Final = 0.02
_FEWEST_HOLES: Final = 100
_SEED: Final = 0x5EED_6017_0000_0002


def needs_calibrating(variant: Variant) -> bool:
    return variant.procedure.places_face_down or variant.procedure.has_actions


def real_loss(judge: Judge, index: i64) -> float:
    """What a move that the judge has weighed loses against the best, in points that come true."""
    shares = judge.endings.model.shares
    if not shares or judge.table.is_closed():
        return judge.values[index] - judge.values[judge.best]
    topic, gap = _topic(judge, index), _gap_beyond_noise(judge, index)
    far = _farness(judge, topic, gap)
    return gap * ((1.0 - far) * shares[topic] + far * shares[_CLOSING_BY_FAR])


def _gap_beyond_noise(judge: Judge, index: i64) -> float:
    gap = max(0.0, judge.values[index] - judge.values[judge.best])
    return gap * gap / (gap + _NOISE * judge.endings.model.kinds.scale)


def _farness(judge: Judge, topic: i64, gap: float) -> float:
    """How much of a gap goes by `_CLOSING_BY_FAR`, and not by its topic's own share."""
    if topic != _CLOSING:
        return 0.0
    beyond_small = gap * judge.endings.model.kinds.per_scale - _SMALL_GAP
    return min(1.0, max(0.0, beyond_small / (_LARGE_GAP - _SMALL_GAP)))


def _topic(judge: Judge, index: i64) -> i64:
    move, best = judge.moves[index], judge.moves[judge.best]
    if judge.leaves_hole_open(move) != judge.leaves_hole_open(best):
        return _CLOSING
    return _SNAP if judge.table.view.phase() is Phase.SNAP else _CARDS


class _Playout:
    """A hole that a judge plays, with each seat's luck in its draws."""

    def __init__(self, model: Model, players: i64) -> None:
        self.game: Final = GameState(model.variant, players)
        self._views: Final = vec[View]([View(self.game, seat) for seat in range(players)])
        self.judge: Final = Judge(model, self._views[0])
        self.luck: Final = zeros(players)
        self.moves: i64 = 0

    def deal(self, number: i64) -> None:
        self.game.start(_SEED, number)
        self.game.deal()
        for seat in range(self.game.players):
            self.luck[seat] = 0.0

    def branch_from(self, other: "_Playout", index: i64) -> None:
        self.game.copy_from(other.game)
        for seat in range(self.game.players):
            self.luck[seat] = other.luck[seat]
        self._play(other.judge, index)

    def weigh(self) -> bool:
        """False once the hole is over."""
        if self.game.hole.phase is Phase.OVER:
            return False
        self.moves += 1
        self.judge.weigh(self._views[self.game.hole.to_move])
        return True

    def play(self, index: i64) -> None:
        self._play(self.judge, index)

    def _play(self, judge: Judge, index: i64) -> None:
        if judge.moves[index].verb is Verb.DRAW and self.game.hole.cards.stock_size():
            self.luck[self.game.hole.to_move] += self._luck_of_draw(judge)
        self.game.play(judge.moves[index])

    def _luck_of_draw(self, judge: Judge) -> float:
        """Against the true stock, and not the seat's odds, so that its mean is exactly nothing."""
        cards, kind_of, total = self.game.hole.cards, judge.endings.model.kinds.of_card, 0.0
        for serial in range(cards.stock_top, cards.count):
            total += judge.search.after_drawing(kind_of[cards.card(serial)])
        drawn = judge.search.after_drawing(kind_of[cards.card(cards.stock_top)])
        return drawn - total / float(cards.stock_size())

    def result(self, seat: Seat) -> float:
        """The seat's margin, less most of the luck."""
        game, sides = self.game, self.game.scorecard.sides
        scores: list[float | None] = [float(score) for score in game.settlement.scores]
        margin = sides.margins(scores)[seat]
        for other in range(game.players):
            weight = sides.weight(seat, other, game.hole.dealt_in)
            margin -= _LUCK_TAKEN_OUT * weight * self.luck[other]
        return margin


class _Ratio:
    """Points that came true, over points that were said. The trials of one hole share its cards, so
    a hole is one sample."""

    def __init__(self) -> None:
        self.came = self.said = 0.0
        self._came_in_hole = self._said_in_hole = 0.0
        self._came_squared = self._products = self._said_squared = 0.0

    def add(self, came: float, said: float) -> None:
        self._came_in_hole += came
        self._said_in_hole += said

    def end_hole(self) -> None:
        came, said = self._came_in_hole, self._said_in_hole
        self.came += came
        self.said += said
        self._came_squared += came * came
        self._products += came * said
        self._said_squared += said * said
        self._came_in_hole = self._said_in_hole = 0.0

    def variance(self) -> float:
        if self.said == 0.0:
            return 0.0
        ratio = self.came / self.said
        misses = self._came_squared - ratio * (2.0 * self._products - ratio * self._said_squared)
        return misses / (self.said * self.said)


class Calibrator:
    """`measure_a_hole` until it `is_sure` or time is up, and then read the `shares`."""

    def __init__(self, model: Model, players: i64) -> None:
        self._scale: Final = model.kinds.scale
        self._main: Final = _Playout(model, players)
        self._branch: Final = _Playout(model, players)
        self._rng: Final = Rng()
        self._ratios: Final = [_Ratio() for _ in range(_SHARES)]
        # For the cards and for snaps, the seats whose next worse move is to be tried.
        self._due: Final = filled(2)
        self.holes: i64 = 0

    def moves(self) -> i64:
        return self._main.moves + self._branch.moves

    def measure_a_hole(self) -> None:
        """A worse move is played out on a branch, and set against the hole that the best make."""
        main, branch, judge = self._main, self._branch, self._main.judge
        trials: list[tuple[int, int, float, float]] = []
        self._rng.start(_SEED, self.holes, 0, BOT_STREAM, 0)
        self._due[_CARDS] = self._due[_SNAP] = 0
        main.deal(self.holes)
        while main.weigh():
            seat, other = main.game.hole.to_move, self._rng.below(len(judge.moves))
            topic, gap = _topic(judge, other), _gap_beyond_noise(judge, other)
            if not judge.table.is_closed() and self._is_tried(seat, topic, gap):
                branch.branch_from(main, other)
                while branch.weigh():
                    branch.play(branch.judge.best)
                trials.append((seat, topic, gap, branch.result(seat)))
            main.play(judge.best)
        for seat, topic, gap, result in trials:
            far = _farness(judge, topic, gap)
            came = result - main.result(seat)
            self._ratios[topic].add((1.0 - far) * came, (1.0 - far) * gap)
            self._ratios[_CLOSING_BY_FAR].add(far * came, far * gap)
        for ratio in self._ratios:
            ratio.end_hole()
        self.holes += 1

    def _is_tried(self, seat: Seat, topic: i64, gap: float) -> bool:
        """All seats' trials fall due together. Their margins in the hole add up to nothing, so its
        own luck then drops out."""
        hole = self._main.game.hole
        for each in range(2 if hole.phase is Phase.TURN_START else 0):
            if self._rng.below(_ROUNDS_PER_TRIAL[each] * hole.seat_count) == 0:
                self._due[each] = hole.dealt_in
        if topic == _CLOSING:
            return True
        is_tried = has(self._due[topic], seat) and gap > _LEAST_GAP_TRIED * self._scale
        self._due[topic] &= ~(i64(is_tried) << seat)
        return is_tried

    def is_sure(self) -> bool:
        worst = max([ratio.variance() for ratio in self._ratios])
        return self.holes >= _FEWEST_HOLES and worst < _GOOD_ENOUGH * _GOOD_ENOUGH

    def shares(self, inherited: list[float]) -> list[float]:
        prior = (_INHERITED_PRIOR if inherited else _PRIOR) * self._scale
        return [
            max(_LEAST_SHARE, (each.came + prior * share) / (each.said + prior))
            for each, share in zip(self._ratios, inherited or [1.0] * _SHARES, strict=True)
        ]
