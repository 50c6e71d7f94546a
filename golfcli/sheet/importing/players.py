"""Telling a game's players from its other columns."""

from collections.abc import Iterable
from itertools import accumulate, permutations
from operator import add, sub

from golfcli.errors import InputError
from golfcli.notation.heading_words import Role, mentions, own_words, role_of
from golfcli.sheet.importing.answers import Answers, DoubtError
from golfcli.sheet.importing.cells import filled, scores_in
from golfcli.sheet.importing.games import GameRows
from golfcli.sheet.model import MAX_NAMES
from golfcli.words import listed, name_key, printable, quoted, suggestion

# If a column can be computed from others over 3 holes, that may be a coincidence, so golf asks.
# Over 6 holes it is taken as derived.
_HOLES_FOR_A_DOUBT, _HOLES_FOR_PROOF = 3, 6


class Columns:
    """`players` has each one's name, by column. `left_out` has each other column of numbers, with
    the reason unless its heading gives that. A doubt that `answers` do not settle is raised."""

    def __init__(self, game: GameRows, answers: Answers) -> None:
        self._game, self._header = game, game.table.header
        rows = list(filter(game.table.values, game.holes))
        others = [at for at in range(len(self._header)) if at != game.table.labels]
        self._values = {
            at: [row[at].value for row in rows] for at in others if scores_in(game.column(at))
        }
        self.left_out: dict[int, str] = {}
        self._doubts: dict[int, str] = {}
        # A player's scores may begin 1, 2, 3, so a column that counts is still offered as a
        # possible player.
        labels = game.table.labels
        is_named = labels is not None and self._header[labels].player and game.numbers
        if answers.names:
            self.players = dict(
                filter(None, (self._named(name, answers) for name in answers.names))
            )
            self.left_out = dict.fromkeys(self._values.keys() - self.players.keys(), "")
            return
        # Somebody who has no score yet is a player only while the game has just begun.
        empty = [at for at in others if self._header[at].player and not filled(game.column(at))]
        self._candidates: list[int] = []
        if labels is not None and is_named:
            self.left_out[labels] = "the holes"
        for at in self._values:
            self._examine(at)
        self._ask_the_totals()
        self._candidates = sorted(self._candidates + empty * (len(rows) < 2))
        self.left_out |= dict.fromkeys(empty * (len(rows) > 1), "empty")
        named = (at for at in others if self._header[at].player and at not in self._values)
        self.left_out |= {at: "no scores" for at in named if at not in empty}
        self._keep_two_players()
        for at in *self._candidates, *self.left_out:
            is_player = answers.ticks.get(self._header[at].name)
            if is_player is not None:
                self._settle(at, None if is_player else "unticked")
        self.players = {
            at: self._header[at].player or self._header[at].name for at in self._candidates
        }
        for at, what in self._doubts.items():
            heading, line = self._header[at].name, filled(game.column(at))[0].line
            doubt = f"{quoted(heading)} could be a player, or {what}."
            nameless = f"line {line}: there is a score with no name above it."
            raise DoubtError(
                doubt if heading else nameless, "names", heading, [*self.players.values()]
            )

    def _named(self, name: str, answers: Answers) -> tuple[int, str] | None:
        """Ann's column is headed Ann or "Ann score", or else has her name in its heading."""
        headings = {at: cell for at, cell in enumerate(self._header) if cell.text}
        exact = [
            (at, cell.player or cell.name)
            for at, cell in headings.items()
            if name_key(name) in (name_key(cell.name), name_key(cell.player))
        ]
        if exact[1:]:
            raise InputError(
                f"{quoted(name)} stands in it twice. Each player needs one column or row."
            )
        worded = [
            (at, name)
            for at, cell in headings.items()
            if own_words(cell.name) == own_words(name) != set()
        ]
        if answers.for_many:
            return next(
                (each for each in exact + worded if scores_in(self._game.column(each[0]))), None
            )
        if not exact + worded:
            held = [cell.name for cell in headings.values()]
            hint, has = suggestion(name, held), printable(listed(held))
            raise InputError(f"it has no scores for {quoted(name)}.{hint} It has {has}.")
        return (exact + worded)[0]

    def _settle(self, at: int, why_not: str | None) -> None:
        """Leave a column out for a reason, or with no reason make it a player."""
        self._doubts.pop(at, None)
        self.left_out.pop(at, None)
        self._candidates = sorted({*self._candidates, at} - {at if why_not is not None else None})
        if why_not is not None:
            self.left_out[at] = why_not

    def _examine(self, at: int) -> None:
        heading, cells = self._header[at], filled(self._game.column(at))
        words, marks = own_words(heading.name), [cell.marks[0] for cell in cells]
        names = [
            own_words(each.player)
            for each in self._header
            if each.player not in ("", heading.player)
        ]
        whole = sum(cell.is_score and not (cell.value or 0) % 1 for cell in cells)
        known = [value for value in self._values[at] if value is not None]
        derived = self._derivation(at) if len(known) >= _HOLES_FOR_A_DOUBT else ""
        is_first = not self._candidates
        if heading.text and (
            not heading.player or (words in names and mentions(heading.name, *Role))
        ):
            self.left_out[at] = ""
        elif 2 * marks.count("") < len(marks):
            self.left_out[at] = max(marks)
        elif 2 * whole < len(cells) and (not whole or scores_in(cells) == len(cells)):
            self.left_out[at] = "fractions"
        elif derived and any(known) and len(known) >= _HOLES_FOR_PROOF:
            self.left_out[at] = derived
        elif not heading.text and is_first and len(self._values) > 2:
            self.left_out[at] = "no name"
        else:
            self._candidates.append(at)
            # "Ann bonus" is doubtful, where "Ann Marie" is a name.
            is_about_another = (
                any(set() < each < words for each in names) and not heading.name.istitle()
            )
            later = (
                each for each in self._values if each > at and len(known) >= _HOLES_FOR_A_DOUBT
            )
            doubts = {
                derived if any(known) else "a column of zeros": derived,
                "some other figure": is_about_another or 2 * whole < len(cells) or not heading.text,
                "the holes' numbers": is_first
                and not self._game.numbers
                and known in ([1], [1, 2]),
                "a running total": any(
                    self._fits(at, accumulate(self._numbers(each))) for each in later
                ),
            }
            if any(doubts.values()):
                self._doubts[at] = next(filter(doubts.get, doubts))

    def _derivation(self, at: int) -> str:
        if len(set(self._values[at]) - {None}) == 1:
            return "a constant"
        if any(
            self._fits(at, accumulate(self._numbers(each))) for each in self._values if each < at
        ):
            return "a running total of another"
        players = [list(self._numbers(each)) for each in self._candidates]
        if players[1:] and self._fits(at, map(sum, zip(*players, strict=True))):
            return "a sum"
        # For speed, first try the hole with this column's largest number, where nearly every pair
        # fails.
        sizes = list(map(abs, self._numbers(at)))
        hole = sizes.index(max(sizes))
        for pair in permutations(players[:MAX_NAMES], 2):
            if sizes[hole] in (
                abs(pair[0][hole] + pair[1][hole]),
                abs(pair[0][hole] - pair[1][hole]),
            ):
                if self._fits(at, map(add, *pair)):
                    return "a sum"
                if self._fits(at, map(sub, *pair)) or self._fits(at, map(abs, map(sub, *pair))):
                    return "a difference"
        return ""

    def _numbers(self, at: int) -> Iterable[float]:
        return (value or 0 for value in self._values[at])

    def _fits(self, at: int, expected: Iterable[float]) -> bool:
        pairs = zip(self._values[at], expected, strict=True)
        return all(value in (None, each) for value, each in pairs)

    def _ask_the_totals(self) -> None:
        """Use the totals as evidence: a column of row sums shows which columns it adds, and the row
        of totals may leave out one that is no player."""
        candidates = [at for at in self._candidates if any(self._values[at])]
        sums = list(map(sum, zip(*map(self._numbers, candidates), strict=True)))
        for total in (at for at in self._values if role_of(self._header[at].text) is Role.TOTAL):
            rest = list(map(sub, sums, self._numbers(total)))
            for at in candidates:
                if self._header[at].text and (not any(rest) or list(self._numbers(at)) == rest):
                    self._settle(at, "not in the total" if any(rest) else None)
        row = self._game.final_totals()
        for at in self._candidates if row and len(self._game.table.values(row)) > 1 else []:
            if row and not row[at].text and self._values[at][-1] is not None:
                if at in self._doubts:
                    self._settle(at, self._doubts[at])
                else:
                    self._doubts[at] = "some other figure, as it has no total"

    def _keep_two_players(self) -> None:
        sure = [at for at in self._candidates if at not in self._doubts]
        reasons = self.left_out | self._doubts
        spare = [at for at in self._values if reasons.get(at) and self._header[at].player]
        # What follows from two other columns is the last to be taken for a player.
        plain = [at for at in spare if reasons[at] not in ("a sum", "a difference")]
        needed = next((each for each in (plain, spare) if len(sure + each) == 2), [])
        for at in (needed or spare) if len(sure) < 2 else []:
            self._settle(at, None)
            if not needed:
                self._doubts[at] = reasons[at]
