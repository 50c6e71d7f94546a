"""The fixed baseline. Other bots are measured against it, so its play must never change."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.base import Bot
from golfcli.bots.rating import Rater
from golfcli.engine.bits import lowest_bit
from golfcli.engine.moves import (
    AFTER_TURN,
    DISCARD,
    DRAW,
    FLIP,
    HOLDING_DRAWN,
    HOLDING_TAKEN,
    KNOCK,
    PASS,
    PEEK,
    SETUP_PEEK,
    SWAP,
    TAKE,
    TURN_START,
)
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

KNOCK_BY_TURN: Final = 20


class Greedy(Bot):
    """Takes a discard that gains `take_at` points, and keeps a drawn card above `swap_above`."""

    def __init__(self, variant: Variant, take_at: i64 = 3, swap_above: i64 = 0) -> None:
        self.rater: Final = Rater(variant)
        self._take_at: Final = take_at * variant.pack_size
        self._swap_above: Final = swap_above * variant.pack_size

    def choose(self, view: View) -> i64:
        phase = view.phase()
        if phase == TURN_START:
            if view.allowed(KNOCK) and self._would_knock(view):
                return KNOCK
            return TAKE if self.gain(view, view.top_discard()) >= self._take_at else DRAW
        if phase == HOLDING_DRAWN or phase == HOLDING_TAKEN:
            gain = self.gain(view, view.holding())
            keeps = phase == HOLDING_TAKEN or gain > self._swap_above
            return SWAP + self.rater.best_cell if keeps else DISCARD
        if phase == AFTER_TURN:
            return KNOCK if self._would_knock(view) else PASS
        kind: i64 = PEEK if phase == SETUP_PEEK else FLIP
        return kind + lowest_bit(view.allowed(kind))

    def gain(self, view: View, card: i64) -> i64:
        self.rater.rate(view, view.seat)
        return self.rater.best_gain(card, view.swappable(view.seat))

    def _would_knock(self, view: View) -> bool:
        if view.turns_taken(view.seat) + 1 >= KNOCK_BY_TURN:
            return True
        if view.unseen_by_owner(view.seat):
            return False
        own = self.rater.rate(view, view.seat)
        for seat in range(view.players):
            if seat != view.seat and self.rater.rate(view, seat) < own:
                return False
        return True
