"""The ways to read a game's cells, and the sheet that each of them makes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.notation.heading_words import Role, role_of
from golfcli.notation.spreadsheet import DASH
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing.cells import Cells, TableCell
from golfcli.sheet.importing.games import GameRows, is_figure
from golfcli.sheet.model import Deal, Entry, Player, Sheet, SheetHole
from golfcli.sheet.names import Names
from golfcli.sheet.tally import with_final_scores
from golfcli.sheet.terms import with_terms
from golfcli.words import as_sentence, printable, quoted

_HANDICAP = re.compile(r"(?i)handicaps?|hcp")
# The possible meanings of a blank or a dash, the usual one first. They depend on where it is: in a
# player's first two holes or more, in their last two or more, in the last hole of a game that can
# go on, or elsewhere.
_MEANINGS = {
    "early": ("missed", "zero"),
    "late": ("left", "missed"),
    "late dashes": ("missed", "left"),
    "last": ("to come",),
    "inner": ("missed", "zero"),
}
# Each one triples the readings to try.
_MOST_EXTRAS_TO_TRY = 2


class Reading(NamedTuple):
    """`signs` says whether each extra row is added, taken off or left out."""

    is_running: bool
    is_final: bool
    signs: tuple[int, ...]
    blanks: dict[str, str]


class Scores:
    """A game's cells, for these players. `extras` are the rows that may be part of the totals,
    such as handicaps. `blanks` says where each is, by its hole's index and its seat."""

    def __init__(
        self, game: GameRows, players: dict[int, str], rules: Rules, can_go_on: bool
    ) -> None:
        self.game, self.rules = game, rules
        self.columns, self.names = list(players), list(players.values())
        self.rows = [row for row in game.holes if any(row[at].text.strip(DASH) for at in players)]
        self._finder = Names(self.names)
        self.reader = EntryReader(rules, len(players))
        self.entries = [entries_in(row, players, self.reader) for row in self.rows]
        self.blanks = dict(self._find_blanks(can_go_on))
        self.extras = [
            row for row, totals_above in game.others if self._may_count(row, totals_above)
        ]
        headings = enumerate(game.table.header)
        self.roles = {role_of(cell.text): at for at, cell in headings if at not in players}
        self._closers = [self._closer(row, can_go_on and row is self.rows[-1]) for row in self.rows]

    def numbers_in(self, row: Cells) -> dict[int, int]:
        """By seat."""
        values = enumerate(row[at].value for at in self.columns)
        return {seat: int(value) for seat, value in values if value is not None}

    def _may_count(self, row: Cells, totals_above: int) -> bool:
        label = self.game.table.label(row).name
        is_below = totals_above == len(self.game.totals) > 0
        has_fractions = any((row[at].value or 0) % 1 for at in self.columns)
        return bool(_HANDICAP.fullmatch(label)) or not (
            is_below or has_fractions or is_figure(label)
        )

    def _closer(self, row: Cells, may_be_to_come: bool) -> int | None:
        closers = {seat for seat, at in enumerate(self.columns) if row[at].has_star}
        cell = row[self.roles[Role.CLOSER]] if Role.CLOSER in self.roles else TableCell()
        try:
            closers |= {self._finder.closer(cell.text)} if cell.text else set()
        except InputError as error:
            raise InputError(f"line {cell.line}: as the closer, {error}") from None
        if len(closers) > 1:
            raise InputError(f"line {row[0].line}: a * marks the closer, but this hole has two")
        is_open = not self.rules.closer.matters or (may_be_to_come and Role.CLOSER in self.roles)
        return max(closers, default=None if is_open else NOBODY)

    def _find_blanks(self, can_go_on: bool) -> Iterator[tuple[tuple[int, int], str]]:
        end = len(self.rows) - 1
        for seat in range(len(self.columns)):
            played = [index for index, hole in enumerate(self.entries) if hole.get(seat)]
            first, last = (played[0], played[-1]) if played else (0, -1)
            for index, hole in enumerate(self.entries):
                if index < first and first > 1:
                    yield (index, seat), "early"
                elif index > last and end - last > 1:
                    yield (index, seat), "late dashes" if seat in self.entries[end] else "late"
                elif not hole.get(seat):
                    yield (index, seat), "last" if can_go_on and index == end else "inner"

    def readings(self) -> Iterator[Reading]:
        """The usual one first."""
        places = sorted(set(self.blanks.values()))
        labels = [self.game.table.label(row).name for row in self.extras]
        signs = [[1, -1, 0] if _HANDICAP.fullmatch(label) else [0, 1, -1] for label in labels]
        tried = [each if at < _MOST_EXTRAS_TO_TRY else each[:1] for at, each in enumerate(signs)]
        blanks = [
            dict(zip(places, each, strict=True))
            for each in product(*map(_MEANINGS.__getitem__, places))
        ]
        return (
            Reading(*each)
            for each in product((False, True), (False, True), product(*tried), blanks)
        )

    def sheet(self, reading: Reading) -> Sheet:
        seats, holes = range(len(self.names)), [dict(each) for each in self.entries]
        so_far = [0 for _ in seats]
        for hole in holes if reading.is_running else []:
            for seat, entry in hole.items():
                if entry:
                    hole[seat], so_far[seat] = Entry(entry.score - so_far[seat]), entry.score
        last_holes: dict[int, int] = {}
        for (index, seat), place in self.blanks.items():
            match reading.blanks[place]:
                case "left":
                    last_holes.setdefault(seat, index)
                    holes[index].pop(seat, None)
                case "missed":
                    holes[index][seat] = None
                case "zero":
                    holes[index][seat] = Entry(0, is_final=self.rules.closer.matters)
        extras = list(zip(reading.signs, map(self.numbers_in, self.extras), strict=True))
        handicaps = [sum(sign * row.get(seat, 0) for sign, row in extras) for seat in seats]
        sheet = with_terms(
            Sheet(
                self.rules,
                tuple(map(Player, self.names)),
                tuple(map(SheetHole, holes, self._closers)),
            ),
            {"handicap": handicaps, "last_hole": list(map(last_holes.get, seats))},
        )
        if self.rows and Role.DEALER in self.roles:
            dealer = self._finder.find(self.rows[-1][self.roles[Role.DEALER]].name)
            sheet = sheet if dealer is None else replace(sheet, named_deal=Deal(len(holes), dealer))
        if reading.is_final or reading.is_running:
            no_resets = replace(self.rules, game=replace(self.rules.game, resets={}))
            return with_final_scores(replace(sheet, rules=no_resets))
        return sheet


def entries_in(row: Cells, players: dict[int, str], reader: EntryReader) -> dict[int, Entry | None]:
    """By seat, for those whose cells are not blank."""
    entries = {}
    for seat, (at, name) in enumerate(players.items()):
        try:
            if text := row[at].text:
                entries[seat] = reader.entry(text)
        except InputError as error:
            cause = "Write a total, a layout, or - for a missed hole."
            cause = as_sentence(str(error)) if text.split()[1:] else cause
            place = f"line {row[at].line}: {printable(name)}"
            raise InputError(f"{place}: {quoted(text)} is no score. {cause}") from None
    return entries
