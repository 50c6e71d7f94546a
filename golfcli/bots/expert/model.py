"""What the expert knows of one rule set: its features, and a row of weights for each."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from golfcli.bots.expert import dense
from golfcli.bots.expert.dense import WIDTH, Row
from golfcli.bots.expert.features import CLOSINGS, Features
from golfcli.bots.expert.kinds import Kinds
from golfcli.engine.variant import Variant


class Model:
    """With no weights loaded, a position is worth just the margin that shows."""

    def __init__(self, variant: Variant) -> None:
        self.variant: Final = variant
        self.kinds: Final = Kinds(variant)
        self.features: Final = Features(variant, self.kinds)
        self.rows: Final = vec[Row](
            [dense.new_row() for _ in range(CLOSINGS * self.features.rows_per_closing)]
        )
        # The output for the variance is in this unit, which keeps it near 1.
        self.variance_unit: Final = self.kinds.scale * self.kinds.scale * float(variant.cells)
        # What calibration.py measured: the share of a loss that comes true, by topic.
        self.shares: list[float] = []
        # What has been computed, counted so that learning can stop after a repeatable amount.
        self.rows_added: i64 = 0
        self.cards_tried: i64 = 0
        self.layouts_scored: i64 = 0

    def weights(self) -> list[float]:
        return [weight for row in self.rows for weight in row]

    def load(self, weights: list[float]) -> None:
        """Before anything else uses the model."""
        if len(weights) != len(self.rows) * WIDTH:
            raise ValueError("these weights belong to other rules")
        numbers = vec[float](weights)
        for index in range(len(self.rows)):
            self.rows[index] = numbers[index * WIDTH : (index + 1) * WIDTH]


class Inputs:
    """The inputs that are not zero, as rows and their amounts."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.rows = vec[i64]()
        self.amounts = vec[float]()

    def add(self, row: i64, amount: float) -> None:
        if self.count == len(self.rows):
            self.rows = append(self.rows, row)
            self.amounts = append(self.amounts, amount)
        self.rows[self.count] = row
        self.amounts[self.count] = amount
        self.count += 1


class Accumulator:
    """The hidden layer of one closing's network, as a running sum. `log` notes what is added."""

    def __init__(self, model: Model, closing: i64) -> None:
        self.units: Final = dense.new_row()
        self.log: Inputs | None = None
        self._model: Final = model
        count = model.features.rows_per_closing
        self._rows: Final = model.rows[closing * count : (closing + 1) * count]

    def add(self, row: i64, amount: float) -> None:
        if amount != 0.0:
            dense.add_scaled(self.units, self._rows[row], amount)
            if self.log is not None:
                self.log.add(row, amount)

    def add_three(self, first_row: i64, a: float, b: float, c: float) -> None:
        if self.log is None:
            dense.add_three(self.units, self._rows, first_row, a, b, c)
        else:
            self.add(first_row, a)
            self.add(first_row + 1, b)
            self.add(first_row + 2, c)

    def add_all(self, inputs: Inputs, first_row: i64, factor: float) -> None:
        self._model.rows_added += inputs.count
        for index in range(inputs.count):
            row, amount = first_row + inputs.rows[index], factor * inputs.amounts[index]
            dense.add_scaled(self.units, self._rows[row], amount)
            if self.log is not None:
                self.log.add(row, amount)
