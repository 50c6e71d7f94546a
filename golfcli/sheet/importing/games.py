"""The games in a table: which rows are their holes, and which are totals or something else."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from golfcli.engine.rules import MAX_HOLES
from golfcli.errors import InputError
from golfcli.notation.dates import date_in, day_in, spelled_out
from golfcli.notation.heading_words import Role, mentions, role_of
from golfcli.sheet.importing.cells import Cells, TableCell, filled, text_of
from golfcli.sheet.importing.tables import ScoreTable
from golfcli.words import quoted

_WHICH_GAME = re.compile(r"(?i)\b(game|week|night|evening|session)\b")
# These number the rows, whatever each of them is.
_NO_HOLES = ("", "id", "#", "no", "date")
_TOTALS = re.compile(r"(?i)(net|gross|final|adjusted|overall)( score)?|after handicap")
_FIGURES = re.compile(
    r"(?i)wins?|won|holes|best|worst|max|min|highest|lowest|rating|.*[ _]per[ _].*"
)
# With fewer holes above it, a row that equals their sum is too likely to be a hole itself.
_HOLES_BEFORE_A_BARE_TOTAL = 3


@dataclass
class GameRows:
    """Each row in `totals` comes with the number of holes above it. `others` are the remaining rows
    of numbers, each with the number of rows of totals above it."""

    table: ScoreTable
    titles: list[str]
    holes: list[Cells] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    totals: list[tuple[Cells, int]] = field(default_factory=list)
    others: list[tuple[Cells, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def column(self, at: int) -> list[TableCell]:
        return [row[at] for row in self.holes]

    def dates(self) -> list[str]:
        """Each hole's, from the column headed Date, or else the first that has any."""
        header = self.table.header
        for at in sorted(range(len(header)), key=lambda at: header[at].wording != "date"):
            if header[at].wording == "date":
                dates = [spelled_out(cell.text) for cell in self.column(at)]
            else:
                dates = [date_in(cell.text) if cell.is_words else "" for cell in self.column(at)]
            if any(dates):
                return dates
        return []

    def unnumbered_days(self) -> int:
        """How many days the rows are of, unless they are numbered as holes."""
        if self.numbers and self.table.labels is not None:
            words = f"{self.table.header[self.table.labels].text} {self.table.wording}"
            if not (_WHICH_GAME.search(words) or words.strip().lower() in _NO_HOLES):
                return 0
        return len(set(map(day_in, self.dates())) - {""})

    def has_begun(self) -> bool:
        return any(map(self.table.values, self.holes))

    def is_season(self) -> bool:
        """Whether each row is a game."""
        return self.unnumbered_days() == len(self.holes) > 0

    def final_totals(self) -> Cells | None:
        """The last row of totals, if it is of the whole game."""
        if not self.totals:
            return None
        row, above = self.totals[-1]
        is_part = re.search(r"(?i)sub|front|back|half", self.table.label(row).text)
        has_later_holes = above and any(map(self.table.values, self.holes[above:]))
        return None if is_part or has_later_holes else row


def is_figure(label: str) -> bool:
    """Whether a row's label is a usual word for something other than a hole, such as Par."""
    role = role_of(re.sub(r"\d", "", label))
    return role not in (None, Role.HOLE, Role.CARDS) or bool(_FIGURES.fullmatch(label))


def games_in(table: ScoreTable) -> list[GameRows]:
    first, *later = _Splitter(table).split()
    games = [first, *(each for each in later if Role.TOTAL not in map(role_of, each.titles))]
    for game in games:
        # The newest hole may have been first.
        if order := sorted(range(len(game.numbers)), key=game.numbers.__getitem__):
            game.holes, game.numbers = [game.holes[at] for at in order], sorted(game.numbers)
        for row, (before, number) in zip(game.holes[1:], pairwise(game.numbers), strict=False):
            if number != before + 1:
                label = table.label(row)
                raise InputError(
                    f"line {label.line}: expected hole {before + 1} or the totals, but found "
                    f"{quoted(label.name)}"
                )
    return games


