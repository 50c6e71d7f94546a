"""Moves in the one spelling that records and the bot protocol use."""

from golfcli.engine import moves
from golfcli.engine.rules import MAX_CELLS

_SPELLINGS = {
    moves.DRAW: "draw",
    moves.TAKE: "take",
    moves.FLIP: "flip {}",
    moves.PEEK: "peek {}",
    moves.SWAP: "swap {}",
    moves.SWAP_UP: "swap {} up",
    moves.DISCARD: "discard",
    moves.KNOCK: "knock",
    moves.PASS: "pass",
}

MOVE_TEXT: dict[int, str] = {
    kind + cell: spelling.format(cell + 1)
    for kind, spelling in _SPELLINGS.items()
    for cell in range(MAX_CELLS if kind in moves.CELL_KINDS else 1)
}
MOVE_BY_TEXT = {text: move for move, text in MOVE_TEXT.items()}
