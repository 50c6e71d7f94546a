"""Learning the weights from self-play, by temporal differences.

The table at the end of a turn is pulled toward the value of the same seat's next turn, taken
before its draw. The luck of the others' turns is subtracted, and the next player's own search says
what any other discard would have cost, so that a target holds little noise.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.afterstates import trace_move
from golfcli.bots.expert.endings import NEVER
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.optimizer import Optimizer
from golfcli.bots.expert.samples import ReplayBuffer, Sample
from golfcli.bots.expert.showdown import Showdown
from golfcli.bots.greedy import Greedy
from golfcli.engine.aliases import NOBODY, REFEREE, Seat, SeatMask
from golfcli.engine.bits import has
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase, is_setup, is_snapping
from golfcli.engine.rng import BOT_STREAM, Rng
from golfcli.engine.view import View

# Far from any seed that a person types, so that nobody measures on the deals it learned from.
_SEED: Final = 0x5EED_6017_0000_0001
_BATCH: Final = 16
_USES_OF_A_SAMPLE: Final = 3
_SNAPS_EXPLORE_LESS_BY: Final = 5


class _Regime:
    """Settings for learning. Some seats are played by greedy, so that the expert meets opponents
    unlike itself."""

    def __init__(self, rate: float, explores_one_in: i64, greedy_percent: i64) -> None:
        self.rate: Final = rate
        self.explores_one_in: Final = explores_one_in
        self.greedy_percent: Final = greedy_percent


_FACE_UP: Final = _Regime(0.0022, 20, 6)
# With cards face down, much depends on inferring them from the others' moves.
_FACE_DOWN: Final = _Regime(0.0017, 30, 50)
# A team's margin is the larger, and takes larger steps to reach.
_FACE_DOWN_IN_TEAMS: Final = _Regime(0.003, 30, 50)


class Learner:
    """It deals to each of the `table_sizes` in turn."""

    def __init__(self, model: Model, table_sizes: list[int]) -> None:
        self._optimizer: Final = Optimizer(model)
        self._buffer: Final = ReplayBuffer(model)
        self._rng: Final = Rng()
        self._tables: Final = [
            _SelfPlay(model, players, self._buffer, self._rng) for players in table_sizes
        ]
        self._uses: i64 = 0
        self.holes: i64 = 0

    def moves(self) -> int:
        return sum([int(table.moves) for table in self._tables])

    def learn_a_hole(self, pace: float) -> None:
        """`pace` scales the size of the steps. It should fall to 0 by the end of the training."""
        table = self._tables[self.holes % len(self._tables)]
        table.play_a_hole(self.holes)
        while self._uses + _BATCH <= _USES_OF_A_SAMPLE * self._buffer.added:
            self._uses += _BATCH
            for _ in range(_BATCH):
                self._optimizer.add_gradient(self._buffer.pick(self._rng))
            self._optimizer.step(table.regime.rate * pace)
        self.holes += 1


class _SelfPlay:
    """It plays holes at a table of one size, and puts their samples in the buffer."""

    def __init__(self, model: Model, players: i64, buffer: ReplayBuffer, rng: Rng) -> None:
        game = GameState(model.variant, players)
        self._model: Final = model
        self._game: Final = game
        self._hides_cards: Final = model.variant.procedure.places_face_down
        face_down = _FACE_DOWN_IN_TEAMS if game.scorecard.sides.has_teams else _FACE_DOWN
        self.regime: Final = face_down if self._hides_cards else _FACE_UP
        # The share of a turn's error that is passed back to the turn before: more in long holes.
        self._td_lambda: Final = max(0.3, 1.0 - 3.8 / float(model.variant.cells))
        self._referee: Final = View(game, REFEREE)
        self._views: Final = vec[View]([View(game, seat) for seat in range(players)])
        self._judge: Final = Judge(model, self._views[0])
        self._greedy: Final = Greedy(model.variant)
        self._greedy_seats: SeatMask = 0
        self._rng: Final = rng
        self._showdown: Final = Showdown(game, self._rng)
        self._buffer: Final = buffer
        # Each seat's samples in this hole, and the one for the move being made.
        self._trajectories: Final[list[list[Sample]]] = [[] for _ in range(players)]
        self._traced = self._buffer.blank()
        # For the present turn: its expected value before the draw, and whether it has given a
        # sample.
        self._turn_value = 0.0
        self._has_sample = False
        # The seat whose last sample still lacks the cost of its discard, which the next turn gives.
        self._discarder: Seat = NOBODY
        self.moves: i64 = 0

    def play_a_hole(self, number: i64) -> None:
        game = self._game
        game.start(_SEED, number)
        game.deal()
        self._rng.start(_SEED, number, 0, BOT_STREAM, 0)
        self._discarder, self._greedy_seats = NOBODY, 0
        for seat in range(game.players):
            if self._rng.below(100) < self.regime.greedy_percent:
                self._greedy_seats |= 1 << seat
        while game.hole.phase is not Phase.OVER:
            self._play_move()
        self._showdown.work_out()
        for seat in range(game.players):
            self._set_targets(seat)

    def _play_move(self) -> None:
        hole, judge = self._game.hole, self._judge
        seat, phase, turns = hole.to_move, hole.phase, hole.turns
        self.moves += 1
        judge.weigh(self._views[seat])
        if is_setup(phase) or phase is Phase.TURN_START:
            self._begin_turn(seat, phase)
        move = self._choose(seat, phase)
        is_on_turn = is_setup(phase) or seat == hole.on_turn
        is_traced = is_on_turn and trace_move(move, self._referee, judge, self._traced)
        self._showdown.note_unseen_cards(move)
        self._game.play(move)
        if is_traced and (is_setup(phase) or hole.turns > turns or hole.to_move != seat):
            self._end_turn(seat)

    def _choose(self, seat: Seat, phase: Phase) -> Move:
        """Now and then a move at random, whose cost is kept out of the targets. Otherwise a seat
        would gain from the others' random moves, and learn to drag holes out."""
        judge, chosen, one_in = self._judge, self._judge.best, self.regime.explores_one_in
        if is_snapping(phase):
            one_in *= _SNAPS_EXPLORE_LESS_BY
        explores = not has(self._greedy_seats, seat) and self._rng.below(one_in) == 0
        if explores:
            chosen = self._rng.below(len(judge.moves))
        elif has(self._greedy_seats, seat):
            chosen = judge.moves.index(self._greedy.choose(self._views[seat]))
        loss = judge.values[chosen] - judge.values[judge.best]
        self._turn_value += loss
        if explores:
            for other, trajectory in enumerate(self._trajectories):
                if trajectory and other != seat:
                    trajectory[-1].exploration += loss * self._weight(other, seat)
                elif trajectory and is_snapping(phase) and seat != self._game.hole.on_turn:
                    trajectory[-1].exploration += loss
        return judge.moves[chosen]

    def _weight(self, seat: Seat, mover: Seat) -> float:
        """What a point in the mover's margin adds to another seat's."""
        return self._game.scorecard.sides.weight(seat, mover, self._game.hole.dealt_in)

    def _begin_turn(self, seat: Seat, phase: Phase) -> None:
        """Each move of the setup counts as a turn."""
        judge, trajectory = self._judge, self._trajectories[seat]
        self._turn_value, self._has_sample = judge.values[judge.best], False
        if trajectory and trajectory[-1].next_value == NEVER:
            trajectory[-1].next_value = self._turn_value
        if phase is Phase.TURN_START and self._discarder != NOBODY:
            self._price_discards(self._trajectories[self._discarder][-1])
        self._discarder = NOBODY

    def _price_discards(self, sample: Sample) -> None:
        """What this player would have gained from each other card on the pile."""
        judge, kinds, procedure = self._judge, self._model.kinds, self._referee.procedure
        without_taking = NEVER
        for index in range(len(judge.moves)):
            if judge.moves[index].verb is not Verb.TAKE:
                without_taking = min(without_taking, judge.values[index])
        for kind in range(FIRST_CARD, kinds.count):
            may_take = procedure.may_take(kinds.example[kind])
            value = min(without_taking, judge.search.keeping[kind] if may_take else NEVER)
            sample.instead[kind] = (self._turn_value - value) * judge.table.share
        sample.has_discards = True

    def _end_turn(self, seat: Seat) -> None:
        judge, sample = self._judge, self._traced
        if self._has_sample:
            # A knock that follows the snaps takes the place of the sample from before them.
            self._trajectories[seat].pop()
        elif not self._hides_cards:
            # Credit this turn's luck to the others' samples. Not where cards lie face down, since
            # the others cannot see that luck.
            for other, trajectory in enumerate(self._trajectories):
                if trajectory and other != seat:
                    trajectory[-1].luck += (sample.value - self._turn_value) * self._weight(
                        other, seat
                    )
        self._trajectories[seat].append(sample)
        self._traced, self._has_sample = self._buffer.blank(), True
        if judge.endings.evaluators[sample.closing].offers_discard:
            self._discarder = seat

    def _set_targets(self, seat: Seat) -> None:
        trajectory, td_lambda = self._trajectories[seat], self._td_lambda
        td_error, later_value, later_variance = 0.0, self._showdown.margins[seat], 0.0
        while trajectory:
            sample = trajectory.pop()
            is_last = sample.next_value == NEVER
            reached = self._showdown.expected[seat] if is_last else sample.next_value
            sample.target = reached - sample.luck - sample.exploration + td_lambda * td_error
            td_error = sample.target - sample.value
            # A margin's variance is the sum of the squared changes in its expected value.
            change = later_value - sample.exploration - sample.value
            sample.variance_target = change * change + later_variance
            later_value = sample.value
            later_variance = sample.variance + td_lambda * (
                sample.variance_target - sample.variance
            )
            self._buffer.add(sample)
