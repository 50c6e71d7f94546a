"""One player's entry for a hole: a total, a sum, a layout, or a dash."""

import re
from collections.abc import Callable
from functools import cached_property

from golfcli.engine.cards import HIDDEN
from golfcli.engine.rules import Rules
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.card_warnings import CardWarnings
from golfcli.notation.cards import plain_text
from golfcli.notation.changes import MAX_SCORE, NUMBER
from golfcli.notation.fitting import Fitter
from golfcli.notation.named_cards import mark_names
from golfcli.notation.quick_rows import read_cells
from golfcli.notation.rows import NotCardsError
from golfcli.notation.spreadsheet import DASH
from golfcli.notation.typed import TypedLayout
from golfcli.sheet.model import Entry
from golfcli.words import printable, quoted

SUM = rf"{NUMBER}(?:[+-]+\d{{1,7}})*"
_TOTAL = re.compile(
    rf"=?({SUM})(?:[.,]0+)?(?: ?(?:pts?|points?))?(?: +gives +({NUMBER}))?( +final)?", re.IGNORECASE
)


class EntryReader:
    def __init__(
        self, rules: Rules, players: int, warn: Callable[[str], None] = lambda text: None
    ) -> None:
        self._rules = rules
        self._players = players
        self._warn = warn

    # Most sheets have only totals, and need none of these.

    @cached_property
    def _variant(self) -> Variant:
        return Variant(self._rules)

    @cached_property
    def _fitter(self) -> Fitter:
        return Fitter(self._variant)

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self._variant)

    @cached_property
    def _bounds(self) -> tuple[int, int]:
        return score_bounds(self._variant, self._players)

    def entry(self, text: str, any_size: bool = True) -> Entry | None:
        """None is a missed hole. `any_size` is false where a short layout could be totals."""
        text = plain_text(text).strip()
        if text == DASH:
            return None
        found = _TOTAL.fullmatch(text)
        if found and not (text.count("-") > 1 and self.is_layout(text)):
            terms = re.findall(r"([+-]*)(\d+)", found[1])
            total = sum(int(digits) * (-1) ** signs.count("-") for signs, digits in terms)
            if abs(total) > MAX_SCORE:
                raise InputError(f"a score is {MAX_SCORE:,} at most")
            if len(terms) > 2 and "+" not in text:
                self._warn(f"{quoted(text)} is taken as a sum, {total}, and not as cards")
            return Entry(total, int(found[2] or 0), is_final=bool(found[3]))
        names, cards = self._layout(text, any_size)
        if HIDDEN in cards:
            raise InputError("a hole is scored with every card face up, so ? cannot be entered")
        CardWarnings(self._variant, self._warn).check(
            names, self._rules.deck.packs_for(self._players)
        )
        scorer, width = self._scorer, self._rules.layout.columns
        rows = (" ".join(names[start : start + width]) for start in range(0, len(names), width))
        return Entry(scorer.score_cards(cards), scorer.opponents, " / ".join(rows), scorer.sweep())

    def doubt(self, entry: Entry | None) -> str:
        """Why no layout could have scored this total, if none could."""
        lowest, highest = self._bounds
        if entry is None or entry.is_final or lowest <= entry.score <= highest:
            return ""
        bound = f"less than {lowest}" if entry.score < lowest else f"more than {highest}"
        name = printable(self._rules.name)
        return f"{entry.score} is entered, but no layout in {name} scores {bound}"

    def is_layout(self, text: str) -> bool:
        try:
            self._layout(text, any_size=False)
        except InputError:
            return False
        return True

    def _layout(self, text: str, any_size: bool) -> tuple[list[str], list[int]]:
        layout, rules = TypedLayout(0), self._rules
        try:
            layout.rows = read_cells(mark_names(text, rules.deck)).rows
        except NotCardsError as error:
            raise InputError(str(error)) from None
        if not layout.rows:
            raise InputError("give a total or a layout, as in 'Ann 12' or 'Ann: 3 Q 9 / 2 K A'")
        count = len(layout.cards())
        if rules.resizes_layouts and count != rules.layout.cells and not (any_size and count > 1):
            raise InputError(
                f"give one total, one for each player, or a layout. One of other than "
                f"{rules.layout.cells} cards needs a name, a colon and two cells or more, as in "
                "'Ann: 3 .'"
            )
        return self._fitter.fit(layout)


def score_bounds(variant: Variant, players: int) -> tuple[int, int]:
    """No layout scores less than the first, or more than the second. With patterns they may not
    be reached, since the best cards and the best matches are counted together."""
    cards = variant.pack.cards(variant.rules.deck.packs_for(players))
    values, cells = sorted(variant.value[card] for card in cards), variant.capacity
    lowest, highest = values[:cells], values[-cells:]
    if variant.has_gaps or any(pattern.replaces_values for pattern in variant.patterns):
        lowest = [value for value in lowest if value < 0]
        highest = [value for value in highest if value > 0]
    for pattern in variant.patterns:
        sizes = [spot.size for spot in variant.spots if spot.pattern is pattern]
        matches = len(sizes) if pattern.shares else min(len(sizes), cells // min(sizes, default=1))
        points = -max(values[-1], 0) if pattern.minus_value else pattern.points
        (lowest if points < 0 else highest).append(matches * points)
    return sum(lowest), sum(highest)
