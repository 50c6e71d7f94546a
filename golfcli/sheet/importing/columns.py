"""Telling a table's players from its other columns.

A column is passed over on evidence, counted in holes: those that fit some formula, and a few more
for a heading such as "Par" or "Ann total".
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.headings import Role, mentions, own_words, role_of
from golfcli.sheet.export import ENTERED
from golfcli.sheet.importing.cells import Cell, Cells, filled, scores_in
from golfcli.sheet.importing.formulas import COUNTER, Fit, best_fit
from golfcli.sheet.importing.table import Table
from golfcli.words import listed, printable, quoted, suggestion

NAME_THEM = "Name the players after the file to choose them."
_UNCLEAR, _SURE = 2, 3
_NEVER_PLAYERS = (Role.TOTAL, Role.CLOSER, Role.DEALER, Role.NAME, Role.REMARK, Role.HOLE)
# Asks whether something is so. None where nobody can be asked.
Ask = Callable[[str], bool] | None


def named_columns(table: Table, names: Sequence[str]) -> list[int]:
    count = table.exported_players
    offered = range(1, count + 1) if count else range(len(table.header))
    headings = {at: table.header[at].name for at in offered if table.header[at].text}
    columns = []
    for name in names:
        found = [at for at, each in headings.items() if each.casefold() == name.strip().casefold()]
        found = found or [
            at for at, each in headings.items() if own_words(each) == own_words(name) != set()
        ]
        if not found:
            hint, held = suggestion(name, headings.values()), printable(listed(headings.values()))
            raise InputError(f"it has no scores for {quoted(name)}.{hint} It has {held}.")
        columns.append(found[0])
    return columns or list(offered) * bool(count)


def entered_columns(table: Table) -> dict[int, int]:
    """For a player's column, the one with the entries."""
    if count := table.exported_players:
        has_entries = len(filled(table.header)) > count + 2
        return {at: at + count + 1 for at in range(1, count + 1) if has_entries}
    by_heading = {cell.text.casefold(): at for at, cell in enumerate(table.header)}
    return {
        at: by_heading[heading + ENTERED]
        for heading, at in by_heading.items()
        if heading + ENTERED in by_heading
    }


def column_for(table: Table, role: Role, players: Sequence[int]) -> int | None:
    if table.exported_players:
        return table.exported_players + 1 if role is Role.CLOSER else None
    columns = [at for at, cell in enumerate(table.header) if role_of(cell.text) is role]
    return next((at for at in reversed(columns) if at not in players), None)


class _Suspect(NamedTuple):
    evidence: int
    kind: str
    is_by_content_alone: bool


class PlayerFinder:
    """`reasons` says why each other column is passed over."""

    def __init__(self, header: Cells, holes: Sequence[Cells], hole_column: int | None) -> None:
        self.reasons: dict[int, str] = {}
        self.doubts: list[str] = []
        self._header = header
        self._hole_column = hole_column
        self._cells = [[row[at] for row in holes] for at in range(len(header))]
        self._suspects: dict[int, _Suspect] = {}

    def find(self, ask: Ask) -> list[int]:
        """Of columns that determine one another, the last is taken for the derived one."""
        numeric = [at for at in range(len(self._header)) if self._is_numeric(at)]
        players: list[int] = []
        sources: list[int] = []
        for at in numeric:
            fit = self._weigh(at, players, sources, [each for each in numeric if each > at])
            if at not in self._suspects:
                players.append(at)
            if at not in self._suspects or (
                self._suspects[at].is_by_content_alone and not (fit and fit.is_of_other_columns)
            ):
                sources.append(at)
        players += self._needed_for_two(len(players))
        for at, suspect in self._suspects.items():
            if at not in players and suspect.evidence < _SURE and self._is_player(at, ask):
                players.append(at)
            elif at not in players:
                self.reasons[at] = suspect.kind
        for at in players:
            if not self._header[at].text:
                raise InputError(
                    f"line {filled(self._cells[at])[0].line}: there is a score with no name for "
                    f"it. {NAME_THEM}"
                )
        return sorted(players)

    def _is_numeric(self, at: int) -> bool:
        heading, cells = self._header[at].text, self._cells[at]
        role, scores = role_of(heading), scores_in(cells)
        if at == self._hole_column or not (heading or scores):
            return False
        if role in _NEVER_PLAYERS and not (role is Role.TOTAL and scores):
            self.reasons[at] = ""
        elif filled(cells) and (not scores or 3 * scores < len(filled(cells))):
            self.reasons[at] = "no scores"
        return at not in self.reasons

    def _weigh(
        self, at: int, players: list[int], sources: list[int], later: list[int]
    ) -> Fit | None:
        cells, support = self._cells[at], self._support(at, players)
        is_first = not sources and self._hole_column is None
        fit = best_fit(
            cells,
            [self._cells[each] for each in sources],
            [self._cells[each] for each in later],
            tolerance=1 if support >= _UNCLEAR else 2 if is_first else 3,
        )
        evidence, kind = (fit.evidence, fit.kind) if fit else (0, "")
        if kind == COUNTER:
            # A table has one counter, and it comes first.
            evidence += is_first - (self._hole_column is not None)
        played = [row for row in zip(*self._cells, strict=True) if scores_in(row) > 1]
        if not filled(cells) and len(played) > 1:
            evidence, kind = _SURE, "empty"
        if evidence + support >= _UNCLEAR:
            self._suspects[at] = _Suspect(evidence + support, kind, support < _UNCLEAR)
            if fit and fit.slips and evidence + support >= _SURE:
                self._point_out(at, *fit.slips[0], kind)
        return fit

    def _support(self, at: int, players: list[int]) -> int:
        """What a column's heading adds to the evidence."""
        heading = self._header[at].name
        role, words = role_of(heading), own_words(heading)
        owners = [
            each
            for each in (own_words(self._header[p].text) for p in players)
            if each and each <= words
        ]
        if role is Role.TOTAL or (
            words in owners
            and not any(self._header[p].name.casefold() == heading.casefold() for p in players)
        ):
            return _SURE
        # "Ann bonus" is doubtful, where "Ann Marie" is a name.
        is_about_a_player = owners and heading.split()[-1].islower()
        if role or not heading or mentions(heading, Role.TOTAL) or is_about_a_player:
            return _UNCLEAR
        return len(owners[:1])

    def _point_out(self, at: int, cell: Cell, expected: float, kind: str) -> None:
        self.doubts.append(
            f"line {cell.line}: {quoted(self._header[at].name)} has {quoted(cell.text)}, where as "
            f"{kind} it would have {expected:g}"
        )

    def _needed_for_two(self, players: int) -> list[int]:
        """Content alone never leaves fewer than two players. The least suspect come back."""
        weights = {
            at: each.evidence for at, each in self._suspects.items() if each.is_by_content_alone
        }
        weakest = sorted(weights.values())[: max(0, 2 - players)]
        return [at for at in weights if weakest and weights[at] <= weakest[-1]]

    def _is_player(self, at: int, ask: Ask) -> bool:
        heading, kind = self._header[at].name, self._suspects[at].kind
        if not heading:
            return not kind
        doubt = f"{quoted(heading)} could be a player, or {kind or 'some other figure'}."
        if ask is None:
            raise InputError(f"{doubt} {NAME_THEM}")
        return ask(f"{doubt} Is it a player?")
