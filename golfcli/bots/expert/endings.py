"""The value of ending a turn: who has closed by then, and whether to knock."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.bots.expert.believed_table import BelievedTable
from golfcli.bots.expert.evaluator import Evaluator
from golfcli.bots.expert.evidence import Evidence
from golfcli.bots.expert.features import BY_ME, BY_OTHER, CLOSINGS, OPEN
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.offers import OfferReader
from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import count_bits, has
from golfcli.engine.view import View

# More than any value.
NEVER: Final = 1e30
_WAITING_COST_PER_TURN: Final = 0.03


class Endings:
    """Values the end of a turn, with or without a knock.

    `discard` is always the kind of card that is left on the pile. After each call, `last` is the
    evaluator that gave the value, and `last_baseline` the part of it that does not depend on
    `discard`.
    """

    def __init__(self, model: Model, view: View) -> None:
        self.model: Final = model
        self.table: Final = BelievedTable(model, view)
        self._evidence: Final = Evidence()
        self._reader: Final = OfferReader(model)
        self.offers: Final = self._reader.offers
        self.evaluators: Final = vec[Evaluator](
            [Evaluator(model, self.table, self.offers, closing) for closing in range(CLOSINGS)]
        )
        self.last = self.evaluators[OPEN]
        self.last_baseline = 0.0
        self.variance_weight = 0.0
        self._waiting_cost = 0.0
        self._cell: Cell = 0
        self._is_public = False
        self._closing: i64 = OPEN
        self._may_knock = False

    def read(self, view: View, variance_weight: float) -> None:
        self.table.view = view
        is_new = self._evidence.is_new(view, self.table.forgotten)
        if not is_new and variance_weight == self.variance_weight:
            return
        self.table.read(view)
        self._reader.read(self.table)
        self.variance_weight = variance_weight
        for evaluator in self.evaluators:
            evaluator.variance_weight = variance_weight
        # Without a cost of waiting that grows in a long hole, two experts might never close.
        overdue = max(0, view.turns_taken(view.seat) - 2 * view.variant.cells - 4)
        self._waiting_cost = (
            _WAITING_COST_PER_TURN * float(overdue * overdue) * self.model.kinds.scale
        )

    def closing(self, face_down: CellMask, knocks: bool) -> i64:
        table = self.table
        if table.is_closed():
            # The closer may still be asked to snap.
            return BY_ME if table.view.closer() == table.view.seat else BY_OTHER
        closes = not table.is_setup and table.view.procedure.closes(face_down, knocks)
        return BY_ME if closes else OPEN

    def stays_open(self, face_down: CellMask) -> bool:
        """Whether a turn that leaves these cells face down neither closes nor can close."""
        return self.closing(face_down, False) == OPEN and not self._offers_knock(face_down)

    def as_imagined(self, discard: i64) -> float:
        """The value of the table with the changes that were tried on it, which are then undone."""
        face_down = self.table.own_now().face_down
        if self.table.partners and self.table.changed and self.table.own_now().present == 0:
            return self._going_out()
        closing = self.closing(face_down, False)
        self.evaluators[closing].evaluate()
        may_knock = closing == OPEN and self._offers_knock(face_down)
        if may_knock:
            self.evaluators[BY_ME].evaluate()
        self.table.restore()
        return self._better(closing, may_knock, face_down, discard)

    def _going_out(self) -> float:
        """A snap of the last card ends the hole at once, with a partner's cards as they lie."""
        evaluator = self.evaluators[self.closing(0, True)]
        evaluator.evaluate()
        self.table.restore()
        return evaluator.baseline

    def as_it_is(self, knocks: bool, discard: i64) -> float:
        """The value of the unchanged table, given whether the seat knocks."""
        face_down = self.table.own.whole.face_down
        closing = self.closing(face_down, knocks)
        self.evaluators[closing].evaluate()
        return self._better(closing, False, face_down, discard)

    def focus(self, cell: Cell, face_down: CellMask, is_public: bool) -> None:
        """Prepare to try cards in an own cell, with these cells face down afterwards."""
        self._cell, self._is_public = cell, is_public
        self.table.own.focus(cell, face_down, self.table.audience(is_public))
        self._closing = self.closing(face_down, False)
        self._may_knock = self._closing == OPEN and self._offers_knock(face_down)
        self.evaluators[self._closing].focus()
        if self._may_knock:
            self.evaluators[BY_ME].focus()

    def with_card(self, card: Card, is_unseen: bool, discard: i64) -> float:
        """The value with a card in the focused cell. If `is_unseen`, the odds still count that
        card."""
        own = self.table.own
        face_down = own.tried.face_down
        if not own.try_card(card, is_unseen):
            self.table.lay(self._cell, card, has(face_down, self._cell), self._is_public, is_unseen)
            return self.as_imagined(discard)
        self.evaluators[self._closing].evaluate_tried()
        if self._may_knock:
            self.evaluators[BY_ME].evaluate_tried()
        return self._better(self._closing, self._may_knock, face_down, discard)

    def _offers_knock(self, face_down: CellMask) -> bool:
        view = self.table.view
        is_in_turn = view.procedure.knocks_after and view.on_turn() == view.seat
        return is_in_turn and view.offers_knock_after_turn(face_down)

    def _better(self, closing: i64, may_knock: bool, face_down: CellMask, discard: i64) -> float:
        self.last = self.evaluators[closing]
        waiting = 0.0
        if closing == OPEN and self._waiting_cost:
            cards = count_bits(face_down) if self.table.counts_face_down else 0
            waiting = self._waiting_cost * float(1 + cards)
        self.last_baseline = self.last.baseline + waiting
        value = self.last.value(discard) + waiting
        if may_knock:
            knocked = self.evaluators[BY_ME].value(discard)
            if knocked < value:
                self.last = self.evaluators[BY_ME]
                self.last_baseline = self.last.baseline
                return knocked
        return value
