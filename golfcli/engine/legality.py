"""Which moves are legal, and why the others are not.

Each condition is written once, beside the reason for its refusal; `refusals.py` explains how. The
conditions of powers and snaps are in `targets.py`.
"""

from typing import assert_never

from mypy_extensions import i64

from golfcli.engine import opening, targets
from golfcli.engine.aliases import NOBODY, CellMask, Seat
from golfcli.engine.bits import count_bits, has, lowest_bit
from golfcli.engine.hole import Hole
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.phases import Phase, is_holding
from golfcli.engine.refusals import cards, during, not_now, only, refuse


def allowed(hole: Hole, verb: Verb, owner: Seat) -> CellMask:
    """The cells of `owner`'s layout that the player to move may use this verb on."""
    return _open(hole, verb, owner, 0)


def is_legal(hole: Hole, move: Move) -> bool:
    return has(allowed(hole, move.verb, move.owner(hole.to_move)), move.cell)


def require_legal(hole: Hole, move: Move) -> None:
    _open(hole, move.verb, move.owner(hole.to_move), 1 << move.cell)


def legal_moves(hole: Hole) -> list[Move]:
    moves: list[Move] = []
    for verb in hole.procedure.verbs:
        names_seat = move_of(verb).seat != NOBODY
        seats: i64 = 1
        if names_seat:
            seats = hole.players
        for seat in range(seats):
            cells = allowed(hole, verb, seat if names_seat else hole.to_move)
            while cells:
                moves.append(move_of(verb, lowest_bit(cells), seat))
                cells &= cells - 1
    return moves


def meets_knock_terms(hole: Hole, seat: Seat, face_down: CellMask) -> bool:
    """Whether a player with these cells face down meets the rules' conditions for a knock."""
    return _knock_terms(hole, seat, face_down, 0) != 0


def offers_knock_after_turn(hole: Hole, face_down: CellMask) -> bool:
    """Whether a turn that leaves these cells face down ends with a chance to knock."""
    is_open = hole.procedure.knocks_after and hole.closer == NOBODY
    return is_open and meets_knock_terms(hole, hole.to_move, face_down)


def _open(hole: Hole, verb: Verb, owner: Seat, asked: CellMask) -> CellMask:  # noqa: C901
    if hole.phase is Phase.OVER:
        return not_now(hole, asked)
    match verb:
        case Verb.DRAW:
            return 1 if hole.phase is Phase.TURN_START else targets.power_draw(hole, asked)
        case Verb.TAKE:
            return _take(hole, owner, asked)
        case Verb.SWAP:
            return _plain_swap(hole, owner, asked)
        case Verb.SWAP_UP:
            return _swap_up(hole, owner, asked)
        case Verb.DISCARD:
            return _discard(hole, asked)
        case Verb.FLIP:
            return _flip(hole, owner, asked)
        case Verb.PEEK:
            return _peek(hole, owner, asked)
        case Verb.KNOCK:
            return _knock(hole, owner, asked)
        case Verb.PASS:
            return _pass(hole, owner, asked)
        case Verb.WITH:
            return _with(hole, owner, asked)
        case Verb.LOOK:
            return targets.looks(hole, owner, asked)
        case Verb.PICK:
            return targets.picks(hole, owner, asked)
        case Verb.TRADE:
            return targets.trades(hole, owner, asked)
        case Verb.SNAP:
            return targets.snaps(hole, owner, asked)
        case Verb.GIVE:
            return targets.gifts(hole, owner, asked)
        case _:
            assert_never(verb)


