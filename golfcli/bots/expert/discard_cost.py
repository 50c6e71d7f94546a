"""What a discard is worth to the next player."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.model import DISCARD_WEIGHTS, Model
from golfcli.bots.expert.odds import Odds
from golfcli.bots.rating import Rater
from golfcli.engine.aliases import Card
from golfcli.engine.bits import zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.view import View


class DiscardCost:
    def __init__(self, model: Model, odds: Odds) -> None:
        self._model: Final = model
        self._odds: Final = odds
        self._rater: Final = Rater(model.variant)
        self._gain: Final = zeros(model.kinds)
        self._gain_by_drawing = 0.0

    def read(self, view: View) -> None:
        model = self._model
        receiver = view.left_of(view.seat)
        cells = view.swappable(receiver)
        self._rater.rate(view, receiver)
        self._gain_by_drawing = 0.0
        for kind in range(FIRST_CARD, model.kinds):
            gain = max(0, self._rater.best_gain(model.example[kind], cells))
            self._gain[kind] = float(gain) / float(self._rater.point)
            self._gain_by_drawing += self._odds.of_kind[kind] * self._gain[kind]

    def value(self, row: i64, card: Card) -> float:
        """The cost of leaving this card on the pile. An unknown card costs the mean."""
        model = self._model
        if card != HIDDEN:
            return self._of_kind(row, model.kind[card])
        mean = 0.0
        for kind in range(FIRST_CARD, model.kinds):
            mean += self._odds.of_kind[kind] * self._of_kind(row, kind)
        return mean

    def beyond_drawing(self, card: Card) -> float:
        """How many more points the next player gains by taking this card than by drawing."""
        return max(0.0, self._gain[self._model.kind[card]] - self._gain_by_drawing)

    def _of_kind(self, row: i64, kind: i64) -> float:
        model = self._model
        offset = model.discard_offset + row * (DISCARD_WEIGHTS + model.kinds)
        beyond_drawing = self.beyond_drawing(model.example[kind])
        return (
            model.term(offset, self._gain_by_drawing * model.per_scale)
            + model.term(offset + 1, beyond_drawing * model.per_scale)
            + model.term(offset + DISCARD_WEIGHTS + kind, 1.0)
        )
