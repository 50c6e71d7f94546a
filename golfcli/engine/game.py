"""A whole game as a value: the deals, the moves and the scores, hole after hole."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine import play
from golfcli.engine.aliases import NO_SCORE, NOBODY, REFEREE, Seat
from golfcli.engine.bits import count_bits, filled, has
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.legality import require_legal
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.rng import DEAL_STREAM, RESAMPLE_STREAM, RESHUFFLE_STREAM, Rng, fold_seed
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.scorer import Scorer
from golfcli.engine.settlement import NO_SWEEP, Settlement
from golfcli.engine.variant import Variant
from golfcli.errors import InputError


class GameState:
    """Call `start`, then `deal` and `play` until `scorecard.over`. It can then start again.

    It takes any number of seats, so check a new game's with `seating.check_seating`.
    """

    def __init__(self, variant: Variant, players: i64) -> None:
        self.variant: Final = variant
        self.players: Final = players
        self.scorecard: Final = Scorecard(variant.rules, players)
        self.hole: Final = Hole(variant, self.scorecard.totals)
        self.hole_number: i64 = 0
        self.seed: i64 = 0
        self.number: i64 = 0
        # These two describe the hole while it is over.
        self.settlement: Final = Settlement(variant.payoffs, self.scorecard.sides)
        self.patterns_used: Final = filled(players)
        self._rng: Final = Rng()
        self._scorer: Final = Scorer(variant)

    def start(self, seed: int, number: i64 = 0) -> None:
        """Begin a game. Its cards depend on the seed and the game's number, never on the play."""
        self.seed = fold_seed(seed)
        self.number = number
        self.hole_number = 0
        self.hole.phase = Phase.OVER
        self.hole.closer = NOBODY
        self.scorecard.restart()

    def copy(self) -> "GameState":
        twin = GameState(self.variant, self.players)
        twin.copy_from(self)
        return twin

    def copy_from(self, other: "GameState") -> None:
        """Copy the state of a game that has the same rules and no more seats, including the cards
        to come."""
        self.hole.copy_from(other.hole)
        self.scorecard.copy_from(other.scorecard)
        self.hole_number = other.hole_number
        self.seed = other.seed
        self.number = other.number
        self.settle_if_over()

    def resample(self, viewer: Seat, seed: int) -> None:
        """Deal again all that the viewer has not seen, later reshuffles and holes too. The result
        depends only on the seed and on what the viewer knows."""
        self._rng.start(fold_seed(seed), 0, 0, RESAMPLE_STREAM, 0)
        self.seed = self._rng.new_seed()
        self.number = 0
        self.hole.cards.resample(viewer, self._rng)
        self.hole.revision += 1

    def deal(self, stacked: Sequence[int] | None = None) -> None:
        """Deal the next hole: the `stacked` cards first, and the rest shuffled under them."""
        order = None if stacked is None else self._with_on_top(stacked)
        cards, card = self.hole.cards, self.scorecard
        card.begin_hole()
        self.hole.deal_in(card.dealt_in)
        cards.begin()
        if order is not None:
            cards.stack(order)
        self.hole.last_winners = 0
        if self.hole_number:
            self.hole.last_winners = self.settlement.lowest_among(card.dealt_in)
        self.hole_number += 1
        self._rng.start(self.seed, self.number, self.hole_number, DEAL_STREAM, 0)
        cards.shuffle_stock(self._rng, 0 if stacked is None else len(stacked))
        play.deal(self.hole, card.dealer())

    def next_deck(self) -> vec[i64]:
        return self.variant.deck_for(count_bits(self.scorecard.dealt_in))

    def _with_on_top(self, stacked: Sequence[int]) -> list[int]:
        left = Counter([int(card) for card in self.next_deck()])
        left.subtract(stacked)
        for card, copies in left.items():
            if copies < 0:
                held = copies + stacked.count(card)
                name = self.variant.pack.names[card]
                raise InputError(f"{name} is dealt {held - copies} times, but the deck has {held}")
        return list(stacked) + list(left.elements())

    def play(self, move: Move) -> None:
        """Make a move and log its events, or raise `IllegalMoveError` and change nothing."""
        require_legal(self.hole, move)
        self.push(move)

    def push(self, move: Move) -> None:
        """Make a move that is known to be legal."""
        hole = self.hole
        if move.verb is Verb.DRAW and hole.cards.stock_size() == 0:
            self.reshuffle()
        play.apply(hole, move)
        if hole.phase is Phase.OVER:
            self.settle_if_over()
            self.scorecard.add_hole(self.settlement.scores, hole.dealer, hole.closer)

    def reshuffle(self, top_first: list[int] | None = None) -> None:
        """Make a new stock of all discards but the top one. A record gives their order."""
        hole = self.hole
        cards, discards = hole.cards, hole.discards
        top = discards.pop()
        self._rng.start(
            self.seed, self.number, self.hole_number, RESHUFFLE_STREAM, cards.reshuffles
        )
        cards.reshuffles += 1
        for index in range(discards.size):
            card = cards.card(discards.serials[index]) if top_first is None else top_first[index]
            cards.add(card, cards.reshuffles)
        if top_first is None:
            cards.shuffle_stock(self._rng, 0)
        discards.size = 0
        discards.push(top)
        hole.announce(EventType.RESHUFFLED, hole.to_move)

    def settle_if_over(self) -> None:
        """If a hole has ended, work out its scores from the cards. The totals are left alone."""
        hole, scorer = self.hole, self._scorer
        if hole.phase is not Phase.OVER or self.hole_number == 0:
            return
        for seat in range(self.players):
            if not has(hole.dealt_in, seat):
                self.settlement.enter(seat, NO_SCORE, 0, NO_SWEEP)
                continue
            hole.read_layout(REFEREE, seat, scorer.cards)
            scorer.size = hole.hands[seat].size
            score = scorer.score()
            self.settlement.enter(seat, score, scorer.opponents, scorer.sweep())
            self.patterns_used[seat] = scorer.patterns_used() | hole.hands[seat].patterns_removed
        self.settlement.settle(hole.closer)
