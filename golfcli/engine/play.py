"""A hole's state machine: what each legal move sets off, and what comes next.

A turn runs: the move and its swap or discard; a power or a flip; removals; the chance to snap;
then closing.
"""

from typing import assert_never

from golfcli.engine import ending, opening, power_play, snapping, swapping
from golfcli.engine.aliases import EVERYONE, NOBODY, Cell, Seat
from golfcli.engine.bits import lowest_bit
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.legality import offers_knock_after_turn
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.places import NOWHERE, place_of
from golfcli.engine.powers import NO_POWER


def deal(hole: Hole, dealer: Seat) -> None:
    """Begin a hole whose stock holds the whole deck."""
    opening.lay_out(hole, dealer)
    if hole.procedure.opens_before_play:
        _continue_setup(hole)
    else:
        _begin_turn(hole, opening.first_player(hole))


def apply(hole: Hole, move: Move) -> None:  # noqa: C901 - one case for each verb
    """Make a legal move. A draw needs a card in the stock."""
    seat, verb, cell = hole.to_move, move.verb, move.cell
    hole.move_count += 1
    hole.events.log(EventType.MOVED, seat, 0, move.code, 0)
    match verb:
        case Verb.DRAW:
            hole.holding = hole.cards.draw()
            hole.show_held(EventType.DREW, seat, 1 << seat)
            hole.phase = Phase.HOLDING_DRAWN
        case Verb.TAKE:
            hole.holding = hole.discards.pop()
            hole.show_held(EventType.TOOK, seat, EVERYONE)
            hole.phase = Phase.HOLDING_TAKEN
        case Verb.SWAP | Verb.SWAP_UP:
            _swap(hole, verb, cell)
        case Verb.DISCARD:
            _discard(hole)
        case Verb.FLIP:
            hand = hole.hands[seat]
            hand.face_down = hole.procedure.face_down_after(verb, cell, hand.face_down)
            hole.show(EventType.FLIPPED, seat, cell, hand.serials[cell], EVERYONE)
            _after_seeing(hole, cell)
        case Verb.PEEK:
            hole.show(EventType.PEEKED, seat, cell, hole.hands[seat].serials[cell], 1 << seat)
            _after_seeing(hole, cell)
        case Verb.KNOCK:
            _carry_on(hole, True)
        case Verb.PASS:
            if hole.phase is Phase.TURN_START:
                hole.announce(EventType.PASSED, seat)
            _carry_on(hole, False)
        case Verb.WITH:
            hole.marked.add(place_of(seat, cell))
        case Verb.LOOK:
            power_play.look(hole, move.seat, cell)
            _next_step(hole)
        case Verb.PICK:
            power_play.pick(hole, move.seat, cell)
        case Verb.TRADE:
            power_play.trade(hole, move.seat, cell)
            _next_step(hole)
        case Verb.SNAP:
            _snap(hole, move.seat, cell)
        case Verb.GIVE:
            snapping.give(hole, cell)
            _after_hit(hole)
        case _:
            assert_never(verb)


def _swap(hole: Hole, verb: Verb, cell: Cell) -> None:
    swapped_out = swapping.swap(hole, verb, cell)
    if hole.procedure.fires_swapped_out and power_play.fire(hole, swapped_out):
        _offer_power(hole)
    else:
        _end_card_play(hole)


def _discard(hole: Hole) -> None:
    swapping.discard(hole)
    if hole.procedure.has_actions and power_play.fire(hole, hole.top_discard()):
        _offer_power(hole)
    elif hole.power != NO_POWER:
        _next_step(hole)
    elif hole.procedure.flips_after_discard(hole.hands[hole.to_move].face_down):
        hole.phase = Phase.AFTER_DISCARD
    else:
        _end_card_play(hole)


def _next_step(hole: Hole) -> None:
    hole.step += 1
    _offer_power(hole)


def _offer_power(hole: Hole) -> None:
    if not power_play.offer_step(hole):
        _end_card_play(hole)


def _after_seeing(hole: Hole, cell: Cell) -> None:
    if is_setup(hole.phase):
        hole.opened |= 1 << cell
    _carry_on(hole, False)


