"""The value of the whole table at the end of a seat's turn: the margin it expects for the hole."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.discard_cost import DiscardCost
from golfcli.bots.expert.model import (
    BUCKETS,
    BY_ME,
    BY_OTHER,
    CLOSINGS,
    DISTANCES,
    FINAL,
    LAST_TURN,
    LEAD_KNOTS,
    OPEN,
    SETTLED,
    TURNS,
    Model,
    bucket,
)
from golfcli.bots.expert.odds import Odds
from golfcli.bots.expert.prospects import Prospects
from golfcli.bots.expert.stakes import Stakes
from golfcli.engine.aliases import NOBODY, Card, Cell, CellMask, Seat
from golfcli.engine.bits import count_bits, filled, zeros
from golfcli.engine.view import View

_KNOTS_PER_SCALE: Final = 1.6


class Evaluator:
    """`read` the view, then ask for values. A seat's *distance* is the cards it has yet to turn
    up before it can close, or, where only a knock closes, those it has yet to see."""

    def __init__(self, model: Model, view: View) -> None:
        procedure = view.procedure
        self._model: Final = model
        self._view: Final = view
        self.odds: Final = Odds(model, view.deck)
        self.discard_cost: Final = DiscardCost(model, self.odds)
        self._layouts: Final = vec[Prospects](
            [Prospects(model, self.odds) for _ in range(view.players)]
        )
        self.own: Final = self._layouts[view.seat]
        self._knocks_only: Final = not procedure.closes_face_up
        self.counts_face_down: Final = (
            procedure.closes_face_up or procedure.knock_max_hidden < model.variant.cells
        )
        self._payoffs: Final = model.variant.payoffs
        self._stakes: Final = Stakes(self._payoffs)
        self._share: Final = 1.0 / float(view.players - 1)
        self._distances: Final = filled(view.players)
        self._turn: i64 = 0
        self._turns_allowed: i64 = 0
        self._closer: Seat = NOBODY
        self._nearest_other: i64 = 0
        self._leader: Seat = 0
        self.leader_rating = 0.0
        self._rating_before = 0.0
        self._unknown_before: CellMask = 0
        self._reading: i64 = 0
        self._others: Final = zeros(CLOSINGS * DISTANCES)
        self._others_read: Final = filled(CLOSINGS * DISTANCES, -1)

    def read(self) -> None:
        view = self._view
        self._reading += 1
        self.odds.count(view)
        self.discard_cost.read(view)
        self._turn = view.turns_taken(view.seat)
        self._turns_allowed = max(0, view.procedure.turn_limit - self._turn - 1)
        if view.procedure.ends_on_empty_stock:
            self._turns_allowed = min(self._turns_allowed, view.stock_size() // view.players)
        self._closer = view.closer()
        self._nearest_other = DISTANCES - 1
        self._leader = NOBODY
        for seat in range(view.players):
            layout = self._layouts[seat]
            layout.read(view, seat)
            if seat != view.seat:
                self._distances[seat] = self.distance(layout.face_down, layout.unseen_by_owner)
                self._nearest_other = min(self._nearest_other, self._distances[seat])
                if self._leader == NOBODY or layout.likely_rating() < self.leader_rating:
                    self._leader = seat
                    self.leader_rating = layout.likely_rating()
        self._rating_before = self.own.rating
        self._unknown_before = self.own.unknown

    def distance(self, face_down: CellMask, unseen: CellMask) -> i64:
        return count_bits(face_down if self.counts_face_down else unseen)

    def closing(self, face_down: CellMask, knocks: bool) -> i64:
        """Who will have closed, if the turn ends with these cards face down."""
        if self._closer != NOBODY:
            return BY_OTHER
        return BY_ME if self._view.procedure.closes(face_down, knocks) else OPEN

    def value(self, closing: i64) -> float:
        """The value with the own layout unchanged. `discard_value` is still to be added."""
        own = self.own
        distance = self.distance(own.face_down, own.unseen_by_owner)
        stage = self._own_stage(closing, distance)
        lead = self._lead(closing, stage, own.rating, own.unknown)
        return own.value(stage) + self._rest_of_table(closing, distance) + lead

    def value_with(
        self, closing: i64, cell: Cell, card: Card, face_down: CellMask, is_unseen: bool
    ) -> float:
        own = self.own
        unknown = own.unknown & ~(1 << cell)
        distance = self.distance(face_down, unknown)
        stage = self._own_stage(closing, distance)
        value = own.value_with(stage, cell, card, face_down, is_unseen)
        lead = self._lead(closing, stage, own.changed_rating, unknown)
        return value + self._rest_of_table(closing, distance) + lead

    def discard_value(self, closing: i64, card: Card) -> float:
        receiver = self._view.left_of(self._view.seat)
        if closing == OPEN:
            return self.discard_cost.value(bucket(self._distances[receiver]), card)
        return self.discard_cost.value(BUCKETS, card) if self.has_turn(receiver, closing) else 0.0

    def _own_stage(self, closing: i64, distance: i64) -> i64:
        if closing == OPEN:
            return self._open_stage(distance, self._nearest_other)
        # SETTLED has no weights for known cards. With face-down play, FINAL's weights win more.
        return FINAL if closing == BY_ME or self._view.procedure.places_face_down else SETTLED

    def _open_stage(self, distance: i64, nearest_other: i64) -> i64:
        # Where only a knock closes, the number of turns is the only sign that one is near.
        others = max(1, BUCKETS - 1 - self._turn) if self._knocks_only else bucket(nearest_other)
        return bucket(distance) * BUCKETS + min(others, bucket(self._turns_allowed))

    def has_turn(self, seat: Seat, closing: i64) -> bool:
        """Whether another seat plays again after this turn."""
        own = self._view.seat
        closer = own if closing == BY_ME else self._closer
        return closing == OPEN or self._view.has_last_turn(seat, own, closer)

    def _rest_of_table(self, closing: i64, distance: i64) -> float:
        slot = closing * DISTANCES + distance
        if self._others_read[slot] != self._reading or self._model.tracing:
            self._others_read[slot] = self._reading
            self._others[slot] = self._work_out_rest(closing, distance)
        return self._others[slot]

    def _work_out_rest(self, closing: i64, distance: i64) -> float:
        model = self._model
        counts = (closing * DISTANCES + distance) * DISTANCES + self._nearest_other
        value = model.term(model.counts_offset + counts, 1.0)
        value += model.term(model.turn_offset + closing * TURNS + min(self._turn, TURNS - 1), 1.0)
        first = model.traced
        for seat in range(self._view.players):
            if seat != self._view.seat:
                stage = self._other_stage(seat, closing, distance)
                value -= self._share * self._layouts[seat].value(stage)
        for index in range(first, model.traced):
            model.traced_amount[index] *= -self._share
        return value

    def _other_stage(self, seat: Seat, closing: i64, distance: i64) -> i64:
        if closing != OPEN:
            return LAST_TURN if self.has_turn(seat, closing) else FINAL
        nearest = distance
        for other in range(self._view.players):
            if other != seat and other != self._view.seat:
                nearest = min(nearest, self._distances[other])
        return self._open_stage(self._distances[seat], nearest)

    def _lead(self, closing: i64, stage: i64, rating: float, unknown: CellMask) -> float:
        """What being ahead or behind is worth beyond the points: closer rules, mostly."""
        if not self._payoffs.rewards_place:
            return 0.0
        if closing == OPEN:
            return self._curve(stage, rating - self.leader_rating, 1.0)
        if closing == BY_ME:
            return self._closed_lead(closing, rating, unknown)
        # The learned curve is too noisy to rank last moves. It is read at the rating before the
        # move, so that it adds the same to each, and the worked-out stakes rank them.
        level = self._closed_lead(closing, self._rating_before, self._unknown_before)
        return level + self._last_turn_stakes(rating, unknown)

    def _last_turn_stakes(self, rating: float, unknown: CellMask) -> float:
        closer = self._layouts[self._closer]
        rival = rating
        for seat in range(self._view.players):
            if seat != self._closer and seat != self._view.seat:
                rival = min(rival, self._layouts[seat].likely_rating())
        hidden = count_bits(unknown) + count_bits(closer.unknown)
        doubt = self._model.scale * math.sqrt(float(hidden))
        prize = self._stakes.prize(rating, self.leader_rating, doubt)
        given = self._stakes.closers_change(closer.likely_rating(), rival, doubt)
        # A prize that this seat misses goes to one of the others.
        return prize + self._share * (prize - given)

    def _closed_lead(self, closing: i64, rating: float, unknown: CellMask) -> float:
        model = self._model
        lead = rating - self.leader_rating
        doubt = (
            self._turn
            if self._view.procedure.places_face_down
            else count_bits(
                unknown | (self._layouts[self._leader].unknown if closing == BY_ME else 0)
            )
        )
        row = LAST_TURN + (closing - 1) * 2 * BUCKETS + bucket(doubt)
        if closing == BY_OTHER:
            lead = rating - self._layouts[self._closer].likely_rating()
        value = self._curve(row, lead, 1.0)
        if self._payoffs.scales_closer:
            at_stake = rating if closing == BY_ME else rating - lead
            value += self._curve(row + BUCKETS, lead, max(0.0, at_stake) * model.per_scale * 0.5)
        return value

    def _curve(self, row: i64, lead: float, amount: float) -> float:
        model = self._model
        along = lead * model.per_scale * _KNOTS_PER_SCALE + LEAD_KNOTS // 2
        along = min(max(along, 0.0), LEAD_KNOTS - 1.001)
        knot: i64 = 0
        step: i64 = LEAD_KNOTS // 2
        while step:  # a binary search, because int() of a float would allocate
            if along >= float(knot + step):
                knot += step
            step >>= 1
        beyond = along - float(knot)
        index = model.lead_offset + row * LEAD_KNOTS + knot
        return model.term(index, amount * (1.0 - beyond)) + model.term(index + 1, amount * beyond)
