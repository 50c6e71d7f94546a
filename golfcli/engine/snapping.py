"""The chance to snap: who is asked, and what a hit, a miss and a gift do."""

from golfcli.engine.aliases import EVERYONE, Cell, Seat
from golfcli.engine.bits import has
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE, cell_at, place_of, seat_at
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.targets import may_snap


def offer(hole: Hole, seat: Seat) -> bool:
    """Ask this seat, or the next one that has a snap. False if all have been asked."""
    if hole.discards.size == 0:
        return False
    if not may_snap(hole, seat):
        return offer_after(hole, seat)
    hole.to_move = seat
    hole.phase = Phase.SNAP
    hole.announce(EventType.SNAP_OFFERED, seat)
    return True


def offer_after(hole: Hole, seat: Seat) -> bool:
    following = hole.left_of(seat)
    return following != hole.on_turn and offer(hole, following)


def snap(hole: Hole, owner: Seat, cell: Cell) -> bool:
    """Whether it was a hit. A hit matches the top discard, so that stays the card to match."""
    key = hole.procedure.snap_key
    if key[hole.card_at(owner, cell)] != key[hole.top_discard()]:
        hole.show(EventType.EXPOSED, owner, cell, hole.hands[owner].serials[cell], EVERYONE)
        _penalize(hole, hole.to_move)
        return False
    hole.shed(EventType.SNAPPED, owner, cell)
    if owner != hole.to_move:
        hole.target = place_of(owner, cell)
        hole.phase = Phase.GIVING
    return True


def _penalize(hole: Hole, seat: Seat) -> None:
    hand = hole.hands[seat]
    for _ in range(hole.procedure.snap_penalty):
        cell = hand.free_cell()
        if cell < MAX_CELLS and hole.cards.stock_size():
            hand.lay(cell, hole.cards.draw(), True)
            hole.show(EventType.PENALIZED, seat, cell, hand.serials[cell], 0)


def give(hole: Hole, cell: Cell) -> None:
    giver, receiver, gap = hole.hands[hole.to_move], seat_at(hole.target), cell_at(hole.target)
    is_face_down = has(giver.face_down, cell)
    hole.hands[receiver].lay(gap, giver.lift(cell), is_face_down)
    hole.touch(EventType.GAVE, hole.to_move, cell)
    hole.touch(EventType.RECEIVED, receiver, gap)
    hole.target = NOWHERE
