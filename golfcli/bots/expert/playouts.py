"""Imagined deals that fit what a seat knows, and a move's result in one of them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.greedy import Greedy
from golfcli.engine.aliases import Seat, Serial
from golfcli.engine.bits import has
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.rng import BOT_STREAM, Rng
from golfcli.engine.view import View

# A card that its owner chose is imagined as the lowest of one more than this many.
_RIVALS_OF_A_KEPT_CARD: Final = 2


class Playouts:
    def __init__(self, view: View) -> None:
        self._view: Final = view
        self.world: Final = GameState(view.variant, view.players)
        self._trial: Final = GameState(view.variant, view.players)
        self._views: Final = vec[View]([View(self._trial, seat) for seat in range(view.players)])
        self._greedy: Final = Greedy(view.variant)
        self._rng: Final = Rng()

    def imagine(self, number: i64) -> None:
        """Deal the unseen cards into `world`. Those that others saw and kept tend to be low."""
        view = self._view
        view.sample(number, self.world)
        self._rng.start(number, 0, 0, BOT_STREAM, 0)
        for seat in range(view.players):
            if seat != view.seat and view.turns_taken(seat):
                self._lower_kept_cards(seat)

    def _lower_kept_cards(self, seat: Seat) -> None:
        hand, cards = self.world.hole.hands[seat], self.world.hole.cards
        for cell in range(hand.size):
            seen_by = cards.seen_by(hand.serials[cell])
            if has(seen_by, seat) and not has(seen_by, self._view.seat):
                for _ in range(_RIVALS_OF_A_KEPT_CARD if has(hand.swapped_in, cell) else 1):
                    self._take_lower_from_stock(hand.serials[cell])

    def _take_lower_from_stock(self, serial: Serial) -> None:
        cards, value = self.world.hole.cards, self.world.variant.value
        if cards.stock_size() and cards.shuffle_of(serial) == cards.reshuffles:
            rival = cards.stock_top + self._rng.below(cards.stock_size())
            if value[cards.card(rival)] < value[cards.card(serial)]:
                cards.exchange(serial, rival)

    def margin_after(self, move: Move) -> float:
        """Make the move in the imagined deal, and let greedy finish the hole for everybody."""
        game = self._trial
        game.copy_from(self.world)
        game.play(move)
        while game.hole.phase is not Phase.OVER:
            game.play(self._greedy.choose(self._views[game.hole.to_move]))
        own = game.settlement.scores[self._view.seat]
        others = -own
        for score in game.settlement.scores:
            others += score
        return float(own) - float(others) / float(game.players - 1)
