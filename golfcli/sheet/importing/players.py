"""Telling a game's players from its other columns."""

from collections.abc import Iterable
from itertools import accumulate, permutations
from operator import add, sub
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.headings import Role, mentions, own_words, role_of
from golfcli.sheet.importing.answers import Answers, DoubtError
from golfcli.sheet.importing.cells import filled
from golfcli.sheet.importing.games import Game
from golfcli.sheet.model import MAX_NAMES
from golfcli.words import listed, name_key, printable, quoted, suggestion

# A column that follows from others over the first number of holes may be a coincidence. Over the
# second it is none.
_HOLES_FOR_A_DOUBT, _HOLES_FOR_PROOF = 3, 6
_CONSTANT = "a constant"


class Suspicion(NamedTuple):
    """What a column may be other than a player. It is empty for a player."""

    what: str = ""
    is_sure: bool = False


def choose_players(game: Game, answers: Answers) -> tuple[dict[int, str], dict[int, str]]:
    """The name in each player's column, and why each other column of numbers is left out."""
    header = game.table.header
    if answers.names:
        named = _named(game, answers)
        return named, {at: "" for at in _numeric(game) if at not in named}
    found = _Finder(game).suspicions
    for at, heading in enumerate(header):
        if heading.name in answers.ticks and (at in found or at == game.table.labels):
            found[at] = Suspicion() if answers.ticks[heading.name] else Suspicion("unticked", True)
    players = {
        at: header[at].player or header[at].name for at in sorted(found) if not found[at].what
    }
    possible = [header[at].name for at in sorted(found) if at in players or not found[at].is_sure]
    for at, (what, is_sure) in found.items():
        if what and not is_sure:
            heading, line = header[at].name, filled(game.column(at))[0].line
            doubt = f"{quoted(heading)} could be a player, or {what}."
            nameless = f"line {line}: there is a score with no name above it."
            raise DoubtError(doubt if heading else nameless, "names", heading, possible)
    return players, {at: each.what.strip() for at, each in found.items() if each.what}


def _numeric(game: Game) -> list[int]:
    columns = (at for at in range(len(game.table.header)) if at != game.table.labels)
    return [at for at in columns if any(cell.is_score for cell in game.column(at))]


def _named(game: Game, answers: Answers) -> dict[int, str]:
    """Ann's column is headed Ann, or else "Ann score", or else has her name in its heading."""
    headings, named = {at: cell for at, cell in enumerate(game.table.header) if cell.text}, {}
    for name in answers.names:
        exact = [
            at
            for at, cell in headings.items()
            if name_key(name) in map(name_key, (cell.name, cell.player))
        ]
        worded = [
            at for at, cell in headings.items() if own_words(cell.name) == own_words(name) != set()
        ]
        if len(exact) > 1:
            raise InputError(
                f"{quoted(name)} stands in it twice. Each player needs one column or row."
            )
        if exact or worded:
            at = (exact or worded)[0]
            if not answers.for_many or at in _numeric(game):
                named[at] = (headings[at].player or headings[at].name) if exact else name
        elif not answers.for_many:
            held = [cell.name for cell in headings.values()]
            raise InputError(
                f"it has no scores for {quoted(name)}.{suggestion(name, held)} It has "
                f"{printable(listed(held))}."
            )
    return named


