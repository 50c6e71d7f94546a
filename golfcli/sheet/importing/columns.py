"""Which of a table's columns has what."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.headings import Role, own_words, role_of
from golfcli.sheet.export import ENTERED
from golfcli.sheet.importing.cells import Cell, Cells, counts_from_one, filled, scores_in
from golfcli.sheet.importing.table import Table
from golfcli.words import listed, printable, quoted, suggestion


class Columns(NamedTuple):
    players: Sequence[int]
    # For a player's column, the one with the entries.
    entered: Mapping[int, int]
    closer: int | None
    dealer: int | None

    def entry(self, row: Cells, seat: int) -> Cell:
        column = self.players[seat]
        entered = row[self.entered.get(column, column)]
        return entered if entered.text else row[column]

    def has_entry(self, row: Cells) -> bool:
        is_closed = bool(self.entered) and self.closer is not None and bool(row[self.closer].text)
        seats = range(len(self.players))
        return is_closed or any(self.entry(row, seat).text.strip("-") for seat in seats)

    def is_used(self, column: int) -> bool:
        entered = map(self.entered.get, self.players)
        return column in (*self.players, *entered, self.closer, self.dealer)


def columns_with(table: Table, players: Sequence[int]) -> Columns:
    entered = _entered_columns(table)
    if table.exported_players:
        return Columns(players, entered, table.exported_players + 1, None)
    roles = {role_of(cell.text): at for at, cell in enumerate(table.header) if at not in players}
    return Columns(players, entered, roles.get(Role.CLOSER), roles.get(Role.DEALER))


def known_players(table: Table, names: Sequence[str]) -> list[int]:
    """The columns of the players who are named, or that golf wrote. None may be known."""
    count = table.exported_players
    columns = range(1, count + 1) if count else range(len(table.header))
    headings = {at: table.header[at].name for at in columns if table.header[at].text}
    if names:
        return [_column_of(name, headings) for name in names]
    return list(columns) if count else sorted(_entered_columns(table))


def _column_of(name: str, headings: dict[int, str]) -> int:
    """Ann's column is headed Ann, or else "Ann score"."""
    exact = [at for at, each in headings.items() if each.casefold() == name.strip().casefold()]
    worded = [at for at, each in headings.items() if own_words(each) == own_words(name) != set()]
    if not exact + worded:
        hint, held = suggestion(name, headings.values()), printable(listed(headings.values()))
        raise InputError(f"it has no scores for {quoted(name)}.{hint} It has {held}.")
    if len(exact) > 1:
        raise InputError(f"{quoted(name)} stands in it twice. Each player needs one column or row.")
    return (exact + worded)[0]


def _entered_columns(table: Table) -> dict[int, int]:
    if count := table.exported_players:
        has_entries = len(filled(table.header)) > count + 2
        return {at: at + count + 1 for at in range(1, count + 1) if has_entries}
    columns = {cell.text.casefold(): at for at, cell in enumerate(table.header)}
    return {
        at: columns[each + ENTERED] for each, at in columns.items() if each + ENTERED in columns
    }


def hole_column(table: Table, players: Sequence[int]) -> int | None:
    """The column that labels the holes: by its heading, or by counting them before any scores."""
    cells = [[row[at] for row in table.rows] for at in range(len(table.header))]
    free = [at for at in range(len(cells)) if at not in players]
    if headed := [at for at in free if role_of(table.header[at].text) is Role.HOLE]:
        return max(headed, key=lambda at: counts_from_one(cells[at]))
    numeric = [at for at in range(len(cells)) if scores_in(cells[at])]
    for at in free:
        first = next((cell for cell in cells[at] if cell.number is not None), None)
        if first is None or first.number != 1:
            continue
        is_label = first.value is None or not table.header[at].text
        is_counter = counts_from_one(cells[at]) == scores_in(cells[at]) > 1
        if is_label or (is_counter and at == numeric[0] and len(numeric) > 2):
            return at
    return None
