"""Valuing moves with the learned weights."""

from typing import Final, assert_never

from mypy_extensions import i64

from golfcli.bots.expert.evaluator import Evaluator
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import BY_ME, CLOSINGS, OPEN, Model
from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import count_bits, filled, has, lowest_bit, zeros
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.view import View

_NEVER: Final = 1e30
# Values this close are equal but for rounding, and the first such move is chosen.
_SAME: Final = 1e-9
_WAITING_COST_PER_TURN: Final = 0.03
_GENEROUS_GAIN: Final = 1.0


class LearnedJudge(Judge):
    def __init__(self, model: Model, view: View) -> None:
        super().__init__(view)
        variant = model.variant
        self._model: Final = model
        self.evaluator: Final = Evaluator(model, view)
        self._own: Final = self.evaluator.own
        self._odds: Final = self.evaluator.odds
        self._procedure: Final = view.procedure
        self._best_cell: Cell = 0
        self._best_is_up = False
        self._waiting_cost = 0.0
        self._patience: Final = 2 * variant.cells + 4
        # A cached value is current while its `_read` entry equals this count of `weigh` calls.
        self._reading: i64 = 0
        self._placed: Final = zeros(2 * model.kinds * variant.cells)
        self._placed_read: Final = filled(2 * model.kinds * variant.cells, -1)
        self._discarded: Final = zeros(CLOSINGS * model.kinds)
        self._discarded_read: Final = filled(CLOSINGS * model.kinds, -1)
        self._after_discard: Final = zeros(CLOSINGS)

    def choose(self) -> Move:
        return self.weigh(self.impatience())

    def mean_unseen_value(self) -> float:
        return self._odds.mean_value

    def leader_rating(self) -> float:
        return self.evaluator.leader_rating

    def helps_next_player(self, card: Card) -> bool:
        return self.evaluator.discard_cost.beyond_drawing(card) > _GENEROUS_GAIN

    def impatience(self) -> float:
        """A cost of waiting that grows in a long hole. Without it, two experts may never close."""
        overdue = max(0, self.view.turns_taken(self.view.seat) - self._patience)
        return _WAITING_COST_PER_TURN * float(overdue * overdue)

    def weigh(self, waiting_cost: float) -> Move:
        """Value each legal move, and return the best. Not closing is charged `waiting_cost`."""
        self._reading += 1
        self.evaluator.read()
        self._waiting_cost = waiting_cost * self._model.scale
        self.moves = self.view.legal_moves()
        self.best = 0
        for index in range(len(self.moves)):
            self.values[index] = self._value(self.moves[index])
            if self.values[index] < self.values[self.best] - _SAME:
                self.best = index
        return self.moves[self.best]

    def _value(self, move: Move) -> float:
        view, verb = self.view, move.verb
        match verb:
            case Verb.DRAW:
                return self._drawing()
            case Verb.TAKE:
                return self._best_swap(view.top_discard(), False)
            case Verb.SWAP | Verb.SWAP_UP:
                return self._swapping(view.holding(), verb, move.cell, False)
            case Verb.DISCARD:
                self._weigh_flips()
                return self._discarding(view.holding())
            case Verb.FLIP | Verb.PEEK:
                value = self._looking(verb, move.cell)
            case Verb.KNOCK | Verb.PASS:
                value = self._standing(verb is Verb.KNOCK, view.allowed(Verb.KNOCK) == 0)
            case Verb.WITH | Verb.LOOK | Verb.PICK | Verb.TRADE | Verb.SNAP | Verb.GIVE:
                raise AssertionError("rules with this move are played out, not learned")
            case _:
                assert_never(verb)
        closing = self.evaluator.closing(self._face_down_after(verb, move.cell), verb is Verb.KNOCK)
        return value + self._discard_value(closing, view.top_discard())

    def swap_after_taking(self) -> Move:
        self._best_swap(self.view.top_discard(), False)
        return move_of(Verb.SWAP_UP if self._best_is_up else Verb.SWAP, self._best_cell)

    def gain_by_keeping(self, card: Card) -> float:
        return self._discarding(card) - self._best_swap(card, True)

    def _drawing(self) -> float:
        self._weigh_flips()
        mean = 0.0
        for kind in range(FIRST_CARD, self._model.kinds):
            chance = self._odds.of_kind[kind]
            if chance > 0.0:
                card = self._model.example[kind]
                mean += chance * min(self._best_swap(card, True), self._discarding(card))
        return mean

    def _best_swap(self, card: Card, is_drawn: bool) -> float:
        """The value of the best swap, which is left in `_best_cell` and `_best_is_up`."""
        best = _NEVER
        cells = self.view.swappable(self.view.seat)
        for is_up in range(2 if self._procedure.may_swap_up(is_drawn) else 1):
            verb = Verb.SWAP_UP if is_up else Verb.SWAP
            for cell in range(self._model.variant.cells):
                if has(cells, cell):
                    value = self._swapping(card, verb, cell, is_drawn)
                    if value < best - _SAME:
                        self._best_cell = cell
                        self._best_is_up = is_up != 0
                    best = min(best, value)
        return best

    def _swapping(self, card: Card, verb: Verb, cell: Cell, is_unseen: bool) -> float:
        face_down = self._face_down_after(verb, cell)
        if is_unseen:
            value = self._placing_unseen(card, cell, face_down)
        else:
            value = self._placing(card, cell, face_down, False)
        closing = self.evaluator.closing(face_down, False)
        return value + self._discard_value(closing, self._own.cards[cell])

    def _face_down_after(self, verb: Verb, cell: Cell) -> CellMask:
        return self._procedure.face_down_after(verb, cell, self._own.face_down)

    def _placing_unseen(self, card: Card, cell: Cell, face_down: CellMask) -> float:
        """Cached, because drawing a card into a cell and turning it up there give one position."""
        slot = (self._model.kind[card] * self._model.variant.cells + cell) * 2
        slot += (face_down >> cell) & 1
        if self._placed_read[slot] != self._reading:
            self._placed_read[slot] = self._reading
            self._placed[slot] = self._placing(card, cell, face_down, True)
        return self._placed[slot]

    def _placing(self, card: Card, cell: Cell, face_down: CellMask, is_unseen: bool) -> float:
        evaluator = self.evaluator
        closing = evaluator.closing(face_down, False)
        value = evaluator.value_with(closing, cell, card, face_down, is_unseen)
        if closing != OPEN:
            return value
        value += self._waiting(face_down)
        if self.view.offers_knock_after_turn(face_down):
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
        if may_knock_later and self.view.offers_knock_after_turn(face_down):
            return min(value, self.evaluator.value(BY_ME) + self._closing_on_discard())
        return value

    def _waiting(self, face_down: CellMask) -> float:
        return self._waiting_cost * float(
            1 + (count_bits(face_down) if self.evaluator.counts_face_down else 0)
        )

    def _closing_on_discard(self) -> float:
        """How a knock changes the cost of the turn's discard, taken as an average card."""
        return self._discard_value(BY_ME, HIDDEN) - self._discard_value(OPEN, HIDDEN)

    def _looking(self, verb: Verb, cell: Cell) -> float:
        face_down = self._face_down_after(verb, cell)
        if not has(self._own.unknown, cell):
            return self._placing(self._own.cards[cell], cell, face_down, False)
        mean = 0.0
        for kind in range(FIRST_CARD, self._model.kinds):
            chance = self._odds.of_kind[kind]
            if chance > 0.0:
                mean += chance * self._placing_unseen(self._model.example[kind], cell, face_down)
        return mean

    def _weigh_flips(self) -> None:
        """The best way to end a turn after a discard, for each state of closing."""
        face_down = self._own.face_down
        for closing in range(CLOSINGS):
            self._after_discard[closing] = _NEVER
        if self._procedure.may_skip_flip(face_down):
            closing = self.evaluator.closing(face_down, False)
            self._after_discard[closing] = self._standing(False, True)
        flips = self._procedure.flips_after_discard(face_down)
        while flips:
            cell = lowest_bit(flips)
            flips &= flips - 1
            closing = self.evaluator.closing(self._face_down_after(Verb.FLIP, cell), False)
            self._after_discard[closing] = min(
                self._after_discard[closing], self._looking(Verb.FLIP, cell)
            )

    def _discarding(self, card: Card) -> float:
        best = _NEVER
        for closing in range(CLOSINGS):
            if self._after_discard[closing] < _NEVER:
                best = min(best, self._after_discard[closing] + self._discard_value(closing, card))
        return best

    def _discard_value(self, closing: i64, card: Card) -> float:
        slot = closing * self._model.kinds + self._model.kind[card]
        if self._discarded_read[slot] != self._reading:
            self._discarded_read[slot] = self._reading
            self._discarded[slot] = self.evaluator.discard_value(closing, card)
        return self._discarded[slot]