class _Finder:
    def __init__(self, game: Game) -> None:
        self._game, self._header = game, game.table.header
        rows = [row for row in game.holes if game.table.values(row)]
        self._values = {at: [row[at].value for row in rows] for at in _numeric(game)}
        self.suspicions: dict[int, Suspicion] = {}
        for at, heading in enumerate(self._header):
            if at in self._values:
                self.suspicions[at] = self._by_heading(at) or self._by_content(at)
            elif heading.player and at != game.table.labels and not filled(game.column(at)):
                # Somebody who has no score yet is a player only while the game has just begun.
                self.suspicions[at] = Suspicion("empty" * (len(rows) > 1), True)
        self._ask_the_totals()
        self._keep_two_players()

    def _possible(self) -> list[int]:
        return [
            at
            for at in self._values
            if at in self.suspicions
            and not (self.suspicions[at].what and self.suspicions[at].is_sure)
        ]

    def _by_heading(self, at: int) -> Suspicion | None:
        heading, cells = self._header[at], filled(self._game.column(at))
        words = own_words(heading.name)
        others = [own_words(each.player) for each in self._header if each.player != heading.player]
        if heading.text and (
            not heading.player or (words in filter(None, others) and mentions(heading.name, *Role))
        ):
            return Suspicion(" ", True)
        marks = [cell.marks[0] for cell in cells]
        if 2 * marks.count("") < len(marks):
            return Suspicion(max(marks), True)
        whole = sum(cell.is_score and not (cell.value or 0) % 1 for cell in cells)
        if 2 * whole < len(cells):
            return Suspicion("no scores", not whole or all(cell.is_score for cell in cells))
        # "Ann bonus" is doubtful, where "Ann Marie" is a name.
        if (
            any(each and each < words for each in others)
            and heading.name.split()[-1].islower()
            and not heading.name.islower()
        ):
            return Suspicion("some other figure")
        return None

    def _by_content(self, at: int) -> Suspicion:
        values = self._values[at]
        known = [value for value in values if value is not None]
        what = self._derivation(at) if len(known) >= _HOLES_FOR_A_DOUBT else ""
        if what and any(known):
            return Suspicion(what, len(known) >= _HOLES_FOR_PROOF)
        is_ahead = not self._possible()
        if not self._header[at].text:
            return Suspicion("no name", is_ahead and len(self._values) > 2)
        if what:
            return Suspicion("a column of zeros")
        if is_ahead and not self._game.numbers and values == [1, 2][: len(values)]:
            return Suspicion("the holes' numbers")
        later = (each for each in self._values if each > at and len(known) >= _HOLES_FOR_A_DOUBT)
        return Suspicion(
            "a running total" * any(self._fits(at, self._running(each)) for each in later)
        )

    def _derivation(self, at: int) -> str:
        if len(set(self._values[at]) - {None}) == 1:
            return _CONSTANT
        if any(self._fits(at, self._running(each)) for each in self._values if each < at):
            return "a running total"
        players = [self._filled_in(each) for each in self._possible()[: MAX_NAMES + 1]]
        if len(players) > 1 and self._fits(at, map(sum, zip(*players, strict=True))):
            return "a sum"
        for one, other in permutations(players, 2):
            if self._fits(at, map(add, one, other)):
                return "a sum"
            if self._fits(at, map(sub, one, other)) or self._fits(
                at, map(abs, map(sub, one, other))
            ):
                return "a difference"
        return ""

    def _filled_in(self, at: int) -> list[float]:
        return [value or 0 for value in self._values[at]]

    def _running(self, at: int) -> Iterable[float]:
        return accumulate(value or 0 for value in self._values[at])

    def _fits(self, at: int, expected: Iterable[float]) -> bool:
        return all(
            value in (None, each) for value, each in zip(self._values[at], expected, strict=True)
        )

    def _ask_the_totals(self) -> None:
        """A column of each hole's sum may leave one column out, and so may the row of totals."""
        possible = self._possible()
        sums = [sum(each) for each in zip(*map(self._filled_in, possible), strict=True)]
        for total in (at for at in self._values if role_of(self._header[at].text) is Role.TOTAL):
            rest = list(map(sub, sums, self._filled_in(total)))
            for at in possible:
                if any(self._values[at]) and (not any(rest) or self._filled_in(at) == rest):
                    self.suspicions[at] = Suspicion("not in the total" * any(rest), True)
        row = self._game.final_totals()
        for at in possible:
            is_left_out = row and not row[at].text and len(self._game.table.values(row)) > 1
            if is_left_out and self._values[at][-1] is not None:
                what = self.suspicions[at].what
                self.suspicions[at] = Suspicion(
                    what or "some other figure, as it has no total", bool(what)
                )

    def _keep_two_players(self) -> None:
        players = [at for at, each in self.suspicions.items() if not each.what]
        spare = [
            at
            for at in self._values
            if self.suspicions[at].what.strip() and self._header[at].player
        ]
        if len(players) < 2:
            # What follows from two other columns is the last to be taken for a player.
            plain = [
                at for at in spare if self.suspicions[at].what not in ("a sum", "a difference")
            ]
            needed = next((each for each in (plain, spare) if len(players + each) == 2), [])
            for at in needed or spare:
                self.suspicions[at] = Suspicion("" if needed else self.suspicions[at].what)
