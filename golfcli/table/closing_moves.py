"""Which moves would close the hole, so that a player can be warned first."""

from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, has
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import is_setup
from golfcli.engine.places import NOWHERE, cell_at, seat_at
from golfcli.engine.view import View


def marks_to_close(view: View, move: Move, picked: int = NOWHERE) -> int | None:
    """A mask of the cells that must be marked first for a move to close the hole, which is 0 if it
    closes it as it is. None if it cannot. `picked` is the other card of a trade."""
    procedure, verb = view.procedure, move.verb
    if view.closer() != NOBODY or is_setup(view.phase()) or verb is Verb.WITH:
        return None
    if verb is Verb.KNOCK:
        return 0
    if not procedure.closes_face_up:
        return None
    face_down = view.face_down(view.seat) & ~view.marked_cells()
    left = _face_down_after(view, move, picked, face_down)
    if left == 0:
        return 0
    can_mark = verb in (Verb.SWAP, Verb.SWAP_UP) and view.allowed(Verb.WITH)
    return left if can_mark and not has(left, move.cell) else None


def _face_down_after(view: View, move: Move, picked: int, face_down: int) -> int:
    """It counts a swap or a flip that the move would leave no choice about."""
    procedure, is_last = view.procedure, face_down.bit_count() == 1
    match move.verb:
        case Verb.TAKE if is_last and view.swappable(view.seat) == face_down:
            swap = Verb.SWAP_UP if procedure.must_swap_up(False) else Verb.SWAP
            return procedure.face_down_after(swap, bits_of(face_down)[0], face_down)
        case Verb.DISCARD if is_last and not (view.power() or view.power_in_hand()):
            return face_down if procedure.may_skip_flip(face_down) else 0
        case Verb.TRADE:
            pair = (seat_at(picked), cell_at(picked)), (move.seat, move.cell)
            for (owner, cell), (giver, given) in pair, pair[::-1]:
                if owner == view.seat:
                    face_down &= ~(1 << cell)
                    face_down |= has(view.face_down(giver), given) << cell
            return face_down
    return procedure.face_down_after(move.verb, move.cell, face_down)
