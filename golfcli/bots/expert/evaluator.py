"""The value of the table at the end of a seat's turn, under one closing."""

from typing import Final, TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert import dense
from golfcli.bots.expert import features as rows
from golfcli.bots.expert.believed_table import BelievedTable
from golfcli.bots.expert.dense import Row
from golfcli.bots.expert.evidence import turns_left
from golfcli.bots.expert.features import BUCKETS, BY_ME, BY_OTHER, COUNTS, OPEN, bucket
from golfcli.bots.expert.model import Accumulator, Inputs, Model
from golfcli.bots.expert.offers import Offers
from golfcli.bots.expert.outlook import Outlook
from golfcli.bots.expert.stakes import Stakes
from golfcli.bots.expert.summaries import Summary
from golfcli.engine.aliases import Seat, SeatMask
from golfcli.engine.bits import count_bits, filled, has, zeros
from golfcli.engine.cards import FIRST_CARD, GAP, HIDDEN

# Passed as the discard's kind where it makes no difference.
NO_DISCARD: Final = GAP
# These bring an input to about the size of the others.
_ODDS_FACTOR: Final = 8.0
_HOPE_FACTOR: Final = 2.0
# The mean of the other sides' ratings, and the rating of the seat's partners.
_Others: TypeAlias = tuple[float, float]


