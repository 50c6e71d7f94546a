"""Telling a table's players from its other columns.

A column is passed over on evidence, counted in holes: those that fit some formula, and a few more
for a heading such as "Par" or "Ann total".
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.headings import Role, mentions, own_words, role_of
from golfcli.sheet.importing.cells import Cells, filled, scores_in
from golfcli.sheet.importing.formulas import CONSTANT, COUNTER, SURE, UNCLEAR, Fit, best_fit
from golfcli.words import quoted

NAME_THEM = "Name the players after the file to choose them."
_NEVER_PLAYERS = (Role.CLOSER, Role.DEALER, Role.NAME, Role.REMARK, Role.HOLE)
# Asks whether something is so. None where nobody can be asked.
Ask = Callable[[str], bool] | None


class _Suspicion(NamedTuple):
    fit: Fit
    from_heading: int

    @property
    def evidence(self) -> int:
        return self.fit.evidence + self.from_heading

    @property
    def is_by_content_alone(self) -> bool:
        return self.from_heading < UNCLEAR

    @property
    def weight(self) -> tuple[bool, int]:
        """A column that others determine is the last to be taken for a player."""
        return self.evidence >= UNCLEAR and self.fit.is_derived, self.evidence


class PlayerFinder:
    """`reasons` says why a column is passed over, where its heading does not."""

    def __init__(self, header: Cells, holes: Sequence[Cells], hole_column: int | None) -> None:
        self.reasons: dict[int, str] = {}
        self.doubts: list[str] = []
        self._names = [cell.name for cell in header]
        self._hole_column = hole_column
        self._cells = [[row[at] for row in holes] for at in range(len(header))]
        self._holes_played = sum(scores_in(row) > 1 for row in holes)

    def find(self, ask: Ask) -> list[int]:
        suspicions = self._suspicions()
        players = {at for at, each in suspicions.items() if each.evidence < UNCLEAR}
        # Content alone never leaves fewer than two players. The least suspect come back.
        weights = sorted(each.weight for each in suspicions.values() if each.is_by_content_alone)
        for at, suspicion in suspicions.items():
            is_needed = suspicion.is_by_content_alone and suspicion.weight <= max(weights[:2])
            if at in players or is_needed or self._is_player(at, suspicion, ask):
                players.add(at)
            else:
                self._pass_over(at, suspicion.fit)
        return sorted(players)

    def _suspicions(self) -> dict[int, _Suspicion]:
        """Of columns that determine one another, the last is taken for the derived one."""
        numeric = list(filter(self._is_numeric, range(len(self._names))))
        suspicions: dict[int, _Suspicion] = {}
        for place, at in enumerate(numeric):
            players = [each for each in suspicions if suspicions[each].evidence < UNCLEAR]
            sources = [
                each
                for each, found in suspicions.items()
                if each in players or (found.is_by_content_alone and not found.fit.is_derived)
            ]
            from_heading = _evidence_in(self._names[at], [self._names[each] for each in players])
            fit = self._fit(at, players, sources, numeric[place + 1 :], from_heading)
            suspicions[at] = _Suspicion(fit, from_heading)
        return suspicions

    def _is_numeric(self, at: int) -> bool:
        heading, cells = self._names[at], filled(self._cells[at])
        if at == self._hole_column or role_of(heading) in _NEVER_PLAYERS or not (heading or cells):
            return False
        if 3 * scores_in(cells) < len(cells):
            self.reasons[at] = "no scores"
        return at not in self.reasons

    def _fit(
        self, at: int, players: list[int], sources: list[int], later: list[int], from_heading: int
    ) -> Fit:
        cells, has_counter = self._cells[at], self._hole_column is not None
        if not filled(cells):
            return Fit("empty", SURE if self._holes_played > 1 else 0)
        is_first = not sources and not has_counter
        fit = best_fit(
            cells,
            [self._cells[each] for each in sources],
            [self._cells[each] for each in later],
            tolerance=1 if from_heading >= UNCLEAR else 2 if is_first else 3,
        )
        if fit.kind == COUNTER:
            # A table has one counter, and it comes first.
            return fit._replace(evidence=fit.evidence + is_first - has_counter - len(fit.slips))
        if fit.kind == CONSTANT and not from_heading:
            before, after = (sum(map(self._varies, each)) for each in (players, later))
            # Players often score the same twice, but a 1 before them all may number the game.
            is_twice = len(cells) == 2 and not (cells[0].value == 1 and not before and after > 1)
            is_between_players = before > 0 and after > 0 and fit.evidence == SURE
            return fit._replace(evidence=fit.evidence - (is_twice or is_between_players))
        return fit

    def _varies(self, at: int) -> bool:
        return len({cell.value for cell in self._cells[at]}) > 1

    def _is_player(self, at: int, suspicion: _Suspicion, ask: Ask) -> bool:
        heading, kind = self._names[at], suspicion.fit.kind
        if not heading and not kind:
            line = filled(self._cells[at])[0].line
            raise InputError(f"line {line}: there is a score with no name for it. {NAME_THEM}")
        # Now and then a real player scores the same three times, so that is worth a question too.
        is_worth_asking = ask and kind == CONSTANT and suspicion.fit.evidence == suspicion.evidence
        if not heading or suspicion.evidence >= SURE + bool(is_worth_asking):
            return False
        doubt = f"{quoted(heading)} could be a player, or {kind or 'some other figure'}."
        if ask is None:
            raise InputError(f"{doubt} {NAME_THEM}")
        return ask(f"{doubt} Is it a player?")

    def _pass_over(self, at: int, fit: Fit) -> None:
        self.reasons[at] = fit.kind
        for cell, expected in fit.slips[:1]:
            self.doubts.append(
                f"line {cell.line}: {quoted(self._names[at])} has {quoted(cell.text)}, where "
                f"{fit.kind} would have {expected:g}"
            )


def _evidence_in(heading: str, players: Sequence[str]) -> int:
    """How much a heading says against a player, given the players before it."""
    role, words = role_of(heading), own_words(heading)
    others = [own_words(name) for name in players if name.casefold() != heading.casefold()]
    if role is Role.TOTAL or (words and words in others and mentions(heading, *Role)):
        return SURE
    # "Ann bonus" is doubtful, where "Ann Marie" is a name.
    names_a_player = any(each and each < words for each in others)
    is_about_a_player = names_a_player and heading.split()[-1].islower()
    if role or not heading or mentions(heading, Role.TOTAL) or is_about_a_player:
        return UNCLEAR
    return int(names_a_player)
