"""What a seat remembers of a hole in order to learn from it."""

from librt.vecs import append
from mypy_extensions import i64

from golfcli.bots.expert.model import Model
from golfcli.engine.bits import filled, zeros


class Trajectory:
    """One seat's turns of one hole. Each has its features, the part of its value that no weight
    gives, and the value that the seat's next turn turned out to have."""

    def __init__(self) -> None:
        self.turns: i64 = 0
        self.ends = filled(1)
        self.fixed = zeros(0)
        self.next_values = zeros(0)
        self.indexes = filled(0)
        self.amounts = zeros(0)

    def add(self, model: Model, value: float) -> None:
        if self.turns == len(self.fixed):
            self.ends = append(self.ends, 0)
            self.fixed = append(self.fixed, 0.0)
            self.next_values = append(self.next_values, 0.0)
        start = self.ends[self.turns]
        while len(self.indexes) < start + model.traced:
            self.indexes = append(self.indexes, 0)
            self.amounts = append(self.amounts, 0.0)
        for feature in range(model.traced):
            self.indexes[start + feature] = model.traced_index[feature]
            self.amounts[start + feature] = model.traced_amount[feature]
        self.ends[self.turns + 1] = start + model.traced
        self.fixed[self.turns] = 0.0
        self.fixed[self.turns] = value - self.value(model, self.turns)
        self.turns += 1

    def value(self, model: Model, turn: i64) -> float:
        """A turn's value under the weights as they are now."""
        value = self.fixed[turn]
        for feature in range(self.ends[turn], self.ends[turn + 1]):
            value += model.weights[self.indexes[feature]] * self.amounts[feature]
        return value
