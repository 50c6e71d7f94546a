"""Before the first turn: the deal, each player's setup, and who starts."""

from mypy_extensions import i64

from golfcli.engine import power_play
from golfcli.engine.aliases import EVERYONE, NOBODY, Seat
from golfcli.engine.bits import count_bits, has
from golfcli.engine.dealt import NO_SERIAL
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.places import NOWHERE


def lay_out(hole: Hole, dealer: Seat) -> None:
    """Deal from a full stock: each seat's cells, then any first discard."""
    hole.dealer = dealer
    hole.to_move = hole.left_of(dealer)
    hole.on_turn = NOBODY
    hole.last_closer = hole.closer
    hole.closer = NOBODY
    hole.holding = NO_SERIAL
    power_play.end(hole)
    hole.marked.size = 0
    hole.target = NOWHERE
    hole.turns = 0
    hole.move_count = 0
    hole.revision += 1
    hole.events.count = 0
    hole.announce(EventType.DEALT, dealer)
    for seat in range(hole.players):
        if has(hole.dealt_in, seat):
            _deal_hand(hole, seat)
    hole.discards.size = 0
    if hole.procedure.deals_discard:
        hole.discards.push(hole.cards.draw())
        hole.show(EventType.DISCARDED, dealer, 0, hole.discards.top(), EVERYONE)


def _deal_hand(hole: Hole, seat: Seat) -> None:
    hand = hole.hands[seat]
    hand.size = hole.variant.cells
    hand.present = hole.variant.all_cells
    hand.face_down = hole.variant.all_cells
    hand.swapped_in = 0
    hand.turns = 0
    hand.patterns_removed = 0
    for cell in range(hand.size):
        hand.serials[cell] = hole.cards.draw()
        if has(hole.procedure.dealt_peeks, cell):
            hole.show(EventType.PEEKED, seat, cell, hand.serials[cell], 1 << seat)


def flips_left(hole: Hole, seat: Seat) -> i64:
    """How many opening cards a seat has yet to turn up, if the setup is not over."""
    hand = hole.hands[seat]
    return hole.procedure.setup_flips - (hand.size - count_bits(hand.face_down))


def peeks_left(hole: Hole, seat: Seat) -> i64:
    """How many opening cards a seat has yet to choose and peek at, if the setup is not over."""
    if hole.procedure.chosen_peeks == 0:
        return 0
    peeked = hole.hands[seat].face_down & ~hole.unseen_by_owner(seat)
    return hole.procedure.chosen_peeks - count_bits(peeked)


def first_player(hole: Hole) -> Seat:
    procedure = hole.procedure
    closer = hole.last_closer
    if procedure.last_closer_starts and closer != NOBODY and has(hole.dealt_in, closer):
        return closer
    if procedure.dealer_starts:
        return hole.dealer
    first = hole.left_of(hole.dealer)
    if procedure.highest_starts or procedure.matching_starts or procedure.last_winner_starts:
        seat = first
        while seat != hole.dealer:
            seat = hole.left_of(seat)
            if _claim_to_start(hole, seat) > _claim_to_start(hole, first):
                first = seat
    return first


def _claim_to_start(hole: Hole, seat: Seat) -> i64:
    if hole.procedure.last_winner_starts:
        return (hole.last_winners >> seat) & 1
    hand, variant, discard = hole.hands[seat], hole.variant, hole.top_discard()
    claim: i64 = 0
    for cell in range(hand.size):
        if not has(hand.face_down, cell):
            card = hole.card_at(seat, cell)
            if hole.procedure.highest_starts:
                claim += variant.value[card]
            elif variant.rank[card] == variant.rank[discard]:
                claim = 1
    return claim
