"""Fitting a typed layout to a rule set: its shape, its cards and the suits that matter."""

from itertools import combinations
from typing import Final

from golfcli.engine.cards import GAP, GAP_NAME, JOKER, RANKS
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.errors import InputError, MisfitError
from golfcli.notation.cards import spoken
from golfcli.notation.rows import ambiguous_card
from golfcli.notation.typed import TypedLayout, is_dealt_grid, is_in_cell_order
from golfcli.words import counted, listed, printable, quoted


class Fitter:
    """Turns card names into a rule set's cards. A rank alone becomes any card of that rank.

    For cards `in_play`, a suit matters also where it changes what may be done with the card.
    """

    def __init__(self, variant: Variant, in_play: bool = False) -> None:
        self._in_play: Final = in_play
        self._resizes: Final = variant.rules.resizes_layouts
        self._variant: Final = variant
        self._name: Final = printable(variant.rules.name)
        self._grid: Final = variant.rules.layout
        self._rows: Final = variant.rules.layout.rows
        self._columns: Final = variant.rules.layout.columns
        self._cards: Final[dict[str, int]] = {}

    def fit(self, layout: TypedLayout, any_size: bool = True) -> tuple[list[str], list[int]]:
        """The layout's names and cards, one for each cell. Any size needs rules that allow it."""
        names = layout.cards()
        if self._resizes and any_size:
            self._require_known_cells(layout)
        elif not self.has_shape(layout):
            names = self._with_removed_columns(layout)
        return names, [self._cards.get(name) or self.card(name) for name in names]

    def _require_known_cells(self, layout: TypedLayout) -> None:
        rules, count = self._variant.rules, len(layout.cards())
        if count > (most := rules.layout.max_cards):
            raise MisfitError(f"found {count} cards, but a layout has {most} at most.")
        if not is_in_cell_order(layout.rows, rules.layout) and any(
            set(pattern.shape) - {"any", "layout"} for pattern in rules.patterns.values()
        ):
            raise MisfitError(f"{self._wrong_shape(layout)} Write . for each gap.")

    def is_complete(self, layout: TypedLayout) -> bool:
        """Whether no further row can belong to it."""
        is_ragged = any(len(row) != self._columns for row in layout.rows)
        return self.has_shape(layout) or (self._resizes and is_ragged)

    def has_shape(self, layout: TypedLayout) -> bool:
        return is_dealt_grid(layout.rows, self._grid)

    def require_card(self, name: str) -> None:
        """Refuse a name as `card` does. One that has its suit is passed without the slow search."""
        if name == GAP_NAME or name not in self._variant.pack.by_name:
            self.card(name)

    def card(self, name: str) -> int:
        cards = self._variant.pack.called(name)
        if not cards or (name == GAP_NAME and not self._variant.has_gaps):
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
        procedure = variant.procedure
        uses = procedure.power_of, procedure.barred_from_taking, procedure.is_redrawn
        in_play = [table[card] for table in uses] if self._in_play else []
        return str((variant.value[card], variant.wild[card], keys, in_play))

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
            problem += " A place is empty: write ? for a face-down card."
        return problem


def _with_gaps(row: list[str], gaps: tuple[int, ...]) -> list[str]:
    row = list(row)
    for column in sorted(gaps):
        row.insert(column, GAP_NAME)
    return row
