"""The messages of the bot protocol, made from a seat's view."""

from typing import Any, TypedDict

from golfcli.engine.bits import has
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import NOBODY
from golfcli.engine.view import View
from golfcli.notation.moves import MOVE_TEXT
from golfcli.notation.rules import rules_data

PROTOCOL = 1


class PastMove(TypedDict):
    seat: int
    move: str


class Turn(TypedDict):
    """All that a seat knows when it is asked for a move."""

    type: str
    seat: int
    legal: list[str]
    hole: int
    layouts: list[list[str]]
    face_up: list[list[bool]]
    discards: list[str]
    stock: int
    holding: str | None
    closer: int | None
    totals: list[int]
    moves: list[PastMove]


def seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def start_message(view: View) -> dict[str, Any]:
    return {
        "type": "start",
        "protocol": PROTOCOL,
        "rules": rules_data(view.variant.rules),
        "players": view.players,
        "seat": view.seat,
    }


def turn_message(view: View, moves_told: int) -> Turn:
    """`moves_told` is how many of this hole's moves the seat has already been sent."""
    pack, cells = view.variant.pack, range(view.variant.cells)
    face_down = [view.face_down(seat) for seat in range(view.players)]
    return {
        "type": "turn",
        "seat": view.seat,
        "legal": [MOVE_TEXT[move] for move in view.legal_moves() if view.to_move() == view.seat],
        "hole": view.hole_number(),
        "layouts": _layouts(view),
        "face_up": [[not has(mask, cell) for cell in cells] for mask in face_down],
        "discards": pack.spell(view.discards()),
        "stock": view.stock_size(),
        "holding": None if view.holding() == HIDDEN else pack.names[view.holding()],
        "closer": seat_or_none(view.closer()),
        "totals": view.totals(),
        "moves": [
            {"seat": seat, "move": MOVE_TEXT[move]} for seat, move in view.moves_since(moves_told)
        ],
    }


def score_message(view: View) -> dict[str, Any]:
    return {
        "type": "score",
        "layouts": _layouts(view),
        "closer": seat_or_none(view.closer()),
        "scores": view.last_scores(),
        "totals": view.totals(),
    }


def _layouts(view: View) -> list[list[str]]:
    return [view.variant.pack.spell(view.layout(seat)) for seat in range(view.players)]


class TurnTeller:
    """Makes one seat's `turn` messages, each with the moves since it was last asked."""

    def __init__(self) -> None:
        self._hole = 0
        self._told = 0

    def next_turn(self, view: View) -> Turn:
        told = min(self._told, view.move_count()) if self._hole == view.hole_number() else 0
        self._hole, self._told = view.hole_number(), view.move_count()
        return turn_message(view, told)
