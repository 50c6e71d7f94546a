"""Moving a position's value toward a target, by small changes to its features' weights."""

import math
from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.model import BUCKETS, LAST_TURN, STAGES, Model
from golfcli.bots.expert.trajectory import Trajectory
from golfcli.engine.bits import zeros

_WARM_UP: Final = 30.0
_LIKENESS: Final = 0.65
_STAGE_PACE: Final = 0.5


class Optimizer:
    """AdaGrad-style steps: a weight moves less the more it has been used.

    A step in one stage of an open hole also moves the same weight in nearby stages, because one
    stage alone has too few samples to learn from.
    """

    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._experience: Final = zeros(model.size)
        self._likeness: Final = zeros(LAST_TURN * LAST_TURN)
        for one in range(LAST_TURN):
            for other in range(LAST_TURN):
                likeness = 1.0
                for _ in range(
                    abs(one // BUCKETS - other // BUCKETS) + abs(one % BUCKETS - other % BUCKETS)
                ):
                    likeness *= _LIKENESS
                self._likeness[one * LAST_TURN + other] = likeness

    def step(self, trajectory: Trajectory, turn: i64, change: float) -> None:
        """Move the value of one turn of a trail by up to `change`."""
        effect = 0.0
        for feature in range(trajectory.ends[turn], trajectory.ends[turn + 1]):
            index, amount = trajectory.indexes[feature], trajectory.amounts[feature]
            self._experience[self._first_of_family(index)] += amount * amount
            effect += amount * amount * self._pace(index)
        change /= max(1.0, effect)
        for feature in range(trajectory.ends[turn], trajectory.ends[turn + 1]):
            index = trajectory.indexes[feature]
            self._move(index, change * trajectory.amounts[feature] * self._pace(index))

    def _open_stage(self, index: i64) -> i64:
        """The stage that a weight belongs to if that is one of an open hole, else -1."""
        block = index // self._model.block
        return block % STAGES if block < 2 * STAGES and block % STAGES < LAST_TURN else -1

    def _first_of_family(self, index: i64) -> i64:
        return index - max(0, self._open_stage(index)) * self._model.block

    def _pace(self, index: i64) -> float:
        pace = 1.0 / math.sqrt(_WARM_UP + self._experience[self._first_of_family(index)])
        return pace * _STAGE_PACE if index < 2 * STAGES * self._model.block else pace

    def _move(self, index: i64, step: float) -> None:
        weights, stage = self._model.weights, self._open_stage(index)
        if stage < 0:
            weights[index] += step
            return
        block = self._model.block
        for other in range(LAST_TURN):
            weights[index + (other - stage) * block] += (
                step * self._likeness[stage * LAST_TURN + other]
            )
