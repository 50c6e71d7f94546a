"""What the engine's integers stand for, and the seats that are not players."""

from typing import Final, TypeAlias

from mypy_extensions import i64

# What a card is, as an index into `Pack.faces`. Two packs have two of each.
Card: TypeAlias = i64
# Which physical card it is, as an index into `DealtCards`.
Serial: TypeAlias = i64
# Cells and seats count from 0. A mask is a set of them, one bit each.
Cell: TypeAlias = i64
CellMask: TypeAlias = i64
Seat: TypeAlias = i64
SeatMask: TypeAlias = i64
# One seat's cell, as `places.place_of` makes it.
Place: TypeAlias = i64

NOBODY: Final = -1
# The score of a seat that is not dealt in. It is above any other, so it is never the lowest.
NO_SCORE: Final = 1 << 60
# Sees only what all players see.
ONLOOKER: Final = 16
# Sees every card, the stock's too. Records are written from this seat.
REFEREE: Final = 17
EVERYONE: Final = (1 << (REFEREE + 1)) - 1
