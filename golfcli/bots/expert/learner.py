"""Learning the weights from self-play, by temporal differences.

Each turn's final position is pulled toward the value of the same seat's next turn, taken before
the draw so that its luck averages out, and the last toward the hole's real margin.
"""

import math
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.bits import filled, zeros
from golfcli.engine.game import Game
from golfcli.engine.moves import (
    FLIP,
    KNOCK,
    OVER,
    SWAP,
    SWAP_UP,
    TURN_START,
    cell_of,
    kind_of,
)
from golfcli.engine.rng import BOT_STREAM, Rng
from golfcli.engine.view import View

# Far from any seed that a person types, so that nobody measures on the deals it learned from.
_SEED: Final = 0x5EED_6017_0000_0001
_CARRY = 0.5
_RATE = 0.2
_END_RATE = 0.1
_EXPLORE_ONE_IN = 40
_HASTY_ONE_IN = 4
_MAX_HASTE = 0.5
_WARM = 10.0


class Trail:
    """One seat's turns of one hole: each one's features, its value, and the next turn's value."""

    def __init__(self) -> None:
        self.turns: i64 = 0
        self.ends = filled(1)
        self.values = zeros(0)
        self.next_values = zeros(0)
        self.indexes = filled(0)
        self.amounts = zeros(0)

    def add(self, model: Model, value: float) -> None:
        if self.turns == len(self.values):
            self.ends = append(self.ends, 0)
            self.values = append(self.values, 0.0)
            self.next_values = append(self.next_values, 0.0)
        start = self.ends[self.turns]
        while len(self.indexes) < start + model.traced:
            self.indexes = append(self.indexes, 0)
            self.amounts = append(self.amounts, 0.0)
        for feature in range(model.traced):
            self.indexes[start + feature] = model.traced_index[feature]
            self.amounts[start + feature] = model.traced_amount[feature]
        self.values[self.turns] = value
        self.turns += 1
        self.ends[self.turns] = start + model.traced


class Learner:
    def __init__(self, model: Model, players: i64, holes: i64) -> None:
        game = Game(model.tables, players)
        self._model: Final = model
        self._game: Final = game
        self._judges: Final = vec[Judge](
            [Judge(model, View(game, seat)) for seat in range(players)]
        )
        self._trails: Final = vec[Trail]([Trail() for _ in range(players)])
        self._experience: Final = zeros(model.size)
        self._rng: Final = Rng()
        self.holes: Final = holes
        self.done: i64 = 0

    def learn(self, holes: i64) -> None:
        """Play up to this many more holes of the budget."""
        for _ in range(min(holes, self.holes - self.done)):
            self._play_hole()
            self._learn_from_hole()
            self.done += 1

    def _play_hole(self) -> None:
        game, rng = self._game, self._rng
        game.start(_SEED, self.done)
        game.deal()
        rng.start(_SEED, self.done, 0, BOT_STREAM, 0)
        for seat in range(game.players):
            self._trails[seat].turns = 0
            # Some seats hurry, so that it learns not to count on a patient opponent.
            is_hasty = rng.below(_HASTY_ONE_IN) == 0
            self._judges[seat].haste = _MAX_HASTE * float(rng.below(100)) / 100 if is_hasty else 0.0
        while game.hole.phase != OVER:
            self._play_move()

    def _play_move(self) -> None:
        hole = self._game.hole
        seat, phase, turns = hole.seat, hole.phase, hole.turns
        judge, trail = self._judges[seat], self._trails[seat]
        move = judge.weigh()
        if phase == TURN_START and trail.turns:
            trail.next_values[trail.turns - 1] = judge.values[judge.best]
        if self._rng.below(_EXPLORE_ONE_IN) == 0:
            move = judge.moves[self._rng.below(judge.count)]
        kind, cell = kind_of(move), cell_of(move)
        # By the time it is learned from, each of these cards has been shown to this seat.
        card = hole.hands[seat].cards[cell] if kind == FLIP else hole.holding
        discard = hole.hands[seat].cards[cell] if kind == SWAP or kind == SWAP_UP else hole.holding
        discard = discard or hole.discards.top()
        self._game.play(move)
        if hole.turns > turns and judge.urge == 0.0:
            trail.add(self._model, self._trace(judge, move, card, discard))

    def _trace(self, judge: Judge, move: i64, card: i64, discard: i64) -> float:
        """Note the features of the position that a turn's last move made, and value it."""
        model, position = self._model, judge.position
        kind, cell = kind_of(move), cell_of(move)
        if kind == FLIP or kind == SWAP or kind == SWAP_UP:
            stays_down = kind == SWAP and self._game.hole.procedure.places_face_down
            others = position.own.face_down & ~(1 << cell)
            position.own.change(cell, card, others | (1 << cell) if stays_down else others)
        closing = position.closing(position.own.face_down, kind == KNOCK)
        model.tracing = True
        model.traced = 0
        value = position.value(closing) + position.discard_value(closing, discard)
        model.tracing = False
        return value

    def _learn_from_hole(self) -> None:
        scores = self._game.card.scores
        total: i64 = 0
        for score in scores:
            total += score
        left = 1.0 - float(self.done) / float(self.holes)
        rate = _RATE * (_END_RATE + (1.0 - _END_RATE) * left)
        for seat in range(self._game.players):
            trail = self._trails[seat]
            margin = float(scores[seat]) - float(total - scores[seat]) / float(len(scores) - 1)
            error = 0.0
            for turn in reversed(range(trail.turns)):
                target = margin if turn == trail.turns - 1 else trail.next_values[turn]
                error = target - trail.values[turn] + _CARRY * error
                self._nudge(trail, turn, rate * error)

    def _nudge(self, trail: Trail, turn: i64, change: float) -> None:
        """Move a position's value by up to `change`, mostly through the least used weights."""
        weights, experience = self._model.weights, self._experience
        effect = 0.0
        for feature in range(trail.ends[turn], trail.ends[turn + 1]):
            index, amount = trail.indexes[feature], trail.amounts[feature]
            experience[index] += amount * amount
            effect += amount * amount / math.sqrt(_WARM + experience[index])
        change /= max(1.0, effect)
        for feature in range(trail.ends[turn], trail.ends[turn + 1]):
            index = trail.indexes[feature]
            weights[index] += change * trail.amounts[feature] / math.sqrt(_WARM + experience[index])
