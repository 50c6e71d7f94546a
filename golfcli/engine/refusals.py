"""Helpers for the conditions in `legality.py` and `targets.py`.

A condition returns a mask of the cells that a move is legal for, or 1 for a legal move that names
no cell. To learn why a move is illegal, pass its cell's bit as `asked`: the condition that rules
that cell out then raises an error with the reason.
"""

from typing import assert_never

from golfcli.engine.aliases import CellMask, Seat
from golfcli.engine.bits import bits_of, lowest_bit
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.steps import Step, is_look
from golfcli.errors import IllegalMoveError
from golfcli.words import counted, listed


def cards(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    """The cells that hold a card."""
    if owner >= hole.players:
        return refuse(hole, asked, f"there is no seat {owner}")
    hand = hole.hands[owner]
    if hand.size == 0:
        return refuse(hole, asked, "that player is not dealt in")
    if asked >> hand.size:
        return refuse(hole, asked, f"there is no card {{cell}}: the cards are 1 to {hand.size}")
    return only(hole, hand.present, asked, "card {cell} is gone: it was removed")


def unlocked_cards(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if cards(hole, owner, asked) == 0:
        return 0
    if owner == hole.closer and hole.procedure.locks_closer:
        return refuse(hole, asked, "the closer's cards are locked")
    reason = "card {cell} is face up, and these rules lock face-up cards"
    return only(hole, hole.unlocked(owner), asked, reason)


def only(hole: Hole, cells: CellMask, asked: CellMask, reason: str) -> CellMask:
    return refuse(hole, asked, reason) if asked & ~cells else cells


def during(hole: Hole, phase: Phase, asked: CellMask) -> CellMask:
    if hole.phase is not phase:
        return not_now(hole, asked)
    return 1


def not_now(hole: Hole, asked: CellMask) -> CellMask:
    if asked:
        return refuse(hole, asked, _waiting_for(hole))
    return 0


def refuse(hole: Hole, asked: CellMask, reason: str) -> CellMask:
    if asked:
        raise IllegalMoveError(_filled_in(reason, hole, asked))
    return 0


def _filled_in(reason: str, hole: Hole, asked: CellMask) -> str:
    """A reason may also quote any rule, as in `{rules.end.turn_limit}`."""
    procedure = hole.procedure
    return reason.format(
        cell=lowest_bit(asked) + 1,
        max_hidden=counted(procedure.knock_max_hidden, "card"),
        flip_cells=listed([cell + 1 for cell in bits_of(procedure.flip_cells)]),
        peek_cells=listed([cell + 1 for cell in bits_of(procedure.peek_cells)]),
        rules=hole.variant.rules,
    )


def _waiting_for(hole: Hole) -> str:
    phase = hole.phase
    match phase:
        case Phase.SETUP_FLIP:
            return "first flip your opening cards"
        case Phase.SETUP_PEEK:
            return "first peek at your opening cards"
        case Phase.TURN_START:
            taking = ", or take the discard" if hole.procedure.has_take else ""
            return f"you hold no card yet: draw one{taking}"
        case Phase.HOLDING_DRAWN:
            return "you hold a drawn card: swap it in or discard it"
        case Phase.HOLDING_TAKEN:
            return "you took the discard, so you must swap it in"
        case Phase.POWER:
            return f"a power is in play: {_offer(hole.power_step())}, or pass"
        case Phase.TRADING:
            return "you have picked a card: now trade it"
        case Phase.AFTER_DISCARD:
            return "you have discarded: now flip a card"
        case Phase.SNAP:
            return "this is a chance to snap: snap a card, or pass"
        case Phase.GIVING:
            passing = "" if hole.procedure.must_give else ", or pass"
            return f"you snapped another player's card: now give one of yours{passing}"
        case Phase.AFTER_TURN:
            return "your turn is done: knock or pass"
        case Phase.OVER:
            return "the hole is over"
        case _:
            assert_never(phase)


def _offer(step: Step) -> str:
    if step is Step.DRAW:
        return "draw again"
    return "look at a card" if is_look(step) else "pick a card to trade"
