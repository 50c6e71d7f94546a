"""A hole's state machine: what each legal move does, whom it shows a card, and what comes next."""

from typing import assert_never

from golfcli.engine import opening
from golfcli.engine.aliases import EVERYONE, NOBODY, Cell, Seat
from golfcli.engine.bits import has, lowest_bit
from golfcli.engine.dealt import GAP_SERIAL, NO_SERIAL
from golfcli.engine.events import EventType, packed
from golfcli.engine.hole import Hole
from golfcli.engine.legality import offers_knock_after_turn
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase


def deal(hole: Hole, dealer: Seat) -> None:
    """Begin a hole whose stock holds the whole deck."""
    opening.lay_out(hole, dealer)
    if hole.procedure.setup_flips or hole.procedure.chosen_peeks:
        _continue_setup(hole)
    else:
        _begin_turn(hole, opening.first_player(hole))


def apply(hole: Hole, move: Move) -> None:
    """Make a legal move. A draw needs a card in the stock."""
    seat, verb, cell = hole.to_move, move.verb, move.cell
    hole.move_count += 1
    hole.events.add(packed(EventType.MOVED, seat, 0, move.code, 0))
    hand = hole.hands[seat]
    hand.face_down = hole.procedure.face_down_after(verb, cell, hand.face_down)
    match verb:
        case Verb.DRAW:
            hole.holding = hole.cards.draw()
            hole.show(EventType.DREW, seat, 0, hole.holding, 1 << seat)
            hole.phase = Phase.HOLDING_DRAWN
        case Verb.TAKE:
            hole.holding = hole.discards.pop()
            hole.show(EventType.TOOK, seat, 0, hole.holding, EVERYONE)
            hole.phase = Phase.HOLDING_TAKEN
        case Verb.SWAP | Verb.SWAP_UP:
            _swap(hole, seat, cell)
        case Verb.DISCARD:
            _discard(hole, seat)
        case Verb.FLIP:
            hole.show(EventType.FLIPPED, seat, cell, hand.serials[cell], EVERYONE)
            _carry_on(hole, False)
        case Verb.PEEK:
            hole.show(EventType.PEEKED, seat, cell, hand.serials[cell], 1 << seat)
            _carry_on(hole, False)
        case Verb.KNOCK:
            _carry_on(hole, True)
        case Verb.PASS:
            _carry_on(hole, False)
        case _:
            assert_never(verb)


def _swap(hole: Hole, seat: Seat, cell: Cell) -> None:
    hand = hole.hands[seat]
    hole.discards.push(hand.serials[cell])
    hole.show(EventType.SWAPPED_OUT, seat, cell, hand.serials[cell], EVERYONE)
    hand.serials[cell] = hole.holding
    hand.swapped_in |= 1 << cell
    shown_to = 0 if has(hand.face_down, cell) else EVERYONE
    hole.show(EventType.PLACED, seat, cell, hole.holding, shown_to)
    hole.holding = NO_SERIAL
    _end_turn(hole, False)


def _discard(hole: Hole, seat: Seat) -> None:
    hole.discards.push(hole.holding)
    hole.show(EventType.DISCARDED, seat, 0, hole.holding, EVERYONE)
    hole.holding = NO_SERIAL
    if hole.procedure.flips_after_discard(hole.hands[seat].face_down):
        hole.phase = Phase.AFTER_DISCARD
    else:
        _end_turn(hole, False)


def _carry_on(hole: Hole, knocked: bool) -> None:
    """Go on from a move that can be made in more than one phase."""
    phase = hole.phase
    match phase:
        case Phase.SETUP_FLIP | Phase.SETUP_PEEK:
            _continue_setup(hole)
        case Phase.TURN_START | Phase.AFTER_DISCARD:
            _end_turn(hole, knocked)
        case Phase.AFTER_TURN:
            _pass_turn(hole, knocked)
        case Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN | Phase.OVER:
            raise AssertionError(f"no such move is legal in {phase}")
        case _:
            assert_never(phase)


def _continue_setup(hole: Hole) -> None:
    seat = hole.to_move
    if opening.flips_left(hole, seat) > 0:
        hole.phase = Phase.SETUP_FLIP
    elif opening.peeks_left(hole, seat) > 0:
        hole.phase = Phase.SETUP_PEEK
    else:
        hole.announce(EventType.TURN_ENDED, seat)
        if seat == hole.dealer:
            _begin_turn(hole, opening.first_player(hole))
        else:
            hole.to_move = hole.left_of(seat)
            _continue_setup(hole)


def _end_turn(hole: Hole, knocked: bool) -> None:
    if len(hole.variant.removing_spots):
        _remove_matches(hole, hole.on_turn)
    face_down = hole.hands[hole.on_turn].face_down
    closes = hole.procedure.closes(face_down, knocked)
    if not closes and offers_knock_after_turn(hole, face_down):
        hole.phase = Phase.AFTER_TURN
    else:
        _pass_turn(hole, closes)


def _remove_matches(hole: Hole, seat: Seat) -> None:
    leaving, patterns = hole.removable(seat)
    hand = hole.hands[seat]
    hand.patterns_removed |= patterns
    hand.present &= ~leaving
    while leaving:
        cell = lowest_bit(leaving)
        hole.discards.push(hand.serials[cell])
        hole.show(EventType.REMOVED, seat, cell, hand.serials[cell], EVERYONE)
        hand.serials[cell] = GAP_SERIAL
        leaving &= leaving - 1


def _pass_turn(hole: Hole, closes: bool) -> None:
    seat = hole.on_turn
    hole.hands[seat].turns += 1
    hole.turns += 1
    if closes and hole.closer == NOBODY:
        hole.closer = seat
        hole.announce(EventType.CLOSED, seat)
        if hole.procedure.reveals_on_closing:
            _reveal(hole)
    hole.announce(EventType.TURN_ENDED, seat)
    following = hole.left_of(seat)
    if hole.closer == NOBODY:
        goes_on = not hole.hit_turn_limit()
    else:
        goes_on = hole.has_last_turn(following, seat, hole.closer)
    if goes_on:
        _begin_turn(hole, following)
    else:
        _finish(hole)


def _begin_turn(hole: Hole, seat: Seat) -> None:
    if hole.is_out_of_cards():
        _finish(hole)
    else:
        hole.on_turn = seat
        hole.to_move = seat
        hole.phase = Phase.TURN_START


def _finish(hole: Hole) -> None:
    _reveal(hole)
    hole.phase = Phase.OVER
    hole.announce(EventType.HOLE_ENDED, hole.to_move)


def _reveal(hole: Hole) -> None:
    for seat in range(hole.players):
        hand = hole.hands[seat]
        while hand.face_down:
            cell = lowest_bit(hand.face_down)
            hand.face_down &= hand.face_down - 1
            hole.show(EventType.REVEALED, seat, cell, hand.serials[cell], EVERYONE)
