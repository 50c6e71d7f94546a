"""The value of every legal move: the margin expected for the hole, so lower is better."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.evaluator import BY_ME, OPEN, Evaluator
from golfcli.bots.expert.model import Model
from golfcli.engine.bits import bits_of, count_bits, filled, has, lowest_bit, zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.moves import (
    DISCARD,
    DRAW,
    FLIP,
    KINDS,
    KNOCK,
    PEEK,
    SWAP,
    SWAP_UP,
    TAKE,
    cell_of,
    kind_of,
)
from golfcli.engine.view import View

_NEVER: Final = 1e30
_MAX_MOVES: Final = 40
_WAITING_COST_PER_TURN: Final = 0.03


class Judge:
    """`weigh` fills `moves` and `values` for one seat, from that seat's view alone."""

    def __init__(self, model: Model, view: View) -> None:
        variant = model.variant
        self._model: Final = model
        self._view: Final = view
        self.evaluator: Final = Evaluator(model, view)
        self._own: Final = self.evaluator.own
        self._odds: Final = self.evaluator.odds
        self.moves: Final = filled(_MAX_MOVES)
        self.values: Final = zeros(_MAX_MOVES)
        self.count: i64 = 0
        self.best: i64 = 0
        self._waiting_cost = 0.0
        self._patience: Final = 2 * variant.cells + 4
        self._reading: i64 = 0
        self._placed: Final = zeros(2 * model.kinds * variant.cells)
        self._placed_read: Final = filled(2 * model.kinds * variant.cells, -1)
        self._discarded: Final = zeros(3 * model.kinds)
        self._discarded_read: Final = filled(3 * model.kinds, -1)
        self._after_discard: Final = zeros(3)

    def impatience(self) -> float:
        """Two good players can both do best by waiting, so waiting grows dearer in a long hole."""
        overdue = max(0, self._view.turns_taken(self._view.seat) - self._patience)
        return _WAITING_COST_PER_TURN * float(overdue * overdue)

    def weigh(self, waiting_cost: float) -> i64:
        """Value each legal move, and return the best. Not closing is charged `waiting_cost`."""
        view = self._view
        self._reading += 1
        self.evaluator.read()
        self._waiting_cost = waiting_cost * self._model.scale
        self.count = 0
        self.best = 0
        for kind in KINDS:
            cells = view.allowed(kind)
            while cells:
                move = kind + lowest_bit(cells)
                cells &= cells - 1
                self.moves[self.count] = move
                self.values[self.count] = self._value(move)
                if self.values[self.count] < self.values[self.best] - 1e-9:
                    self.best = self.count
                self.count += 1
        return self.moves[self.best]

    def _value(self, move: i64) -> float:
        view = self._view
        kind = kind_of(move)
        if kind == DRAW:
            return self._drawing()
        if kind == TAKE:
            return self._best_swap(view.top_discard(), False)
        if kind == SWAP or kind == SWAP_UP:
            return self._swapping(view.holding(), cell_of(move), kind == SWAP_UP, False)
        if kind == DISCARD:
            self._weigh_flips()
            return self._discarding(view.holding())
        face_down = self._own.face_down
        if kind == FLIP or kind == PEEK:
            value = self._looking(cell_of(move), kind == FLIP)
            face_down = self._face_down_after(cell_of(move), kind == FLIP)
        else:
            value = self._standing(kind == KNOCK, view.allowed(KNOCK) == 0)
        return value + self._discard_value(
            self.evaluator.closing(face_down, kind == KNOCK), view.top_discard()
        )

    def _drawing(self) -> float:
        self._weigh_flips()
        mean = 0.0
        for kind in range(FIRST_CARD, self._model.kinds):
            chance = self._odds.of_kind[kind]
            if chance > 0.0:
                card = self._model.example[kind]
                mean += chance * min(self._best_swap(card, True), self._discarding(card))
        return mean

    def _best_swap(self, card: i64, is_drawn: bool) -> float:
        best = _NEVER
        may_show = not is_drawn and self._view.procedure.places_face_down
        cells = self._view.swappable(self._view.seat)
        for cell in range(self._model.variant.cells):
            if has(cells, cell):
                best = min(best, self._swapping(card, cell, False, is_drawn))
                if may_show:
                    best = min(best, self._swapping(card, cell, True, is_drawn))
        return best

    def best_cell_for(self, card: i64) -> i64:
        """Where a card that shows would go, once the position has been weighed."""
        cells = bits_of(self._view.swappable(self._view.seat))
        values = [self._swapping(card, cell, False, False) for cell in cells]
        return cells[values.index(min(values))]

    def _swapping(self, card: i64, cell: i64, shown: bool, is_unseen: bool) -> float:
        face_up = shown or not self._view.procedure.places_face_down
        if is_unseen:
            value = self._placing_unseen(card, cell, face_up)
        else:
            value = self._placing(card, cell, face_up, False)
        closing = self.evaluator.closing(self._face_down_after(cell, face_up), False)
        return value + self._discard_value(closing, self._own.cards[cell])

    def _face_down_after(self, cell: i64, face_up: bool) -> i64:
        return self._own.face_down & ~(1 << cell) if face_up else self._own.face_down | (1 << cell)

    def _placing_unseen(self, card: i64, cell: i64, face_up: bool) -> float:
        """Drawing a card into a cell and finding it there come to the same, so it is kept."""
        slot = (self._model.kind[card] * self._model.variant.cells + cell) * 2 + (
            1 if face_up else 0
        )
        if self._placed_read[slot] != self._reading:
            self._placed_read[slot] = self._reading
            self._placed[slot] = self._placing(card, cell, face_up, True)
        return self._placed[slot]

    def _placing(self, card: i64, cell: i64, face_up: bool, is_unseen: bool) -> float:
        evaluator = self.evaluator
        face_down = self._face_down_after(cell, face_up)
        closing = evaluator.closing(face_down, False)
        value = evaluator.value_with(closing, cell, card, face_down, is_unseen)
        if closing != OPEN:
            return value
        value += self._waiting(face_down)
        if self._may_knock_after(face_down):
            knocked = evaluator.value_with(BY_ME, cell, card, face_down, is_unseen)
            return min(value, knocked + self._closing_on_discard())
        return value

    def _standing(self, knocks: bool, may_knock_later: bool) -> float:
        face_down = self._own.face_down
        closing = self.evaluator.closing(face_down, knocks)
        value = self.evaluator.value(closing)
        if closing != OPEN:
            return value
        value += self._waiting(face_down)
        if may_knock_later and self._may_knock_after(face_down):
            return min(value, self.evaluator.value(BY_ME) + self._closing_on_discard())
        return value

    def _waiting(self, face_down: i64) -> float:
        return self._waiting_cost * float(
            1 + (count_bits(face_down) if self.evaluator.counts_face_down else 0)
        )

    def _may_knock_after(self, face_down: i64) -> bool:
        procedure = self._view.procedure
        return procedure.knocks_after and count_bits(face_down) <= procedure.knock_max_hidden

    def _closing_on_discard(self) -> float:
        """How a knock changes the cost of the turn's discard, taken as an average card."""
        return self._discard_value(BY_ME, HIDDEN) - self._discard_value(OPEN, HIDDEN)

    def _looking(self, cell: i64, face_up: bool) -> float:
        if not has(self._own.unknown, cell):
            return self._placing(self._own.cards[cell], cell, face_up, False)
        mean = 0.0
        for kind in range(FIRST_CARD, self._model.kinds):
            chance = self._odds.of_kind[kind]
            if chance > 0.0:
                mean += chance * self._placing_unseen(self._model.example[kind], cell, face_up)
        return mean

    def _weigh_flips(self) -> None:
        """The best way to end a turn after a discard, for each state of closing."""
        procedure = self._view.procedure
        face_down = self._own.face_down
        flips = face_down if procedure.flips_after_discard else 0
        for closing in range(3):
            self._after_discard[closing] = _NEVER
        if count_bits(flips) <= procedure.pass_max_hidden:
            self._after_discard[self.evaluator.closing(face_down, False)] = self._standing(
                False, True
            )
        while flips:
            cell = lowest_bit(flips)
            flips &= flips - 1
            closing = self.evaluator.closing(self._face_down_after(cell, True), False)
            self._after_discard[closing] = min(
                self._after_discard[closing], self._looking(cell, True)
            )

    def _discarding(self, card: i64) -> float:
        best = _NEVER
        for closing in range(3):
            if self._after_discard[closing] < _NEVER:
                best = min(best, self._after_discard[closing] + self._discard_value(closing, card))
        return best

    def _discard_value(self, closing: i64, card: i64) -> float:
        slot = closing * self._model.kinds + self._model.kind[card]
        if self._discarded_read[slot] != self._reading:
            self._discarded_read[slot] = self._reading
            self._discarded[slot] = self.evaluator.discard_value(closing, card)
        return self._discarded[slot]
