"""The expert's lower levels, which misjudge as people do.

A rough judgement sees the cards on the table, but misreads by a few points what will come of them.
Each level judges a share of its moves in that way, so the levels are evenly spaced under any rules.
Where powers or snaps move cards about, they also forget some for a round.
"""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.base import Dice
from golfcli.bots.expert.bot import PointsExpert
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import has
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import Move, Verb
from golfcli.engine.places import cell_at, seat_at
from golfcli.engine.rng import Rng
from golfcli.engine.view import View

# The most that a move is misjudged by, and the most that it may lose, in standard deviations of a
# card's value. People think harder about a move that closes the hole, or that comes after the
# close.
_MOST_MISREAD: Final = 6.0
_MOST_LOST: Final = 1.3
_MOST_LOST_AT_THE_END: Final = 0.4
# The chance that the lowest level forgets a face-down card: one of its own, and another's.
_FORGETS_OWN: Final = 1 / 3
_FORGETS_OTHERS: Final = 2 / 3
_STEPS: Final = 1000


class Fallible(PointsExpert):
    """`roughness` is the share of moves that are judged roughly."""

    def __init__(self, model: Model, roughness: float) -> None:
        super().__init__(model)
        self._roughness: Final = roughness
        self._dice: Final = Dice()

    def start_game(self, view: View, seed: int, game: int) -> None:
        self._dice.start_game(seed, game)

    def choose(self, view: View) -> Move:
        return rough_choice(self.judge_for(view), view, self._dice, self._roughness)


def rough_choice(judge: Judge, view: View, dice: Dice, roughness: float) -> Move:
    if view.procedure.has_actions:
        _forget(judge, view, dice.for_round(view), roughness)
    judge.weigh(view)
    for seat in range(view.players):
        judge.table.forgotten[seat] = 0
    chosen, rng, per_scale = judge.best, dice.at(view), judge.endings.model.kinds.per_scale
    if _fraction(rng) < roughness:
        least = _fraction(rng) * _MOST_MISREAD
        for index in range(len(judge.moves)):
            loss = (judge.values[index] - judge.values[judge.best]) * per_scale
            seeming = loss + _fraction(rng) * _MOST_MISREAD
            if index != judge.best and seeming < least and _is_plausible(judge, index, loss):
                chosen, least = index, seeming
    return judge.moves[chosen]


def _forget(judge: Judge, view: View, rng: Rng, roughness: float) -> None:
    forgotten = judge.table.forgotten
    for seat in range(view.players):
        chance = roughness * (_FORGETS_OWN if seat == view.seat else _FORGETS_OTHERS)
        cells: CellMask = 0
        for cell in range(view.variant.capacity):
            if _fraction(rng) < chance and cell < view.size(seat):
                cells |= i64(view.card(seat, cell) != HIDDEN) << cell
        forgotten[seat] = cells & view.face_down(seat)
    for place in view.looked():
        forgotten[seat_at(place)] &= ~(1 << cell_at(place))


def _fraction(rng: Rng) -> float:
    return float(rng.below(_STEPS)) / _STEPS


def _is_plausible(judge: Judge, index: i64, loss: float) -> bool:
    move = judge.moves[index]
    if loss > (_MOST_LOST if judge.leaves_hole_open(move) else _MOST_LOST_AT_THE_END):
        return False
    return not (judge.is_plain_mistake(index) or _is_foolish(judge, move))


def _is_foolish(judge: Judge, move: Move) -> bool:
    """Whether anybody would see that the move is wrong. A weaker level may pass up a power, a snap
    or a claim, but never gambles on one."""
    view, verb = judge.table.view, move.verb
    if verb is Verb.SWAP or verb is Verb.SWAP_UP:
        return view.marked_cells() != 0 or _saving(judge, view.holding(), move.cell) <= 0.0
    if verb is Verb.TAKE:
        return _saving(judge, view.top_discard(), judge.swap_after_taking().cell) <= 0.0
    if verb is Verb.DISCARD:
        return _is_clearly_useful(judge, view.holding())
    if verb is Verb.LOOK:
        return view.card(move.seat, move.cell) != HIDDEN
    return verb is Verb.SNAP or verb is Verb.WITH or verb is Verb.PICK or verb is Verb.TRADE


def _is_clearly_useful(judge: Judge, card: Card) -> bool:
    own, scale = judge.table.own, judge.endings.model.kinds.scale
    for cell in range(own.size):
        if has(own.swappable(), cell) and _saving(judge, card, cell) > scale:
            return True
    return False


def _saving(judge: Judge, card: Card, cell: Cell) -> float:
    """The points that a swap saves at once."""
    own = judge.table.own
    unknown = own.worth[cell] if own.cards[cell] == HIDDEN else 0.0
    return unknown - float(own.rise_with(cell, card))
