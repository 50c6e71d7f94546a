"""A whole game: the deals, the moves and the scores, hole after hole."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from golfcli.engine.bits import filled
from golfcli.engine.hole import Hole
from golfcli.engine.moves import DRAW, NOBODY, OVER
from golfcli.engine.refusals import refusal
from golfcli.engine.rng import DEAL_STREAM, RESHUFFLE_STREAM, Rng, fold_seed
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.scorer import Scorer
from golfcli.engine.seating import check_seating
from golfcli.engine.variant import Variant
from golfcli.errors import IllegalMoveError, InputError


@mypyc_attr(allow_interpreted_subclasses=True)
class Listener:
    """Hears what happens in a game. Text and events are made only by listeners."""

    def dealt(self, game: "GameState") -> None:
        pass

    def reshuffled(self, game: "GameState") -> None:
        pass

    def before_move(self, game: "GameState", move: int) -> None:
        pass

    def after_move(self, game: "GameState", seat: int, move: int) -> None:
        pass

    def scored(self, game: "GameState") -> None:
        pass


class GameState:
    """Call `start`, then `deal` and `play` until `scorecard.over`. One object serves many games."""

    def __init__(self, variant: Variant, players: i64) -> None:
        check_seating(variant.rules, players)
        self.variant: Final = variant
        self.players: Final = players
        self.deck: Final = vec[i64](variant.pack.cards(variant.rules.deck.packs_for(players)))
        self.hole: Final = Hole(variant, players, len(self.deck))
        self.scorecard: Final = Scorecard(variant.rules, players)
        self.patterns_used: Final = filled(players)
        self.listeners: Final[list[Listener]] = []
        self.hole_number: i64 = 0
        self._seed: i64 = 0
        self._number: i64 = 0
        self._reshuffles: i64 = 0
        self._order: Final = filled(len(self.deck))
        self._rng: Final = Rng()
        self._scorer: Final = Scorer(variant)

    def start(self, seed: int, number: i64 = 0) -> None:
        """Begin a game. Its cards depend on the seed and the game's number, never on the play."""
        self._seed = fold_seed(seed)
        self._number = number
        self.hole_number = 0
        self.hole.phase = OVER
        self.hole.closer = NOBODY
        self.scorecard.restart()

    def deal(self, stacked: Sequence[int] | None = None) -> None:
        """Deal the next hole: the `stacked` cards first, and the rest shuffled under them."""
        order = self._order
        deck = self.deck if stacked is None else self._with_on_top(stacked)
        for index in range(len(order)):
            order[index] = deck[index]
        self.hole_number += 1
        self._reshuffles = 0
        self._rng.start(self._seed, self._number, self.hole_number, DEAL_STREAM, 0)
        self._rng.shuffle(order, 0 if stacked is None else len(stacked), len(order))
        self.hole.deal(order, self.scorecard.dealer(), self.hole.closer)
        for listener in self.listeners:
            listener.dealt(self)

    def _with_on_top(self, stacked: Sequence[int]) -> vec[i64]:
        left = Counter([int(card) for card in self.deck])
        left.subtract(stacked)
        for card, copies in left.items():
            if copies < 0:
                held = copies + stacked.count(card)
                name = self.variant.pack.names[card]
                raise InputError(f"{name} is dealt {held - copies} times, but the deck has {held}")
        return vec[i64](list(stacked) + list(left.elements()))

    def dealt_order(self) -> list[int]:
        """This hole's whole deal, in the order that `deal` takes."""
        return [int(card) for card in self._order]

    def play(self, move: i64) -> None:
        """Make a move, or raise `IllegalMoveError` and change nothing."""
        hole = self.hole
        if not hole.is_legal(move):
            raise IllegalMoveError(refusal(hole, move))
        if move == DRAW and hole.stock.size == 0:
            self._reshuffle()
        if self.listeners:
            self._apply_and_tell(move)
        else:
            hole.apply(move)
        if hole.phase == OVER:
            self._score()

    def _apply_and_tell(self, move: i64) -> None:
        seat = self.hole.seat
        for listener in self.listeners:
            listener.before_move(self, move)
        self.hole.apply(move)
        for listener in self.listeners:
            listener.after_move(self, seat, move)

    def _reshuffle(self) -> None:
        stock = self.hole.discards.cards[: self.hole.discards.size - 1]
        self._rng.start(
            self._seed, self._number, self.hole_number, RESHUFFLE_STREAM, self._reshuffles
        )
        self._rng.shuffle(stock, 0, len(stock))
        self.restock([int(card) for card in stock])

    def restock(self, top_first: list[int]) -> None:
        """Reshuffle the discards into a given order, as a record holds it."""
        self._reshuffles += 1
        self.hole.restock(vec[i64](top_first))
        for listener in self.listeners:
            listener.reshuffled(self)

    def _score(self) -> None:
        scorer = self._scorer
        for seat in range(self.players):
            hand = self.hole.hands[seat]
            for cell in range(self.variant.cells):
                scorer.cards[cell] = hand.cards[cell]
            self.scorecard.layout_scores[seat] = scorer.score()
            self.scorecard.opponent_points[seat] = scorer.opponents
            self.patterns_used[seat] = scorer.patterns_used() | hand.patterns_removed
        self.scorecard.add_hole(self.hole.closer)
        for listener in self.listeners:
            listener.scored(self)
