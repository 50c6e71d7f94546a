"""Card counting: the chances of the cards that a seat has not seen."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.model import Model
from golfcli.engine.bits import count_bits, filled, zeros
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.view import View

_SET_ASIDE_STEPS: Final = 4


class Odds:
    def __init__(self, model: Model, deck: vec[i64]) -> None:
        self._model: Final = model
        self._in_deck: Final = zeros(model.kinds)
        for card in deck:
            self._in_deck[model.kind[card]] += 1.0
        self._keepability: Final = vec[float](
            [
                min(1.0, max(0.05, 1.0 - (model.value[card] - model.low_value) * model.per_scale))
                for card in model.example
            ]
        )
        self._layout: Final = filled(model.variant.cells)
        self.of_kind: Final = zeros(model.kinds)
        self.of_symbol: Final = zeros(model.chance_count)
        self.one_card = 0.0
        self.mean_value = 0.0

    def count(self, view: View) -> None:
        model = self._model
        unseen = self.of_kind
        for kind in range(model.kinds):
            unseen[kind] = self._in_deck[kind]
        kept = 0.0
        for seat in range(view.players):
            private = view.read_layout(seat, self._layout) & ~view.unseen_by_owner(seat)
            chosen = count_bits(private & view.swapped_in(seat))
            patience = min(1.0, float(view.turns_taken(seat)) / float(model.variant.cells))
            kept += float(chosen) + patience * float(count_bits(private) - chosen)
            for card in self._layout:
                unseen[model.kind[card]] -= 1.0
        for index in range(view.discard_count()):
            unseen[model.kind[view.discard_at(index)]] -= 1.0
        unseen[model.kind[view.holding()]] -= 1.0
        if self._total() == 0.0:
            # Every card shows, so the next draw comes from the reshuffled discards.
            for index in range(view.discard_count()):
                unseen[model.kind[view.discard_at(index)]] += 1.0
        if kept > 0.0:
            self._set_aside(kept)
        self.one_card = 1.0 / self._total()
        self.mean_value = 0.0
        for kind in range(FIRST_CARD, model.kinds):
            unseen[kind] *= self.one_card
            self.mean_value += unseen[kind] * model.value[model.example[kind]]
        self._count_symbols()

    def _set_aside(self, kept: float) -> None:
        """Take out the `kept` cards that others have seen and left face down. Those are mostly
        low, so what is left to draw is higher."""
        for _ in range(_SET_ASIDE_STEPS):
            keepable = 0.0
            for kind in range(FIRST_CARD, self._model.kinds):
                keepable += self.of_kind[kind] * self._keepability[kind]
            share = min(0.5, kept / _SET_ASIDE_STEPS / keepable)
            for kind in range(FIRST_CARD, self._model.kinds):
                self.of_kind[kind] *= 1.0 - share * self._keepability[kind]

    def _total(self) -> float:
        total = 0.0
        for kind in range(FIRST_CARD, self._model.kinds):
            total += self.of_kind[kind]
        return total

    def _count_symbols(self) -> None:
        model = self._model
        for index in range(model.chance_count):
            self.of_symbol[index] = 0.0
        for feature in model.tabulated:
            for kind in range(FIRST_CARD, model.kinds):
                symbol = feature.situations.symbol[model.example[kind]]
                self.of_symbol[feature.chances_at + symbol] += self.of_kind[kind]
