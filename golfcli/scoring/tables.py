"""Named layouts, parted into the tables of one hole after another."""

from collections.abc import Iterable, Iterator

from golfcli.engine.rules import MAX_PLAYERS
from golfcli.errors import InputError
from golfcli.notation.typed import TypedLayout
from golfcli.words import listed, name_key, printable, quoted


def file_of(layout: TypedLayout) -> str:
    return f"{printable(layout.source)}: " if layout.source else ""


def place_of(layout: TypedLayout) -> str:
    return f"{file_of(layout)}line {layout.line}"


def tables_of(layouts: Iterable[TypedLayout]) -> Iterator[list[TypedLayout]]:
    """A name that comes again starts a new table."""
    table: dict[str, TypedLayout] = {}
    for layout in layouts:
        if name_key(layout.name) in table:
            yield list(table.values())
            table = {}
        table[name_key(layout.name)] = layout
        if len(table) > MAX_PLAYERS:
            raise InputError(
                f"layouts with names are one table, and a table has {MAX_PLAYERS} seats at most"
            )
    yield list(table.values())


def checked_tables(layouts: Iterable[TypedLayout], has_closer: bool) -> Iterator[list[TypedLayout]]:
    """Each table, once the next has the same names. If not, the cut between them is in doubt."""
    tables = tables_of(layouts)
    table = next(tables)
    for following in tables:
        again = f"{place_of(following[0])}: {quoted(following[0].name)} comes again"
        if has_closer:
            raise InputError(f"{again}, but --closer is for one hole. Score each hole by itself.")
        if _names(following) != _names(table):
            raise InputError(
                f"{again}, so a new table starts, with {_listing(following)}. The one before has "
                f"{_listing(table)}, and under these rules every table needs the same players."
            )
        yield table
        table = following
    yield table


def _names(table: list[TypedLayout]) -> set[str]:
    return {name_key(layout.name) for layout in table}


def _listing(table: list[TypedLayout]) -> str:
    return listed(printable(layout.name) for layout in table)