class Evaluator:
    """An `evaluate` method fills `baseline` and `hidden`. The value is then `baseline` plus
    `hidden` times the `output` for the card that is left on the pile.

    The hidden layer is a sum, so the parts that a move leaves alone are added up only once.
    """

    def __init__(self, model: Model, table: BelievedTable, offers: Offers, closing: i64) -> None:
        kinds, procedure = model.kinds, model.variant.procedure
        self.closing: Final = closing
        self._is_open: Final = closing == OPEN
        self._model: Final = model
        self._table: Final = table
        self._offers: Final = offers
        self._stakes: Final = Stakes(model, table)
        self._own_rows: Final = model.features.first_row_of_role(rows.OWN)
        self._per_rating: Final = kinds.per_scale / float(2 + model.variant.cells // 4)
        self._usual_rating: Final = 0.5 * kinds.mean * float(model.variant.cells)
        # After the close, nothing but a power or a snap can change a layout with no turn left.
        self._can_settle: Final = not procedure.has_actions
        self._is_settled: Final = closing != OPEN and self._can_settle
        self._sum: Final = Accumulator(model, closing)
        self.hidden: Final = self._sum.units
        self.baseline = 0.0
        # The weight of the variance, which is added to the mean.
        self.variance_weight = 0.0

        self._reading: i64 = -1
        self._with_turn: SeatMask = 0
        self._with_others: Final = dense.new_row()
        self._others: _Others = 0.0, 0.0
        self._of_seat: Final = vec[Row]([dense.new_row() for _ in range(table.view.players)])
        self._ratings: Final = zeros(table.view.players)
        self._with_own: Final = dense.new_row()
        self._without_cell: Final = dense.new_row()
        self._first_output: Final = (
            closing * model.features.rows_per_closing + model.features.first_output_row
        )
        self._outputs: Final = vec[Row]([dense.new_row() for _ in range(kinds.count)])
        self._output_reading: Final = filled(kinds.count, -1)
        self.offers_discard = False

    def has_turn(self, seat: Seat) -> bool:
        """Whether another seat plays again after this turn."""
        view = self._table.view
        closer = view.seat if self.closing == BY_ME else view.closer()
        return self.closing == OPEN or view.has_last_turn(seat, view.seat, closer)

    def evaluate(self) -> None:
        """Evaluate the table with the changes that are being tried on it."""
        table, own = self._table, self._table.own_now()
        self._prepare()
        dense.copy(self.hidden, self._with_others)
        if not table.others_changed():
            self._add_own(own, self._others)
            return
        for seat in range(table.view.players):
            if has(table.changed, seat) and seat != table.view.seat:
                dense.add_scaled(self.hidden, self._of_seat[seat], -1.0)
                self._add_other(table.layouts[seat])
        self._add_own(own, self._rate_others(table.layouts))

    def trace(self, inputs: Inputs) -> None:
        """As `evaluate`, and list the inputs."""
        own = self._table.own_now()
        self._prepare()
        inputs.count = 0
        self._sum.log = inputs
        dense.clear(self.hidden)
        self._add_table()
        for layout in self._table.layouts:
            self._add_other(layout)
        self._add_own(own, self._rate_others(self._table.layouts))
        self._sum.log = None

    def focus(self) -> None:
        """Prepare to evaluate cards in the cell that the own layout's `focus` chose."""
        own = self._table.own
        self._prepare()
        dense.copy(self.hidden, self._with_own)
        self._add_cells(own.focused, self._own_rows, -1.0, self._is_settled)
        self._add_own_counts(own.tried)
        dense.copy(self._without_cell, self.hidden)

    def evaluate_tried(self) -> None:
        """The table with the card that the own layout has just tried."""
        tried = self._table.own.tried
        dense.copy(self.hidden, self._without_cell)
        self._add_cells(tried, self._own_rows, 1.0, self._is_settled)
        self._finish(tried, self._others)

    def value(self, discard: i64) -> float:
        return self.baseline + dense.dot(self.hidden, self.output(discard))

    def variance(self) -> float:
        weights = self._model.rows[self._first_output + rows.VARIANCE]
        return dense.dot(self.hidden, weights) * self._model.variance_unit

    def output(self, discard: i64) -> Row:
        """For a kind of card on the pile. HIDDEN stands for an average one."""
        if not self.offers_discard:
            discard = NO_DISCARD
        if self._output_reading[discard] != self._reading:
            self._output_reading[discard] = self._reading
            self._work_out_output(self._outputs[discard], discard)
        return self._outputs[discard]

    def _work_out_output(self, output: Row, discard: i64) -> None:
        kinds, offers = self._model.kinds, self._offers
        if discard == NO_DISCARD:
            dense.clear(output)
            self._add_output(output, rows.MARGIN, 1.0)
            per_output = self._model.variance_unit * kinds.per_scale
            self._add_output(output, rows.VARIANCE, self.variance_weight * per_output)
        elif discard == HIDDEN:
            dense.copy(output, self.output(NO_DISCARD))
            gain = beyond_draw = partners = 0.0
            for kind in range(FIRST_CARD, kinds.count):
                chance = self._table.odds.stock.chances[kind]
                self._add_output(output, rows.FOR_GRADE + kinds.grade[kind], chance)
                gain += chance * offers.gain[kind]
                beyond_draw += chance * offers.beyond_draw[kind]
                partners += chance * offers.partners[kind]
            self._add_offer(output, gain, beyond_draw, partners)
        else:
            dense.copy(output, self.output(NO_DISCARD))
            self._add_output(output, rows.FOR_GRADE + kinds.grade[discard], 1.0)
            gain, beyond_draw = offers.gain[discard], offers.beyond_draw[discard]
            self._add_offer(output, gain, beyond_draw, offers.partners[discard])

    def _add_offer(self, output: Row, gain: float, beyond_draw: float, partners: float) -> None:
        scale, first = self._model.kinds.scale, self._first_output + rows.PER_GAIN
        dense.add_three(
            output, self._model.rows, first, gain * scale, beyond_draw * scale, partners * scale
        )

    def _add_output(self, output: Row, row: i64, amount: float) -> None:
        if amount != 0.0:
            model = self._model
            model.rows_added += 1
            dense.add_scaled(
                output, model.rows[self._first_output + row], amount * model.kinds.scale
            )

    def _prepare(self) -> None:
        table = self._table
        if self._reading == table.reading:
            return
        self._reading = table.reading
        view = table.view
        self._with_turn = 0
        for seat in range(view.players):
            if has(table.opponents | table.partners, seat) and self.has_turn(seat):
                self._with_turn |= 1 << seat
        self.offers_discard = not table.is_setup and has(self._with_turn, view.left_of(view.seat))
        dense.clear(self.hidden)
        self._add_table()
        dense.copy(self._with_others, self.hidden)
        for layout in table.as_read:
            if layout.seat != view.seat:
                dense.clear(self.hidden)
                self._add_other(layout)
                dense.copy(self._of_seat[layout.seat], self.hidden)
                dense.add_scaled(self._with_others, self.hidden, 1.0)
        self._others = self._rate_others(table.as_read)
        dense.copy(self.hidden, self._with_others)
        self._add_cells(table.own.whole, self._own_rows, 1.0, self._is_settled)
        dense.copy(self._with_own, self.hidden)

    def _add_table(self) -> None:
        table, kinds, add = self._table, self._model.kinds, self._sum
        view, procedure = table.view, table.view.procedure
        turn = view.turns_taken(view.seat)
        add.add(rows.BIAS, 1.0)
        if procedure.has_secrets:
            add.add(rows.TURN + min(turn, COUNTS - 1), 1.0)
        if turns_left(view) < BUCKETS:
            add.add(rows.TURNS_LEFT + turns_left(view), 1.0)
        if view.players > 2:
            add.add(rows.TABLE_SIZE, 4.0 / float(view.players - 1) - 1.0)
        if table.is_setup:
            add.add(rows.SETUP, 1.0)
        if self.offers_discard:
            add.add(rows.NEXT_DRAW_GAIN, self._offers.draw_gain)
        for kind in range(FIRST_CARD, kinds.count):
            surplus = table.odds.stock.chances[kind] - kinds.share_of_pack[kind]
            add.add(rows.ODDS_OF_GRADE + kinds.grade[kind], surplus * _ODDS_FACTOR)

    def _add_other(self, layout: Outlook) -> None:
        table, summary = self._table, layout.whole
        if has(table.opponents | table.partners, layout.seat):
            has_turn = has(self._with_turn, layout.seat)
            role: i64 = rows.PLAYING if has_turn else rows.DONE
            factor = table.per_opponent
            if has(table.partners, layout.seat):
                role, factor = role + rows.AS_A_PARTNER, 1.0 / float(count_bits(table.partners))
            first = self._model.features.first_row_of_role(role)
            is_settled = self._can_settle and not has_turn
            self._add_cells(summary, first, factor, is_settled)
            self._add_counts(summary, first, factor)
            self._add_amounts(summary, first, factor, is_settled)

    def _rate_others(self, layouts: vec[Outlook]) -> _Others:
        table, ratings = self._table, self._ratings
        for layout in layouts:
            is_settled = self._can_settle and not has(self._with_turn, layout.seat)
            ratings[layout.seat] = layout.whole.rating + (layout.whole.reset if is_settled else 0.0)
        sides, opponents = table.view.scorecard.sides, 0.0
        for side in range(sides.count):
            if has(table.opponents, side):
                opponents += table.together(ratings, sides.of(side), self._is_open)
        partners = table.together(ratings, table.partners, self._is_open) if table.partners else 0.0
        return opponents * table.share, partners

    def _add_own(self, own: Summary, others: _Others) -> None:
        self._add_cells(own, self._own_rows, 1.0, self._is_settled)
        self._add_own_counts(own)
        self._finish(own, others)

    def _add_own_counts(self, own: Summary) -> None:
        table = self._table
        view, nearest = table.view, table.distance(table.nearest.whole)
        self._add_counts(own, self._own_rows, 1.0)
        if self.closing == OPEN:
            self._sum.add(rows.RACE + bucket(table.distance(own)) * BUCKETS + bucket(nearest), 1.0)
        if view.players > 2:
            following = table.layouts[view.left_of(view.seat)].whole
            self._sum.add(rows.NEAREST_DISTANCE + nearest, 1.0)
            self._sum.add(rows.NEXT_DISTANCE + table.distance(following), 1.0)
            self._sum.add(rows.NEAREST_RATING, self._rating_input(table.nearest.whole))
            self._sum.add(rows.LEADER_RATING, self._rating_input(table.leader.whole))

    def _finish(self, own: Summary, others: _Others) -> None:
        self._add_amounts(own, self._own_rows, 1.0, self._is_settled)
        rating = own.rating + (own.reset if self._is_settled else 0.0)
        stakes = self._add_stakes(own) if self._model.variant.payoffs.rewards_place else 0.0
        if not self._table.partners:
            self.baseline = rating - others[0] + stakes
        elif self.closing == BY_ME:
            # The closer's rule changes this seat's own score, which a partner's may make up for.
            self.baseline = self._table.joined(rating + stakes, others[1], False) - others[0]
        else:
            rating = self._table.joined(rating, others[1], self._is_open)
            self.baseline = rating - others[0] + stakes * self._table.per_player
        dense.relu(self.hidden)

    def _add_stakes(self, own: Summary) -> float:
        """Add their inputs, and return their points."""
        stakes, per_scale = self._stakes, self._model.kinds.per_scale
        last_gain = self._offers.draw_gain * self._model.kinds.scale if self.offers_discard else 0.0
        stakes.estimate(own, self.closing, last_gain)
        points = stakes.points
        if self.closing == BY_OTHER and self._is_settled:
            # `Stakes` alone ranks the last moves. The network gets the same inputs for all of them,
            # so that its noise cannot reorder them.
            stakes.estimate(self._table.own.whole, self.closing, last_gain)
        self._sum.add(rows.CHANCE_LOWEST, 2.0 * stakes.chance_lowest - 1.0)
        self._sum.add(rows.STAKE, stakes.points * per_scale * 0.5)
        return points

    # A settled layout's known cards count exactly what they show, so they are no inputs.

    def _add_cells(self, summary: Summary, first: i64, factor: float, is_settled: bool) -> None:
        self._sum.add_all(summary.uncertain, first, factor)
        if not is_settled:
            self._sum.add_all(summary.certain, first, factor)

    def _add_counts(self, summary: Summary, first: i64, factor: float) -> None:
        variant = self._model.variant
        self._sum.add(first + rows.FACE_DOWN + count_bits(summary.face_down), factor)
        if variant.procedure.has_secrets:
            self._sum.add(first + rows.UNSEEN + count_bits(summary.unseen_by_owner), factor)
        if variant.has_gaps:
            self._sum.add(first + rows.SIZE + count_bits(summary.present), factor)

    def _add_amounts(self, summary: Summary, first: i64, factor: float, is_settled: bool) -> None:
        per_point = factor * self._model.kinds.per_scale
        self._sum.add(first + rows.INFERRED, summary.inferred * per_point)
        if is_settled:
            self._sum.add(first + rows.LIKELY, summary.likely * per_point * _HOPE_FACTOR)
        else:
            rating, worst = self._rating_input(summary) * factor, summary.worst * per_point * 0.5
            hope = summary.hope * per_point * _HOPE_FACTOR
            self._sum.add_three(first + rows.RATING, rating, worst, hope)
            self._sum.add(first + rows.RESET, summary.reset * per_point * 0.25)

    def _rating_input(self, summary: Summary) -> float:
        return (summary.rating - self._usual_rating) * self._per_rating
