"""Fitting a typed layout to a rule set: its shape, its cards and the suits that matter."""

from collections.abc import Callable
from itertools import combinations
from typing import Final

from golfcli.engine.cards import GAP, GAP_NAME, JOKER, RANKS
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.errors import InputError, MisfitError
from golfcli.notation.cards import spoken
from golfcli.notation.rows import ambiguous_card
from golfcli.notation.typed import TypedLayout
from golfcli.words import counted, listed, printable, quoted


class Fitter:
    """Turns card names into a rule set's cards. A rank alone becomes any card of that rank."""

    def __init__(self, variant: Variant) -> None:
        self._variant: Final = variant
        self._name: Final = printable(variant.rules.name)
        self._rows: Final = variant.rules.layout.rows
        self._columns: Final = variant.rules.layout.columns
        self._cards: Final[dict[str, int]] = {}

    def fit(self, layout: TypedLayout) -> tuple[list[str], list[int]]:
        """The layout's names and cards, one for each cell."""
        names = layout.cards()
        if not self.has_shape(layout):
            names = self._with_removed_columns(layout)
        return names, [self._cards.get(name) or self.card(name) for name in names]

    def has_shape(self, layout: TypedLayout) -> bool:
        rows = layout.rows
        if len(rows) == 1:
            return len(rows[0]) == self._rows * self._columns
        for row in rows:
            if len(row) != self._columns:
                return False
        return len(rows) == self._rows

    def require_card(self, name: str) -> None:
        """Refuse a name as `card` does. One that has its suit is passed without the slow search."""
        if name == GAP_NAME or name not in self._variant.pack.by_name:
            self.card(name)

    def card(self, name: str) -> int:
        cards = self._variant.pack.called(name)
        if not cards or (name == GAP_NAME and not len(self._variant.removing_spots)):
            raise MisfitError(self._not_held(name))
        if len({self._traits(card) for card in cards}) > 1:
            raise InputError(
                f"the suit of the {spoken(name)} matters in {self._name}. "
                f"Write {listed(self._variant.pack.spell(cards), 'or')}."
            )
        self._cards[name] = cards[0]
        return cards[0]

    def _traits(self, card: int) -> str:
        variant = self._variant
        keys = {spot.pattern.index: spot.pattern.key[card] for spot in variant.spots}
        return str((variant.value[card], variant.wild[card], keys))

    def _not_held(self, name: str) -> str:
        pack = self._variant.pack
        if name == JOKER:
            return f"{self._name} has no jokers. To play with them, add --set deck.jokers=2."
        if name == GAP_NAME:
            return (
                f"'.' is a removed card, but {self._name} removes none. Write ? for a face-down "
                "card."
            )
        if pack.has_suits and name in ("0", "1", "11"):
            return ambiguous_card(name)
        ranks = RANKS if pack.has_suits else pack.ranks[:30]
        return f"{self._name} has no card {quoted(name)}. Its cards are {listed(ranks)}."

    def _with_removed_columns(self, layout: TypedLayout) -> list[str]:
        """Put back whole columns that were left out, if their places cannot change the score."""
        rows, width = layout.rows, len(layout.rows[0])
        is_narrow = len(rows) == self._rows and width < self._columns and len(rows) > 1
        removed = {spot.mask for spot in self._variant.removing_spots}
        removable = {c for c in range(self._columns) if self._variant.first_column << c in removed}
        if not is_narrow or not removable or any(len(row) != width for row in rows):
            raise MisfitError(self._wrong_shape(layout))
        scorer = Scorer(self._variant)
        results: dict[tuple[int, int], list[str]] = {}
        for gaps in combinations(sorted(removable, reverse=True), self._columns - width):
            names = [name for row in rows for name in _with_gaps(row, gaps)]
            points = scorer.score_cards(
                [GAP if name == GAP_NAME else self.card(name) for name in names]
            )
            results.setdefault((points, scorer.opponents), names)
        if len(results) != 1:
            raise InputError(
                "the score depends on where the removed columns were. Write . for each removed "
                "card."
            )
        return next(iter(results.values()))

    def _wrong_shape(self, layout: TypedLayout) -> str:
        widths = [len(row) for row in layout.rows]
        found = counted(sum(widths), "card")
        if len(widths) > 1:
            each = widths[0] if len(set(widths)) == 1 else listed(widths)
            found += f" in {len(widths)} rows of {each}"
        problem = (
            f"found {found}, but {self._name} wants {self._rows * self._columns}, "
            f"in {counted(self._rows, 'row')} of {self._columns}."
        )
        if layout.doubtful_name:
            problem += f" {quoted(layout.doubtful_name)} is not a card, so it was read as a name."
        if layout.has_empty_fields:
            problem += " A cell is empty: write ? for a face-down card."
        return problem


def _with_gaps(row: list[str], gaps: tuple[int, ...]) -> list[str]:
    row = list(row)
    for column in sorted(gaps):
        row.insert(column, GAP_NAME)
    return row


class CopyCounter:
    """Warns, once for each card, when more copies of it show than the deck holds."""

    def __init__(self, variant: Variant, warn: Callable[[str], None]) -> None:
        self._variant: Final = variant
        self._warn: Final = warn
        self._warned: Final[set[str]] = {"?", GAP_NAME}
        self._held: Final[dict[str, int]] = {}
        self._rank: Final[dict[str, str]] = {}
        for face in variant.pack.faces:
            for name in {face.name, face.rank}:
                self._held[name] = self._held.get(name, 0) + face.copies
                self._rank[name] = face.rank

    def check(self, names: list[str], packs: int) -> None:
        counts: dict[str, int] = {}
        for name in names:
            counts[name] = counts.get(name, 0) + 1
            rank = self._rank[name]
            if rank != name:
                counts[rank] = counts.get(rank, 0) + 1
        for name, count in counts.items():
            if count > 1 and count > self._held[name] * packs and name not in self._warned:
                self._warned.add(name)
                held = self._held[name] * packs
                self._warn(
                    f"{name} appears {count} times, but a deck of {counted(packs, 'pack')} has "
                    f"{held}"
                )