def _take(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if not hole.procedure.has_take:
        return refuse(hole, asked, "these rules let nobody take the discard")
    if hole.phase is not Phase.TURN_START:
        return not_now(hole, asked)
    if hole.discards.size == 0:
        return refuse(hole, asked, "the discard pile is empty")
    if hole.procedure.barred_from_taking[hole.top_discard()]:
        return refuse(hole, asked, "these rules let nobody take that card: draw instead")
    return 1 if _swaps(hole, owner, asked) else 0


def _discard(hole: Hole, asked: CellMask) -> CellMask:
    if hole.marked.size:
        return refuse(hole, asked, "you have marked a card, so you must swap")
    return during(hole, Phase.HOLDING_DRAWN, asked)


def _swaps(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    """The cells that could be swapped. It refuses only when there are none."""
    hand = hole.hands[owner]
    cells = hole.procedure.swappable(hand.present, hand.face_down)
    return cells if cells else refuse(hole, asked, "none of your cards can be swapped")


def _swap(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if not is_holding(hole.phase):
        return not_now(hole, asked)
    swappable = _swaps(hole, owner, asked)
    reason = "card {cell} is face up, and these rules lock face-up cards"
    cells = cards(hole, owner, asked) & only(hole, swappable, asked, reason)
    if hole.marked.size:
        cells &= only(hole, ~hole.marked.cells_of(owner), asked, "card {cell} is already marked")
    return cells


def _with(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if not hole.procedure.swaps_many:
        return refuse(hole, asked, "these rules swap one card for one")
    cells = _swap(hole, owner, asked)
    if count_bits(cells) < 2:
        return refuse(hole, asked, "that is your last unmarked card, so swap it")
    return cells


def _plain_swap(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.procedure.must_swap_up(hole.phase is not Phase.HOLDING_TAKEN):
        return refuse(hole, asked, "a taken discard must lie face up: swap {cell} up")
    return _swap(hole, owner, asked)


def _swap_up(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.procedure.places_as_replaced:
        return refuse(hole, asked, "a card lies as the old one did under these rules: just swap")
    if not hole.procedure.may_swap_up(False):
        return refuse(hole, asked, "cards always go in face up under these rules: just swap")
    if not hole.procedure.may_swap_up(hole.phase is Phase.HOLDING_DRAWN):
        return refuse(hole, asked, "only a card taken from the discard pile may be left face up")
    return _swap(hole, owner, asked)


def _flip(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    phase, face_down = hole.phase, hole.hands[owner].face_down
    if phase is Phase.TURN_START:
        if not hole.procedure.flips_instead:
            reason = "these rules allow no flip in place of a turn: draw, or take the discard"
            return refuse(hole, asked, reason)
        if face_down == 0:
            return refuse(hole, asked, "all your cards are face up")
    elif phase is not Phase.AFTER_DISCARD and phase is not Phase.SETUP_FLIP:
        return not_now(hole, asked)
    cells = cards(hole, owner, asked)
    cells &= only(hole, face_down, asked, "card {cell} is already face up")
    return cells & opening.flip_cells(hole, asked) if phase is Phase.SETUP_FLIP else cells


def _peek(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is not Phase.SETUP_PEEK:
        return not_now(hole, asked)
    cells = cards(hole, owner, asked)
    cells &= only(hole, hole.procedure.peek_cells, asked, "you peek among cards {peek_cells}")
    reason = "you have already seen card {cell}"
    return cells & only(hole, hole.unseen_by_owner(owner), asked, reason)


def _knock(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    procedure = hole.procedure
    if not procedure.has_knock:
        reason = "these rules have no knock: turn up all your cards to close the hole"
        return refuse(hole, asked, reason)
    if hole.closer != NOBODY:
        return refuse(hole, asked, "the hole is already closed, so nobody can knock")
    if procedure.knocks_after and hole.phase is not Phase.AFTER_TURN:
        return refuse(hole, asked, "you can knock only at the end of your turn")
    if procedure.knocks_instead and hole.phase is not Phase.TURN_START:
        return refuse(hole, asked, "you can knock only at the start of a turn, in place of it")
    return _knock_terms(hole, owner, hole.hands[owner].face_down, asked)


def _knock_terms(hole: Hole, seat: Seat, face_down: CellMask, asked: CellMask) -> CellMask:
    """What a knock needs of the player, at whichever point of the turn it comes."""
    if count_bits(face_down) > hole.procedure.knock_max_hidden:
        return refuse(hole, asked, "you can knock only with at most {max_hidden} face down")
    if hole.hands[seat].turns + 1 < hole.procedure.knock_from_turn:
        return refuse(
            hole, asked, "you can knock only from your turn {rules.end.knock_from_turn} on"
        )
    return 1


def _pass(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is Phase.POWER or hole.phase is Phase.SNAP:
        return 1
    if hole.phase is Phase.TURN_START and hole.procedure.passes_instead:
        return 1
    if hole.phase is Phase.GIVING and not hole.procedure.must_give:
        return 1
    if hole.phase is not Phase.AFTER_DISCARD:
        return during(hole, Phase.AFTER_TURN, asked)
    if not hole.procedure.may_skip_flip(hole.hands[owner].face_down):
        return refuse(hole, asked, "these rules make you flip a card after a discard")
    return 1
