"""Finding a deck's own card names, such as Peek, in typed text.

The readers of cards know no rule set. A name is marked before they see it, so that they take it
for a card and never for a player or a title.
"""

import re
from functools import lru_cache

from golfcli.engine.rules import Deck
from golfcli.notation.cards import NAME_MARK, read_card


def mark_names(line: str, deck: Deck) -> str:
    """What stands before a colon is a player's name, and is left alone."""
    names = deck.named_cards
    if not names:
        return line
    player, colon, cards = line.partition(":") if ":" in line else ("", "", line)
    marked = _finder(tuple(names)).sub(
        lambda found: NAME_MARK + names[(found.lastindex or 1) - 1], cards
    )
    return player + colon + marked


@lru_cache(maxsize=8)
def _finder(names: tuple[str, ...]) -> re.Pattern[str]:
    """It has one group for each name."""
    groups = "|".join(f"({_spellings(name, names)})" for name in names)
    return re.compile(rf"{NAME_MARK}?\b(?:{groups})\b", re.IGNORECASE)


def _spellings(name: str, names: tuple[str, ...]) -> str:
    """Draw2 may be written "draw 2", unless Draw is a card too."""
    stem = name.rstrip("0123456789")
    is_a_card = stem.casefold() in map(str.casefold, names) or read_card(stem) is not None
    return re.escape(name) if is_a_card else f"{re.escape(stem)}[ -]?{name[len(stem) :]}"
