"""A rule file as a tree of text, with the location of every piece, and the mistakes in it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from golfcli.words import printable

KeyPath = tuple[str, ...]
GRID: list[KeyPath] = [("layout", "rows"), ("layout", "columns")]


class Location(NamedTuple):
    """A position in a file. Line 0 stands for a source without lines, such as `--set`."""

    source: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        source = printable(self.source)
        return f"{source}:{self.line}:{self.column}" if self.line else source


class Edit(NamedTuple):
    """Text to put in place of a stretch of a file, and lines to add at its end."""

    start: Location
    end: Location
    text: str
    added: tuple[str, ...] = ()


class Mistake(NamedTuple):
    """It has a `cure` only if there is no doubt what was meant."""

    place: Location
    problem: str
    cure: Edit | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"


class Scalar(NamedTuple):
    """A node has an `end` only if it stands in a file just as it is."""

    place: Location
    text: str
    quoted: bool = False
    end: Location | None = None


class Items(NamedTuple):
    place: Location
    items: "list[Node]"
    end: Location | None = None


class Entries(NamedTuple):
    place: Location
    entries: "list[tuple[Node, Node]]"
    dotted: bool = False  # an inner step of a key such as `closer.if_lowest.add`
    end: Location | None = None
    in_braces: bool = False


Node: TypeAlias = Scalar | Items | Entries


def node_from_data(data: object, place: Location) -> Node:
    """The tree of data that came as JSON or from Python."""
    if isinstance(data, Mapping):
        pairs = data.items()
        return Entries(place, [(Scalar(place, str(k)), node_from_data(v, place)) for k, v in pairs])
    if isinstance(data, list | tuple):
        return Items(place, [node_from_data(item, place) for item in data])
    return Scalar(place, str(data), quoted=isinstance(data, str))


class Conflict(NamedTuple):
    """A problem, and the keys that have a part in it. The one set last takes the blame."""

    keys: list[KeyPath]
    problem: str


def is_related(one: KeyPath, other: KeyPath) -> bool:
    """Whether a conflict over one key may come from what was written for the other."""
    return one[: len(other)] == other or (len(one) > 1 and other[: len(one)] == one)
