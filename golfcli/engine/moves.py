"""A move is an integer: its kind plus, for some kinds, a cell counted from 0."""

from typing import Final

from mypy_extensions import i64

DRAW: Final = 0x00
TAKE: Final = 0x10
FLIP: Final = 0x20
PEEK: Final = 0x30
SWAP: Final = 0x40
SWAP_UP: Final = 0x50
DISCARD: Final = 0x60
KNOCK: Final = 0x70
PASS: Final = 0x80

KINDS: Final = (DRAW, TAKE, FLIP, PEEK, SWAP, SWAP_UP, DISCARD, KNOCK, PASS)
CELL_KINDS: Final = (FLIP, PEEK, SWAP, SWAP_UP)

# What the hole is waiting for.
SETUP_FLIP: Final = 0
SETUP_PEEK: Final = 1
TURN_START: Final = 2
HOLDING_DRAWN: Final = 3
HOLDING_TAKEN: Final = 4
AFTER_DISCARD: Final = 5
AFTER_TURN: Final = 6
OVER: Final = 7

NOBODY: Final = -1


def kind_of(move: i64) -> i64:
    return move & ~0xF


def cell_of(move: i64) -> i64:
    return move & 0xF
