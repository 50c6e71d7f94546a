"""Named cards, taken out of one deck: those of `--deck`, or of a position."""

from collections import Counter
from collections.abc import Sequence

from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.named_cards import mark_names
from golfcli.notation.quick_rows import read_cells
from golfcli.notation.rows import NotCardsError
from golfcli.words import quoted


def read_stack(text: str, variant: Variant, players: int) -> list[int]:
    try:
        lines = mark_names(text, variant.rules.deck).splitlines()
        rows = [row for line in lines for row in read_cells(line).rows]
    except NotCardsError as error:
        raise InputError(str(error)) from None
    return cards_from_deck([name for row in rows for name in row], variant, players)


def cards_from_deck(names: Sequence[str], variant: Variant, players: int) -> list[int]:
    """A card for each name. A rank alone takes a suit that no other name needs."""
    pack = variant.pack
    left = Counter(variant.deck_for(players))
    left.subtract(pack.by_name[name] for name in names if name in pack.by_name)
    cards = []
    for name in names:
        card = pack.by_name.get(name) or max(
            pack.called(name), key=left.__getitem__, default=HIDDEN
        )
        if card < FIRST_CARD:
            raise InputError(f"this deck has no card {quoted(name)}")
        cards.append(card)
        left[card] -= name not in pack.by_name
    return cards
