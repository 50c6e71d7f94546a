"""Choosing the reading of a game that agrees with its totals. If several do, that is a doubt."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from golfcli.engine.rules import MAX_HOLES, GameRules
from golfcli.errors import InputError
from golfcli.notation.heading_words import Role
from golfcli.sheet.importing.answers import Answers, DoubtError
from golfcli.sheet.importing.cells import Cells
from golfcli.sheet.importing.readings import Reading, Scores
from golfcli.sheet.model import Sheet
from golfcli.sheet.tally import Tally, with_every_hole
from golfcli.words import listed, printable, quoted

_HOLES_THAT_SHOW_A_TREND = 5


class Judgement:
    """`sheet` is the game as it was read. A doubt that `answers` do not settle is raised."""

    def __init__(self, scores: Scores, answers: Answers) -> None:
        self._scores = scores
        self._totals_row = scores.game.final_totals() or []
        self._stated = scores.numbers_in(self._totals_row) if self._totals_row else {}
        self._proven = next(filter(self._fits, scores.readings() if self._stated else []), None)
        self._use(self._proven or next(scores.readings()))
        answered = self._reading if answers.for_many and self._proven else self._answered(answers)
        if answered != self._reading:
            self._use(answered)
        if scores.blanks and not answers.blanks:
            self._doubt_unexplained_blanks()
        if not self._proven:
            if not answers.cells and (doubt := self._doubt_of_the_cells()):
                raise DoubtError(doubt, "cells")
            self._refuse_unknown_rows()

    def _doubt_unexplained_blanks(self) -> None:
        """A blank is explained by a total that agrees, or if its player was not dealt in."""
        scores, tally = self._scores, Tally(with_every_hole(self.sheet))
        for (index, seat), place in scores.blanks.items():
            is_proven = self._proven and seat in self._stated
            if place == "inner" and not is_proven and seat in tally.seats_at(index + 1):
                line, name = scores.rows[index][scores.columns[seat]].line, scores.names[seat]
                problem = f"{printable(name)} has no score for hole {index + 1}"
                raise DoubtError(
                    f"line {line}: {problem}, which could mean 0 or a missed hole.", "blanks"
                )

    def _use(self, reading: Reading) -> None:
        self._reading, self.sheet = reading, self._scores.sheet(reading)
        self._totals = _totals(self.sheet, self._stated)

    def _fits(self, reading: Reading) -> bool:
        totals = _totals(self._scores.sheet(reading), self._stated)
        return all(totals[seat] == stated for seat, stated in self._stated.items())

    def _answered(self, answers: Answers) -> Reading:
        reading = self._reading
        if answers.cells and (not answers.for_many or self._doubt_of_the_cells()):
            reading = reading._replace(is_running=answers.cells == "running")
        if answers.blanks and ("inner" in reading.blanks or not answers.for_many):
            places = ["inner"] if "inner" in reading.blanks else reading.blanks
            return reading._replace(blanks=reading.blanks | dict.fromkeys(places, answers.blanks))
        return reading

    def _changes_who_leads(self, totals: list[int]) -> bool:
        here = [seat for seat, player in enumerate(self.sheet.players) if player.last_hole is None]
        lowest = [min(each[seat] for seat in here) for each in (totals, self._totals)]
        return any((totals[at] == lowest[0]) != (self._totals[at] == lowest[1]) for at in here)

    def _doubt_of_the_cells(self) -> str:
        """Why they may not be single holes' scores."""
        scores = self._scores
        if self._changes_who_leads([self._stated.get(*each) for each in enumerate(self._totals)]):
            return f"{'; '.join(self._wrong_totals())}. That changes who leads."
        seats = range(len(scores.names))
        columns = (
            [each.score for hole in scores.entries if (each := hole.get(at))] for at in seats
        )
        rises = ([after > before for before, after in pairwise(each)] for each in columns)
        is_rising = all(5 * sum(steps) >= 4 * len(steps) for steps in rises)
        if is_rising and len(scores.rows) >= _HOLES_THAT_SHOW_A_TREND:
            return "every column nearly always rises, so these may be running totals."
        if scores.game.unnumbered_days() > 1:
            return "its rows have several dates and no hole numbers, so they may not be one game."
        return ""

    def _refuse_unknown_rows(self) -> None:
        for row, sign in zip(self._scores.extras, self._reading.signs, strict=True):
            label, numbers = self._scores.game.table.label(row), self._scores.numbers_in(row)
            for way in () if sign else (1, -1):
                totals = [each + way * numbers.get(at, 0) for at, each in enumerate(self._totals)]
                if self._changes_who_leads(totals):
                    found = quoted(label.name) if label.text else "a row with no label"
                    raise InputError(
                        f"line {label.line}: found {found}, which is no hole and could change who "
                        "leads. Number it as a hole, or call it Handicap to add it, or Note."
                    )

    def notes(self) -> Iterator[str]:
        scores, reading = self._scores, self._reading
        source = "Its totals show" if reading == self._proven else "It is taken"
        has_stars = any(cell.has_star for row in scores.rows for cell in row)
        lacks_closers = scores.rules.closer.matters and Role.CLOSER not in scores.roles
        first = min(scores.game.numbers, default=1)
        facts = {
            f"{source} that the cells are running totals.": reading.is_running,
            f"{source} that the scores are final, so none is changed.": reading.is_final,
            f"{source} that blanks are zeros.": "zero" in reading.blanks.values(),
            "A * is read as marking the closer.": has_stars,
            "It does not say who closed, so no closer's rule is applied.": lacks_closers
            and not has_stars,
            f"Its first hole is numbered {first}.": first > 1,
        }
        yield from (fact for fact, holds in facts.items() if holds)
        if scores.game.notes:
            yield f"Not read: {listed(map(quoted, dict.fromkeys(scores.game.notes)))}."
        for row, _ in scores.game.others:
            sign = reading.signs[scores.extras.index(row)] if row in scores.extras else 0
            label = scores.game.table.label(row)
            which = f"The row {quoted(label.name)}" if label.text else f"Line {label.line}"
            yield f"{which} is {['passed over', 'added', 'taken off'][sign]}."

    def warnings(self) -> Iterator[str]:
        scores = self._scores
        yield from self._wrong_totals()
        yield from () if self._reading.is_running else self._wrong_subtotals()
        # With a closer's penalty in it, no score is impossible.
        for seat, name in enumerate([] if scores.rules.closer.matters else scores.names):
            for row, hole in zip(scores.rows, self.sheet.holes, strict=True):
                if doubt := scores.reader.doubt(hole.entries.get(seat)):
                    yield f"line {row[scores.columns[seat]].line}: {printable(name)}: {doubt}"
                    break

    def _wrong_totals(self) -> Iterator[str]:
        for seat, stated in self._stated.items():
            if stated != self._totals[seat]:
                yield self._wrong_total(self._totals_row, seat, self._totals[seat])

    def _wrong_subtotals(self) -> Iterator[str]:
        """One may be of all the holes above it, or of those since the last."""
        game, start = self._scores.game, 0
        values = ([int(cell.value or 0) for cell in game.column(at)] for at in self._scores.columns)
        sums = [[0, *accumulate(each)] for each in values]
        for row, above in game.totals[: -1 if self._totals_row else None]:
            for seat, stated in self._scores.numbers_in(row).items():
                if above and stated not in (
                    sums[seat][above],
                    sums[seat][above] - sums[seat][start],
                ):
                    yield self._wrong_total(row, seat, sums[seat][above])
            start = above

    def _wrong_total(self, row: Cells, seat: int, right: int) -> str:
        cell, name = row[self._scores.columns[seat]], self._scores.names[seat]
        stated = f"the total for {printable(name)} is {printable(cell.text)}"
        return f"line {cell.line}: {stated}, but the holes add up to {right}"


def _totals(sheet: Sheet, stated: dict[int, int]) -> list[int]:
    """Under teams, or where holes are counted, a file may still add up each player's own points.
    So these are the totals that are nearer to the `stated` ones."""
    game, sheets = sheet.rules.game, [sheet]
    if game.teams or game.count != "points":
        own = replace(sheet.rules, game=GameRules(holes=MAX_HOLES))
        sheets.insert(0, replace(sheet, rules=own))
    return max(
        map(_added_up, sheets), key=lambda each: sum(each[at] == stated[at] for at in stated)
    )


def _added_up(sheet: Sheet) -> list[int]:
    """With the entries of a last hole that is not complete, as a spreadsheet would add them."""
    tally = Tally(with_every_hole(sheet))
    later = [hole.entries for hole in sheet.holes[tally.holes_played :]]
    return [
        total + sum(entry.score for hole in later if (entry := hole.get(seat)))
        for seat, total in enumerate(tally.totals)
    ]
