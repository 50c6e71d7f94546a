"""The two weakest bots: one plays by chance alone, and one like a beginner."""

from typing import Final

from golfcli.bots import closing
from golfcli.bots.base import Bot, Dice
from golfcli.bots.greedy import Greedy
from golfcli.engine.aliases import CellMask
from golfcli.engine.bits import count_bits, lowest_bit
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

_SLIP_ONE_IN: Final = 4
_FORGETS_ONE_IN: Final = 3
MAX_SLIP_POINTS: Final = 5


class RandomBot(Bot):
    """Makes each legal move with equal chance."""

    def __init__(self) -> None:
        self._dice: Final = Dice()

    def start_game(self, view: View, seed: int, game: int) -> None:
        self._dice.start_game(seed, game)

    def choose(self, view: View) -> Move:
        legal = view.legal_moves()
        return legal[self._dice.at(view).below(len(legal))]


class Casual(Bot):
    """Greedy, but now and then it overlooks a small gain, which costs a few points at most. Where
    powers or snaps move cards about, it also forgets one of its own for a round, and may then
    snap the wrong one."""

    def __init__(self, variant: Variant) -> None:
        self._dice: Final = Dice()
        self._greedy: Final = Greedy(variant)
        self._max_slip: Final = MAX_SLIP_POINTS * variant.pack_size

    def start_game(self, view: View, seed: int, game: int) -> None:
        self._dice.start_game(seed, game)

    def choose(self, view: View) -> Move:
        if closing.is_due(view):
            self._greedy.rater.forget(0)
            return self._greedy.choose(view)
        if view.procedure.has_actions:
            self._greedy.rater.forget(self._forgotten(view))
        move = self._greedy.choose(view)
        verb = move.verb
        rng = self._dice.at(view)
        if verb is Verb.FLIP or verb is Verb.PEEK:
            cells = view.allowed(verb)
            for _ in range(rng.below(count_bits(cells))):
                cells &= cells - 1
            return move_of(verb, lowest_bit(cells))
        if rng.below(_SLIP_ONE_IN) or view.marked_cells():
            return move
        if verb is Verb.TAKE and self._greedy.gain(view, view.top_discard()) <= self._max_slip:
            return move_of(Verb.DRAW)
        if verb is Verb.SNAP:
            return self._mixed_up(view, move)
        return self._second_best(view, move) if verb is Verb.SWAP else move

    def _mixed_up(self, view: View, move: Move) -> Move:
        """It remembers the match, but thinks that it lies in the cell that it has forgotten."""
        cells = self._greedy.rater.forgotten & view.allowed(Verb.SNAP)
        return move_of(Verb.SNAP, lowest_bit(cells), view.seat) if cells else move

    def _forgotten(self, view: View) -> CellMask:
        rng = self._dice.for_round(view)
        if rng.below(_FORGETS_ONE_IN):
            return 0
        return view.face_down(view.seat) & (1 << rng.below(view.variant.cells))

    def _second_best(self, view: View, move: Move) -> Move:
        best = self._greedy.gain(view, view.holding())
        rater = self._greedy.rater
        second = rater.best_gain(view.holding(), view.swappable(view.seat) & ~(1 << move.cell))
        if second > 0 and best - second <= self._max_slip:
            return move_of(Verb.SWAP, rater.best_cell)
        overlooked = view.allowed(Verb.DISCARD) and best <= self._max_slip // 2
        return move_of(Verb.DISCARD) if overlooked else move
