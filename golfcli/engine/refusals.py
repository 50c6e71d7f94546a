"""Why a move that `Hole.allowed` refuses is not legal, in a player's words."""

from golfcli.engine import moves
from golfcli.engine.bits import has
from golfcli.engine.hole import Hole
from golfcli.words import counted

_WAITING_FOR = {
    moves.SETUP_FLIP: "first flip your opening cards",
    moves.SETUP_PEEK: "first peek at your opening cards",
    moves.TURN_START: "you hold no card yet: draw one, or take the discard",
    moves.HOLDING_DRAWN: "you hold a drawn card: swap it in or discard it",
    moves.HOLDING_TAKEN: "you took the discard, so you must swap it in",
    moves.AFTER_DISCARD: "you have discarded: now flip a card",
    moves.AFTER_TURN: "your turn is done: knock or pass",
    moves.OVER: "the hole is over",
}


def refusal(hole: Hole, move: int) -> str:
    kind = moves.kind_of(move)
    if kind in moves.CELL_KINDS and hole.allowed(kind):
        return _cell_refusal(hole, kind, moves.cell_of(move))
    return _rule_refusal(hole, kind) or _WAITING_FOR[hole.phase]


def _cell_refusal(hole: Hole, kind: int, cell: int) -> str:
    hand = hole.hands[hole.seat]
    if cell >= hole.variant.cells:
        return f"there is no cell {cell + 1}: the cells are 1 to {hole.variant.cells}"
    if not has(hand.present, cell):
        return f"cell {cell + 1} is empty: its card was removed"
    if kind == moves.PEEK:
        return f"you have already seen the card in cell {cell + 1}"
    if kind != moves.FLIP:
        return f"cell {cell + 1} is face up, and these rules lock face-up cards"
    if not has(hand.face_down, cell):
        return f"cell {cell + 1} is already face up"
    if hole.procedure.flips_apart:
        return "your opening cards must be in different columns"
    return "your opening cards must be in one column"


def _rule_refusal(hole: Hole, kind: int) -> str:
    procedure, phase = hole.procedure, hole.phase
    if phase == moves.OVER:
        return ""
    if kind == moves.KNOCK:
        return _knock_refusal(hole)
    if kind == moves.SWAP_UP and not procedure.places_face_down:
        return "cards always go in face up under these rules: just swap"
    if kind == moves.SWAP_UP and phase == moves.HOLDING_DRAWN:
        return "only a card taken from the discard pile may be left face up"
    if (kind, phase) in ((moves.TAKE, moves.TURN_START), (moves.SWAP, moves.HOLDING_DRAWN)):
        return "none of your cards can be swapped"
    if (kind, phase) == (moves.FLIP, moves.TURN_START):
        if procedure.flips_instead:
            return "all your cards are face up"
        return "these rules allow no flip in place of a turn: draw, or take the discard"
    if (kind, phase) == (moves.PASS, moves.AFTER_DISCARD):
        return "these rules make you flip a card after a discard"
    return ""


def _knock_refusal(hole: Hole) -> str:
    procedure = hole.procedure
    if not (procedure.knocks_instead or procedure.knocks_after):
        return "these rules have no knock: turn up all your cards to close the hole"
    if hole.closer != moves.NOBODY:
        return "the hole is already closed, so nobody can knock"
    if procedure.knocks_after:
        return "you can knock only at the end of your turn"
    if hole.phase != moves.TURN_START:
        return "you can knock only at the start of a turn, in place of it"
    return (
        f"you can knock only with at most {counted(procedure.knock_max_hidden, 'card')} face down"
    )
