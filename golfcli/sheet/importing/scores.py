"""What a game's cells mean. Each way to read them makes a sheet, and the file's totals choose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, pairwise, product
from typing import NamedTuple

from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.notation.headings import Role, role_of
from golfcli.notation.spreadsheet import DASH
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing.answers import Answers, DoubtError
from golfcli.sheet.importing.cells import Cell, Cells
from golfcli.sheet.importing.games import Game, is_figure
from golfcli.sheet.model import Deal, Entry, Player, Sheet, SheetHole
from golfcli.sheet.names import Names
from golfcli.sheet.tally import Tally, with_every_hole, with_final_scores
from golfcli.sheet.terms import with_terms
from golfcli.words import as_sentence, printable, quoted

_HANDICAP = re.compile(r"(?i)handicaps?|hcp")
_HOLES_THAT_SHOW_A_TREND = 5
_MOST_EXTRA_ROWS = 2
# Where a player's blanks are: in the first two holes or more, the last two or more, the last hole
# of a game that can go on, or anywhere else. At the end, dashes are a place of their own.
_EARLY, _LATE, _LATE_DASHES, _LAST, _INNER = "early", "late", "late dashes", "last", "inner"
# What each can mean, the usual meaning first.
_MEANINGS = {
    _INNER: ("missed", "zero"),
    _EARLY: ("missed", "zero"),
    _LATE: ("left", "missed"),
    _LATE_DASHES: ("missed", "left"),
    _LAST: ("to come",),
}


class _Reading(NamedTuple):
    """`signs` says whether each extra row, such as a handicap, is added, taken off or left out."""

    is_running: bool
    blanks: dict[str, str]
    signs: tuple[int, ...]
    is_final: bool


class ScoreReader:
    """`can_go_on` is for a game whose last hole may still lack entries."""

    def __init__(self, game: Game, players: dict[int, str], rules: Rules, can_go_on: bool) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._game, self._columns, self._names = game, list(players), list(players.values())
        self._blank = Sheet(rules, tuple(map(Player, self._names)))
        self._reader = EntryReader(rules, len(players))
        self._rows = [row for row in game.holes if any(row[at].text.strip(DASH) for at in players)]
        self._entries = [
            {
                seat: entry_in(row[at], name, self._reader)
                for seat, (at, name) in enumerate(players.items())
                if row[at].text
            }
            for row in self._rows
        ]
        self._roles = {
            role_of(cell.text): at for at, cell in enumerate(game.table.header) if at not in players
        }
        self._closers = self._read_closers(can_go_on)
        self._blanks = dict(self._find_blanks(can_go_on))
        totals = game.final_totals()
        self._stated = {} if totals is None else self._numbers(totals)
        self._extras = [
            (game.table.label(row), self._numbers(row))
            for row, totals_above in game.others
            if self._may_count(row, is_below=totals_above == len(game.totals) > 0)
        ]

    def _numbers(self, row: Cells) -> dict[int, int]:
        values = {seat: row[at].value for seat, at in enumerate(self._columns)}
        return {
            seat: int(value)
            for seat, value in values.items()
            if value is not None and not value % 1
        }

    def _may_count(self, row: Cells, is_below: bool) -> bool:
        label = self._game.table.label(row).name
        is_whole = not any((row[at].value or 0) % 1 for at in self._columns)
        may_count = _HANDICAP.fullmatch(label) or (
            is_whole and not is_below and not is_figure(label)
        )
        if not may_count:
            self.notes.append(f"The row {quoted(label)} is passed over.")
        return bool(may_count)

    def _read_closers(self, can_go_on: bool) -> list[int | None]:
        column, names, closers = self._roles.get(Role.CLOSER), Names(self._names), []
        for row in self._rows:
            stars = [seat for seat, at in enumerate(self._columns) if row[at].has_star]
            cell = Cell() if column is None else row[column]
            try:
                named = {*stars, *([names.closer(cell.text)] if cell.text else [])}
            except InputError as error:
                raise InputError(f"line {cell.line}: as the closer, {error}") from None
            if len(named) > 1:
                raise InputError(f"line {row[0].line}: a * marks the closer, but this hole has two")
            is_to_come = can_go_on and column is not None and row is self._rows[-1]
            closers.append(
                max(
                    named,
                    default=NOBODY if self._blank.rules.closer.matters and not is_to_come else None,
                )
            )
        if any(row[at].has_star for row in self._rows for at in self._columns):
            self.notes.append("A * is read as marking the closer.")
        elif column is None and self._blank.rules.closer.matters:
            self.notes.append("It does not say who closed, so no closer's rule is applied.")
        return closers

    def _find_blanks(self, can_go_on: bool) -> Iterator[tuple[tuple[int, int], str]]:
        """Where each blank or dash is, by its hole's index and its seat."""
        last = len(self._rows) - 1
        for seat in range(len(self._columns)):
            played = [index for index, hole in enumerate(self._entries) if hole.get(seat)]
            first, final = (played[0], played[-1]) if played else (0, -1)
            for index, hole in enumerate(self._entries):
                if index < first > 1:
                    yield (index, seat), _EARLY
                elif index > final < last - 1:
                    yield (index, seat), _LATE_DASHES if seat in self._entries[last] else _LATE
                elif not hole.get(seat):
                    yield (index, seat), _LAST if can_go_on and index == last else _INNER

    def sheet(self, answers: Answers) -> Sheet:
        readings = self._readings()
        usual = next(readings)
        fitting = (
            each
            for each in chain([usual], readings)
            if self._stated and not self._misfits(self._read(each))
        )
        fit = next(fitting, None)
        reading = self._answered(fit or usual, answers, is_proven=fit is not None)
        sheet = self._read(reading)
        if fit is None:
            self._refuse_doubts(sheet, reading, answers)
        self._explain(
            sheet, reading, "Its totals show that " if reading == fit else "It is read so that "
        )
        return sheet

    def _readings(self) -> Iterator[_Reading]:
        places = sorted(set(self._blanks.values()))
        signs: list[tuple[int, ...]] = [
            (1, -1, 0) if _HANDICAP.fullmatch(label.name) else (0, 1, -1)
            for label, _ in self._extras
        ]
        signs[_MOST_EXTRA_ROWS:] = [each[:1] for each in signs[_MOST_EXTRA_ROWS:]]
        for is_running, is_final, chosen, meanings in product(
            (False, True),
            (False, True),
            product(*signs),
            product(*(_MEANINGS[each] for each in places)),
        ):
            yield _Reading(is_running, dict(zip(places, meanings, strict=True)), chosen, is_final)

    def _answered(self, reading: _Reading, answers: Answers, is_proven: bool) -> _Reading:
        if answers.for_many and is_proven:
            return reading
        if answers.cells and (not answers.for_many or self._cells_doubt(self._read(reading))):
            reading = reading._replace(is_running=answers.cells == "running")
        if answers.blanks and (_INNER in reading.blanks or not answers.for_many):
            places = [_INNER] if _INNER in reading.blanks else list(reading.blanks)
            reading = reading._replace(
                blanks=reading.blanks | dict.fromkeys(places, answers.blanks)
            )
        return reading

    def _read(self, reading: _Reading) -> Sheet:
        holes = [dict(each) for each in self._entries]
        if reading.is_running:
            so_far = dict.fromkeys(range(len(self._columns)), 0)
            for hole in holes:
                for seat, entry in hole.items():
                    if entry:
                        hole[seat], so_far[seat] = Entry(entry.score - so_far[seat]), entry.score
        left: list[int | None] = [None] * len(self._columns)
        for (index, seat), place in reversed(self._blanks.items()):
            meaning = reading.blanks[place]
            if meaning == "left":
                left[seat] = index
                holes[index].pop(seat, None)
            elif meaning != "to come":
                holes[index][seat] = (
                    Entry(0, is_final=self._blank.rules.closer.matters)
                    if meaning == "zero"
                    else None
                )
        extras = [
            sum(
                sign * numbers.get(seat, 0)
                for sign, (_, numbers) in zip(reading.signs, self._extras, strict=True)
            )
            for seat in range(len(left))
        ]
        sheet = replace(self._blank, holes=tuple(map(SheetHole, holes, self._closers)))
        sheet = with_terms(sheet, {"handicap": extras, "last_hole": left})
        if self._rows and Role.DEALER in self._roles:
            dealer = Names(self._names).find(self._rows[-1][self._roles[Role.DEALER]].name)
            sheet = sheet if dealer is None else replace(sheet, named_deal=Deal(len(holes), dealer))
        if reading.is_final or reading.is_running:
            game = replace(sheet.rules.game, resets={})
            sheet = with_final_scores(replace(sheet, rules=replace(sheet.rules, game=game)))
        return sheet

    def _totals(self, sheet: Sheet) -> list[int]:
        """With the entries of a last hole that is not complete, as a spreadsheet would add them."""
        tally = Tally(with_every_hole(sheet))
        later = [hole.entries for hole in sheet.holes[tally.holes_played :]]
        return [
            total + sum(entry.score for hole in later if (entry := hole.get(seat)))
            for seat, total in enumerate(tally.totals)
        ]

    def _misfits(self, sheet: Sheet) -> list[str]:
        totals, row = self._totals(sheet), self._game.final_totals() or []
        return [
            self._misfit(row, seat, totals[seat])
            for seat, stated in self._stated.items()
            if stated != totals[seat]
        ]

    def _leaders(self, sheet: Sheet, totals: list[int]) -> list[int]:
        here = [seat for seat, player in enumerate(sheet.players) if player.last_hole is None]
        return [seat for seat in here if totals[seat] == min(totals[each] for each in here)]

    def _cells_doubt(self, sheet: Sheet) -> str:
        """Why the cells may not be single holes' scores."""
        totals = self._totals(sheet)
        stated = [self._stated.get(seat, total) for seat, total in enumerate(totals)]
        if self._leaders(sheet, stated) != self._leaders(sheet, totals):
            return f"{'; '.join(self._misfits(sheet))}. That changes who leads."
        steps = [
            [
                after.score > before.score
                for before, after in pairwise(
                    filter(None, (hole.get(seat) for hole in self._entries))
                )
            ]
            for seat in range(len(totals))
        ]
        if len(self._rows) >= _HOLES_THAT_SHOW_A_TREND and all(
            5 * sum(each) >= 4 * len(each) for each in steps
        ):
            return "every column nearly always rises, so these may be running totals."
        if self._game.unnumbered_days() > 1:
            return "its rows have several dates and no hole numbers, so they may not be one game."
        return ""

    def _refuse_doubts(self, sheet: Sheet, reading: _Reading, answers: Answers) -> None:
        for (index, seat), place in self._blanks.items():
            if place == _INNER and not answers.blanks:
                raise DoubtError(
                    f"line {self._rows[index][self._columns[seat]].line}: {printable(self._names[seat])} has no "
                    f"score for hole {index + 1}, which could mean 0 or a missed hole.",
                    "blanks",
                )
        if not answers.cells and (doubt := self._cells_doubt(sheet)):
            raise DoubtError(doubt, "cells")
        totals = self._totals(sheet)
        for (label, numbers), sign in zip(self._extras, reading.signs, strict=True):
            counted = (
                [total + way * numbers.get(seat, 0) for seat, total in enumerate(totals)]
                for way in (1, -1)
            )
            if not sign and any(
                self._leaders(sheet, each) != self._leaders(sheet, totals) for each in counted
            ):
                raise InputError(
                    f"line {label.line}: found {quoted(label.name) if label.text else 'a row with no label'}, which is no hole and could change who "
                    "leads. Give it a hole's number, or call it Handicap to add it or Note to leave it out."
                )

    def _explain(self, sheet: Sheet, reading: _Reading, how: str) -> None:
        facts = {
            "the cells are running totals": reading.is_running,
            "the scores are final, and no rule changes them": reading.is_final,
            "blanks are zeros": "zero" in reading.blanks.values(),
        }
        self.notes += [f"{how}{fact}." for fact in facts if facts[fact]]
        for (label, _), sign in zip(self._extras, reading.signs, strict=True):
            self.notes.append(
                f"The row {quoted(label.name)} is {('passed over', 'added', 'taken off')[sign]}."
            )
        if (first := min(self._game.numbers, default=1)) > 1:
            self.notes.append(f"Its first hole is numbered {first}.")
        self.warnings += self._misfits(sheet) + list(self._wrong_subtotals()) * (
            not reading.is_running
        )
        # A score may have the closer's penalty in it, if the table does not say who closed.
        if not sheet.rules.closer.matters:
            for seat, (at, name) in enumerate(zip(self._columns, self._names, strict=True)):
                doubts = (
                    (row[at].line, self._reader.doubt(hole.entries.get(seat)))
                    for row, hole in zip(self._rows, sheet.holes, strict=True)
                )
                self.warnings += [
                    f"line {line}: {printable(name)}: {doubt}" for line, doubt in doubts if doubt
                ][:1]

    def _wrong_subtotals(self) -> Iterator[str]:
        """One may be of all the holes above it, or of those since the last."""
        totals, start = self._game.totals[: -1 if self._stated else None], 0
        columns = [
            [0, *accumulate(cell.value or 0 for cell in self._game.column(at))]
            for at in self._columns
        ]
        for row, above in totals:
            for seat, stated in self._numbers(row).items():
                if stated not in (
                    columns[seat][above],
                    columns[seat][above] - columns[seat][start],
                ):
                    yield self._misfit(row, seat, int(columns[seat][above]))
            start = above

    def _misfit(self, row: Cells, seat: int, right: int) -> str:
        cell, name = row[self._columns[seat]], printable(self._names[seat])
        return f"line {cell.line}: the total for {name} is {cell.value:g}, but the holes add up to {right}"


def entry_in(cell: Cell, whose: str, reader: EntryReader) -> Entry | None:
    try:
        return reader.entry(cell.text)
    except InputError as error:
        is_one_word = len(cell.text.split()) == 1
        cause = (
            "Write a total, a layout, or - for a missed hole."
            if is_one_word
            else as_sentence(str(error))
        )
        problem = f"{quoted(cell.text)} is no score. {cause}"
        raise InputError(f"line {cell.line}: {printable(whose)}: {problem}") from None
