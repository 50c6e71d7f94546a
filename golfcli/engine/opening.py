"""The start of a hole: the deal, each player's setup, and who starts."""

from mypy_extensions import i64

from golfcli.engine import power_play
from golfcli.engine.aliases import EVERYONE, NOBODY, CellMask, Seat
from golfcli.engine.bits import count_bits, has, lowest_bit
from golfcli.engine.dealt import NO_SERIAL
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE
from golfcli.engine.refusals import only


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
    hole.opened = hole.answered = 0
    hole.has_hit = False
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
        _start_pile(hole)


def _start_pile(hole: Hole) -> None:
    cards = hole.cards
    for _ in range(cards.stock_size()):
        if hole.procedure.starts_pile(cards.card(cards.stock_top)):
            hole.discards.push(cards.draw())
            hole.show(EventType.DISCARDED, hole.dealer, 0, hole.discards.top(), EVERYONE)
            return
        cards.bury()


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
    peeks = hole.procedure.dealt_peeks
    while peeks:
        cell = lowest_bit(peeks)
        hole.show(EventType.PEEKED, seat, cell, hand.serials[cell], 1 << seat)
        peeks &= peeks - 1


def flips_left(hole: Hole) -> i64:
    """How many more cards the player in the setup is to turn up."""
    return hole.procedure.setup_flips - count_bits(_flipped(hole))


def peeks_left(hole: Hole) -> i64:
    return hole.procedure.chosen_peeks - count_bits(hole.opened & ~_flipped(hole))


def _flipped(hole: Hole) -> CellMask:
    return hole.opened & ~hole.hands[hole.to_move].face_down


def flip_cells(hole: Hole, asked: CellMask) -> CellMask:
    """Where `flip_where` lets the next opening card lie. See `refusals`."""
    variant, procedure, flipped = hole.variant, hole.procedure, _flipped(hole)
    reason = "your opening cards are among cards {flip_cells}"
    cells = only(hole, procedure.flip_cells, asked, reason)
    if flipped and procedure.flips_apart:
        reason = "your opening cards must be in different columns"
        return cells & only(hole, ~variant.columns_of(flipped), asked, reason)
    if flipped and procedure.flips_in_one_column:
        reason = "your opening cards must be in one column"
        return cells & only(hole, variant.columns_of(flipped), asked, reason)
    if flipped and procedure.flips_one_per_row:
        reason = "your opening cards must be in different rows"
        return cells & only(hole, ~variant.rows_of(flipped), asked, reason)
    return cells


def next_phase(hole: Hole) -> Phase:
    """What the player in the setup does next. A flip or a peek that has no card is skipped, which
    can happen only once play has begun."""
    seat, procedure = hole.to_move, hole.procedure
    if flips_left(hole) > 0 and (
        procedure.opens_before_play or hole.hands[seat].face_down & flip_cells(hole, 0)
    ):
        return Phase.SETUP_FLIP
    may_peek = procedure.chosen_peeks > 0 and peeks_left(hole) > 0
    if may_peek and hole.unseen_by_owner(seat) & procedure.peek_cells:
        return Phase.SETUP_PEEK
    return Phase.TURN_START


def first_player(hole: Hole) -> Seat:
    procedure, closer = hole.procedure, hole.last_closer
    if closer != NOBODY and has(hole.dealt_in, closer):
        if procedure.last_closer_starts:
            return closer
        if procedure.left_of_closer_starts:
            return hole.left_of(closer)
    if procedure.dealer_starts:
        return hole.dealer
    first = seat = hole.left_of(hole.dealer)
    while seat != hole.dealer:
        seat = hole.left_of(seat)
        if _claim_to_start(hole, seat) > _claim_to_start(hole, first):
            first = seat
    return first


def _claim_to_start(hole: Hole, seat: Seat) -> i64:
    procedure = hole.procedure
    if procedure.last_winner_starts:
        return (hole.last_winners >> seat) & 1
    if procedure.highest_total_starts:
        return hole.totals[seat]
    if not (procedure.highest_starts or procedure.matching_starts):
        return 0
    hand, variant, discard = hole.hands[seat], hole.variant, hole.top_discard()
    claim: i64 = 0
    for cell in range(hand.size):
        if not has(hand.face_down, cell):
            card = hole.card_at(seat, cell)
            if procedure.highest_starts:
                claim += variant.value[card]
            elif variant.rank[card] == variant.rank[discard]:
                claim = 1
    return claim
