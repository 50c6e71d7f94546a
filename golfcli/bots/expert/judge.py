"""The value of every legal move: the margin expected for the hole, so lower is better."""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.aliases import Card
from golfcli.engine.bits import zeros
from golfcli.engine.moves import MOVES, Move
from golfcli.engine.view import View


class Judge:
    """It follows one seat's view, and uses nothing else."""

    def __init__(self, view: View) -> None:
        self.view: Final = view
        self.moves: list[Move] = []
        self.values: Final = zeros(len(MOVES))
        self.best: i64 = 0

    def choose(self) -> Move:
        """Fill `moves`, `values` and `best`, and return the best move. The rest is asked after."""
        raise NotImplementedError

    def mean_unseen_value(self) -> float:
        raise NotImplementedError

    def leader_rating(self) -> float:
        """The likely score of the best other layout."""
        raise NotImplementedError

    def helps_next_player(self, card: Card) -> bool:
        """Whether a discard would be worth more to them than a draw."""
        raise NotImplementedError

    # These two are for the start of a turn.

    def swap_after_taking(self) -> Move:
        """Where the top discard would go."""
        raise NotImplementedError

    def gain_by_keeping(self, card: Card) -> float:
        """How much better a drawn card is swapped in than discarded."""
        raise NotImplementedError
