"""A hole's margins, and their mean over other deals of the cards that nobody ever saw."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import ONLOOKER, Seat, Serial
from golfcli.engine.bits import filled, has, zeros
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move, Verb
from golfcli.engine.rng import Rng

_PLAYERS: Final = (1 << ONLOOKER) - 1
_REDEALS: Final = 4
_MOST_FROM_STOCK: Final = 150


class Showdown:
    """`note_unseen_cards` before each move, and `work_out` when the hole is over."""

    def __init__(self, game: GameState, rng: Rng) -> None:
        self._game: Final = game
        self._rng: Final = rng
        self._unseen: Final = filled(game.players)
        self._scores: Final = zeros(game.players)
        self.margins: Final = zeros(game.players)
        self.expected: Final = zeros(game.players)

    def note_unseen_cards(self, move: Move) -> None:
        hole, verb = self._game.hole, move.verb
        moves_cards = verb is Verb.TRADE or verb is Verb.SNAP or verb is Verb.GIVE
        for seat in range(hole.players):
            hand = hole.hands[seat]
            self._unseen[seat] = 0
            for cell in range(hand.size):
                if not (hole.cards.seen_by(hand.serials[cell]) & _PLAYERS or moves_cards):
                    self._unseen[seat] |= 1 << cell
        if verb is not Verb.PASS and verb is not Verb.DISCARD and verb is not Verb.KNOCK:
            self._unseen[move.owner(hole.to_move)] &= ~(1 << move.cell)

    def work_out(self) -> None:
        game = self._game
        for seat in range(game.players):
            self._scores[seat] = float(game.settlement.scores[seat])
        self._write_margins(self.margins)
        owners, pool = self._pool()
        if owners:
            self._average_redeals(owners, pool)
        self._write_margins(self.expected)

    def _pool(self) -> tuple[list[Seat], list[Serial]]:
        """The unseen cards in layouts, with their owners, and then the cards that they could
        have been."""
        hole = self._game.hole
        cards, owners, pool = hole.cards, [], []
        for seat in range(0 if cards.reshuffles else hole.players):
            for cell in range(hole.hands[seat].size):
                if has(self._unseen[seat] & hole.hands[seat].present, cell):
                    owners.append(seat)
                    pool.append(hole.hands[seat].serials[cell])
        for serial in range(cards.stock_top, min(cards.count, cards.stock_top + _MOST_FROM_STOCK)):
            if not hole.procedure.is_redrawn[cards.card(serial)]:
                pool.append(serial)
        return owners, pool

    def _average_redeals(self, owners: list[Seat], pool: list[Serial]) -> None:
        """Average the margins over redeals. The unseen cards' mean values are known exactly, so the
        redeals need only estimate the effect of matches and of the rules."""
        game, cards, value = self._game, self._game.hole.cards, self._game.variant.value
        total: i64 = 0
        for serial in pool:
            total += value[cards.card(serial)]
        mean = float(total) / float(len(pool))
        for seat in range(game.players):
            self._scores[seat] = 0.0
        for _ in range(_REDEALS):
            for index, owner in enumerate(owners):
                cards.exchange(pool[index], pool[index + self._rng.below(len(pool) - index)])
                self._scores[owner] += (mean - float(value[cards.card(pool[index])])) / _REDEALS
            game.settle_if_over()
            for seat in range(game.players):
                self._scores[seat] += float(game.settlement.scores[seat]) / _REDEALS

    def _write_margins(self, margins: vec[float]) -> None:
        scores: list[float | None] = [*self._scores]
        for seat, margin in enumerate(self._game.scorecard.sides.margins(scores)):
            margins[seat] = margin
