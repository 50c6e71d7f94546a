"""What becomes of the card in hand: it replaces one card or several, or it is discarded."""

from golfcli.engine.aliases import EVERYONE, Card, Cell
from golfcli.engine.bits import has
from golfcli.engine.cards import HIDDEN
from golfcli.engine.dealt import NO_SERIAL
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.moves import Verb
from golfcli.engine.places import NOWHERE, cell_at, place_of
from golfcli.engine.powers import NO_POWER


def discard(hole: Hole) -> None:
    hole.discards.push(hole.holding)
    hole.show_held(EventType.DISCARDED, hole.to_move, EVERYONE)
    hole.holding = NO_SERIAL
    # A card with a power may be thrown for its power, which says nothing of the cards kept.
    if hole.procedure.has_secrets and hole.procedure.power_of[hole.top_discard()] == NO_POWER:
        _note_kept_cards(hole)


def swap(hole: Hole, verb: Verb, cell: Cell) -> Card:
    """Returns the card that left the cell, or HIDDEN after a wrong claim."""
    seat = hole.to_move
    if hole.marked.size and not _claim(hole, cell):
        _after_wrong_claim(hole, verb)
        return HIDDEN
    hand = hole.hands[seat]
    is_knowing = hole.procedure.has_secrets and has(hole.cards.seen_by(hand.serials[cell]), seat)
    hole.discards.push(hand.serials[cell])
    hole.show(EventType.SWAPPED_OUT, seat, cell, hand.serials[cell], EVERYONE)
    hand.serials[cell] = hole.holding
    _let_go(hole, EventType.PLACED, verb, cell)
    if is_knowing:
        _note_kept_cards(hole)
    return hole.top_discard()


def _note_kept_cards(hole: Hole) -> None:
    """Everybody can tell that the mover preferred the cards they know to the one just thrown."""
    hand, cards, value = hole.hands[hole.to_move], hole.cards, hole.variant.value
    thrown = hole.top_discard()
    for cell in range(hand.size):
        serial = hand.serials[cell]
        if has(hand.face_down, cell) and has(cards.seen_by(serial), hole.to_move):
            before = cards.kept_over(serial)
            if before == HIDDEN or value[thrown] < value[before]:
                cards.set_kept_over(serial, thrown)


def _let_go(hole: Hole, what: EventType, verb: Verb, cell: Cell) -> None:
    """Leave the card that was just placed face up or face down, as the rules and the move say."""
    hand = hole.hands[hole.to_move]
    hand.face_down = hole.procedure.face_down_after(verb, cell, hand.face_down)
    hand.swapped_in |= 1 << cell
    shown_to = 0 if has(hand.face_down, cell) else EVERYONE
    hole.show(what, hole.to_move, cell, hole.holding, shown_to)
    hole.holding = NO_SERIAL


def _claim(hole: Hole, cell: Cell) -> bool:
    """Shed the marked cards if they are of this cell's rank. Otherwise show them all."""
    seat, marked, rank = hole.to_move, hole.marked, hole.variant.rank
    is_right = True
    for index in range(marked.size):
        if rank[hole.card_at(seat, cell_at(marked.items[index]))] != rank[hole.card_at(seat, cell)]:
            is_right = False
    if not is_right:
        marked.add(place_of(seat, cell))
    for index in range(marked.size):
        each = cell_at(marked.items[index])
        if is_right:
            hole.shed(EventType.SWAPPED_OUT, seat, each)
        else:
            hole.show(EventType.EXPOSED, seat, each, hole.hands[seat].serials[each], EVERYONE)
    marked.size = 0
    return is_right


def _after_wrong_claim(hole: Hole, verb: Verb) -> None:
    hand = hole.hands[hole.to_move]
    cell = hole.free_cell(hole.to_move)
    if hole.procedure.keeps_after_wrong_claim and cell != NOWHERE:
        hand.lay(cell, hole.holding, True)
        _let_go(hole, EventType.KEPT, verb, cell)
    else:
        discard(hole)