def _carry_on(hole: Hole, knocked: bool) -> None:
    """Continue the turn after a move, such as a pass, that several phases allow."""
    phase = hole.phase
    match phase:
        case Phase.SETUP_FLIP | Phase.SETUP_PEEK:
            _continue_setup(hole)
        case Phase.AFTER_DISCARD | Phase.POWER:
            _end_card_play(hole)
        case Phase.TURN_START:
            _remove_matches(hole)
            _end_turn(hole, knocked)
        case Phase.SNAP:
            _ask_next(hole)
        case Phase.GIVING:
            _after_hit(hole)
        case Phase.AFTER_TURN:
            _pass_turn(hole, knocked)
        case Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN | Phase.TRADING | Phase.OVER:
            raise AssertionError(f"no such move is legal in {phase}")
        case _:
            assert_never(phase)


def _continue_setup(hole: Hole) -> None:
    hole.phase = opening.next_phase(hole)
    if is_setup(hole.phase):
        return
    seat, hole.opened = hole.to_move, 0
    if hole.procedure.opens_in_turn:
        return
    hole.announce(EventType.TURN_ENDED, seat)
    if seat == hole.dealer:
        _begin_turn(hole, opening.first_player(hole))
    else:
        hole.to_move = hole.left_of(seat)
        _continue_setup(hole)


def _end_card_play(hole: Hole) -> None:
    """Continue the turn once the drawn or taken card, and any power or flip after it, is done
    with."""
    if hole.power != NO_POWER:
        power_play.end(hole)
    _remove_matches(hole)
    if not (hole.procedure.has_snap and snapping.offer(hole)):
        _end_turn(hole, False)


def _remove_matches(hole: Hole) -> None:
    if len(hole.variant.removing_spots) == 0:
        return
    leaving, patterns = hole.removable(hole.on_turn)
    hole.hands[hole.on_turn].patterns_removed |= patterns
    while leaving:
        hole.shed(EventType.REMOVED, hole.on_turn, lowest_bit(leaving))
        leaving &= leaving - 1


def _snap(hole: Hole, owner: Seat, cell: Cell) -> None:
    if not snapping.snap(hole, owner, cell):
        _ask_next(hole)
    elif hole.phase is not Phase.GIVING:
        _after_hit(hole)


def _after_hit(hole: Hole) -> None:
    hole.target = NOWHERE
    if hole.hands[hole.to_move].present == 0:
        if hole.closer == NOBODY:
            ending.close(hole, hole.to_move)
        _count_turn(hole)
        hole.announce(EventType.TURN_ENDED, hole.on_turn)
        ending.finish(hole)
    elif hole.procedure.snaps_after_a_hit and snapping.may_answer(hole, hole.to_move):
        snapping.ask(hole, hole.to_move)
    else:
        _ask_next(hole)


def _ask_next(hole: Hole) -> None:
    """The player to move has finished snapping."""
    ends_for_all = hole.has_hit and hole.procedure.snaps_once
    hole.answered |= 1 << hole.to_move
    hole.has_hit = False
    if ends_for_all or not snapping.offer(hole):
        hole.to_move, hole.answered = hole.on_turn, 0
        hole.announce(EventType.SNAPPING_ENDED, hole.on_turn)
        _end_turn(hole, False)


def _end_turn(hole: Hole, knocked: bool) -> None:
    face_down = hole.hands[hole.on_turn].face_down
    closes = hole.procedure.closes(face_down, knocked)
    if not closes and offers_knock_after_turn(hole, face_down):
        hole.phase = Phase.AFTER_TURN
    else:
        _pass_turn(hole, closes)


def _count_turn(hole: Hole) -> None:
    hole.hands[hole.on_turn].turns += 1
    hole.turns += 1


def _pass_turn(hole: Hole, closes: bool) -> None:
    seat = hole.on_turn
    _count_turn(hole)
    if closes and hole.closer == NOBODY:
        ending.close(hole, seat)
    if hole.procedure.reveals_in_turn and hole.closer != NOBODY:
        ending.reveal(hole, seat)
    hole.announce(EventType.TURN_ENDED, seat)
    following = hole.left_of(seat)
    if hole.closer == NOBODY:
        goes_on = not hole.hit_turn_limit()
    else:
        goes_on = hole.has_last_turn(following, seat, hole.closer)
    if goes_on:
        _begin_turn(hole, following)
    else:
        ending.finish(hole)


def _begin_turn(hole: Hole, seat: Seat) -> None:
    if hole.is_out_of_cards():
        ending.finish(hole)
    else:
        hole.on_turn = seat
        hole.to_move = seat
        hole.phase = Phase.TURN_START
        if hole.procedure.opens_in_turn and hole.hands[seat].turns == 0:
            _continue_setup(hole)
