"""Learning the weights from self-play, by temporal differences.

Each turn's final position is pulled toward the value of the same seat's next turn, taken before
the draw so that its luck averages out, and the last toward the hole's real margin.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.learned_judge import LearnedJudge
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.optimizer import Optimizer
from golfcli.bots.expert.trajectory import Trajectory
from golfcli.engine.aliases import REFEREE, Card
from golfcli.engine.bits import filled, zeros
from golfcli.engine.cards import HIDDEN
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.rng import BOT_STREAM, Rng
from golfcli.engine.view import View

# Far from any seed that a person types, so that nobody measures on the deals it learned from.
_SEED: Final = 0x5EED_6017_0000_0001
# The share of each turn's TD error that is passed back to the turn before. With `_RATE` near 1,
# it feeds the weights' noise back into their own targets, and learning diverges.
_LAMBDA: Final = 0.6
_RATE: Final = 0.4
_RATE_LEFT_AT_THE_END: Final = 0.1
_EXPLORE_ONE_IN: Final = 12
_HASTY_ONE_IN: Final = 2
_NEVER: Final = 1 << 30


class Learner:
    def __init__(self, model: Model, players: i64, holes: i64) -> None:
        game = GameState(model.variant, players)
        self._model: Final = model
        self._game: Final = game
        self._referee: Final = View(game, REFEREE)
        self._judges: Final = vec[LearnedJudge](
            [LearnedJudge(model, View(game, seat)) for seat in range(players)]
        )
        self._trajectories: Final = vec[Trajectory]([Trajectory() for _ in range(players)])
        self._optimizer: Final = Optimizer(model)
        self._haste: Final = zeros(players)
        self._hasty_from: Final = filled(players)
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
        cells = game.variant.cells
        for seat in range(game.players):
            self._trajectories[seat].turns = 0
            # Some seats are made to close early, so that the expert learns to expect that.
            self._haste[seat] = float(1 + rng.below(100)) / 100
            turns = cells // 2 if game.hole.procedure.closes_face_up else 2 * cells
            is_hasty = rng.below(_HASTY_ONE_IN) == 0
            self._hasty_from[seat] = 1 + rng.below(turns) if is_hasty else _NEVER
        while game.hole.phase is not Phase.OVER:
            self._play_move()

    def _choose(self) -> Move:
        """The move to play. A seat that hurries or explores may not choose the best.

        The points that this loses are added to the seat's own target. Otherwise it would gain from
        the others' random moves but never pay for its own, and would learn to drag holes out.
        """
        hole = self._game.hole
        judge, trajectory = self._judges[hole.to_move], self._trajectories[hole.to_move]
        waiting_cost = judge.impatience()
        if hole.hands[hole.to_move].turns >= self._hasty_from[hole.to_move]:
            waiting_cost += self._haste[hole.to_move]
        judge.weigh(waiting_cost)
        chosen = judge.best
        if waiting_cost > 0.0:
            judge.weigh(0.0)
        elif self._rng.below(_EXPLORE_ONE_IN) == 0:
            chosen = self._rng.below(len(judge.moves))
        if trajectory.turns and hole.phase is Phase.TURN_START:
            trajectory.next_values[trajectory.turns - 1] = judge.values[chosen]
        elif trajectory.turns:
            trajectory.next_values[trajectory.turns - 1] += (
                judge.values[chosen] - judge.values[judge.best]
            )
        return judge.moves[chosen]

    def _play_move(self) -> None:
        hole, referee = self._game.hole, self._referee
        seat, turns = hole.to_move, hole.turns
        move = self._choose()
        # By the time it is learned from, each of these cards has been shown to this seat.
        in_cell, held = referee.card(seat, move.cell), referee.holding()
        is_swap = move.verb is Verb.SWAP or move.verb is Verb.SWAP_UP
        placed = held if is_swap else in_cell if move.verb is Verb.FLIP else HIDDEN
        discard = in_cell if is_swap else held or referee.top_discard()
        self._game.play(move)
        if hole.turns > turns:
            value = self._trace(self._judges[seat], move, placed, discard)
            self._trajectories[seat].add(self._model, value)

    def _trace(self, judge: LearnedJudge, move: Move, placed: Card, discard: Card) -> float:
        """Note the features of the position that a turn's last move made, and value it."""
        model, evaluator = self._model, judge.evaluator
        own = evaluator.own
        if placed != HIDDEN:
            face_down = model.variant.procedure.face_down_after(move.verb, move.cell, own.face_down)
            own.change(move.cell, placed, face_down)
        closing = evaluator.closing(own.face_down, move.verb is Verb.KNOCK)
        model.tracing = True
        model.traced = 0
        value = evaluator.value(closing) + evaluator.discard_value(closing, discard)
        model.tracing = False
        return value

    def _learn_from_hole(self) -> None:
        scores = self._game.settlement.scores
        total: i64 = 0
        for score in scores:
            total += score
        left = 1.0 - float(self.done) / float(self.holes)
        rate = _RATE * (_RATE_LEFT_AT_THE_END + (1.0 - _RATE_LEFT_AT_THE_END) * left)
        for seat in range(self._game.players):
            trajectory = self._trajectories[seat]
            margin = float(scores[seat]) - float(total - scores[seat]) / float(len(scores) - 1)
            td_error = 0.0
            for turn in reversed(range(trajectory.turns)):
                is_last = turn == trajectory.turns - 1
                target = margin if is_last else trajectory.next_values[turn] + _LAMBDA * td_error
                td_error = target - trajectory.value(self._model, turn)
                self._optimizer.step(trajectory, turn, rate * td_error)
