"""Backpropagation, and Adam with one step size for each row of weights."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert import dense
from golfcli.bots.expert import features as rows
from golfcli.bots.expert.dense import WIDTH, Row
from golfcli.bots.expert.model import Accumulator, Inputs, Model
from golfcli.bots.expert.samples import Sample
from golfcli.engine.bits import filled, zeros
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.rng import BOT_STREAM, Rng

_FIRST_WEIGHTS_UP_TO: Final = 0.06
_FIRST_BIAS: Final = 0.1
# The weights of two more errors in the loss, beside the margin's: that of the variance, and that of
# one discard against another, which has the least noise.
_VARIANCE_WEIGHT: Final = 0.2
_DISCARD_WEIGHT: Final = 4.0
_MOMENTUM: Final = 0.9
_SQUARE_DECAY: Final = 0.01
_EPSILON: Final = 0.001
_OUTPUT_RATE: Final = 0.5


def randomize(model: Model) -> None:
    """Set the weights that learning starts from when there are none to build on."""
    rng = Rng()
    rng.start(0, 0, 0, BOT_STREAM, 0)
    for row in range(len(model.rows)):
        if model.features.starts_at_random(row):
            is_bias = row % model.features.rows_per_closing == rows.BIAS
            for unit in range(WIDTH):
                weight = _FIRST_WEIGHTS_UP_TO * float(rng.below(2001) - 1000) / 1000
                model.rows[row][unit] = weight + (_FIRST_BIAS if is_bias else 0.0)


class Optimizer:
    """`add_gradient` for each sample of a batch, and `step`."""

    def __init__(self, model: Model) -> None:
        count = len(model.rows)
        self._model: Final = model
        self._sums: Final = vec[Accumulator](
            [Accumulator(model, closing) for closing in range(rows.CLOSINGS)]
        )
        self._outputs: Final = zeros(model.features.outputs)
        self._errors: Final = zeros(model.features.outputs)
        self._discard_errors: Final = zeros(model.kinds.count)
        self._hidden_gradient: Final = dense.new_row()
        self._gradients: Final = vec[Row]([dense.new_row() for _ in range(count)])
        self._velocities: Final = vec[Row]([dense.new_row() for _ in range(count)])
        self._touched: Final = Inputs()
        self._is_touched: Final = filled(count)
        # A running mean of each row's squared gradient, and the weight that it has gathered.
        self._mean_square: Final = zeros(count)
        self._gathered: Final = zeros(count)

    def add_gradient(self, sample: Sample) -> None:
        model, accumulator = self._model, self._sums[sample.closing]
        hidden, back = accumulator.units, self._hidden_gradient
        first_row = sample.closing * model.features.rows_per_closing
        first_output = first_row + model.features.first_output_row
        dense.clear(hidden)
        accumulator.add_all(sample.inputs, 0, 1.0)
        dense.relu(hidden)
        for output in range(len(self._outputs)):
            self._outputs[output] = dense.dot(hidden, model.rows[first_output + output])
            self._errors[output] = 0.0
        self._work_out_errors(sample)
        dense.clear(back)
        for output in range(len(self._outputs)):
            if self._errors[output] != 0.0:
                dense.add_scaled(back, model.rows[first_output + output], self._errors[output])
                self._add(first_output + output, hidden, self._errors[output])
        dense.keep_where_active(back, hidden)
        for index in range(sample.inputs.count):
            self._add(first_row + sample.inputs.rows[index], back, sample.inputs.amounts[index])

    def _work_out_errors(self, sample: Sample) -> None:
        model, outputs, errors = self._model, self._outputs, self._errors
        variance = sample.variance_target / model.variance_unit
        errors[rows.VARIANCE] = _VARIANCE_WEIGHT * (outputs[rows.VARIANCE] - variance)
        target = (sample.target - sample.baseline) * model.kinds.per_scale
        errors[rows.MARGIN] = outputs[rows.MARGIN] - target
        if sample.has_discards:
            self._add_discard_errors(sample)

    def _add_discard_errors(self, sample: Sample) -> None:
        """Every kind of card on the pile at once, each by its share of the pack."""
        kinds, offers, outputs, errors = (
            self._model.kinds,
            sample.offers,
            self._outputs,
            self._errors,
        )
        mean = 0.0
        for kind in range(FIRST_CARD, kinds.count):
            error = outputs[rows.FOR_GRADE + kinds.grade[kind]]
            error += outputs[rows.PER_GAIN] * offers.gain[kind]
            error += outputs[rows.PER_GAIN_BEYOND_DRAW] * offers.beyond_draw[kind]
            error += outputs[rows.PER_PARTNER] * offers.partners[kind]
            self._discard_errors[kind] = error - sample.instead[kind] * kinds.per_scale
            mean += self._discard_errors[kind] * kinds.share_of_pack[kind]
        errors[rows.MARGIN] += mean
        for kind in range(FIRST_CARD, kinds.count):
            error = errors[rows.MARGIN] + _DISCARD_WEIGHT * (self._discard_errors[kind] - mean)
            error *= kinds.share_of_pack[kind]
            errors[rows.FOR_GRADE + kinds.grade[kind]] += error
            errors[rows.PER_GAIN] += error * offers.gain[kind]
            errors[rows.PER_GAIN_BEYOND_DRAW] += error * offers.beyond_draw[kind]
            errors[rows.PER_PARTNER] += error * offers.partners[kind]

    def _add(self, row: i64, direction: Row, amount: float) -> None:
        if not self._is_touched[row]:
            self._is_touched[row] = 1
            self._touched.add(row, 1.0)
        dense.add_scaled(self._gradients[row], direction, amount)
        self._model.rows_added += 1

    def step(self, rate: float) -> None:
        """Only the rows that the batch used are changed."""
        model, features = self._model, self._model.features
        for index in range(self._touched.count):
            row = self._touched.rows[index]
            gradient, velocity = self._gradients[row], self._velocities[row]
            square = dense.dot(gradient, gradient) / WIDTH
            self._mean_square[row] += _SQUARE_DECAY * (square - self._mean_square[row])
            self._gathered[row] += _SQUARE_DECAY * (1.0 - self._gathered[row])
            size = rate / (math.sqrt(self._mean_square[row] / self._gathered[row]) + _EPSILON)
            if row % features.rows_per_closing >= features.first_output_row:
                size *= _OUTPUT_RATE
            dense.blend(velocity, gradient, 1.0 - _MOMENTUM)
            dense.add_scaled(model.rows[row], velocity, -size)
            dense.clear(gradient)
            self._is_touched[row] = 0
        model.rows_added += 3 * self._touched.count
        self._touched.count = 0