class _Splitter:
    def __init__(self, table: ScoreTable) -> None:
        self._table = table
        self._rows = list(filter(filled, table.rows))
        self._values = [*map(table.values, self._rows), {}, {}]
        self._gaps = [*self._find_gaps(), True]
        self._games: list[GameRows] = []
        self._begin(table.titles)

    def _begin(self, titles: list[str]) -> None:
        self._game = GameRows(self._table, titles)
        self._games.append(self._game)
        self._numbers: set[int] = set()
        # Each column's sum over all the holes, and over those since the last totals.
        self._sums: list[defaultdict[int, float]] = [defaultdict(float), defaultdict(float)]

    def _find_gaps(self) -> list[bool]:
        """Whether each row follows a blank one, or has a new value in a column of games."""
        table = self._table
        places = [at for at, row in enumerate(table.rows) if filled(row)]
        gaps = [after > before + 1 for before, after in pairwise([-1, *places])]
        is_double_spaced = all(gaps[1:] if len(gaps) > 2 else gaps)
        gaps = [gap and not is_double_spaced for gap in gaps]
        for at, heading in enumerate(table.header):
            if _WHICH_GAME.fullmatch(heading.name) and table.wording is None:
                texts = [(index, row[at]) for index, row in enumerate(self._rows) if row[at].text]
                for (_, before), (index, cell) in pairwise(texts):
                    gaps[index] |= cell.text != before.text
        return gaps

    def split(self) -> list[GameRows]:
        titles: list[str] = []
        is_parted = False
        for index, row in enumerate(self._rows):
            is_parted |= self._gaps[index]
            if self._values[index] or self._table.number(row) is not None:
                self._sort(index, is_parted, titles)
                titles, is_parted = [], False
            else:
                is_parted |= bool(_WHICH_GAME.search(text_of(row)) or date_in(text_of(row)))
                (titles if is_parted else self._game.notes).append(text_of(row))
        self._game.notes += titles
        return self._games

    def _sort(self, index: int, is_parted: bool, titles: list[str]) -> None:
        row, game = self._rows[index], self._game
        label, number = self._table.label(row).name, self._table.number(row)
        is_score = label.lower() in ("score", "scores", "points")
        is_total = (
            mentions(label, Role.TOTAL) or _TOTALS.fullmatch(label) or (is_score and game.holes)
        )
        if number is not None:
            is_again = number in self._numbers and 1 in (number, game.numbers[-1])
            self._add_hole(index, number, titles, is_again)
            return
        if is_total or (not is_figure(label) and self._is_totals(index, label, is_parted)):
            game.totals.append((row, len(game.holes)))
            self._sums[1].clear()
        elif (is_figure(label) and not is_score) or self._is_odd(label, is_parted):
            game.others.append((row, len(game.totals)))
        else:
            number = game.numbers[-1] + 1 if game.numbers else None
            self._add_hole(index, number, titles, is_parted and bool(game.holes))
            return
        game.notes += titles

    def _add_hole(self, index: int, number: int | None, titles: list[str], is_first: bool) -> None:
        if is_first:
            self._begin([])
        if len(self._game.holes) >= MAX_HOLES and self._values[index]:
            raise InputError(f"it has too many holes: a game has {MAX_HOLES:,} at most")
        (self._game.notes if self._game.holes else self._game.titles).extend(titles)
        self._game.holes.append(self._rows[index])
        if number is not None:
            self._game.numbers.append(number)
            self._numbers.add(number)
        for sums in self._sums:
            for at, value in self._values[index].items():
                sums[at] += value

    def _is_odd(self, label: str, is_parted: bool) -> bool:
        """Whether a row is labelled otherwise than the holes are."""
        game = self._game
        if self._table.wording is not None:
            return bool(label) or is_parted or not game.holes
        if not label or not game.holes or date_in(label):
            return False
        first = self._table.label(game.holes[0]).text
        return not first or bool(date_in(first)) or (bool(game.totals) and not is_parted)

    def _is_totals(self, index: int, label: str, is_parted: bool) -> bool:
        """Whether an unlabelled row is the totals, judged by its numbers."""
        game, (values, next_hole, next_total) = self._game, self._values[index : index + 3]
        if not game.holes or date_in(label):
            return False
        stands_out = is_parted or bool(game.numbers) or self._is_odd(label, is_parted)
        # On paper, a total often follows every hole from the second on.
        goes_on = next_total and all(
            total == values.get(at, 0) + next_hole.get(at, 0) for at, total in next_total.items()
        )
        if not (stands_out or goes_on or len(game.holes) >= _HOLES_BEFORE_A_BARE_TOTAL):
            return False
        for sums in self._sums:
            rest = [at for at, value in values.items() if value != sums[at] or not value]
            # A running total, or a constant, may stand there again.
            is_same = all(values[at] in (sums[at], game.holes[-1][at].value) for at in rest)
            if is_same and len(values) - len(rest) > 1:
                return True
        if next_hole and not (
            self._gaps[index + 1] or self._table.label(self._rows[index + 1]).text
        ):
            return False
        # The last row may be totals with a slip in them, if it is above every hole.
        has_a_fit = any(value == self._sums[0][at] != 0 for at, value in values.items())
        highest = {at: max(cell.value or 0 for cell in game.column(at)) for at in values}
        is_high = all(
            value == self._sums[0][at] or value > highest[at] for at, value in values.items()
        )
        if stands_out:
            return has_a_fit or (is_high and not label and len(game.holes) > 1)
        return has_a_fit and is_high and not label
