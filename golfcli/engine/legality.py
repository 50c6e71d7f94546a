"""Which moves are legal, and why the others are not.

Each condition is written once, beside its reason. Every function here returns the cells open to a
move, or 1 for an open move that names no cell. When `asked` has a cell's bit, the condition that
rules that cell out raises its reason.
"""

from typing import assert_never

from golfcli.engine.aliases import NOBODY, CellMask, Seat
from golfcli.engine.bits import count_bits, has, lowest_bit
from golfcli.engine.hole import Hole
from golfcli.engine.moves import FIRST_OF_EACH_VERB, Move, Verb, move_of
from golfcli.engine.phases import Phase, is_holding
from golfcli.errors import IllegalMoveError
from golfcli.words import counted


def allowed(hole: Hole, verb: Verb, owner: Seat) -> CellMask:
    """The cells of `owner`'s layout that the player to move may use this verb on."""
    return _open(hole, verb, owner, 0)


def is_legal(hole: Hole, move: Move) -> bool:
    return has(allowed(hole, move.verb, move.owner(hole.to_move)), move.cell)


def require_legal(hole: Hole, move: Move) -> None:
    _open(hole, move.verb, move.owner(hole.to_move), 1 << move.cell)


def legal_moves(hole: Hole) -> list[Move]:
    moves: list[Move] = []
    for first in FIRST_OF_EACH_VERB:
        names_seat = first.seat != NOBODY
        for seat in range(hole.players if names_seat else 1):
            cells = allowed(hole, first.verb, seat if names_seat else hole.to_move)
            while cells:
                moves.append(move_of(first.verb, lowest_bit(cells), seat))
                cells &= cells - 1
    return moves


def meets_knock_terms(hole: Hole, seat: Seat, face_down: CellMask) -> bool:
    """Whether a player with these cells face down may knock, when the moment comes."""
    return _knock_terms(hole, seat, face_down, 0) != 0


def offers_knock_after_turn(hole: Hole, face_down: CellMask) -> bool:
    """Whether a turn that leaves these cells face down ends with a chance to knock."""
    is_open = hole.procedure.knocks_after and hole.closer == NOBODY
    return is_open and meets_knock_terms(hole, hole.to_move, face_down)


