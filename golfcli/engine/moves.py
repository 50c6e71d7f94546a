"""Every move of the game. There is one `Move` object for each, so play allocates none."""

from enum import IntEnum
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import NOBODY, Cell, Seat
from golfcli.engine.rules import MAX_CELLS, MAX_PLAYERS


class Verb(IntEnum):
    """Legal moves are listed in this order, which `random`'s seeded games depend on."""

    DRAW = 0
    TAKE = 1
    FLIP = 2
    PEEK = 3
    SWAP = 4
    SWAP_UP = 5
    DISCARD = 6
    KNOCK = 7
    PASS = 8
    WITH = 9
    LOOK = 10
    PICK = 11
    TRADE = 12
    SNAP = 13
    GIVE = 14


# As in records and the protocol. N is a cell of the mover's own, and S:N is seat S's cell N.
SPELLINGS: Final = {
    Verb.DRAW: "draw",
    Verb.TAKE: "take",
    Verb.FLIP: "flip N",
    Verb.PEEK: "peek N",
    Verb.SWAP: "swap N",
    Verb.SWAP_UP: "swap N up",
    Verb.DISCARD: "discard",
    Verb.KNOCK: "knock",
    Verb.PASS: "pass",
    Verb.WITH: "with N",
    Verb.LOOK: "look S:N",
    Verb.PICK: "pick S:N",
    Verb.TRADE: "trade S:N",
    Verb.SNAP: "snap S:N",
    Verb.GIVE: "give N",
}


class Move:
    """`seat` is NOBODY, and `cell` 0, where the spelling names none. `code` indexes `MOVES`."""

    def __init__(self, code: i64, verb: Verb, seat: Seat, cell: Cell, text: str) -> None:
        self.code: Final = code
        self.verb: Final = verb
        self.seat: Final = seat
        self.cell: Final = cell
        self.text: Final = text

    def owner(self, mover: Seat) -> Seat:
        """Whose layout the cell is in."""
        return mover if self.seat == NOBODY else self.seat

    def __repr__(self) -> str:
        return f"<{self.text}>"


def spelled_out(verb: Verb, spelling: str, first_code: int) -> list[Move]:
    """Every move that a spelling stands for, seat by seat and then cell by cell."""
    moves: list[Move] = []
    for seat in range(MAX_PLAYERS) if "S" in spelling else range(NOBODY, NOBODY + 1):
        for cell in range(MAX_CELLS if "N" in spelling else 1):
            text = spelling.replace("S", str(seat)).replace("N", str(cell + 1))
            moves.append(Move(first_code + len(moves), verb, seat, cell, text))
    return moves


def _every_move() -> list[Move]:
    moves: list[Move] = []
    for verb in Verb:
        moves += spelled_out(verb, SPELLINGS[verb], len(moves))
    return moves


MOVES: Final = vec[Move](_every_move())
MOVE_BY_TEXT: Final = {move.text: move for move in MOVES}
_FIRST_OF_EACH_VERB: Final = vec[Move](
    [move for move in MOVES if move.seat <= 0 and move.cell == 0]
)


def move_of(verb: Verb, cell: Cell = 0, seat: Seat = 0) -> Move:
    """Give a cell, or a seat, only if the verb's spelling has one."""
    index: i64 = verb
    return MOVES[_FIRST_OF_EACH_VERB[index].code + seat * MAX_CELLS + cell]


PASS: Final = move_of(Verb.PASS)
