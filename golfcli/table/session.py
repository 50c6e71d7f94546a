"""One game as a table needs it, whether its cards are here or with a host."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence

from golfcli.display.scores import Standings
from golfcli.engine.game import GameState
from golfcli.engine.legality import require_legal
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError
from golfcli.records.saves import SaveFile
from golfcli.table.journal import HoleResult


class Session(ABC):
    """It hands out views, and takes moves from whoever has one."""

    variant: Variant
    names: list[str]
    # The seats that are played at this keyboard.
    people: list[int]
    views: list[View]
    onlooker: View
    # Each finished hole's scores, and the last one explained.
    scores: list[list[int]]
    result: HoleResult
    undos: int
    # What the bots' choices depend on.
    seed: int
    number: int
    # The record, and the file that it is kept in.
    lines: list[str]
    save_file: SaveFile | None = None
    _game: GameState

    @property
    @abstractmethod
    def position(self) -> str:
        """A name for this moment of the game, which no other moment has."""

    @property
    @abstractmethod
    def open_seats(self) -> Collection[int]:
        """The seats for which a move can be submitted here, when the rules come to them."""

    @abstractmethod
    def submit(self, seat: int, move: Move, *further: Move, by_bot: bool = False) -> None:
        """Make a seat's move, and any further ones of its turn: all, or none if one is refused.

        The record marks a move that a bot makes for a person.
        """

    @abstractmethod
    def deal(self) -> None: ...

    @abstractmethod
    def undo(self) -> str:
        """Take back a person's last move, and all since. Returns what to say of it."""

    @property
    def is_over(self) -> bool:
        return self.onlooker.scorecard.over

    @property
    def is_between_holes(self) -> bool:
        return self.onlooker.phase() is Phase.OVER

    @property
    def hole_number(self) -> int:
        return self.onlooker.hole_number()

    @property
    def to_move(self) -> int:
        return self.onlooker.to_move()

    @property
    def awaits_move(self) -> bool:
        """Whether the next move is to come from here."""
        return not self.is_between_holes and self.to_move in self.open_seats

    @property
    def has_secrets(self) -> bool:
        """Whether people who share the screen can have cards that the others must not see."""
        return len(self.people) > 1 and self.variant.procedure.has_secrets

    def standings(self) -> Standings:
        return Standings(self.names, list(self.scores), list(self.onlooker.scorecard.totals))

    def rehearse(self, seat: int, moves: Sequence[Move]) -> Iterator[tuple[View, Move]]:
        """Try moves on a copy. Each legal one is yielded with the seat's view just before it."""
        self._require_mover(seat)
        copy = self._game.copy()
        before = copy.hole.to_move, copy.hole.turns
        for move in moves:
            if (copy.hole.to_move, copy.hole.turns) != before:
                raise IllegalMoveError("that is more than you can do now: give one step fewer")
            require_legal(copy.hole, move)
            yield View(copy, seat), move
            copy.play(move)

    def _require_mover(self, seat: int) -> None:
        if seat != self.to_move and not self.is_between_holes:
            raise IllegalMoveError(f"it is {self.names[self.to_move]}'s move")
