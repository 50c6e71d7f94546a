"""The doubts that a table can leave, and what settles them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from golfcli.errors import InputError


class Answers(NamedTuple):
    """What a person has said about a table. `ticks` says by heading whether a column is a player.

    Answers that are `for_many` tables apply only where they fit: a name may be missing from a
    table, and `cells` is used only where there is a doubt.
    """

    names: Sequence[str] = ()
    blanks: str = ""
    cells: str = ""
    ticks: Mapping[str, bool] = {}
    for_many: bool = False


class DoubtError(InputError):
    """`key` is the field of `Answers` that settles it. For `names`, `column` is in doubt, and
    `players` are all who may be."""

    def __init__(self, doubt: str, key: str, column: str = "", players: Sequence[str] = ()) -> None:
        super().__init__(doubt)
        self.key, self.column, self.players = key, column, players
