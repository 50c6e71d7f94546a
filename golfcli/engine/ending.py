"""Closing a hole, turning its cards up, and its end."""

from golfcli.engine.aliases import EVERYONE, Seat
from golfcli.engine.bits import lowest_bit
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase


def close(hole: Hole, seat: Seat) -> None:
    hole.closer = seat
    hole.announce(EventType.CLOSED, seat)
    if hole.procedure.reveals_on_closing:
        _reveal_all(hole)


def finish(hole: Hole) -> None:
    _reveal_all(hole)
    if hole.procedure.has_redraw:
        seat = hole.dealer
        for _ in range(hole.seat_count):
            seat = hole.left_of(seat)
            _redraw(hole, seat)
    hole.phase = Phase.OVER
    hole.announce(EventType.HOLE_ENDED, hole.to_move)


def reveal(hole: Hole, seat: Seat) -> None:
    hand = hole.hands[seat]
    while hand.face_down:
        cell = lowest_bit(hand.face_down)
        hand.face_down &= hand.face_down - 1
        hole.show(EventType.REVEALED, seat, cell, hand.serials[cell], EVERYONE)


def _reveal_all(hole: Hole) -> None:
    for seat in range(hole.players):
        reveal(hole, seat)


def _redraw(hole: Hole, seat: Seat) -> None:
    hand = hole.hands[seat]
    for cell in range(hand.size):
        while hole.procedure.is_redrawn[hole.card_at(seat, cell)] and hole.cards.stock_size():
            hole.shed(EventType.WITHDRAWN, seat, cell)
            hand.lay(cell, hole.cards.draw(), False)
            hole.show(EventType.REDRAWN, seat, cell, hand.serials[cell], EVERYONE)
