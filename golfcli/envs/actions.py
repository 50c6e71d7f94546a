"""A fixed list of actions for a rule set. Seats count from the mover, so one policy fits all."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from golfcli.api.arguments import whole_number
from golfcli.engine.aliases import NOBODY
from golfcli.engine.moves import MOVES, Move, move_of
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError


class Actions:
    def __init__(self, variant: Variant, players: int) -> None:
        # As seat 0 would make them.
        moves = [
            move
            for move in MOVES
            if move.verb in variant.procedure.verbs
            and move.seat < players
            and move.cell < variant.capacity
        ]
        self.names = [
            move.text if move.seat == NOBODY else move.text.replace(" ", " +") for move in moves
        ]
        self._moves = [[_from(seat, move, players) for move in moves] for seat in range(players)]
        self._numbers = [{move.text: n for n, move in enumerate(each)} for each in self._moves]

    def move(self, seat: int, action: SupportsIndex) -> Move:
        number = whole_number(action, "an action")
        if not 0 <= number < len(self.names):
            raise IllegalMoveError(f"actions are 0 to {len(self.names) - 1}, not {number}")
        return self._moves[seat][number]

    def number(self, seat: int, move: str) -> int:
        if move not in self._numbers[seat]:
            raise IllegalMoveError(f"{move!r} is not a move under these rules")
        return self._numbers[seat][move]

    def mask(self, view: View) -> NDArray[np.int8]:
        mask = np.zeros(len(self.names), np.int8)
        if view.to_move() == view.seat:
            numbers = self._numbers[view.seat]
            mask[[numbers[move.text] for move in view.legal_moves()]] = 1
        return mask


def _from(seat: int, move: Move, players: int) -> Move:
    if move.seat == NOBODY:
        return move
    return move_of(move.verb, move.cell, (seat + move.seat) % players)
