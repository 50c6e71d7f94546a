"""The cards of `--deck`."""

from collections import Counter

from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.game import GameState
from golfcli.errors import InputError
from golfcli.notation.rows import NotCardsError, read_cells
from golfcli.words import quoted


def read_stack(text: str, game: GameState) -> list[int]:
    """A rank alone takes a suit that no other card of the stack needs."""
    try:
        rows = [row for line in text.splitlines() for row in read_cells(line).rows]
    except NotCardsError as error:
        raise InputError(str(error)) from None
    pack, names = game.variant.pack, [name for row in rows for name in row]
    left = Counter(int(card) for card in game.deck)
    left.subtract(pack.by_name[name] for name in names if name in pack.by_name)
    stack = []
    for name in names:
        choices = [card for card in pack.called(name) if card >= FIRST_CARD]
        if not choices:
            raise InputError(f"this deck has no card {quoted(name)}")
        stack.append(max(choices, key=left.__getitem__))
        left[stack[-1]] -= name not in pack.by_name
    return stack
