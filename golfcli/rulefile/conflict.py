"""A mistake that lies in several keys together."""

from typing import NamedTuple

from golfcli.rulefile.layers import KeyPath

GRID: list[KeyPath] = [("layout", "rows"), ("layout", "columns")]


class Conflict(NamedTuple):
    """A problem, and the keys that have a part in it. The one set last takes the blame."""

    keys: list[KeyPath]
    problem: str
