"""Valuing moves by playing the hole out, under rules that the learned features cannot describe.

Every move is tried in the same imagined deals, and measured against greedy's move in each. After
each round the worse half is dropped, so most of the holes go to the moves that matter.
"""

import math
from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.playouts import Playouts
from golfcli.bots.greedy import Greedy
from golfcli.engine.aliases import REFEREE, Card
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.scorer import Scorer
from golfcli.engine.view import View

_DEALS_FOR_A_RATING: Final = 30


class _Record:
    """One move's margins, less those of greedy's move in the same deals."""

    def __init__(self, index: i64) -> None:
        self.index: Final = index
        self._count = 0.0
        self._sum = 0.0
        self._squares = 0.0

    def add(self, difference: float) -> None:
        self._count += 1.0
        self._sum += difference
        self._squares += difference * difference

    def mean(self) -> float:
        return self._sum / self._count

    def cautious_mean(self) -> float:
        """One standard error worse, so that luck alone seldom beats greedy's move."""
        variance = max(0.0, self._squares / self._count - self.mean() * self.mean())
        return self.mean() + math.sqrt(variance / self._count)


class PlayoutJudge(Judge):
    """`holes` is about how many are played out for one decision."""

    def __init__(self, view: View, holes: i64) -> None:
        super().__init__(view)
        self._holes: Final = holes
        self._playouts: Final = Playouts(view)
        self._greedy: Final = Greedy(view.variant)
        self._deals: i64 = 0
        self._usual_margins = 0.0

    def choose(self) -> Move:
        self.moves = self.view.legal_moves()
        usual = self._greedy.choose(self.view)
        self.best = self.moves.index(usual)
        records = [_Record(index) for index in range(len(self.moves)) if index != self.best]
        self._deals, self._usual_margins = 0, 0.0
        rounds, running = max(1, len(records).bit_length()), records
        for _ in range(rounds):
            self._try(usual, running, max(1, self._holes // rounds // (len(running) + 1)))
            running = sorted(running, key=lambda each: each.mean())[: (len(running) + 1) // 2]
        level = self._usual_margins / float(self._deals)
        self.values[self.best] = level
        for record in records:
            self.values[record.index] = level + record.cautious_mean()
            if self.values[record.index] < self.values[self.best]:
                self.best = record.index
        return self.moves[self.best]

    def _try(self, usual: Move, records: list[_Record], deals: i64) -> None:
        for _ in range(deals):
            self._playouts.imagine(self._deals)
            self._deals += 1
            margin = self._playouts.margin_after(usual)
            self._usual_margins += margin
            for record in records:
                record.add(self._playouts.margin_after(self.moves[record.index]) - margin)

    def mean_unseen_value(self) -> float:
        view = self.view
        cards = view.unseen(view.reshuffles()) or view.discards() or list(view.deck)
        return sum([int(view.variant.value[card]) for card in cards]) / len(cards)

    def leader_rating(self) -> float:
        view, scorer = self.view, Scorer(self.view.variant)
        world = View(self._playouts.world, REFEREE)
        totals = [0] * view.players
        for number in range(_DEALS_FOR_A_RATING):
            self._playouts.imagine(number)
            for seat in range(view.players):
                totals[seat] += scorer.score_cards(world.layout(seat))
        del totals[view.seat]
        return min(totals) / _DEALS_FOR_A_RATING

    def helps_next_player(self, card: Card) -> bool:
        view = self.view
        may_take = view.procedure.has_take and not view.procedure.barred_from_taking[card]
        return may_take and float(view.variant.value[card]) < self.mean_unseen_value() / 2

    def swap_after_taking(self) -> Move:
        self._greedy.gain(self.view, self.view.top_discard())
        return move_of(Verb.SWAP, self._greedy.rater.best_cell)

    def gain_by_keeping(self, card: Card) -> float:
        return float(self._greedy.gain(self.view, card)) / float(self._greedy.rater.point)
