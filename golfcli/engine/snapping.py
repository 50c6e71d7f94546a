"""The chance to snap: who is asked, and what a hit, a miss and a gift do."""

from mypy_extensions import i64

from golfcli.engine.aliases import EVERYONE, Cell, Seat
from golfcli.engine.bits import count_bits, has
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.targets import may_snap


def offer(hole: Hole) -> bool:
    """Ask the first seat from the mover on that has a snap and has yet to answer, if any."""
    seat = hole.on_turn
    for _ in range(hole.seat_count):
        if may_answer(hole, seat):
            ask(hole, seat)
            return True
        seat = hole.left_of(seat)
    return False


def may_answer(hole: Hole, seat: Seat) -> bool:
    return hole.discards.size > 0 and not has(hole.answered, seat) and may_snap(hole, seat)


def ask(hole: Hole, seat: Seat) -> None:
    hole.to_move = seat
    hole.phase = Phase.SNAP
    hole.announce(EventType.SNAP_OFFERED, seat)


def is_race(hole: Hole) -> bool:
    """Whether anybody who has yet to answer may answer next."""
    return hole.phase is Phase.SNAP and hole.procedure.snaps_by_speed and not hole.has_hit


def cut_in(hole: Hole, seat: Seat) -> bool:
    """Make it a seat's move, if it may answer next. False if it may not."""
    if is_race(hole) and may_answer(hole, seat):
        hole.to_move = seat
    return hole.to_move == seat


def snap(hole: Hole, owner: Seat, cell: Cell) -> bool:
    """Whether it was a hit. A hit matches the top discard, so that stays the card to match."""
    key = hole.procedure.snap_key
    if key[hole.card_at(owner, cell)] != key[hole.top_discard()]:
        hole.show(EventType.EXPOSED, owner, cell, hole.hands[owner].serials[cell], EVERYONE)
        _penalize(hole, hole.to_move)
        return False
    hole.shed(EventType.SNAPPED, owner, cell)
    hole.has_hit = True
    if owner != hole.to_move:
        hole.target = place_of(owner, cell)
        hole.phase = Phase.GIVING
    return True


def penalty(hole: Hole, seat: Seat) -> i64:
    """The cards that a miss would cost, as far as the stock and the layout allow."""
    room = hole.variant.capacity - count_bits(hole.hands[seat].present)
    return min(hole.procedure.snap_penalty, min(room, hole.cards.stock_size()))


def _penalize(hole: Hole, seat: Seat) -> None:
    hand = hole.hands[seat]
    for _ in range(penalty(hole, seat)):
        cell = hole.free_cell(seat)
        hand.lay(cell, hole.cards.draw(), True)
        hole.show(EventType.PENALIZED, seat, cell, hand.serials[cell], 0)


def give(hole: Hole, cell: Cell) -> None:
    giver, receiver, gap = hole.hands[hole.to_move], seat_at(hole.target), cell_at(hole.target)
    is_face_down = has(giver.face_down, cell)
    hole.hands[receiver].lay(gap, giver.lift(cell), is_face_down)
    hole.touch(EventType.GAVE, hole.to_move, cell)
    hole.touch(EventType.RECEIVED, receiver, gap)
