"""The layouts in typed text, or in a board that golf drew."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Final

from golfcli.engine.rules import Rules
from golfcli.notation import labels
from golfcli.notation.assembler import Assembler
from golfcli.notation.drawn import card_rows, read_drawn, starts_a_drawing, without_panel
from golfcli.notation.named_cards import mark_names
from golfcli.notation.quick_rows import quick_cells
from golfcli.notation.tables import with_whole_cells
from golfcli.notation.typed import TypedLayout, is_dealt_grid

_ESCAPE_SEQUENCE: Final = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def read_layouts(
    lines: Iterable[str], rules: Rules, note: Callable[[str], None], keeps_going: bool = False
) -> Iterator[TypedLayout]:
    """Yield each layout as soon as it is complete."""
    remaining = _prepared(lines, rules)
    above: list[str] = []
    for line in remaining:
        above.append(line)
        if starts_a_drawing(line):
            return read_drawn(chain(above, remaining))
        own = without_panel(line)
        is_typed_cards = labels.card_count(own) > 1 and not card_rows(own)
        if is_typed_cards or len(above) > labels.MAX_LINES_OF_PROSE:
            break
    return Assembler(rules, note, keeps_going).layouts(with_whole_cells(chain(above, remaining)))


def plain_layout(text: str, rules: Rules) -> TypedLayout | None:
    """A short cut for text that is just the dealt grid, in short cards."""
    cells = quick_cells(mark_names(text, rules.deck).strip().replace("\n", "/"))
    if cells is None or labels.may_begin_with_a_name(text.lstrip()):
        return None
    layout = TypedLayout(1)
    layout.rows = cells.rows
    return layout if is_dealt_grid(cells.rows, rules.layout) else None


def _prepared(lines: Iterable[str], rules: Rules) -> Iterator[str]:
    has_names = bool(rules.deck.named_cards)
    for line in lines:
        plain = _ESCAPE_SEQUENCE.sub("", line) if "\x1b" in line else line
        yield mark_names(plain, rules.deck) if has_names else plain