def _open(hole: Hole, verb: Verb, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is Phase.OVER:
        return _not_now(hole, asked)
    match verb:
        case Verb.DRAW:
            return _during(hole, Phase.TURN_START, asked)
        case Verb.TAKE:
            return 1 if _during(hole, Phase.TURN_START, asked) and _swaps(hole, owner, asked) else 0
        case Verb.SWAP:
            return _swap(hole, owner, asked)
        case Verb.SWAP_UP:
            return _swap_up(hole, owner, asked)
        case Verb.DISCARD:
            return _during(hole, Phase.HOLDING_DRAWN, asked)
        case Verb.FLIP:
            return _flip(hole, owner, asked)
        case Verb.PEEK:
            return _peek(hole, owner, asked)
        case Verb.KNOCK:
            return _knock(hole, owner, asked)
        case Verb.PASS:
            return _pass(hole, owner, asked)
        case _:
            assert_never(verb)


def _swaps(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    """The cells that could be swapped. It refuses only when there are none."""
    hand = hole.hands[owner]
    cells = hole.procedure.swappable(hand.present, hand.face_down)
    return cells if cells else _refuse(hole, asked, "none of your cards can be swapped")


def _swap(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if not is_holding(hole.phase):
        return _not_now(hole, asked)
    swappable = _swaps(hole, owner, asked)
    reason = "cell {cell} is face up, and these rules lock face-up cards"
    return _cards(hole, owner, asked) & _only(hole, swappable, asked, reason)


def _swap_up(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if not hole.procedure.may_swap_up(False):
        return _refuse(hole, asked, "cards always go in face up under these rules: just swap")
    if not hole.procedure.may_swap_up(hole.phase is Phase.HOLDING_DRAWN):
        return _refuse(hole, asked, "only a card taken from the discard pile may be left face up")
    return _swap(hole, owner, asked)


def _flip(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    phase, face_down = hole.phase, hole.hands[owner].face_down
    if phase is Phase.TURN_START:
        if not hole.procedure.flips_instead:
            reason = "these rules allow no flip in place of a turn: draw, or take the discard"
            return _refuse(hole, asked, reason)
        if face_down == 0:
            return _refuse(hole, asked, "all your cards are face up")
    elif phase is not Phase.AFTER_DISCARD and phase is not Phase.SETUP_FLIP:
        return _not_now(hole, asked)
    cells = _cards(hole, owner, asked)
    cells &= _only(hole, face_down, asked, "cell {cell} is already face up")
    return cells & _opening_flip(hole, face_down, asked) if phase is Phase.SETUP_FLIP else cells


def _opening_flip(hole: Hole, face_down: CellMask, asked: CellMask) -> CellMask:
    variant, procedure = hole.variant, hole.procedure
    face_up = variant.all_cells & ~face_down
    if face_up and procedure.flips_apart:
        reason = "your opening cards must be in different columns"
        return _only(hole, ~variant.columns_of(face_up), asked, reason)
    if face_up and procedure.flips_in_one_column:
        reason = "your opening cards must be in one column"
        return _only(hole, variant.columns_of(face_up), asked, reason)
    return variant.all_cells


def _peek(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is not Phase.SETUP_PEEK:
        return _not_now(hole, asked)
    reason = "you have already seen the card in cell {cell}"
    return _cards(hole, owner, asked) & _only(hole, hole.unseen_by_owner(owner), asked, reason)


def _knock(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    procedure = hole.procedure
    if not procedure.has_knock:
        reason = "these rules have no knock: turn up all your cards to close the hole"
        return _refuse(hole, asked, reason)
    if hole.closer != NOBODY:
        return _refuse(hole, asked, "the hole is already closed, so nobody can knock")
    if procedure.knocks_after and hole.phase is not Phase.AFTER_TURN:
        return _refuse(hole, asked, "you can knock only at the end of your turn")
    if procedure.knocks_instead and hole.phase is not Phase.TURN_START:
        return _refuse(hole, asked, "you can knock only at the start of a turn, in place of it")
    return _knock_terms(hole, owner, hole.hands[owner].face_down, asked)


def _knock_terms(hole: Hole, seat: Seat, face_down: CellMask, asked: CellMask) -> CellMask:
    """What a knock needs of the player, at whichever point of the turn it comes."""
    if count_bits(face_down) > hole.procedure.knock_max_hidden:
        return _refuse(hole, asked, "you can knock only with at most {max_hidden} face down")
    return 1


def _pass(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is not Phase.AFTER_DISCARD:
        return _during(hole, Phase.AFTER_TURN, asked)
    if not hole.procedure.may_skip_flip(hole.hands[owner].face_down):
        return _refuse(hole, asked, "these rules make you flip a card after a discard")
    return 1


def _cards(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    """The cells that hold a card."""
    hand = hole.hands[owner]
    if asked >> hand.size:
        return _refuse(hole, asked, f"there is no cell {{cell}}: the cells are 1 to {hand.size}")
    return _only(hole, hand.present, asked, "cell {cell} is empty: its card was removed")


def _only(hole: Hole, cells: CellMask, asked: CellMask, reason: str) -> CellMask:
    return _refuse(hole, asked, reason) if asked & ~cells else cells


def _during(hole: Hole, phase: Phase, asked: CellMask) -> CellMask:
    if hole.phase is not phase:
        return _not_now(hole, asked)
    return 1


def _not_now(hole: Hole, asked: CellMask) -> CellMask:
    if asked:
        return _refuse(hole, asked, _waiting_for(hole.phase))
    return 0


def _refuse(hole: Hole, asked: CellMask, reason: str) -> CellMask:
    if asked:
        raise IllegalMoveError(_filled_in(reason, hole, asked))
    return 0


def _filled_in(reason: str, hole: Hole, asked: CellMask) -> str:
    """A reason may also quote any rule, as in `{rules.end.turn_limit}`."""
    return reason.format(
        cell=lowest_bit(asked) + 1,
        max_hidden=counted(hole.procedure.knock_max_hidden, "card"),
        rules=hole.variant.rules,
    )


def _waiting_for(phase: Phase) -> str:
    match phase:
        case Phase.SETUP_FLIP:
            return "first flip your opening cards"
        case Phase.SETUP_PEEK:
            return "first peek at your opening cards"
        case Phase.TURN_START:
            return "you hold no card yet: draw one, or take the discard"
        case Phase.HOLDING_DRAWN:
            return "you hold a drawn card: swap it in or discard it"
        case Phase.HOLDING_TAKEN:
            return "you took the discard, so you must swap it in"
        case Phase.AFTER_DISCARD:
            return "you have discarded: now flip a card"
        case Phase.AFTER_TURN:
            return "your turn is done: knock or pass"
        case Phase.OVER:
            return "the hole is over"
        case _:
            assert_never(phase)
