"""Card counting: what a seat can believe about each card that it has not seen."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.evidence import uncounted_draw
from golfcli.bots.expert.kinds import Kinds
from golfcli.bots.expert.model import Model
from golfcli.engine.aliases import Card, Cell, Seat
from golfcli.engine.bits import filled, has, lowest_bit, zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.view import View

# How likely a player is to keep a card that they would do better without.
_CARELESSNESS: Final = 0.04


class Belief:
    """The chance of each kind for one unseen card. Fill `chances` with counts, and `normalize`."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds: Final = kinds
        self.chances: Final = zeros(kinds.count)
        self.cards = 0.0
        self.mean = 0.0
        # An inferred belief is current while this equals that of the `Odds`, which rises with each
        # count.
        self.counting: i64 = 0

    def normalize(self) -> None:
        kinds, chances = self._kinds, self.chances
        chances[HIDDEN] = 0.0
        self.cards = 0.0
        for kind in range(FIRST_CARD, kinds.count):
            self.cards += chances[kind]
        self.mean = 0.0
        for kind in range(FIRST_CARD, kinds.count):
            chances[kind] = chances[kind] / self.cards if self.cards else kinds.share_of_pack[kind]
            self.mean += chances[kind] * kinds.value[kind]


class Odds:
    """`count` a view. `stock` is then the next card drawn, and `of_symbol` its chances of being
    each symbol of each pattern."""

    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._kinds: Final = model.kinds
        self._in_deck: Final = zeros(model.kinds.count)
        self._deck_size: i64 = 0
        self._layout: Final = filled(model.variant.capacity)
        self._unseen: Final = Belief(model.kinds)
        self.stock: Final = Belief(model.kinds)
        self.of_symbol: Final = zeros(model.features.symbols)
        self.one_card = 0.0
        # Cached beliefs: by shuffle, and by the evidence that `belief` used.
        self._of_shuffle: Final[dict[int, Belief]] = {}
        self._inferred: Final[dict[int, Belief]] = {}
        self._counting: i64 = 0

    def count(self, view: View) -> None:
        self._of_shuffle.clear()
        self._counting += 1
        if len(view.deck()) != self._deck_size:
            self._count_deck(view.deck())
        if view.reshuffles():
            self._tally(self._unseen, view.unseen(view.reshuffles()))
        else:
            self._subtract_seen(view)
        for kind in range(self._kinds.count):
            self.stock.chances[kind] = self._unseen.chances[kind] * self._unseen.cards
        if view.stock_size() == 0:
            self._tally(self.stock, view.discards()[:-1])
        else:
            if view.procedure.has_secrets:
                self._set_aside_kept_cards(view)
            self.stock.normalize()
        self.one_card = 1.0 / max(1.0, self.stock.cards)
        self._count_symbols()

    def _count_deck(self, deck: vec[i64]) -> None:
        self._deck_size = len(deck)
        for kind in range(self._kinds.count):
            self._in_deck[kind] = 0.0
        for card in deck:
            self._in_deck[self._kinds.of_card[card]] += 1.0

    def belief(self, view: View, seat: Seat, cell: Cell) -> Belief:
        """About a card that this seat has not seen."""
        shuffle = view.shuffle_of(seat, cell)
        kept_over, is_chosen = view.kept_over(seat, cell), has(view.swapped_in(seat), cell)
        if kept_over == HIDDEN and not is_chosen:
            is_like_stock = shuffle == view.reshuffles() and view.stock_size() > 0
            return self.stock if is_like_stock else self._unseen_of(view, shuffle)
        evidence: int = 2 * (shuffle * len(self._kinds.of_card) + kept_over) + int(is_chosen)
        belief = self._inferred.get(evidence)
        if belief is None:
            belief = self._inferred[evidence] = Belief(self._kinds)
        if belief.counting != self._counting:
            belief.counting = self._counting
            self._infer(belief, self._unseen_of(view, shuffle), kept_over, is_chosen)
        return belief

    def _infer(self, belief: Belief, unseen: Belief, kept_over: Card, is_chosen: bool) -> None:
        """A card kept over another is seldom higher, and one swapped in is seldom high."""
        kinds = self._kinds
        ceiling = kinds.value[kinds.of_card[kept_over]]
        for kind in range(FIRST_CARD, kinds.count):
            value, likelihood = kinds.value[kind], 1.0
            if kept_over != HIDDEN and value > ceiling:
                likelihood = 0.0
            elif is_chosen:
                likelihood = min(1.0, 1.0 - 0.7 * (value - kinds.low_value) * kinds.per_scale)
            belief.chances[kind] = unseen.chances[kind] * max(_CARELESSNESS, likelihood)
        belief.normalize()

    def _unseen_of(self, view: View, shuffle: i64) -> Belief:
        if shuffle == view.reshuffles():
            return self._unseen
        if shuffle not in self._of_shuffle:
            self._of_shuffle[shuffle] = Belief(self._kinds)
            self._tally(self._of_shuffle[shuffle], view.unseen(shuffle))
        return self._of_shuffle[shuffle]

    def _tally(self, belief: Belief, cards: list[int]) -> None:
        for kind in range(self._kinds.count):
            belief.chances[kind] = 0.0
        for card in cards:
            belief.chances[self._kinds.of_card[card]] += 1.0
        belief.normalize()

    def _subtract_seen(self, view: View) -> None:
        """Before any reshuffle, this is quicker than listing the unseen cards."""
        counts, kind_of = self._unseen.chances, self._kinds.of_card
        for kind in range(self._kinds.count):
            counts[kind] = self._in_deck[kind]
        for seat in range(view.players):
            view.read_layout(seat, self._layout)
            for cell in range(view.size(seat)):
                counts[kind_of[self._layout[cell]]] -= 1.0
        for index in range(view.discard_count()):
            counts[kind_of[view.discard_at(index)]] -= 1.0
        counts[kind_of[view.holding()]] -= 1.0
        counts[kind_of[uncounted_draw(view)]] += 1.0
        self._unseen.normalize()

    def _set_aside_kept_cards(self, view: View) -> None:
        """The cards that others have kept face down are mostly low, so the stock is higher."""
        counts = self.stock.chances
        for step in range(view.players):
            seat = (view.seat + step) % view.players
            cells = view.read_layout(seat, self._layout)
            while cells:
                cell = lowest_bit(cells)
                cells &= cells - 1
                belief = self.belief(view, seat, cell)
                if belief is not self.stock and view.shuffle_of(seat, cell) == view.reshuffles():
                    for kind in range(FIRST_CARD, self._kinds.count):
                        counts[kind] -= min(belief.chances[kind], 0.5 * counts[kind])

    def _count_symbols(self) -> None:
        kinds = self._kinds
        for index in range(len(self.of_symbol)):
            self.of_symbol[index] = 0.0
        for feature in self._model.features.tabulated:
            for kind in range(FIRST_CARD, kinds.count):
                symbol = feature.situations.symbol[kinds.example[kind]]
                self.of_symbol[feature.odds_at + symbol] += self.stock.chances[kind]
