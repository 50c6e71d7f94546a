"""The fixed baseline. Other bots are measured against it, so its play must never change."""

from typing import Final, assert_never

from mypy_extensions import i64

from golfcli.bots import closing, greedy_actions
from golfcli.bots.base import Bot
from golfcli.bots.rating import rater_for
from golfcli.engine.aliases import Card
from golfcli.engine.bits import has, lowest_bit
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

KNOCK_BY_TURN: Final = 20


class Greedy(Bot):
    """Takes a discard that gains `take_at` points, and keeps a drawn card above `swap_above`."""

    def __init__(self, variant: Variant, take_at: i64 = 3, swap_above: i64 = 0) -> None:
        self.rater: Final = rater_for(variant)
        self._take_at: Final = take_at * variant.pack_size
        self._swap_above: Final = swap_above * variant.pack_size

    def choose(self, view: View) -> Move:
        if closing.is_due(view) and (move := closing.toward_the_close(self.rater, view)):
            return move
        phase = view.phase()
        match phase:
            case Phase.TURN_START:
                if self._may_knock(view) and self._would_knock(view):
                    return move_of(Verb.KNOCK)
                takes = self.gain(view, view.top_discard()) >= self._take_at
                return move_of(Verb.TAKE if takes and view.allowed(Verb.TAKE) else Verb.DRAW)
            case Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN:
                return self._use_held_card(view)
            case Phase.AFTER_DISCARD:
                return move_of(Verb.FLIP, lowest_bit(view.face_down(view.seat)))
            case Phase.SETUP_FLIP:
                return move_of(Verb.FLIP, lowest_bit(view.allowed(Verb.FLIP)))
            case Phase.SETUP_PEEK:
                return move_of(Verb.PEEK, lowest_bit(view.allowed(Verb.PEEK)))
            case Phase.AFTER_TURN:
                return move_of(Verb.KNOCK if self._would_knock(view) else Verb.PASS)
            case Phase.POWER:
                return greedy_actions.power_move(self.rater, view)
            case Phase.TRADING:
                return greedy_actions.trade(self.rater, view)
            case Phase.SNAP:
                return greedy_actions.snap(self.rater, view)
            case Phase.GIVING:
                return greedy_actions.give(self.rater, view)
            case Phase.OVER:
                raise AssertionError("a bot was asked to move after the hole")
            case _:
                assert_never(phase)

    def _use_held_card(self, view: View) -> Move:
        if view.procedure.swaps_many:
            self.rater.rate(view, view.seat)
            gain = self.rater.best_gain(
                view.holding(), view.swappable(view.seat) & ~view.marked_cells()
            )
            if gain > self._swap_above or not view.allowed(Verb.DISCARD):
                return greedy_actions.mark_or_swap(self.rater, view, self.rater.best_cell)
        elif (
            self.gain(view, view.holding()) > self._swap_above
            or view.phase() is Phase.HOLDING_TAKEN
        ):
            return greedy_actions.swap(view, self.rater.best_cell)
        return move_of(Verb.DISCARD)

    def gain(self, view: View, card: Card) -> i64:
        self.rater.rate(view, view.seat)
        return self.rater.best_gain(card, view.swappable(view.seat))

    def _may_knock(self, view: View) -> bool:
        # Most rules have no knock, and this first test is the cheaper.
        return view.procedure.has_knock and view.allowed(Verb.KNOCK) != 0

    def _would_knock(self, view: View) -> bool:
        if view.turns_taken(view.seat) + 1 >= KNOCK_BY_TURN:
            return True
        own = self.rater.rate(view, view.seat)
        if self.rater.unknown:
            return False
        for seat in range(view.players):
            if has(view.opponents(view.seat), seat) and self.rater.rate(view, seat) < own:
                return False
        return True
