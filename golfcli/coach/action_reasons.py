"""What a power, a claim or a snap does, in a few plain words."""

from golfcli.engine.bits import bits_of
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import Move
from golfcli.engine.places import cell_at, seat_at
from golfcli.engine.view import View
from golfcli.notation.cards import spoken


def card_in_words(view: View, owner: int, cell: int) -> str:
    card = view.card(owner, cell)
    if card == HIDDEN:
        return "an unseen card"
    return f"{'your' if owner == view.seat else 'the'} {spoken(view.variant.pack.faces[card].rank)}"


def _named(view: View, move: Move) -> str:
    return card_in_words(view, move.owner(view.seat), move.cell)


def marking(view: View, move: Move) -> str:
    return f"marks {_named(view, move)}, to be swapped out with others of its rank"


def claiming(view: View, move: Move) -> str:
    cards = [view.card(view.seat, cell) for cell in [*bits_of(view.marked_cells()), move.cell]]
    if len({view.variant.rank[card] for card in cards if card != HIDDEN}) > 1:
        return "is a wrong claim"
    if HIDDEN in cards:
        return "gambles that an unseen card matches"
    return f"replaces {len(cards)} cards with one"


def looking(view: View, move: Move) -> str:
    is_unseen = view.card(move.seat, move.cell) == HIDDEN
    return "shows you an unseen card" if is_unseen else f"shows {_named(view, move)} again"


def picking(view: View, move: Move) -> str:
    return f"trades {_named(view, move)}"


def trading(view: View, move: Move) -> str:
    picked = card_in_words(view, seat_at(view.target()), cell_at(view.target()))
    return f"trades {picked} for {_named(view, move)}"


def snapping(view: View, move: Move) -> str:
    card, key = view.card(move.seat, move.cell), view.procedure.snap_key
    if card == HIDDEN:
        return "gambles that an unseen card matches"
    if key[card] != key[view.top_discard()]:
        return f"misses with {_named(view, move)}"
    return f"sheds {_named(view, move)}" if move.seat == view.seat else "lets you give a card away"


def giving(view: View, move: Move) -> str:
    return f"gives away {_named(view, move)}"
